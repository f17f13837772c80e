// Media queries on the viewport, for style sheets and matchMedia. The device is a light screen with a mouse.
'use strict';

/** @typedef {import('./index').Viewport} Viewport */

/** @type {Record<string, number>} To CSS pixels, or to device pixels for each. */
const UNITS = { '': 1, px: 1, em: 16, rem: 16, dppx: 1, x: 1, dpi: 1 / 96 };

/** @param {Viewport} viewport */
function featuresOf({ width, height, scale }) {
  return new Map(Object.entries({
    width,
    height,
    'device-width': width,
    'device-height': height,
    resolution: scale,
    'device-pixel-ratio': scale,
    orientation: height >= width ? 'portrait' : 'landscape',
    hover: 'hover',
    pointer: 'fine',
    'prefers-color-scheme': 'light',
    'prefers-reduced-motion': 'no-preference',
  }));
}

/**
 * @param {string} term A media type, or one feature in parentheses.
 * @param {Viewport} viewport
 */
function holds(term, viewport) {
  const feature = /^\(\s*(?:-webkit-)?(min-|max-)?([a-z-]+)\s*(:|[<>]?=|[<>])\s*([\d.]*)([a-z-]*)\s*\)$/.exec(term);
  if (!feature) return term === '' || term === 'all' || term === 'screen';
  const [, bound, name, operator, number, word] = feature;
  const actual = featuresOf(viewport).get(name);
  if (typeof actual !== 'number') return actual === word;

  const wanted = Number(number) * UNITS[word];
  if (actual === wanted) return operator !== '<' && operator !== '>';
  return actual > wanted
    ? bound === 'min-' || operator.startsWith('>')
    : bound === 'max-' || operator.startsWith('<');
}

/**
 * @param {string} queries Separated by commas.
 * @param {Viewport} viewport
 */
function matchesMedia(queries, viewport) {
  return queries.toLowerCase().split(',').some((query) => {
    const [, prefix, terms] = /^(not\s+|only\s+)?(.*)$/s.exec(query.trim()) ?? [];
    const all = terms.split(/\s+and\s+/).every((term) => holds(term, viewport));
    return prefix?.startsWith('not') ? !all : all;
  });
}

module.exports = { matchesMedia };
