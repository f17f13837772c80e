// Media queries on the viewport, for style sheets and matchMedia. The device is a light screen with a mouse.
'use strict';

/** @typedef {import('../index').Viewport} Viewport */

/** @type {Record<string, number>} To CSS pixels, or to device pixels for each. */
const UNITS = { '': 1, px: 1, em: 16, rem: 16, dppx: 1, x: 1, dpi: 1 / 96, dpcm: 2.54 / 96 };

/** What a feature is when it is named alone and does not hold. */
const FALSE_VALUES = [undefined, 0, 'none', 'no-preference'];

/**
 * @param {Viewport} viewport
 * @returns {Map<string, string | number>}
 */
function featuresOf({ width, height, scale }) {
  return new Map(Object.entries({
    width,
    height,
    'aspect-ratio': width / height,
    resolution: scale,
    'pixel-ratio': scale,
    orientation: height >= width ? 'portrait' : 'landscape',
    hover: 'hover',
    pointer: 'fine',
    color: 8,
    monochrome: 0,
    'color-gamut': 'srgb',
    'dynamic-range': 'standard',
    'display-mode': 'browser',
    'forced-colors': 'none',
    'prefers-color-scheme': 'light',
    'prefers-contrast': 'no-preference',
    'prefers-reduced-motion': 'no-preference',
    scripting: 'enabled',
  }));
}

/**
 * @param {string} feature What stands in parentheses: a name, a name and a value, or a range.
 * @param {Viewport} viewport
 */
function featureHolds(feature, viewport) {
  const features = featuresOf(viewport);
  const range = feature.replace(/^(?:-webkit-)?(min|max)-(.*):/, (_, bound, name) =>
    name + (bound === 'min' ? '>=' : '<='));
  const parts = range.split(/\s*([<>]=?|[=:])\s*/);
  const lookUp = (/** @type {string} */ name) => features.get(name.replace(/^(-webkit-)?(device-|any-)/, ''));
  if (parts.length === 1) return !FALSE_VALUES.includes(lookUp(feature));
  if (typeof lookUp(parts[0]) === 'string') return lookUp(parts[0]) === parts[2];

  /** @param {string} word */
  function numberOf(word) {
    const [, number, unit, divisor = 1] = /^([\d.]+)([a-z]*)(?:\s*\/\s*([\d.]+))?$/.exec(word) ?? [];
    return Number(lookUp(word) ?? Number(number) * UNITS[unit] / Number(divisor));
  }
  return parts.every((operator, i) => {
    if (i % 2 === 0) return true;
    const [left, right] = [numberOf(parts[i - 1]), numberOf(parts[i + 1])];
    if (left === right) return /[=:]/.test(operator);
    return operator[0] === '<' ? left < right : operator[0] === '>' && left > right;
  });
}

/**
 * @param {string} queries Separated by commas.
 * @param {Viewport} viewport
 */
function matchesMedia(queries, viewport) {
  /** @param {string} condition Of types, and of features that have been replaced by `all` or `none`. */
  function holds(condition) {
    const [, prefix, terms] = /^(not\s+|only\s+)?(.*)$/s.exec(condition.trim()) ?? [];
    const some = terms.split(/\s+or\s+/).some((alternative) =>
      alternative.split(/\s+and\s+/).every((term) => ['', 'all', 'screen'].includes(term)));
    return prefix?.startsWith('not') ? !some : some;
  }

  let text = queries.toLowerCase();
  for (let before; text !== before;) {
    before = text;
    text = text.replace(/\(([^()]*)\)/g, (_, inside) => {
      const isGroup = /^\s*(not\s|(all|none)\b)/.test(inside);
      return (isGroup ? holds(inside) : featureHolds(inside.trim(), viewport)) ? ' all ' : ' none ';
    });
  }
  return text.split(',').some(holds);
}

module.exports = { matchesMedia };
