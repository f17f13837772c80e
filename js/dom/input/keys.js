// The keys of a US keyboard, by the names that Playwright knows them by: an event's `code`, or its `key`.
'use strict';

/**
 * @typedef {object} Key
 * @property {string} key
 * @property {string} code
 * @property {number} keyCode
 * @property {number} [location]
 * @property {Partial<Key>} [shifted] What differs while Shift is down.
 */

const [LEFT, RIGHT, NUMPAD] = [1, 2, 3];

/** @type {Record<string, number>} Keys whose value is their code, and their legacy key codes. */
const NAMED = {
  Backspace: 8, Tab: 9, Enter: 13, Pause: 19, CapsLock: 20, Escape: 27, PageUp: 33, PageDown: 34, End: 35,
  Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, PrintScreen: 44, Insert: 45,
  Delete: 46, ContextMenu: 93, NumLock: 144, ScrollLock: 145, AltGraph: 225,
};
const MODIFIERS = { Shift: 16, Control: 17, Alt: 18, Meta: 91 };
/** @type {Record<string, [string, number]>} Each code's characters, plain and shifted, and its key code. */
const PUNCTUATION = {
  Space: ['  ', 32], Semicolon: [';:', 186], Equal: ['=+', 187], Comma: [',<', 188], Minus: ['-_', 189],
  Period: ['.>', 190], Slash: ['/?', 191], Backquote: ['`~', 192], BracketLeft: ['[{', 219],
  Backslash: ['\\|', 220], BracketRight: [']}', 221], Quote: ['\'"', 222],
};
/** Num Lock is off, so these are the keypad's digits from 0, unless Shift is down. */
const NUMPAD_MOVES =
  ['Insert', 'End', 'ArrowDown', 'PageDown', 'ArrowLeft', 'Clear', 'ArrowRight', 'Home', 'ArrowUp', 'PageUp'];
/** @type {Record<string, Omit<Key, 'code'>>} */
const NUMPAD_KEYS = {
  ...Object.fromEntries(NUMPAD_MOVES.map((key, digit) =>
    [digit, { key, keyCode: NAMED[key] ?? 12, shifted: { key: `${digit}`, keyCode: 96 + digit } }])),
  Decimal: { key: 'Delete', keyCode: NAMED.Delete, shifted: { key: '.', keyCode: 110 } },
  Enter: { key: 'Enter', keyCode: NAMED.Enter },
  Multiply: { key: '*', keyCode: 106 },
  Add: { key: '+', keyCode: 107 },
  Subtract: { key: '-', keyCode: 109 },
  Divide: { key: '/', keyCode: 111 },
};

const ALIASES = new Map([['\n', 'Enter'], ['\r', 'Enter'], ['ControlOrMeta', 'Control']]);

/** @type {Key[]} Of two with the same value, the first is meant. */
const KEYS = [
  ...Object.entries(NAMED).map(([key, keyCode]) => ({ key, code: key, keyCode })),
  ...Object.entries(MODIFIERS).flatMap(([key, keyCode]) => [
    { key, code: `${key}Left`, keyCode, location: LEFT },
    { key, code: `${key}Right`, keyCode: key === 'Meta' ? keyCode + 1 : keyCode, location: RIGHT },
  ]),
  ...Array.from({ length: 12 }, (_, i) => ({ key: `F${i + 1}`, code: `F${i + 1}`, keyCode: 112 + i })),
  ...[...')!@#$%^&*('].map((key, i) =>
    ({ key: `${i}`, code: `Digit${i}`, keyCode: 48 + i, shifted: { key } })),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((key, i) =>
    ({ key: key.toLowerCase(), code: `Key${key}`, keyCode: 65 + i, shifted: { key } })),
  ...Object.entries(PUNCTUATION).map(([code, [[key, shifted], keyCode]]) =>
    ({ key, code, keyCode, shifted: { key: shifted } })),
  ...Object.entries(NUMPAD_KEYS).map(([name, key]) => ({ ...key, code: `Numpad${name}`, location: NUMPAD })),
];

/** @param {string} text */
const isCharacter = (text) => [...text].length === 1;

/**
 * Shift changes a key that is named by its code. One that is named by its value has that value.
 * @param {string} name
 * @param {boolean} shift
 * @returns {Key | undefined}
 */
function findKey(name, shift) {
  const wanted = ALIASES.get(name) ?? name;
  const found = KEYS.find(({ key, code, shifted }) => [key, code, shifted?.key].includes(wanted));
  if (!found) return isCharacter(name) ? { key: name, code: '', keyCode: 0 } : undefined;
  const isShifted = wanted === found.code ? shift : wanted !== found.key;
  return isShifted ? { ...found, ...found.shifted } : found;
}

/**
 * What is wrong with the name of a key, if anything is.
 * @param {string} name
 */
function checkKey(name) {
  if (findKey(name, false)) return undefined;
  return `there is no key '${name}': give a character, or a name such as Enter or KeyW`;
}

module.exports = { MODIFIERS, checkKey, findKey, isCharacter };
