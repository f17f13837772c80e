// What a window shows of a document: its background colours, borders, text, controls, canvases and images, as
// a list of rectangles from back to front. Whoever has the window paints them.
'use strict';

const { tagOf } = require('../bindings');
const { backingOf } = require('../canvas/backing');
const { sourceOf } = require('../image/source');
const { Box } = require('../layout/box');
const { SIDES } = require('../layout/shorthands');
const { Colours, TRANSPARENT, WHITE } = require('./colours');
const { lookOfControl } = require('./controls');
const { borderAreas, clipOf, opacityOf } = require('./effects');
const { letter } = require('./text');

/** @typedef {import('../layout/layout').Rectangle} Rectangle */
/** @typedef {import('../image/pixels').Pixels} Pixels */
/** @typedef {{ key: string, read: () => Pixels | null | undefined }} Content Equal keys mean equal pixels. */

/**
 * @typedef {object} Layer
 * @property {Rectangle} area In CSS pixels, before `matrix`.
 * @property {number[] | null} matrix To the viewport, by columns.
 * @property {Rectangle | null} clip In the viewport.
 * @property {number[]} colour Premultiplied, from 0 to 1. It fills the area, or multiplies the picture.
 * @property {number} [picture] The same number stands for the same pixels in every scene.
 * @property {boolean} [pixelated]
 * @property {boolean} [isCanvas]
 */

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {number[]} background Premultiplied, over white.
 * @property {Layer[]} layers
 * @property {(Pixels & { id: number })[]} pictures Those that the scene before did not have.
 */

/**
 * What a canvas or an image shows.
 * @param {Element} element
 * @param {(owner: object) => number} numberOf
 * @returns {Content | undefined}
 */
function contentOf(element, numberOf) {
  if (tagOf(element) === 'img') {
    const { src, complete, naturalWidth } = /** @type {HTMLImageElement} */ (element);
    if (!complete || naturalWidth === 0) return undefined;
    return { key: `${numberOf(element)} ${src}`, read: () => sourceOf(element)?.read(true) };
  }
  const backing = backingOf(element)?.shown;
  if (!backing?.drawing) return undefined;
  const { presentations, size: { width, height } } = backing;
  const key = `${numberOf(backing)} ${presentations} ${width} ${height}`;
  return { key, read: () => backing.read({ presented: true, reuse: true }) };
}

class Stage {
  #document;
  #layout;
  #colours;
  /** @type {import('../layout/layout').Layout | null} That of the last scene. */
  #staged = null;
  /** @type {(() => boolean)[]} Tests for the changes that leave the layout as it is. */
  #probes = [];
  /** @type {Scene} The one that is being made. */
  #scene = { title: '', background: TRANSPARENT, layers: [], pictures: [] };
  /** @type {Record<'before' | 'now', Map<string, number | undefined>>} Pictures' numbers, by their keys. */
  #pictures = { before: new Map(), now: new Map() };
  /** @type {WeakMap<object, number>} */
  #numbers = new WeakMap();
  #lastNumber = 0;

  /**
   * @param {Document} document
   * @param {import('../layout').LiveLayout} layout
   * @param {Window['getComputedStyle']} getComputedStyle
   */
  constructor(document, layout, getComputedStyle) {
    this.#document = document;
    this.#layout = layout;
    this.#colours = new Colours(getComputedStyle);
  }

  /** Whether a new scene might differ from the last, by what has been presented. */
  get isStale() {
    return !this.#layout.isCurrent(this.#staged) || this.#probes.some((hasChanged) => hasChanged());
  }

  /** @returns {Scene} */
  scene() {
    const layout = this.#staged = this.#layout.current();
    const { title, documentElement, body } = this.#document;
    // The root's background, or else the body's, is the whole window's (CSS Backgrounds, 2.11).
    const backdrop = [documentElement, body].map((element) => element && layout.boxes.get(element))
      .find((box) => box && this.#colours.background(box)[3] > 0);
    const background = backdrop ? this.#colours.background(backdrop) : TRANSPARENT;

    this.#scene = { title, background, layers: [], pictures: [] };
    this.#pictures = { before: this.#pictures.now, now: new Map() };
    this.#probes = [];
    for (const box of layout.backToFront()) {
      if (box.style.values.visibility === 'hidden') continue;
      if (box !== backdrop) this.#add(box, box, this.#colours.background(box));
      for (const [i, area] of borderAreas(box).entries()) {
        if (box.border[i] > 0) this.#add(box, area, this.#colours.border(box, SIDES[i]));
      }
      if (box.tag === 'canvas' || box.tag === 'img') this.#addContent(box);
      else this.#addWriting(box);
    }
    return this.#scene;
  }

  /** @param {Box} box */
  #addContent(box) {
    const { element, contentRect: inner, paddingBox: { x, y }, style: { values } } = box;
    const look = () => contentOf(/** @type {Element} */ (element), (owner) => this.#numberOf(owner));
    const content = look();
    this.#probes.push(() => look()?.key !== content?.key);
    const pixelated = /pixelated|crisp/.test(values['image-rendering'] ?? '');
    if (content) this.#add(box, { ...inner, x: x + inner.x, y: y + inner.y }, WHITE, content, pixelated);
  }

  /**
   * A box's own text, and its parts if it is a control.
   * @param {Box} box
   */
  #addWriting(box) {
    const control = lookOfControl(box);
    if (control) this.#probes.push(control.hasChanged);
    for (const { area, colour } of control?.parts ?? []) this.#add(box, area, colour);

    const bare = box.contents.filter((child) => child instanceof Box).filter(({ element }) => !element);
    for (const owner of [box, ...bare]) {
      for (const run of control?.runs ?? owner.runs) {
        const { area, content } = letter(run, owner);
        this.#add(box, area, this.#colours.text(box), content);
      }
    }
  }

  /** @type {(box: Box, area: Rectangle, colour: number[], content?: Content, pixelated?: boolean) => void} */
  #add(box, { x, y, width, height }, colour, content, pixelated) {
    if (!(width > 0 && height > 0 && colour[3] > 0)) return;
    const isOutOfSight = !box.matrix && y > box.style.viewport.height && box.tag !== 'canvas';
    const opacity = opacityOf(box);
    if (isOutOfSight || opacity === 0) return;
    const picture = content && this.#pictureOf(content);
    if (content && picture === undefined) return;
    this.#scene.layers.push({
      area: { x, y, width, height },
      matrix: box.matrix,
      clip: clipOf(box),
      colour: colour.map((part) => part * opacity),
      picture,
      pixelated,
      isCanvas: Boolean(content) && box.tag === 'canvas',
    });
  }

  /**
   * The number of some pixels, which are added to the scene if they are new.
   * @param {Content} content
   */
  #pictureOf({ key, read }) {
    const { before, now } = this.#pictures;
    let id = now.get(key) ?? before.get(key);
    const pixels = id === undefined && read();
    if (pixels) this.#scene.pictures.push({ ...pixels, id: id = ++this.#lastNumber });
    now.set(key, id);
    return id;
  }

  /** @param {object} owner */
  #numberOf(owner) {
    if (!this.#numbers.has(owner)) this.#numbers.set(owner, ++this.#lastNumber);
    return Number(this.#numbers.get(owner));
  }
}

module.exports = { Stage };
