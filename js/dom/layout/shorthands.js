// The shorthands that set properties of layout. Which of them jsdom expands depends on its version, and none
// does so for one that holds a variable.
'use strict';

/** @typedef {Record<string, string | undefined>} Values */

const SIDES = ['top', 'right', 'bottom', 'left'];
const LINE_STYLE = /^(none|hidden|solid|dotted|dashed|double|groove|ridge|inset|outset)$/;
const LINE_WIDTH = /^([\d.]|thin$|medium$|thick$|calc\()/;

/**
 * Splits a value at the spaces outside its parentheses.
 * @param {string} value
 */
function wordsOf(value) {
  const words = [''];
  let depth = 0;
  for (const character of value.trim()) {
    depth += Number(character === '(') - Number(character === ')');
    if (depth > 0 || /\S/.test(character)) words[words.length - 1] += character;
    else if (words.at(-1)) words.push('');
  }
  return words;
}

/** @param {string} value One to four words, as `margin` takes them. */
function fourSides(value) {
  const [top, right = top, bottom = top, left = right] = wordsOf(value);
  return [top, right, bottom, left];
}

/**
 * @param {string[]} names
 * @param {(string | undefined)[]} values
 * @returns {Values}
 */
const zip = (names, values) => Object.fromEntries(names.map((name, i) => [name, values[i]]));

/** @param {string} pattern A star stands for the side. */
const bySide = (pattern) => (/** @type {string} */ value) =>
  zip(SIDES.map((side) => pattern.replace('*', side)), fourSides(value));

/** @param {string[]} names Two. One word sets both. */
const pair = (...names) => (/** @type {string} */ value) => {
  const [first, second = first] = wordsOf(value);
  return zip(names, [first, second]);
};

/** @param {string} name */
const alias = (name) => (/** @type {string} */ value) => ({ [name]: value });

/**
 * Such as margin-inline and margin-block-end, for text that runs from left to right.
 * @param {string} property
 * @param {string} prefix Of the physical sides' properties.
 */
function logicalSides(property, prefix) {
  const axes = Object.entries({ inline: ['left', 'right'], block: ['top', 'bottom'] });
  return Object.fromEntries(axes.flatMap(([axis, [start, end]]) => [
    [`${property}-${axis}`, pair(prefix + start, prefix + end)],
    [`${property}-${axis}-start`, alias(prefix + start)],
    [`${property}-${axis}-end`, alias(prefix + end)],
  ]));
}

/** @param {string[]} names */
const slashed = (...names) => (/** @type {string} */ value) =>
  zip(names, value.split('/').map((part) => part.trim()));

/** @param {string[]} sides */
const border = (...sides) => (/** @type {string} */ value) => {
  const words = wordsOf(value);
  const [width, style] = [LINE_WIDTH, LINE_STYLE].map((kind) => words.find((word) => kind.test(word)));
  const color = words.find((word) => word !== width && word !== style);
  return Object.fromEntries(sides.flatMap((side) =>
    Object.entries({ width, style, color }).map(([part, word]) => [`border-${side}-${part}`, word])));
};

/** @param {string} value */
function flex(value) {
  const words = wordsOf({ none: '0 0 auto', initial: '0 1 auto' }[value] ?? value);
  const [grow = '1', shrink = '1', zero] = words.filter((word) => Number(word) >= 0);
  const basis = words.find((word) => Number.isNaN(Number(word))) ?? zero ?? '0%';
  return { 'flex-grow': grow, 'flex-shrink': shrink, 'flex-basis': basis };
}

/** @param {string} value */
function flexFlow(value) {
  const [direction, wrap] = [/^(row|column)/, /wrap/].map((kind) => wordsOf(value).find((word) => kind.test(word)));
  return { 'flex-direction': direction, 'flex-wrap': wrap };
}

/** @param {string} value */
function font(value) {
  const [, size, height, family] = /(?:^|\s)([\d.]+(?:[a-z]+|%))(?:\s*\/\s*(\S+))?\s+(.*)/s.exec(value) ?? [];
  return { 'font-size': size, 'line-height': height, 'font-family': family };
}

/** @param {string} value The rows may each be headed by the names of their areas. */
function gridTemplate(value) {
  const [rows, columns] = value.split('/').map((part) => part.trim());
  const named = [...rows.matchAll(/("[^"]*"|'[^']*')([^"']*)/g)];
  return {
    'grid-template-areas': named.map(([, names]) => names).join(' '),
    'grid-template-rows': named.map(([, , track]) => track.trim() || 'auto').join(' ') || rows,
    'grid-template-columns': columns,
  };
}

/** @param {string} value */
function gridArea(value) {
  const names = ['grid-row-start', 'grid-column-start', 'grid-row-end', 'grid-column-end'];
  const isName = /^[a-z_][\w-]*$/i.test(value) && value !== 'auto';
  return isName ? zip(names, names.map(() => value)) : slashed(...names)(value);
}

/** @type {Map<string, (value: string) => Values>} */
const SHORTHANDS = new Map(Object.entries({
  margin: bySide('margin-*'),
  padding: bySide('padding-*'),
  inset: bySide('*'),
  ...logicalSides('margin', 'margin-'),
  ...logicalSides('padding', 'padding-'),
  ...logicalSides('inset', ''),
  ...Object.fromEntries(['', 'min-', 'max-'].flatMap((bound) => [
    [`${bound}inline-size`, alias(`${bound}width`)],
    [`${bound}block-size`, alias(`${bound}height`)],
  ])),
  'border-width': bySide('border-*-width'),
  'border-style': bySide('border-*-style'),
  border: border(...SIDES),
  ...Object.fromEntries(SIDES.map((side) => [`border-${side}`, border(side)])),
  overflow: pair('overflow-x', 'overflow-y'),
  font,
  flex,
  'flex-flow': flexFlow,
  gap: pair('row-gap', 'column-gap'),
  'grid-gap': pair('row-gap', 'column-gap'),
  'place-items': pair('align-items', 'justify-items'),
  'place-content': pair('align-content', 'justify-content'),
  'place-self': pair('align-self', 'justify-self'),
  'grid-template': gridTemplate,
  'grid-row': slashed('grid-row-start', 'grid-row-end'),
  'grid-column': slashed('grid-column-start', 'grid-column-end'),
  'grid-area': gridArea,
}));

/**
 * The longhands that a declaration sets.
 * @param {string} name
 * @param {string} value
 * @returns {Values}
 */
function expand(name, value) {
  return SHORTHANDS.get(name)?.(value) ?? { [name]: value };
}

module.exports = { SIDES, expand, fourSides, wordsOf };
