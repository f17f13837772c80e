// What a window shows of a document: its background colours, borders, canvases and images, as a list of
// rectangles from back to front. Whoever has the window paints them.
'use strict';

const { tagOf } = require('./bindings');
const { backingOf } = require('./canvas/backing');
const { sourceOf } = require('./image/source');
const { SIDES } = require('./layout/shorthands');

/** @typedef {import('./layout/box').Box} Box */
/** @typedef {import('./layout/layout').Rectangle} Rectangle */
/** @typedef {import('./image/pixels').Pixels} Pixels */

/**
 * @typedef {object} Layer
 * @property {Rectangle} area In CSS pixels, before `matrix`.
 * @property {number[] | null} matrix To the viewport, by columns.
 * @property {Rectangle | null} clip In the viewport.
 * @property {number[]} colour Premultiplied, from 0 to 1. It fills the area, or multiplies the picture.
 * @property {number} [picture] The same number stands for the same pixels in every scene.
 * @property {boolean} [pixelated]
 */

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {number[]} background Premultiplied, over white.
 * @property {Layer[]} layers
 * @property {(Pixels & { id: number })[]} pictures Those that the scene before did not have.
 */

const TRANSPARENT = [0, 0, 0, 0];
const WHITE = [1, 1, 1, 1];
const KEPT_COLOURS = 1024;

/**
 * @param {Box | null} box
 * @returns {number}
 */
function opacityOf(box) {
  if (!box) return 1;
  const text = box.style.values.opacity ?? '1';
  const own = parseFloat(text) / (text.endsWith('%') ? 100 : 1);
  return (own < 1 ? Math.max(own, 0) : 1) * opacityOf(box.parent);
}

/**
 * What the ancestors that hide their overflow leave of the viewport.
 * @param {Box} box
 * @returns {Rectangle | null}
 */
function clipOf(box) {
  let { parent } = box;
  while (box.outOfFlow && parent?.position === 'static' && !parent.transform) parent = parent.parent;
  if (!parent || box.position === 'fixed') return null;
  const outer = clipOf(parent);
  if (!parent.clips) return outer;
  const own = parent.matrix ? parent.bounds : parent.paddingBox;
  if (!outer) return own;
  const [x, y] = [Math.max(own.x, outer.x), Math.max(own.y, outer.y)];
  const width = Math.min(own.x + own.width, outer.x + outer.width) - x;
  const height = Math.min(own.y + own.height, outer.y + outer.height) - y;
  return { x, y, width: Math.max(width, 0), height: Math.max(height, 0) };
}

/**
 * In the order of SIDES.
 * @param {Box} box
 */
function borderAreas({ x, y, width, height, border: [top, right, bottom, left], paddingBox: inner }) {
  return [
    { x, y, width, height: top },
    { x: x + width - right, y: inner.y, width: right, height: inner.height },
    { x, y: y + height - bottom, width, height: bottom },
    { x, y: inner.y, width: left, height: inner.height },
  ];
}

/**
 * How to read what a canvas or an image shows, and a text that changes whenever that does.
 * @param {Element} element
 * @returns {{ version: string, read: () => Pixels | null | undefined } | undefined}
 */
function contentOf(element) {
  if (tagOf(element) === 'img') {
    const { src, complete, naturalWidth } = /** @type {HTMLImageElement} */ (element);
    if (!complete || naturalWidth === 0) return undefined;
    return { version: src, read: () => sourceOf(element)?.read(true) };
  }
  const backing = backingOf(element)?.shown;
  if (!backing?.drawing) return undefined;
  const { presentations, size: { width, height } } = backing;
  return { version: `${presentations} ${width} ${height}`, read: () => backing.read({ presented: true }) };
}

class Stage {
  #document;
  #layout;
  #getComputedStyle;
  /** @type {import('./layout/layout').Layout | null} That of the last scene. */
  #staged = null;
  /** @type {Map<Element, { version: string, id?: number }>} The last scene's canvases and images. */
  #contents = new Map();
  #lastId = 0;
  /** @type {Map<string, number[]>} By all that a colour depends on, since jsdom is slow to spell one. */
  #colours = new Map();

  /**
   * @param {Document} document
   * @param {import('./layout').LiveLayout} layout
   * @param {Window['getComputedStyle']} getComputedStyle
   */
  constructor(document, layout, getComputedStyle) {
    this.#document = document;
    this.#layout = layout;
    this.#getComputedStyle = getComputedStyle;
  }

  /** Whether a new scene might differ from the last, by what has been presented. */
  get isStale() {
    if (!this.#layout.isCurrent(this.#staged)) return true;
    return [...this.#contents].some(([element, { version }]) => (contentOf(element)?.version ?? '') !== version);
  }

  /** @returns {Scene} */
  scene() {
    const layout = this.#layout.current();
    this.#staged = layout;
    const { title, documentElement, body } = this.#document;
    const before = this.#contents;
    this.#contents = new Map();

    // The root's background, or else the body's, is the whole window's (CSS Backgrounds, 2.11).
    const backdrop = [documentElement, body].map((element) => element && layout.boxes.get(element))
      .find((box) => box && this.#colourOf(box, 'background')[3] > 0);
    const background = backdrop ? this.#colourOf(backdrop, 'background') : TRANSPARENT;
    /** @type {Scene} */
    const scene = { title, background, layers: [], pictures: [] };

    for (const box of layout.backToFront()) {
      const { visibility, 'image-rendering': rendering = '' } = box.style.values;
      if (visibility === 'hidden') continue;
      /** @type {(area: Rectangle, colour: number[], more?: Partial<Layer>) => void} */
      const add = ({ x, y, width, height }, colour, more) => {
        if (!(width > 0 && height > 0 && colour[3] > 0)) return;
        const opacity = opacityOf(box);
        scene.layers.push({
          area: { x, y, width, height },
          matrix: box.matrix,
          clip: clipOf(box),
          colour: colour.map((part) => part * opacity),
          ...more,
        });
      };

      if (box !== backdrop) add(box, this.#colourOf(box, 'background'));
      for (const [i, area] of borderAreas(box).entries()) {
        if (box.border[i] > 0) add(area, this.#colourOf(box, `border-${SIDES[i]}`));
      }
      const picture = box.natural && box.element ? this.#pictureOf(box.element, before, scene) : undefined;
      if (picture === undefined) continue;
      const { contentRect: content, paddingBox: { x, y } } = box;
      const pixelated = /pixelated|crisp/.test(rendering);
      add({ ...content, x: x + content.x, y: y + content.y }, WHITE, { picture, pixelated });
    }
    return scene;
  }

  /**
   * The number of an element's pixels, which are added to the scene if they are new.
   * @param {Element} element
   * @param {Map<Element, { version: string, id?: number }>} before
   * @param {Scene} scene
   */
  #pictureOf(element, before, scene) {
    const { version = '', read } = contentOf(element) ?? {};
    let entry = before.get(element);
    if (entry?.version !== version) {
      const pixels = read?.();
      entry = { version };
      if (pixels) scene.pictures.push({ ...pixels, id: entry.id = ++this.#lastId });
    }
    this.#contents.set(element, entry);
    return entry.id;
  }

  /**
   * @param {Box} box
   * @param {string} part `background`, or a side of the border.
   */
  #colourOf({ element, style: { values } }, part) {
    const stated = values[`${part}-color`] ?? values[part];
    if (!element || (stated === undefined && part === 'background')) return TRANSPARENT;
    const key = [part, stated, values[part], values.color].join(';');
    let colour = this.#colours.get(key);
    if (colour) return colour;

    const style = this.#getComputedStyle(element);
    const text = style.getPropertyValue(`${part}-color`).replace(/^currentcolor$/i, () => style.color);
    const [red, green, blue, alpha = 1] = /^rgba?\((.*)\)$/.exec(text)?.[1].split(',').map(Number) ?? TRANSPARENT;
    colour = [red, green, blue, 255].map((level) => level / 255 * alpha);
    if (this.#colours.size === KEPT_COLOURS) this.#colours.clear();
    this.#colours.set(key, colour);
    return colour;
  }
}

module.exports = { Stage };
