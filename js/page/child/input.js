// Scripted input, as the things to be done one after another, each in a task of its own.
'use strict';

const { checkKey } = require('../../dom/input/keys');
const { UsageError } = require('../errors');

/**
 * @typedef {[name: 'move' | 'press' | 'release' | 'wheel' | 'keyDown' | 'keyUp' | 'insertText' | 'wait',
 *   ...args: any[]]} InputStep `move` takes x, y and a number of steps, and `wait` milliseconds. The others
 *   take what js/dom's pointer and keyboard do.
 */

/**
 * Yields each action, or the milliseconds of a wait.
 * @param {InputStep[]} steps
 * @param {import('./browser').WindowView} view
 * @param {{ left: number, top: number }} origin Where in the viewport the steps' places are measured from.
 * @returns {Generator<(() => void) | number>}
 */
function* actionsOf(steps, { pointer, keyboard }, { left, top }) {
  // Before anything is done, or a chord with a wrong key would leave its first keys down.
  for (const [name, key] of steps) {
    const problem = name.startsWith('key') && checkKey(key);
    if (problem) throw new UsageError(problem);
  }

  /** @type {Record<string, (...args: any[]) => void>} */
  const actions = { ...pointer, keyDown: keyboard.down, keyUp: keyboard.up, insertText: keyboard.insertText };
  for (const [name, ...args] of steps) {
    if (name === 'wait') yield args[0];
    else if (name === 'move') yield* movesTo(pointer, left + args[0], top + args[1], args[2] ?? 1);
    else yield () => actions[name](...args);
  }
}

/**
 * @param {import('./browser').WindowView['pointer']} pointer
 * @param {number} x
 * @param {number} y
 * @param {number} count
 */
function* movesTo(pointer, x, y, count) {
  const { clientX, clientY } = pointer.position();
  for (let step = 1; step < count; step++) {
    yield () => pointer.move(clientX + (x - clientX) * step / count, clientY + (y - clientY) * step / count);
  }
  yield () => pointer.move(x, y);
}

module.exports = { actionsOf };
