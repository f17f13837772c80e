// What stands behind a <canvas> or an OffscreenCanvas. Its pixels belong to a drawing, which the first
// getContext makes.
'use strict';

const { LivingSet } = require('../../webgl/garbage');
const { currentStack, tagOf } = require('../bindings');
const { encodeImage } = require('../image/codecs');
const { transparentPixels, withinLimit } = require('../image/pixels');
const { sources } = require('../image/source');
const { create2dDrawing, installContext2d } = require('./context-2d');
const { createBitmapDrawing, installContextBitmap } = require('./context-bitmap');
const { createWebglDrawing, installContextWebgl } = require('./context-webgl');

/** @typedef {import('../image/pixels').Pixels} Pixels */
/** @typedef {import('../realm').Realm} Realm */

/**
 * @typedef {object} Drawing
 * @property {object} context What getContext returns.
 * @property {() => void} resize Called whenever the canvas's width or height is set.
 * @property {() => void} clear Leaves the context's state alone.
 * @property {(options: ReadOptions) => Pixels} read A picture that later drawing does not change.
 * @property {() => void} [present]
 * @property {import('../../webgl').Surface} [surface]
 * @property {import('@napi-rs/canvas').Canvas} [skiaCanvas]
 */

/**
 * @typedef {object} ReadOptions
 * @property {boolean} [presented] As last presented, not as it is now.
 * @property {boolean} [straight] With straight alpha, not as it is stored.
 * @property {boolean} [exact] In its own colour space, not in sRGB.
 * @property {boolean} [reuse] The pixels need last only until the next read that says so too.
 */

/** @type {Map<string, (backing: Backing, options: any) => Drawing | null>} */
const FACTORIES = new Map([
  ['2d', create2dDrawing],
  ['bitmaprenderer', createBitmapDrawing],
  ['webgl', (backing, options) => createWebglDrawing(backing, options, 1)],
  ['webgl2', (backing, options) => createWebglDrawing(backing, options, 2)],
]);

/** @type {WeakMap<object, Backing>} */
const backings = new WeakMap();

/** @type {WeakMap<Realm, LivingSet<Backing>>} Those drawn on since they were last presented. */
const changed = new WeakMap();

class Backing {
  /** @type {string | null} The name of its context. */
  kind = null;
  /** @type {Drawing | null} */
  drawing = null;
  /** @type {Backing | null} For an element, the OffscreenCanvas that it has given control to. */
  controller = null;
  /** @type {Backing | null} For that OffscreenCanvas, the element. */
  placeholder = null;
  /** Whether it is an OffscreenCanvas that has been transferred away. */
  detached = false;
  /** How often it has been presented. */
  presentations = 0;

  /**
   * @param {Realm} realm
   * @param {EventTarget} canvas What scripts see.
   * @param {{ width: number, height: number }} size An element is its own.
   */
  constructor(realm, canvas, size) {
    this.realm = realm;
    this.canvas = canvas;
    this.size = size;
    this.element = tagOf(canvas) ? /** @type {HTMLCanvasElement} */ (canvas) : undefined;
    backings.set(canvas, this);
    sources.set(canvas, {
      kind: 'canvas',
      read: () => this.read(),
      exact: () => this.read({ exact: true }),
      native: () => this.drawing?.skiaCanvas,
    });
  }

  /** @returns {Backing} The one whose pixels this one shows. */
  get shown() {
    return this.controller ?? this;
  }

  /**
   * @param {string} name
   * @param {unknown} options
   */
  getContext(name, options) {
    const context = this.#contextOf(name, options);
    this.realm.host.witness?.onContext(this, name, context);
    return context;
  }

  /** @type {(name: string, options: unknown) => object | null | undefined} */
  #contextOf(name, options) {
    const factory = FACTORIES.get(name);
    if (!factory) {
      const names = [...FACTORIES.keys()].join(', ');
      this.report('warning', 'browser', `getContext('${name}') returns null: Rastra's contexts are ${names}`);
      return null;
    }
    this.drawing ??= factory(this, options);
    if (this.drawing) this.kind ??= name;
    return this.kind === name ? this.drawing?.context : null;
  }

  /**
   * Null for a canvas of no width or height.
   * @param {ReadOptions} options
   * @returns {Pixels | null}
   */
  read(options = {}) {
    if (this.controller) return this.controller.read({ ...options, presented: true });
    if (this.size.width === 0 || this.size.height === 0) return null;
    return this.drawing?.read(options) ?? (withinLimit(this.size) ? transparentPixels(this.size) : null);
  }

  /**
   * @param {unknown} type
   * @param {unknown} quality
   */
  encode(type, quality) {
    const pixels = this.read({ straight: true });
    return pixels && encodeImage(pixels, type, quality);
  }

  /**
   * @param {unknown} type
   * @param {unknown} quality
   */
  toBlob(type, quality) {
    const file = this.encode(type, quality);
    return file && new this.realm.own.Blob([new Uint8Array(file.bytes)], { type: file.type });
  }

  /**
   * @param {unknown} type
   * @param {unknown} quality
   */
  toDataUrl(type, quality) {
    const file = this.encode(type, quality);
    return file ? `data:${file.type};base64,${file.bytes.toString('base64')}` : 'data:,';
  }

  markChanged() {
    if (this.element || this.placeholder) changed.get(this.realm)?.add(this);
  }

  /**
   * @param {import('../index').Finding['type']} type
   * @param {import('../index').Finding['source']} source
   * @param {string} text
   * @param {import('../index').Cause} [cause]
   */
  report(type, source, text, cause = { stack: currentStack() }) {
    this.realm.host.report({ type, source, text }, { ...cause, element: (this.placeholder ?? this).element });
  }
}

/** @param {any} canvas */
const backingOf = (canvas) => backings.get(canvas);

/**
 * Does what a browser's compositor does, to a realm's canvases that are on show. Returns whether any was new.
 * @param {Realm} realm
 */
function present(realm) {
  const waiting = changed.get(realm) ?? new LivingSet();
  let presented = false;
  for (const backing of waiting) {
    if (backing.element && !backing.element.isConnected) continue;
    waiting.delete(backing);
    backing.drawing?.present?.();
    backing.presentations++;
    const element = backing.placeholder?.element;
    for (const side of /** @type {const} */ (['width', 'height'])) {
      const length = backing.size[side];
      if (element && element[side] !== length) element.setAttribute(side, String(length));
    }
    presented ||= backing.drawing !== null;
  }
  return presented;
}

/** @param {Realm} realm */
function installContexts(realm) {
  changed.set(realm, new LivingSet());
  installContext2d(realm);
  installContextBitmap(realm);
  installContextWebgl(realm);
}

module.exports = { Backing, backingOf, backings, installContexts, present };
