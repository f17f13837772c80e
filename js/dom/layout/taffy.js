// Flex and grid containers, laid out by Taffy, which is loaded when a page first has one. Taffy sees one
// container at a time, whose items are leaves that it asks to have measured.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { SIDES, wordsOf } = require('./shorthands');

/** @typedef {import('./box').Box} Box */
/** @typedef {import('./box').Basis} Basis */
/** @typedef {import('./styles').Style} Style */
/** @typedef {number | 'min-content' | 'max-content'} Room */
/** @typedef {Record<'height' | 'minHeight' | 'maxHeight', number | null>} Heights Of a content box. */

/**
 * Gives an item's content size. What is known of it is its content size too.
 * @typedef {(item: Box, known: { width?: number, height?: number }, room: Room) =>
 *   { width: number, height: number }} Measure
 */

/** @type {any} */
let library;

function taffy() {
  if (library) return library;
  // The package offers itself to `import` alone, which layout cannot wait for.
  const load = createRequire(__filename);
  const folders = load.resolve.paths('taffy-layout')?.map((folder) => path.join(folder, 'taffy-layout/pkg'));
  const folder = folders?.find((candidate) => fs.existsSync(candidate));
  if (!folder) throw new Error('the npm package taffy-layout is not installed');
  library = load(path.join(folder, 'taffy_wasm.js'));
  library.initSync({ module: fs.readFileSync(path.join(folder, 'taffy_wasm_bg.wasm')) });
  return library;
}

/** Taffy's names for CSS's keywords, where they are not the same words run together. */
const ALIASES = new Map([['nowrap', 'no-wrap'], ['left', 'start'], ['right', 'end'], ['dense', 'row dense']]);

/**
 * Undefined for a keyword that asks for the default.
 * @param {string} enumeration Taffy's.
 * @param {string} keyword
 */
function member(enumeration, keyword = '') {
  const name = (ALIASES.get(keyword) ?? keyword).replace(/(?:^|[- ])(\w)/g, (_, letter) => letter.toUpperCase());
  const value = taffy()[enumeration][name];
  return typeof value === 'number' ? value : undefined;
}

/**
 * A percentage is left to Taffy when its base is not given.
 * @param {Style} style
 * @param {string | undefined} text
 * @param {number | null} [base]
 */
function dimension(style, text, base) {
  if (base === undefined && /^[\d.]+%$/.test(text ?? '')) return text;
  return style.resolve(text, base ?? null) ?? 'auto';
}

/**
 * The tracks of `grid-template-columns` and its kin. The names of lines are dropped.
 * @param {Style} style
 * @param {string} text
 * @returns {any[]}
 */
function tracksOf(style, text = 'none') {
  /** @param {string} word */
  const breadth = (word) => /^([\d.]+fr|m(in|ax)-content)$/.test(word) ? word : dimension(style, word);
  const words = text === 'none' ? [] : wordsOf(text.replace(/\[[^\]]*\]/g, ' '));
  return words.map((word) => {
    const [, name, first, second] = /^(repeat|minmax)\(\s*([^,]*?)\s*,\s*(.*?)\s*\)$/s.exec(word) ?? [];
    if (name === 'repeat') {
      const count = /^auto-fi(ll|t)$/.test(first) ? first : Math.min(Math.max(parseInt(first, 10) || 1, 1), 1000);
      return { count, tracks: tracksOf(style, second).filter((track) => !track.count) };
    }
    const [min, max] = [breadth(first ?? word), breadth(second ?? word)];
    return { min: String(min).endsWith('fr') ? 'auto' : min, max };
  });
}

/**
 * The line that a value of `grid-row-start` or its kin stands for.
 * @param {Box} item
 * @param {'row' | 'column'} axis
 * @param {'start' | 'end'} end
 */
function lineOf({ style, parent }, axis, end) {
  const text = style.values[`grid-${axis}-${end}`] ?? 'auto';
  const number = Math.max(Math.min(parseInt(text.replace('span', ''), 10), 1000), -1000);
  if (number) return text.includes('span') ? { span: Math.abs(number) } : number;

  const rows = parent?.style.values['grid-template-areas']?.match(/"[^"]*"|'[^']*'/g) ?? [];
  const cells = rows.flatMap((names, row) =>
    wordsOf(names.slice(1, -1)).flatMap((name, column) => name === text ? [{ row, column }[axis]] : []));
  if (cells.length === 0) return 'auto';
  return end === 'start' ? Math.min(...cells) + 1 : Math.max(...cells) + 2;
}

/**
 * @param {Box} box
 * @param {Basis} basis Its own content size.
 */
function containerStyle({ display, style }, basis) {
  const { values } = style;
  const isGrid = display.endsWith('grid');
  return {
    display: member('Display', isGrid ? 'grid' : 'flex'),
    alignItems: member('AlignItems', values['align-items']),
    alignContent: member('AlignContent', values['align-content']),
    justifyContent: member('JustifyContent', values['justify-content']),
    columnGap: style.length('column-gap', basis.width) ?? 0,
    rowGap: style.length('row-gap', basis.height) ?? 0,
    ...isGrid ? {
      justifyItems: member('AlignItems', values['justify-items']),
      gridAutoFlow: member('GridAutoFlow', values['grid-auto-flow']),
      gridTemplateColumns: tracksOf(style, values['grid-template-columns']),
      gridTemplateRows: tracksOf(style, values['grid-template-rows']),
      gridAutoColumns: tracksOf(style, values['grid-auto-columns']).filter((track) => !track.count),
      gridAutoRows: tracksOf(style, values['grid-auto-rows']).filter((track) => !track.count),
    } : {
      flexDirection: member('FlexDirection', values['flex-direction']),
      flexWrap: member('FlexWrap', values['flex-wrap']),
    },
  };
}

/**
 * @param {Box} item
 * @param {Box} container
 * @param {Basis} basis The container's content size.
 */
function itemStyle(item, container, basis) {
  const { style, style: { values } } = item;
  const outer = container.style.values;
  const isGrid = container.display.endsWith('grid');
  /** @type {(name: string, axis: 'width' | 'height') => unknown} */
  const size = (name, axis) => dimension(style, values[name], isGrid ? undefined : basis[axis]);
  /** @param {'align' | 'justify'} way A grid does not stretch a canvas or an image unless it is told to. */
  const alignment = (way) => member('AlignSelf', values[`${way}-self`]) ||
    (isGrid && item.natural && member('AlignItems', outer[`${way}-items`]) === undefined
      ? member('AlignSelf', 'start')
      : undefined);
  const bySide = (/** @type {(side: string, i: number) => unknown} */ valueOf) =>
    Object.fromEntries(SIDES.map((side, i) => [side, valueOf(side, i)]));
  const overflow = member('Overflow', item.clips ? 'hidden' : 'visible');

  return {
    boxSizing: member('BoxSizing', values['box-sizing'] === 'border-box' ? 'border-box' : 'content-box'),
    width: size('width', 'width'),
    height: size('height', 'height'),
    minWidth: size('min-width', 'width'),
    minHeight: size('min-height', 'height'),
    maxWidth: size('max-width', 'width'),
    maxHeight: size('max-height', 'height'),
    margin: bySide((side, i) => values[`margin-${side}`] === 'auto' ? 'auto' : item.margin[i]),
    padding: bySide((_, i) => item.edge[i]),
    overflow: { x: overflow, y: overflow },
    itemIsReplaced: item.natural !== null,
    alignSelf: alignment('align'),
    ...isGrid ? {
      justifySelf: alignment('justify'),
      gridRow: { start: lineOf(item, 'row', 'start'), end: lineOf(item, 'row', 'end') },
      gridColumn: { start: lineOf(item, 'column', 'start'), end: lineOf(item, 'column', 'end') },
    } : {
      flexGrow: Math.max(Number(values['flex-grow']) || 0, 0),
      flexShrink: Math.max(Number(values['flex-shrink'] ?? 1) || 0, 0),
      flexBasis: size('flex-basis', outer['flex-direction']?.startsWith('column') ? 'height' : 'width'),
    },
  };
}

/**
 * Gives the container's content size, and each item's border box within it.
 * @param {Box} container
 * @param {Box[]} items With their edges resolved.
 * @param {Heights & { width: Room, basis: Basis }} space
 * @param {Measure} measure
 */
function arrange(container, items, { width, basis, ...heights }, measure) {
  const { Style, TaffyTree } = taffy();
  const tree = new TaffyTree();
  /** What must be freed, being in WebAssembly's memory. */
  const owned = [tree];
  const own = (/** @type {any} */ object) => owned[owned.push(object) - 1];
  const styleOf = (/** @type {object} */ values) =>
    own(new Style(Object.fromEntries(Object.entries(values).filter(([, value]) => value != null))));

  /**
   * @param {{ width?: number, height?: number }} known Of the border box.
   * @param {{ width: Room }} room
   * @param {bigint} _
   * @param {number} i
   * @param {object} style
   */
  function measureItem(known, room, _, i, style) {
    own(style);
    const [inner, innerHeight] = /** @type {const} */ (['width', 'height']).map((axis) =>
      known[axis] === undefined ? undefined : Math.max(known[axis] - items[i].edges(axis), 0));
    return measure(items[i], { width: inner, height: innerHeight }, room.width);
  }

  try {
    tree.disableRounding();
    const nodes = items.map((item, i) =>
      tree.newLeafWithContext(styleOf(itemStyle(item, container, basis)), i));
    const size = { width: typeof width === 'number' ? width : undefined, ...heights };
    const root = tree.newWithChildren(styleOf({ ...containerStyle(container, basis), ...size }), nodes);
    tree.computeLayoutWithMeasure(root, { width, height: heights.height ?? 'max-content' }, measureItem);
    const [content, ...places] = [root, ...nodes].map((node) => {
      const layout = own(tree.getLayout(node));
      return { x: layout.x, y: layout.y, width: layout.width, height: layout.height };
    });
    return { content, places };
  } finally {
    for (const object of owned) object.free();
  }
}

module.exports = { arrange };
