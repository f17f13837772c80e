// The keyboard: the events of a key going down and up, sent to the element that has the focus.
'use strict';

const { dispatchTrusted } = require('../bindings');
const { MODIFIERS, checkKey, findKey, isCharacter } = require('./keys');

/** @typedef {import('./keys').Key} Key */

const ENTER_CHARACTER = 13;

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
  function find(name, code) {
    const key = findKey(name, code === undefined && modifiers().shiftKey);
    if (!key) throw new RangeError(checkKey(name));
    return code === undefined ? key : { ...key, code, location: findKey(code, false)?.location };
  }

  const focused = () => /** @type {any} */ (document.activeElement ?? document.documentElement);

  /**
   * Returns false if the page cancelled the event.
   * @param {string} type
   * @param {Key} key
   * @param {KeyboardEventInit} [init]
   */
  function fire(type, key, init) {
    return dispatchTrusted(focused(), new window.KeyboardEvent(type, {
      view: window,
      bubbles: true,
      cancelable: true,
      composed: true,
      which: key.keyCode,
      ...key,
      ...modifiers(),
      ...init,
    }));
  }

  const isTextField = () => typeof focused().selectionStart === 'number' && !focused().readOnly;

  /**
   * Replaces the selection of the text field that has the focus. With none, a deletion takes one character.
   * @param {string} inputType
   * @param {string | null} data
   */
  function edit(inputType, data = null) {
    if (!isTextField()) return;
    const target = focused();
    const init = { bubbles: true, composed: true, inputType, data };
    if (!dispatchTrusted(target, new window.InputEvent('beforeinput', { ...init, cancelable: true }))) return;
    const { value } = target;
    let { selectionStart: start, selectionEnd: end } = target;
    if (start === end && inputType.endsWith('Backward')) start = value.slice(0, start).search(/.?$/su);
    if (start === end && inputType.endsWith('Forward')) end += value.slice(end).match(/.?/su)[0].length;
    const text = inputType === 'insertLineBreak' ? '\n' : data ?? '';
    if (start === end && !text) return;
    target.setRangeText(text, start, end, 'end');
    dispatchTrusted(target, new window.InputEvent('input', init));
  }

  /**
   * Types into a text field, or presses a button.
   * @param {string} key
   */
  function act(key) {
    const { localName } = focused();
    if (isCharacter(key)) edit('insertText', key);
    else if (key === 'Backspace') edit('deleteContentBackward');
    else if (key === 'Delete') edit('deleteContentForward');
    else if (key === 'Enter' && localName === 'textarea') edit('insertLineBreak');
    else if (key === 'Enter' && localName === 'button') focused().click();
  }

  return {
    modifiers,
    insertText: (/** @type {string} */ text) => edit('insertText', text),

    /** @type {(name: string, code?: string) => void} */
    down(name, code) {
      const key = find(name, code);
      const repeat = held.has(key.code);
      held.set(key.code, key.key);
      const { ctrlKey, altKey, metaKey } = modifiers();
      if (!fire('keydown', key, { repeat }) || ctrlKey || altKey || metaKey) return;
      const charCode = key.key === 'Enter' ? ENTER_CHARACTER : isCharacter(key.key) && key.key.codePointAt(0);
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
