// A US keyboard: the events of a key going down and up, sent to the element that has the focus.
'use strict';

/** @typedef {{ key: string, code: string, keyCode: number, shifted?: string }} Key */

/** @type {Record<string, number>} Keys whose name is their code, and their legacy key codes. */
const NAMED = {
  Backspace: 8, Tab: 9, Enter: 13, CapsLock: 20, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36,
  ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45, Delete: 46,
};
const MODIFIERS = { Shift: 16, Control: 17, Alt: 18, Meta: 91 };
/** @type {Record<string, [string, number]>} Each code's characters, plain and shifted, and its key code. */
const PUNCTUATION = {
  Space: ['  ', 32], Semicolon: [';:', 186], Equal: ['=+', 187], Comma: [',<', 188], Minus: ['-_', 189],
  Period: ['.>', 190], Slash: ['/?', 191], Backquote: ['`~', 192], BracketLeft: ['[{', 219],
  Backslash: ['\\|', 220], BracketRight: [']}', 221], Quote: ['\'"', 222],
};

/** @returns {Key[]} */
function allKeys() {
  return [
    ...Object.entries(NAMED).map(([key, keyCode]) => ({ key, code: key, keyCode })),
    ...Object.entries(MODIFIERS).flatMap(([key, keyCode]) =>
      ['Left', 'Right'].map((side) => ({ key, code: key + side, keyCode }))),
    ...Array.from({ length: 12 }, (_, i) => ({ key: `F${i + 1}`, code: `F${i + 1}`, keyCode: 112 + i })),
    ...[...')!@#$%^&*('].map((shifted, i) => ({ key: `${i}`, shifted, code: `Digit${i}`, keyCode: 48 + i })),
    ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((shifted, i) =>
      ({ key: shifted.toLowerCase(), shifted, code: `Key${shifted}`, keyCode: 65 + i })),
    ...Object.entries(PUNCTUATION).map(([code, [[key, shifted], keyCode]]) =>
      ({ key, shifted, code, keyCode })),
  ];
}

/** @param {string} text */
const isCharacter = (text) => [...text].length === 1;

/**
 * @param {string} name A key's value or code.
 * @param {boolean} shift
 * @returns {Key}
 */
function keyOf(name, shift) {
  const found = allKeys().find(({ key, code, shifted }) => [key, code, shifted].includes(name));
  if (found?.shifted && (shift || name === found.shifted)) return { ...found, key: found.shifted };
  if (found) return found;
  if (isCharacter(name)) return { key: name, code: '', keyCode: 0 };
  throw new RangeError(`there is no key '${name}': give a character, or a name such as Enter or KeyW`);
}

/** @param {import('../index').PageWindow} window */
function installKeyboard(window) {
  const { document } = window;
  /** @type {Map<string, string>} The keys that are down: their values, by code. */
  const held = new Map();

  function modifiers() {
    const keys = [...held.values()];
    const [shiftKey, ctrlKey, altKey, metaKey] = Object.keys(MODIFIERS).map((key) => keys.includes(key));
    return { shiftKey, ctrlKey, altKey, metaKey };
  }

  /**
   * A real keyboard, of whatever layout, gives both a key's value and its code.
   * @type {(name: string, code?: string) => Key}
   */
  const find = (name, code) =>
    code === undefined ? keyOf(name, modifiers().shiftKey) : { ...keyOf(name, false), code };

  const focused = () => /** @type {any} */ (document.activeElement ?? document.documentElement);

  /**
   * Returns false if the page cancelled the event.
   * @param {string} type
   * @param {Key} key
   * @param {KeyboardEventInit} [init]
   */
  function fire(type, key, init) {
    const location = key.key in MODIFIERS ? 1 + Number(key.code.endsWith('Right')) : 0;
    return focused().dispatchEvent(new window.KeyboardEvent(type, {
      view: window,
      bubbles: true,
      cancelable: true,
      composed: true,
      location,
      which: key.keyCode,
      ...key,
      ...modifiers(),
      ...init,
    }));
  }

  /**
   * Types into a text field, or presses a button.
   * @param {string} key
   */
  function act(key) {
    const target = focused();
    if (typeof target.selectionStart === 'number' && !target.readOnly) {
      const { selectionStart: start, selectionEnd: end } = target;
      const data = isCharacter(key) ? key : null;
      if (!data && key !== 'Backspace') return;
      target.setRangeText(data ?? '', data || start < end ? start : Math.max(start - 1, 0), end, 'end');
      target.dispatchEvent(new window.InputEvent('input', { bubbles: true, data }));
    } else if (key === 'Enter' && target.localName === 'button') {
      target.click();
    }
  }

  return {
    modifiers,

    /** @type {(name: string, code?: string) => void} */
    down(name, code) {
      const key = find(name, code);
      const repeat = held.has(key.code);
      held.set(key.code, key.key);
      const { ctrlKey, altKey, metaKey } = modifiers();
      if (!fire('keydown', key, { repeat }) || ctrlKey || altKey || metaKey) return;
      const charCode = key.key === 'Enter' ? NAMED.Enter : isCharacter(key.key) && key.key.codePointAt(0);
      if (!charCode || fire('keypress', { ...key, keyCode: charCode }, { charCode, repeat })) act(key.key);
    },

    /** @type {(name: string, code?: string) => void} */
    up(name, code) {
      const key = find(name, code);
      held.delete(key.code);
      if (fire('keyup', key) && key.key === ' ' && focused().localName === 'button') focused().click();
    },
  };
}

module.exports = { installKeyboard };
