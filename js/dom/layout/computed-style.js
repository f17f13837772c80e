// getComputedStyle. Sizes and places are the layout's. Other properties are jsdom's, whose own cascade is slow
// to start, and so is left alone until a script reads one.
'use strict';

const { formatTransform, isFlat } = require('../geometry/matrix');
const { SIDES } = require('./shorthands');

/** @typedef {import('./box').Box} Box */

/** @param {number} length */
const pixels = (length) => `${Number(length.toPrecision(6))}px`;

/** @type {Map<string, (box: Box) => string>} */
const RESOLVED = new Map([
  ['display', (box) => box.display],
  ['position', (box) => box.position],
  ['box-sizing', (box) => box.style.values['box-sizing'] ?? 'content-box'],
  ['visibility', (box) => box.style.values.visibility ?? 'visible'],
  ['font-size', (box) => pixels(box.style.fontSize)],
  ['transform', ({ transform }) => transform ? formatTransform(transform, isFlat(transform)) : 'none'],
]);
for (const axis of /** @type {const} */ (['width', 'height'])) {
  RESOLVED.set(axis, (box) => {
    const edges = box.style.values['box-sizing'] === 'border-box' ? 0 : box.edges(axis);
    return box.sizable ? pixels(box[axis] - edges) : 'auto';
  });
}
for (const [i, side] of SIDES.entries()) {
  RESOLVED.set(`margin-${side}`, (box) => pixels(box.ownMargin[i]));
  RESOLVED.set(`padding-${side}`, (box) => pixels(box.edge[i] - box.border[i]));
  RESOLVED.set(`border-${side}-width`, (box) => pixels(box.border[i]));
}

/**
 * @param {import('../index').PageWindow} window
 * @param {import('./index').LiveLayout} layout
 */
function installComputedStyle(window, layout) {
  const { getComputedStyle, CSSStyleDeclaration, Element } = window;

  window.getComputedStyle = (element, pseudoElement) => {
    if (pseudoElement || !(element instanceof Element)) return getComputedStyle(element, pseudoElement);
    /** @type {any} */
    let fromJsdom;
    const rest = () => (fromJsdom ??= getComputedStyle(element));

    /** @param {string} name */
    function resolved(name) {
      const resolve = RESOLVED.get(name);
      if (!resolve) return undefined;
      const { boxes, undisplayed } = layout.current();
      const box = boxes.get(element);
      if (box) return resolve(box);
      return name === 'display' && undisplayed.has(element) ? 'none' : undefined;
    }
    const getPropertyValue = (/** @type {string} */ name) => resolved(name) ?? rest().getPropertyValue(name);

    return new Proxy(Object.create(CSSStyleDeclaration.prototype), {
      get(_, key) {
        if (key === 'getPropertyValue') return getPropertyValue;
        const name = typeof key === 'string' ? key.replace(/[A-Z]/g, '-$&').toLowerCase() : '';
        const value = resolved(name) ?? rest()[key];
        return typeof value === 'function' && key !== 'constructor' ? value.bind(rest()) : value;
      },
      has: (_, key) => key in rest(),
      set: (_, key, value) => Reflect.set(rest(), key, value),
    });
  };
}

module.exports = { installComputedStyle };
