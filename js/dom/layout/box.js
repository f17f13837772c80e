// One element's box: its edges, and the size that its style alone gives it. layout.js decides the rest.
'use strict';

const { IDENTITY, apply, invert, parseTransform, product, translation } = require('../geometry/matrix');
const { SIDES, wordsOf } = require('./shorthands');

/** @typedef {import('./styles').Style} Style */
/** @typedef {'width' | 'height'} Axis */
/** @typedef {{ width: number | null, height: number | null }} Basis What percentages refer to, if known. */

const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3];
const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
/** @type {Record<string, string>} */
const ORIGINS = { left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' };
/** @type {Record<string, number>} */
const BORDER_WIDTHS = { thin: 1, medium: 3, thick: 5 };

/**
 * @param {Style} style
 * @param {string} side
 */
function borderWidth(style, side) {
  const line = style.values[`border-${side}-style`] ?? 'none';
  const width = style.values[`border-${side}-width`] ?? 'medium';
  if (line === 'none' || line === 'hidden') return 0;
  return BORDER_WIDTHS[width] ?? style.length(`border-${side}-width`, null) ?? 0;
}

/**
 * `transform`, after the functions that the properties `translate`, `rotate` and `scale` stand for.
 * @param {Style} style
 */
function transformList({ values }) {
  const names = ['translate', 'rotate', 'scale', 'transform'];
  return names.filter((name) => (values[name] ?? 'none') !== 'none').map((name) => {
    const value = String(values[name]);
    if (name === 'transform') return value;
    const words = wordsOf(value);
    const axis = /^[xyz]$/.test(words[0]) ? words.shift() : '';
    return `${name}${words.length > 2 ? '3d' : axis}(${words})`;
  }).join(' ');
}

/**
 * The size of what an element shows in place of its children; null if it shows its children.
 * @param {any} element
 */
function naturalSize(element) {
  switch (element.localName) {
    case 'canvas':
      return { width: element.width, height: element.height };
    case 'img':
      return { width: element.naturalWidth, height: element.naturalHeight };
    case 'video':
      return { width: element.videoWidth || 300, height: element.videoHeight || 150 };
    case 'iframe':
    case 'svg':
      return { width: 300, height: 150 };
    case 'select':
      return { width: 80, height: 19 };
    default:
      return null;
  }
}

class Box {
  // The border box. It is relative to the parent's until the layout is done, and then to the viewport.
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** The width that the content asks for, margins included. */
  wanted = 0;
  /** @type {(Box | string)[]} Its children's boxes and its text, in order. */
  contents = [];
  /** @type {import('./flow').TextRun[]} Its own text, line by line. */
  runs = [];
  /** How much of its own size a box that is out of the flow stands back from where the flow would put it. */
  staticShare = { x: 0, y: 0 };
  /** @type {number[] | null} Its own transform, about its origin. */
  transform = null;
  /** @type {number[] | null} From the layout's coordinates to the viewport's, by every transform above it. */
  matrix = null;
  /** @type {Map<string, { width: number, height: number }>} What its container has learnt of it. */
  measures = new Map();

  /**
   * @param {Element | null} element Null for text in a flex or grid container.
   * @param {Style} style
   * @param {Box | null} parent
   */
  constructor(element, style, parent) {
    const { display = 'inline', position = 'static', float = 'none' } = style.values;
    this.element = element;
    this.tag = element?.localName ?? '';
    this.style = style;
    this.parent = parent;
    /** @type {{ width: number, height: number } | null} */
    this.natural = element && naturalSize(element);
    this.position = position;
    this.outOfFlow = position === 'absolute' || position === 'fixed';
    /** @type {boolean} Whether it is in a flex or grid container. */
    this.isItem = Boolean(parent?.arranges);
    this.floats = float !== 'none' && !this.isItem;
    const isBlockified = this.outOfFlow || this.floats || this.isItem;
    this.display = isBlockified ? display.replace(/^inline$/, 'block').replace('inline-', '') : display;
    /** @type {boolean} Whether it is such a container. */
    this.arranges = /^(inline-)?(flex|grid)$/.test(display) && !this.natural;
    /** Whether it stands in a line, beside text. */
    this.inLine = !this.outOfFlow && (this.floats || /^(inline|table-cell)/.test(this.display));
    /** Whether `width` and `height` apply to it. */
    this.sizable = this.display !== 'inline' || this.natural !== null;
    // The overflow of <html> and <body> is the viewport's.
    this.clips = !['html', 'body'].includes(this.tag) &&
      ['overflow-x', 'overflow-y'].some((name) => (style.values[name] ?? 'visible') !== 'visible');
    this.border = SIDES.map((side) => borderWidth(style, side));
    this.margin = [0, 0, 0, 0];
    /** Its margins before those of its children have collapsed into them. */
    this.ownMargin = this.margin;
    /** Border and padding together. */
    this.edge = this.border;
  }

  /** @param {number | null} width Of the containing block. */
  resolveEdges(width) {
    this.margin = SIDES.map((side) => this.style.length(`margin-${side}`, width) ?? 0);
    this.ownMargin = [...this.margin];
    this.edge = SIDES.map((side, i) => this.border[i] + (this.style.length(`padding-${side}`, width) ?? 0));
  }

  /** @param {Axis} axis */
  edges(axis) {
    return axis === 'width' ? this.edge[LEFT] + this.edge[RIGHT] : this.edge[TOP] + this.edge[BOTTOM];
  }

  /** @param {Axis} axis */
  margins(axis) {
    return axis === 'width' ? this.margin[LEFT] + this.margin[RIGHT] : this.margin[TOP] + this.margin[BOTTOM];
  }

  /**
   * The content size that a property states; null if it states none.
   * @param {Axis} axis
   * @param {Basis} basis
   * @param {'' | 'min-' | 'max-'} bound
   */
  stated(axis, basis, bound = '') {
    const length = this.sizable ? this.style.length(bound + axis, basis[axis]) : null;
    if (length === null) return null;
    return Math.max(0, length - (this.style.values['box-sizing'] === 'border-box' ? this.edges(axis) : 0));
  }

  /**
   * @param {Axis} axis
   * @param {Basis} basis
   * @param {number} size
   */
  clamp(axis, basis, size) {
    const most = this.stated(axis, basis, 'max-') ?? Infinity;
    return Math.max(Math.min(size, most), this.stated(axis, basis, 'min-') ?? 0);
  }

  /** Width over height, or null. */
  get ratio() {
    const stated = /^([\d.]+)(?:\s*\/\s*([\d.]+))?$/.exec(this.style.values['aspect-ratio'] ?? '');
    const ratio = stated
      ? Number(stated[1]) / Number(stated[2] ?? 1)
      : Number(this.natural?.width) / Number(this.natural?.height);
    return ratio > 0 && Number.isFinite(ratio) ? ratio : null;
  }

  /**
   * The content size of a canvas or an image (CSS 2.1, 10.3.2, 10.4 and 10.6.2).
   * @param {{ width: number, height: number }} natural
   * @param {Basis} basis
   * @param {{ width?: number, height?: number }} [imposed]
   */
  replacedSize(natural, basis, imposed) {
    const { ratio } = this;
    const statedWidth = imposed?.width ?? this.stated('width', basis);
    const statedHeight = imposed?.height ?? this.stated('height', basis);
    const widthFor = (/** @type {number} */ height) =>
      this.clamp('width', basis, statedWidth ?? (ratio ? height * ratio : natural.width));
    const heightFor = (/** @type {number} */ width) =>
      this.clamp('height', basis, statedHeight ?? (ratio ? width / ratio : natural.height));

    const height = heightFor(this.clamp('width', basis, statedWidth ?? natural.width));
    return { width: widthFor(height), height };
  }

  /** Works out its matrix, once it has its place. */
  resolveTransform() {
    const { style, width, height } = this;
    const toPixels = (/** @type {string} */ text, /** @type {string} */ axis) =>
      style.resolve(text, axis === 'x' ? width : height);
    const text = this.sizable ? transformList(style) : '';
    this.transform = text ? parseTransform(text, toPixels)?.matrix ?? null : null;
    this.matrix = this.parent?.matrix ?? null;
    if (!this.transform) return;

    const [first, second = 'center'] = wordsOf(style.values['transform-origin'] ?? 'center');
    const swapped = /^(top|bottom)$/.test(first) || /^(left|right)$/.test(second);
    const [across, down] = (swapped ? [second, first] : [first, second]).map((word) => ORIGINS[word] ?? word);
    const [x, y] = [this.x + (toPixels(across, 'x') ?? 0), this.y + (toPixels(down, 'y') ?? 0)];
    this.matrix = product(this.matrix ?? IDENTITY, translation(x, y), this.transform, translation(-x, -y));
  }

  /**
   * A point of the viewport in the layout's coordinates. NaN if the box has been flattened to nothing.
   * @param {number} x
   * @param {number} y
   */
  fromViewport(x, y) {
    if (!this.matrix) return [x, y];
    const inverse = invert(this.matrix);
    return inverse ? apply(inverse, [x, y, 0, 1]) : [NaN, NaN];
  }

  /** The rectangle of the viewport that holds its border box. */
  get bounds() {
    const { x, y, width, height, matrix } = this;
    if (!matrix) return { x, y, width, height };
    const corners = [x, x + width].flatMap((across) => [y, y + height].map((down) =>
      apply(matrix, [across, down, 0, 1])));
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis] / corner[3]));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
  }

  /** Its content box, from its padding box's corner. */
  get contentRect() {
    const [x, y] = [LEFT, TOP].map((side) => this.edge[side] - this.border[side]);
    return { x, y, width: this.width - this.edges('width'), height: this.height - this.edges('height') };
  }

  get paddingBox() {
    const { x, y, width, height, border } = this;
    return {
      x: x + border[LEFT],
      y: y + border[TOP],
      width: width - border[LEFT] - border[RIGHT],
      height: height - border[TOP] - border[BOTTOM],
    };
  }
}

/**
 * What two rectangles share. A side is negative where they do not even touch.
 * @param {import('./layout').Rectangle} a
 * @param {import('./layout').Rectangle} b
 */
function overlapOf(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return { x, y, width, height };
}

module.exports = { BOTTOM, Box, LEFT, NOWHERE, RIGHT, TOP, overlapOf };
