// SDL's keys as the DOM names them. A key's `code` is its place, and its `key` is what the user's layout
// makes of it.
'use strict';

/** @typedef {import('../page/child/live').LiveStep} LiveStep */

/** @type {[first: number, codes: string[]][]} Runs of scancodes, which are USB's usage numbers. */
const RUNS = [
  [4, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`)],
  [30, [...'1234567890'].map((digit) => `Digit${digit}`)],
  [40, ['Enter', 'Escape', 'Backspace', 'Tab', 'Space', 'Minus', 'Equal', 'BracketLeft', 'BracketRight']],
  [49, ['Backslash', 'Backslash', 'Semicolon', 'Quote', 'Backquote', 'Comma', 'Period', 'Slash', 'CapsLock']],
  [58, Array.from({ length: 12 }, (_, i) => `F${i + 1}`)],
  [73, ['Insert', 'Home', 'PageUp', 'Delete', 'End', 'PageDown']],
  [79, ['Right', 'Left', 'Down', 'Up'].map((way) => `Arrow${way}`)],
  [84, ['Divide', 'Multiply', 'Subtract', 'Add', 'Enter'].map((key) => `Numpad${key}`)],
  [89, [...'1234567890', 'Decimal'].map((key) => `Numpad${key}`)],
  [100, ['IntlBackslash']],
  [224, ['Left', 'Right'].flatMap((side) => ['Control', 'Shift', 'Alt', 'Meta'].map((key) => key + side))],
];
const CODES = new Map(RUNS.flatMap(([first, codes]) => codes.map((code, i) => [first + i, code])));

/** The symbol of a key that stands for no character is a scancode with this bit. */
const SCANCODE_BIT = 1 << 30;
/** @type {Record<number, string>} Those that stand for a control character. */
const CONTROLS = { 8: 'Backspace', 9: 'Tab', 13: 'Enter', 27: 'Escape', 127: 'Delete' };
/** @type {Record<string, string>} The keypad's, when it types nothing. */
const KEYPAD = {
  Enter: 'Enter', Decimal: 'Delete', 0: 'Insert', 1: 'End', 2: 'ArrowDown', 3: 'PageDown', 4: 'ArrowLeft',
  6: 'ArrowRight', 7: 'Home', 8: 'ArrowUp', 9: 'PageUp',
};
const SHIFT_BITS = 3;
const FIRST_PRINTABLE = 32;

/**
 * The value of a key that has typed nothing, as with Control. Undefined for one that pages do not have.
 * @param {number} symbol
 * @param {boolean} shift
 */
function valueOf(symbol, shift) {
  if (symbol & SCANCODE_BIT) {
    const code = CODES.get(symbol & ~SCANCODE_BIT);
    if (code?.startsWith('Numpad')) return KEYPAD[code.slice('Numpad'.length)];
    return code?.replace(/(?<!Arrow)(Left|Right)$/, '').replace('IntlBackslash', '\\');
  }
  if (symbol < FIRST_PRINTABLE || symbol in CONTROLS) return CONTROLS[symbol];
  const character = String.fromCodePoint(symbol);
  return shift ? [...character.toUpperCase()][0] : character;
}

class Keys {
  /** @type {Map<number, [value: string, code: string]>} By scancode. */
  #held = new Map();

  /**
   * @param {{ scancode: number, symbol: number, modifiers: number }} key
   * @param {string} text What it has typed.
   * @returns {LiveStep[]}
   */
  down({ scancode, symbol, modifiers }, text) {
    const [value = valueOf(symbol, Boolean(modifiers & SHIFT_BITS)), ...more] = text;
    if (value === undefined) return [];
    const code = CODES.get(scancode) ?? '';
    this.#held.set(scancode, [value, code]);
    return [['keyDown', value, code], ...this.type(more.join(''))];
  }

  /** @type {(scancode: number) => LiveStep[]} */
  up(scancode) {
    const key = this.#held.get(scancode);
    this.#held.delete(scancode);
    return key ? [['keyUp', ...key]] : [];
  }

  /**
   * Text that no one key has made, such as an input method's.
   * @type {(text: string) => LiveStep[]}
   */
  type(text) {
    return [...text].flatMap((value) => [['keyDown', value, ''], ['keyUp', value, '']]);
  }
}

module.exports = { Keys };
