// Sizes and places a document's boxes, as far as canvases and pointer events need: blocks, lines, flex and
// grid containers, positions and transforms. Nothing scrolls.
'use strict';

const { shadowRootOf } = require('../bindings');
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
 * @property {{ width?: number, height?: number }} [imposed] The content size that a container has chosen.
 */

/** Room that no content fills. */
const ENDLESS = 1e6;
const TEXT_NODE = 3;
const ELEMENT_NODE = 1;
const AXES = /** @type {const} */ ([
  { at: 'x', size: 'width', start: 'left', end: 'right', side: LEFT },
  { at: 'y', size: 'height', start: 'top', end: 'bottom', side: TOP },
]);

/**
 * An element's children as they are shown: its shadow tree's, or a slot's guests.
 * @param {Element} element
 * @returns {Node[]}
 */
function shownChildren(element) {
  const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.() ?? [];
  if (assigned.length > 0) return assigned;
  const children = [];
  for (let node = (shadowRootOf(element) ?? element).firstChild; node; node = node.nextSibling) {
    children.push(node);
  }
  return children;
}

/** @param {string} alignment A value of `justify-content` or `align-items`. */
function shareOf(alignment = '') {
  return /center|around|evenly/.test(alignment) ? 0.5 : Number(alignment.endsWith('end'));
}

/** The styles and boxes of a document as it is now. The boxes are made when one is first asked for. */
class Layout {
  /** @type {Map<Element, Box> | undefined} */
  #boxes;
  /** @type {Map<Box, number>} A box covers those of lower layers, and earlier ones of its own. */
  #layers = new Map();
  #document;
  /** Above zero while a container is only measuring an item. */
  #trials = 0;
  #quirks;
  #screen;

  /**
   * @param {Document} document
   * @param {import('../index').Viewport} viewport
   * @param {(root: Node) => void} onTree Told of the document, and of each shadow tree that it comes to use.
   */
  constructor(document, viewport, onTree) {
    const { width, height } = viewport;
    this.cascade = new Cascade(document, viewport, onTree);
    this.#document = document;
    this.#quirks = document.compatMode === 'BackCompat';
    this.#screen = { x: 0, y: 0, width, height };
  }

  /** In the document's order. An element that is not displayed has none. */
  get boxes() {
    if (this.#boxes) return this.#boxes;
    this.#boxes = new Map();
    const { documentElement } = this.#document;
    const [root] = documentElement ? this.#build(documentElement, null) : [];
    if (root instanceof Box) {
      const screen = this.#screen;
      this.#size(root, { basis: screen, width: screen.width, fills: true });
      Object.assign(root, { x: root.margin[LEFT], y: root.margin[TOP] });
      this.#place(root, screen, { absolute: screen, fixed: screen }, 0);
    }
    return this.#boxes;
  }

  /** The boxes in the order in which they are painted. */
  backToFront() {
    return [...this.boxes.values()].sort((a, b) => (this.#layers.get(a) ?? 0) - (this.#layers.get(b) ?? 0));
  }

  /**
   * The topmost element at a point of the viewport.
   * @param {number} clientX
   * @param {number} clientY
   */
  elementAt(clientX, clientY) {
    let top = null;
    let topLayer = -Infinity;
    for (const box of this.boxes.values()) {
      const layer = this.#layers.get(box) ?? 0;
      const { 'pointer-events': events, visibility } = box.style.values;
      const [x, y] = box.fromViewport(clientX, clientY);
      const inside = x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
      if (inside && layer >= topLayer && events !== 'none' && visibility !== 'hidden') {
        [top, topLayer] = [box.element, layer];
      }
    }
    return top;
  }

  /**
   * What a node adds to its parent's contents.
   * @param {Node} node
   * @param {Box | null} parent
   * @returns {(Box | string)[]}
   */
  #build(node, parent) {
    if (node.nodeType === TEXT_NODE) {
      const text = node.nodeValue ?? '';
      if (!parent?.arranges) return [text];
      const box = new Box(null, this.cascade.styleOfText(parent.style), parent);
      box.contents = [text];
      return text.trim() ? [box] : [];
    }
    if (node.nodeType !== ELEMENT_NODE) return [];

    const element = /** @type {Element} */ (node);
    const style = this.cascade.styleOf(element);
    const contentsOf = (/** @type {Box | null} */ box) =>
      shownChildren(element).flatMap((child) => this.#build(child, box));
    if (style.values.display === 'none') return [];
    if (style.values.display === 'contents' && parent) return contentsOf(parent);
    const box = new Box(element, style, parent);
    if (!box.natural) box.contents = contentsOf(box);
    return [box];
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
      ? box.replacedSize(box.natural, space.basis, space.imposed)
      : this.#sizeByContent(box, space);
    // What is sized by a percentage can be squeezed to nothing (CSS Sizing, 5.2.2).
    const isSqueezed = box.natural && space.width === 0 && space.basis.width === null &&
      ['width', 'max-width'].some((name) => box.style.values[name]?.includes('%'));
    if (isSqueezed) content.width = 0;
    box.width = content.width + box.edges('width');
    box.height = content.height + box.edges('height');
    box.wanted = (content.wanted ?? content.width) + box.edges('width') + box.margins('width');
  }

  /**
   * @param {Box} box
   * @param {Space} space
   */
  #sizeByContent(box, { basis, fills, imposed, ...space }) {
    const room = Math.max(0, space.width - box.margins('width') - box.edges('width'));
    const roomBelow = (/** @type {number} */ height) => height - box.margins('height') - box.edges('height');
    const statedWidth = imposed?.width ?? box.stated('width', basis);
    let width = imposed?.width ?? box.clamp('width', basis, statedWidth ?? room);

    let height = box.stated('height', basis) ?? (space.height == null ? null : roomBelow(space.height));
    if (height === null && box.ratio) height = width / box.ratio;
    if (height !== null) height = box.clamp('height', basis, height);
    height = imposed?.height ?? height;

    // Without a doctype, <html> and <body> fill the viewport, and percentages look past automatic heights.
    const stretches = this.#quirks && ['html', 'body'].includes(box.tag);
    const least = stretches && basis.height !== null ? roomBelow(basis.height) : 0;
    const outerHeight = stretches ? least : basis.height;
    const heightBasis = height ?? (this.#quirks || !box.sizable ? outerHeight : null);

    // A box that shrinks to fit is laid out twice: to measure it, with no basis for percentages, and in
    // earnest. While an ancestor is being measured, once is enough.
    const shrinks = statedWidth === null && (!fills || /-content$/.test(box.style.values.width ?? ''));
    const measuring = basis.width === null;
    const widthBasis = () => box.sizable ? width : basis.width;
    const flow = (/** @type {number | null} */ percentOf) => {
      const inner = { width: percentOf, height: heightBasis };
      if (!box.arranges) return this.#flowChildren(box, width, inner, height === null);
      const minHeight = Math.max(box.stated('height', basis, 'min-') ?? 0, least) || null;
      const maxHeight = box.stated('height', basis, 'max-');
      return this.#arrangeItems(box, width, inner, { height, minHeight, maxHeight });
    };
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
    for (const child of box.contents) {
      if (typeof child === 'string') {
        flow.addText(child);
        continue;
      }
      if (child.tag === 'br') {
        flow.addBreak();
        continue;
      }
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
   * The same for a flex or grid container.
   * @param {Box} box
   * @param {number} width
   * @param {Basis} basis
   * @param {import('./taffy').Heights} heights
   */
  #arrangeItems(box, width, basis, heights) {
    const children = box.contents.filter((child) => child instanceof Box);
    const order = (/** @type {Box} */ item) => Number(item.style.values.order) || 0;
    const items = children.filter((child) => !child.outOfFlow).sort((a, b) => order(a) - order(b));
    for (const item of items) item.resolveEdges(basis.width);

    const room = basis.width !== null ? width : width === 0 ? 'min-content' : 'max-content';
    const { content, places } = require('./taffy').arrange(box, items, { width: room, basis, ...heights },
      (item, known, itemRoom) => this.#measure(item, basis, known, itemRoom));

    for (const [i, item] of this.#trials > 0 ? [] : items.entries()) {
      const { x, y, ...at } = places[i];
      const imposed = { width: at.width - item.edges('width'), height: at.height - item.edges('height') };
      this.#size(item, { basis, width, fills: true, imposed });
      Object.assign(item, { x: box.edge[LEFT] + x, y: box.edge[TOP] + y });
    }

    const { values } = box.style;
    const main = shareOf(values[box.display.endsWith('grid') ? 'justify-items' : 'justify-content']);
    const cross = shareOf(values['align-items']);
    const isColumn = values['flex-direction']?.startsWith('column');
    const staticShare = isColumn ? { x: cross, y: main } : { x: main, y: cross };
    for (const child of children.filter(({ outOfFlow }) => outOfFlow)) {
      const [x, y] = [box.edge[LEFT] + width * staticShare.x, box.edge[TOP] + content.height * staticShare.y];
      Object.assign(child, { x, y, staticShare });
    }
    return { width: width === 0 ? content.width : Math.min(content.width, width), height: content.height };
  }

  /**
   * The content size that an item would have. It is remembered, or nested containers would take exponential
   * time.
   * @param {Box} item
   * @param {Basis} basis
   * @param {{ width?: number, height?: number }} known
   * @param {import('./taffy').Room} room
   */
  #measure(item, basis, known, room) {
    const key = [known.width ?? `within ${room}`, known.height, basis.height].join();
    const remembered = item.measures.get(key);
    if (remembered) return remembered;

    const inner = (/** @type {import('./box').Axis} */ axis) => item[axis] - item.edges(axis);
    this.#trials++;
    let { width } = known;
    if (width === undefined) {
      const around = item.margins('width') + item.edges('width');
      const available = typeof room === 'number' ? room + around : room === 'min-content' ? 0 : ENDLESS;
      const percentOf = item.natural && room !== 'min-content' ? basis.width : null;
      const space = { basis: { ...basis, width: percentOf }, width: available, fills: false };
      this.#size(item, { ...space, imposed: known });
      width = inner('width');
    }
    if (known.height === undefined) this.#size(item, { basis, width, fills: true, imposed: { width } });
    this.#trials--;

    const size = { width, height: known.height ?? inner('height') };
    item.resolveEdges(basis.width);
    item.measures.set(key, size);
    return size;
  }

  /**
   * Moves a box and its descendants into the viewport's coordinates.
   * @param {Box} box
   * @param {Rectangle} parent
   * @param {Record<string, Rectangle>} containers What a box is placed in, by its `position`.
   * @param {number} parentLayer
   */
  #place(box, parent, containers, parentLayer) {
    box.x += parent.x;
    box.y += parent.y;
    if (box.outOfFlow) {
      this.#placeOutOfFlow(box, containers[box.position]);
    } else if (box.position === 'relative') {
      for (const { at, size, start, end } of AXES) {
        box[at] += box.style.length(start, parent[size]) ?? -(box.style.length(end, parent[size]) ?? 0);
      }
    }

    box.resolveTransform();

    // The outermost z-index decides. The half puts a positioned box of index 0 above the flow.
    const positioned = box.position !== 'static' || box.transform !== null;
    const opensLayer = positioned && (parentLayer === 0 || parentLayer === 0.5);
    const layer = opensLayer ? (Number(box.style.values['z-index']) || 0) + 0.5 : parentLayer;
    if (!box.element) return;
    this.boxes.set(box.element, box);
    // A canvas or an image that overflows its container is painted over the blocks that follow.
    this.#layers.set(box, layer === 0 && box.natural ? 0.25 : layer);
    const inner = {
      absolute: positioned ? box.paddingBox : containers.absolute,
      fixed: box.transform ? box.paddingBox : containers.fixed,
    };
    for (const child of box.contents) {
      if (child instanceof Box && child.tag !== 'br') this.#place(child, box, inner, layer);
    }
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
      else box[at] -= (box[size] + box.margins(size)) * box.staticShare[at];
      box[at] += box.margin[side];
    }
  }
}

module.exports = { Layout };
