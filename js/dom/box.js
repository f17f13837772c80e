// One element's box: its edges, and the size that its style alone gives it. layout.js decides the rest.
'use strict';

const { SIDES } = require('./styles');

/** @typedef {import('./styles').Style} Style */
/** @typedef {'width' | 'height'} Axis */
/** @typedef {{ width: number | null, height: number | null }} Basis What percentages refer to, if known. */

const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3];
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
 * The size of what an element shows in place of its children; null if it shows its children.
 * @param {any} element
 */
function naturalSize(element) {
  switch (element.localName) {
    case 'canvas':
      return { width: element.width, height: element.height };
    case 'img':
      return { width: element.naturalWidth, height: element.naturalHeight };
    case 'iframe':
    case 'video':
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
  /** @type {Box[]} */
  children = [];

  /**
   * @param {Element} element
   * @param {Style} style
   */
  constructor(element, style) {
    const { display = 'inline', position = 'static', float = 'none' } = style.values;
    this.element = element;
    this.style = style;
    /** @type {{ width: number, height: number } | null} */
    this.natural = naturalSize(element);
    this.position = position;
    this.outOfFlow = position === 'absolute' || position === 'fixed';
    this.floats = float !== 'none';
    /** Whether it stands in a line, beside text. */
    this.inLine = !this.outOfFlow && (this.floats || /^(inline|table-cell)/.test(display));
    /** Whether `width` and `height` apply to it. */
    this.sizable = display !== 'inline' || this.natural !== null || this.outOfFlow || this.floats;
    this.border = SIDES.map((side) => borderWidth(style, side));
    this.margin = [0, 0, 0, 0];
    /** Border and padding together. */
    this.edge = this.border;
  }

  /** @param {number | null} width Of the containing block. */
  resolveEdges(width) {
    this.margin = SIDES.map((side) => this.style.length(`margin-${side}`, width) ?? 0);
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
   */
  replacedSize(natural, basis) {
    const { ratio } = this;
    const statedWidth = this.stated('width', basis);
    const statedHeight = this.stated('height', basis);
    const widthFor = (/** @type {number} */ height) =>
      this.clamp('width', basis, statedWidth ?? (ratio ? height * ratio : natural.width));
    const heightFor = (/** @type {number} */ width) =>
      this.clamp('height', basis, statedHeight ?? (ratio ? width / ratio : natural.height));

    const height = heightFor(this.clamp('width', basis, statedWidth ?? natural.width));
    return { width: widthFor(height), height };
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

module.exports = { BOTTOM, Box, LEFT, RIGHT, TOP };
