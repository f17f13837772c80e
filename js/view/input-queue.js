// The input that waits for a page's next turn. As in a browser, movements that follow one another become one,
// so a slow page does not fall behind the mouse.
'use strict';

/** @typedef {import('../page/child/live').LiveStep} LiveStep */

/**
 * Whether the later of two steps says all that both do. A key that goes down twice is repeating.
 * @type {(earlier: LiveStep, later: LiveStep) => boolean}
 */
const replaces = (earlier, later) =>
  later[0] === 'keyDown' ? String(earlier) === String(later) : ['move', 'resize'].includes(later[0]);

class InputQueue {
  /** @type {LiveStep[]} */
  #steps = [];

  get isEmpty() {
    return this.#steps.length === 0;
  }

  /** @param {LiveStep} step */
  add(step) {
    const [name, ...args] = step;
    const last = this.#steps.at(-1);
    if (last?.[0] === name && name === 'wheel') {
      last[1] += args[0];
      last[2] += args[1];
    } else if (last?.[0] === name && replaces(last, step)) {
      this.#steps.splice(-1, 1, step);
    } else {
      this.#steps.push(step);
    }
  }

  take() {
    return this.#steps.splice(0);
  }
}

module.exports = { InputQueue };
