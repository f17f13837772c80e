// Sizes and places a document's boxes, as far as canvases and pointer events need: blocks, lines, and
// relative, absolute and fixed positions. Flex and grid containers are laid out as blocks; nothing scrolls.
'use strict';

const { Box, LEFT, TOP } = require('./box');
const { Flow } = require('./flow');
const { Cascade } = require('./styles');

/** @typedef {import('./box').Basis} Basis */
/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */

/**
 * @typedef {object} Space What a parent offers a box.
 * @property {Basis} basis
 * @property {number} width The room for it and its margins.
 * @property {boolean} fills Whether it takes all that room, or only what its content asks for.
 * @property {number | null} [height] The room that it must fill, when both `top` and `bottom` are given.
 */

const TEXT_NODE = 3;
const ELEMENT_NODE = 1;
const AXES = /** @type {const} */ ([
  { at: 'x', size: 'width', start: 'left', end: 'right', side: LEFT },
  { at: 'y', size: 'height', start: 'top', end: 'bottom', side: TOP },
]);

/** The boxes of a document as it is now. */
class Layout {
  /** @type {Map<Element, Box>} In the document's order. An element that is not displayed has none. */
  boxes = new Map();
  /** @type {Map<Box, number>} A box covers those of lower layers, and earlier ones of its own. */
  #layers = new Map();
  #cascade;
  #quirks;
  #screen;

  /**
   * @param {Document} document
   * @param {import('./index').Viewport} viewport
   */
  constructor(document, viewport) {
    const { width, height } = viewport;
    this.#cascade = new Cascade(document, viewport);
    this.#quirks = document.compatMode === 'BackCompat';
    this.#screen = { x: 0, y: 0, width, height };

    const root = document.documentElement && this.#createBox(document.documentElement, null);
    if (!root) return;
    this.#size(root, { basis: { width, height }, width, fills: true });
    Object.assign(root, { x: root.margin[LEFT], y: root.margin[TOP] });
    this.#place(root, this.#screen, this.#screen, 0);
  }

  /**
   * The topmost element at a point of the viewport.
   * @param {number} x
   * @param {number} y
   */
  elementAt(x, y) {
    let top = null;
    let topLayer = -Infinity;
    for (const [box, layer] of this.#layers) {
      const { 'pointer-events': events, visibility } = box.style.values;
      const inside = x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
      if (inside && layer >= topLayer && events !== 'none' && visibility !== 'hidden') {
        [top, topLayer] = [box.element, layer];
      }
    }
    return top;
  }

  /**
   * @param {Element} element
   * @param {Box | null} parent
   */
  #createBox(element, parent) {
    const style = this.#cascade.styleOf(element, parent?.style ?? null);
    return style.values.display === 'none' ? null : new Box(element, style);
  }

  /**
   * Gives a box its size, and its descendants in the flow their sizes and places within it.
   * @param {Box} box
   * @param {Space} space
   */
  #size(box, space) {
    box.resolveEdges(space.basis.width);
    /** @type {{ width: number, height: number, wanted?: number }} */
    const content = box.natural
      ? box.replacedSize(box.natural, space.basis)
      : this.#sizeByContent(box, space);
    box.width = content.width + box.edges('width');
    box.height = content.height + box.edges('height');
    box.wanted = (content.wanted ?? content.width) + box.edges('width') + box.margins('width');
  }

  /**
   * @param {Box} box
   * @param {Space} space
   */
  #sizeByContent(box, { basis, fills, ...space }) {
    const room = Math.max(0, space.width - box.margins('width') - box.edges('width'));
    const roomBelow = (/** @type {number} */ height) => height - box.margins('height') - box.edges('height');
    const statedWidth = box.stated('width', basis);
    let width = box.clamp('width', basis, statedWidth ?? room);

    let height = box.stated('height', basis) ?? (space.height == null ? null : roomBelow(space.height));
    if (height === null && box.ratio) height = width / box.ratio;
    if (height !== null) height = box.clamp('height', basis, height);

    // Without a doctype, <html> and <body> fill the viewport, and percentages look past automatic heights.
    const stretches = this.#quirks && ['html', 'body'].includes(box.element.localName);
    const least = stretches && basis.height !== null ? roomBelow(basis.height) : 0;
    const outerHeight = stretches ? least : basis.height;
    const heightBasis = height ?? (this.#quirks || !box.sizable ? outerHeight : null);

    // A box that shrinks to fit is laid out twice: to measure it, with no basis for percentages, and in
    // earnest. While an ancestor is being measured, once is enough.
    const shrinks = statedWidth === null && !fills;
    const measuring = basis.width === null;
    const widthBasis = () => box.sizable ? width : basis.width;
    const flow = (/** @type {number | null} */ percentOf) =>
      this.#flowChildren(box, width, { width: percentOf, height: heightBasis }, height === null);
    let content = flow(shrinks || measuring ? null : width);
    const wanted = box.clamp('width', basis, statedWidth ?? content.width);
    if (shrinks) {
      width = wanted;
      if (!measuring) content = flow(widthBasis());
    }
    return { width, wanted, height: height ?? box.clamp('height', basis, Math.max(content.height, least)) };
  }

  /**
   * @param {Box} box
   * @param {number} width
   * @param {Basis} basis
   * @param {boolean} autoHeight
   */
  #flowChildren(box, width, basis, autoHeight) {
    const flow = new Flow(box, width, this.#quirks);
    box.children = [];
    for (let node = box.element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === TEXT_NODE) flow.addText(node.nodeValue ?? '');
      const child = node.nodeType === ELEMENT_NODE && this.#createBox(/** @type {Element} */ (node), box);
      if (!child) continue;

      if (child.element.localName === 'br') {
        flow.addBreak();
        continue;
      }
      box.children.push(child);
      if (child.outOfFlow) {
        flow.addOutOfFlow(child);
        continue;
      }
      this.#size(child, { basis, width, fills: !child.inLine });
      if (child.inLine) flow.addInline(child);
      else flow.addBlock(child);
    }
    return flow.finish(autoHeight);
  }

  /**
   * Moves a box and its descendants into the viewport's coordinates.
   * @param {Box} box
   * @param {Rectangle} parent
   * @param {Rectangle} container The padding box of the nearest positioned ancestor.
   * @param {number} parentLayer
   */
  #place(box, parent, container, parentLayer) {
    box.x += parent.x;
    box.y += parent.y;
    if (box.outOfFlow) {
      this.#placeOutOfFlow(box, box.position === 'fixed' ? this.#screen : container);
    } else if (box.position === 'relative') {
      for (const { at, size, start, end } of AXES) {
        box[at] += box.style.length(start, parent[size]) ?? -(box.style.length(end, parent[size]) ?? 0);
      }
    }

    // The outermost z-index decides. The half puts a positioned box of index 0 above the flow.
    const positioned = box.position !== 'static';
    const opensLayer = positioned && (parentLayer === 0 || parentLayer === 0.5);
    const layer = opensLayer ? (Number(box.style.values['z-index']) || 0) + 0.5 : parentLayer;
    this.boxes.set(box.element, box);
    // A canvas or an image that overflows its container is painted over the blocks that follow.
    this.#layers.set(box, layer === 0 && box.natural ? 0.25 : layer);
    for (const child of box.children) this.#place(child, box, positioned ? box.paddingBox : container, layer);
  }

  /**
   * CSS 2.1, 10.3.7 and 10.6.4.
   * @param {Box} box
   * @param {Rectangle} container
   */
  #placeOutOfFlow(box, container) {
    const [across, down] = AXES.map(({ size, start, end }) => {
      const [before, after] = [start, end].map((name) => box.style.length(name, container[size]));
      const room = container[size] - (before ?? 0) - (after ?? 0);
      return { before, after, room, pinned: before !== null && after !== null };
    });
    this.#size(box, {
      basis: container,
      width: across.room,
      fills: across.pinned,
      height: down.pinned ? down.room : null,
    });

    for (const { at, size, start, end, side } of AXES) {
      const { before, after, room, pinned } = at === 'x' ? across : down;
      const spare = room - box[size] - box.margins(size);
      const centred = pinned && [start, end].every((name) => box.style.values[`margin-${name}`] === 'auto');
      if (before !== null) box[at] = container[at] + before + (centred ? spare / 2 : 0);
      else if (after !== null) box[at] = container[at] + spare;
      box[at] += box.margin[side];
    }
  }
}

module.exports = { Layout };
