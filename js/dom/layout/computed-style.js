// getComputedStyle. Sizes and places are the layout's, and other values the cascade's. jsdom has only to
// supply initial values and spell colours and shorthands, for a lone element that is given the cascade's.
'use strict';

const { formatTransform, isFlat } = require('../geometry/matrix');
const { SIDES } = require('./shorthands');

/** @typedef {import('./box').Box} Box */

/** @param {number} length */
const pixels = (length) => `${Number(length.toPrecision(6))}px`;

/** The initial values that scripts most often read. For them jsdom need not parse its default sheet. */
const INITIAL = new Map(Object.entries({
  auto: 'top right bottom left z-index pointer-events touch-action',
  none: 'float transform max-width max-height',
  visible: 'visibility overflow-x overflow-y',
  fill: 'object-fit',
  1: 'opacity zoom',
}).flatMap(([value, names]) => names.split(' ').map((name) => [name, value])));

/** @type {Map<string, (box: Box) => string>} */
const RESOLVED = new Map([
  ['display', (box) => box.display],
  ['position', (box) => box.position],
  ['box-sizing', (box) => box.style.values['box-sizing'] ?? 'content-box'],
  ['overflow', ({ style: { values } }) =>
    [...new Set([values['overflow-x'] ?? 'visible', values['overflow-y'] ?? 'visible'])].join(' ')],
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
  /** @type {Document | undefined} It has no sheets. */
  let blank;

  /** @param {Element} element */
  function styleOfTwin(element) {
    blank ??= window.document.implementation.createHTMLDocument('');
    const twin = blank.createElement(/^[a-z\d]+$/.test(element.localName) ? element.localName : 'span');
    for (const [name, value] of Object.entries(layout.current().cascade.styleOf(element).values)) {
      if (value !== undefined) twin.style.setProperty(name, value);
    }
    return getComputedStyle(twin);
  }

  window.getComputedStyle = (element, pseudoElement) => {
    if (pseudoElement || !(element instanceof Element)) return getComputedStyle(element, pseudoElement);
    /** @type {{ layout: import('./layout').Layout, style: any } | undefined} */
    let twin;
    function rest() {
      if (twin?.layout !== layout.current()) twin = { layout: layout.current(), style: styleOfTwin(element) };
      return twin.style;
    }

    /** @param {string} name */
    function resolved(name) {
      const resolve = RESOLVED.get(name);
      const box = resolve && element.isConnected && layout.current().boxes.get(element);
      if (box) return resolve(box);
      const { values } = layout.current().cascade.styleOf(element);
      const isColour = /color|^(fill|stroke|background)$/.test(name);
      return (!isColour && Object.hasOwn(values, name) ? values[name] : undefined) ?? INITIAL.get(name);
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
