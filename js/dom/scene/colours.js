// The colours of boxes, as premultiplied red, green, blue and alpha from 0 to 1. jsdom reads CSS's many
// spellings of them, but slowly, so its answers are kept.
'use strict';

/** @typedef {import('../layout/box').Box} Box */

const TRANSPARENT = [0, 0, 0, 0];
const WHITE = [1, 1, 1, 1];
const BLACK = [0, 0, 0, 1];
const MOST_KEPT = 1024;

class Colours {
  /** @type {Map<string, number[]>} By all that a colour depends on. */
  #known = new Map();
  #getComputedStyle;

  /** @param {Window['getComputedStyle']} getComputedStyle */
  constructor(getComputedStyle) {
    this.#getComputedStyle = getComputedStyle;
  }

  /** @param {Box} box */
  text(box) {
    return box.style.values.color ? this.#read(box, 'color') : BLACK;
  }

  /** @param {Box} box */
  background(box) {
    const { background, 'background-color': colour } = box.style.values;
    return colour ?? background ? this.#read(box, 'background-color', background) : TRANSPARENT;
  }

  /** @type {(box: Box, side: string) => number[]} */
  border(box, side) {
    const name = `border-${side}-color`;
    return box.style.values[name] ? this.#read(box, name) : this.text(box);
  }

  /** @type {(box: Box, name: string, shorthand?: string) => number[]} */
  #read({ element, style: { values } }, name, shorthand) {
    const key = [values[name], shorthand, values.color].join(';');
    let colour = this.#known.get(key);
    if (colour) return colour;

    const style = this.#getComputedStyle(/** @type {Element} */ (element));
    const text = style.getPropertyValue(name).replace(/^currentcolor$/i, () => style.color);
    const levels = /^rgba?\((.*)\)$/.exec(text)?.[1].split(',').map(Number);
    const [red, green, blue, alpha = 1] = levels ?? (name === 'color' ? BLACK : TRANSPARENT);
    colour = [red, green, blue, 255].map((level) => level / 255 * alpha);
    if (this.#known.size === MOST_KEPT) this.#known.clear();
    this.#known.set(key, colour);
    return colour;
  }
}

module.exports = { Colours, TRANSPARENT, WHITE };
