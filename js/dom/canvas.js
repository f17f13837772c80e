// The <canvas> element. Its pixels belong to a drawing, which the first getContext makes: WebGL's or 2D's.
'use strict';

const { currentStack, define, tagOf, watchAttributes } = require('./bindings');
const { encodeImage, toSkiaCanvas, transparentPixels } = require('./codecs');
const { installContext2d } = require('./context-2d');
const { installContextWebgl } = require('./context-webgl');
const { pixelsOfImage } = require('./image');
const { pixelsOfImageData } = require('./image-data');

/** @typedef {import('./index').Pixels} Pixels */
/** @typedef {import('@napi-rs/canvas').Canvas} SkiaCanvas */

/**
 * @typedef {object} Drawing
 * @property {'webgl' | '2d'} kind
 * @property {object} context What getContext returns.
 * @property {() => void} resize Called whenever the canvas's width or height is set.
 * @property {() => void} present
 * @property {(options: { presented: boolean }) => Pixels} read With straight alpha.
 * @property {() => Pixels} readStored With alpha as it is stored, so that nothing is rounded.
 * @property {SkiaCanvas} [skiaCanvas]
 */

/** @typedef {(canvas: HTMLCanvasElement, options: unknown, onDraw: () => void) => Drawing | null} Factory */

/** @type {Map<string, Drawing['kind']>} */
const KINDS = new Map([['2d', '2d'], ['webgl', 'webgl'], ['experimental-webgl', 'webgl']]);

/** @type {WeakMap<object, Drawing>} */
const drawings = new WeakMap();

/** @type {WeakMap<Pixels, SkiaCanvas>} Decoded images that have been drawn on a 2D canvas. */
const skiaImages = new WeakMap();

/**
 * Null for a canvas of no width or height.
 * @param {HTMLCanvasElement} canvas
 * @param {(drawing: Drawing) => Pixels} read
 * @returns {Pixels | null}
 */
function readCanvas(canvas, read = (drawing) => drawing.read({ presented: false })) {
  if (canvas.width === 0 || canvas.height === 0) return null;
  const drawing = drawings.get(canvas);
  return drawing ? read(drawing) : transparentPixels(canvas);
}

/**
 * What a texture upload gets: null for a source that has no pixels yet, undefined for what is no source.
 * @param {any} source
 */
function pixelsOf(source) {
  switch (tagOf(source)) {
    case 'canvas':
      return readCanvas(source, (drawing) => drawing.readStored());
    case 'img':
      return pixelsOfImage(source);
    case 'video':
      return null;
    default:
      return pixelsOfImageData(source);
  }
}

/**
 * The same for drawImage and createPattern.
 * @param {any} source
 * @returns {SkiaCanvas | null | undefined}
 */
function skiaCanvasOf(source) {
  const tag = tagOf(source);
  if (tag === 'canvas') {
    const own = drawings.get(source)?.skiaCanvas;
    if (own) return own;
    const pixels = readCanvas(source);
    return pixels && toSkiaCanvas(pixels);
  }
  const pixels = tag ? pixelsOf(source) : undefined;
  if (!pixels) return pixels;
  if (!skiaImages.has(pixels)) skiaImages.set(pixels, toSkiaCanvas(pixels));
  return skiaImages.get(pixels);
}

/**
 * The largest canvas that has a context. Of equals WebGL's wins, since a 2D one is then an overlay.
 * @param {HTMLCanvasElement[]} canvases
 */
function largest(canvases) {
  const rank = (/** @type {HTMLCanvasElement} */ canvas) => drawings.get(canvas)?.kind === 'webgl' ? 1 : 0;
  const drawn = canvases.filter((canvas) => drawings.has(canvas));
  return (drawn.length > 0 ? drawn : canvases)
    .sort((a, b) => b.width * b.height - a.width * a.height || rank(b) - rank(a))
    .at(0);
}

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Host} host
 */
function installCanvas(window, host) {
  const { Blob, TypeError, document } = window;
  const factories = {
    '2d': installContext2d(window, host, skiaCanvasOf),
    webgl: installContextWebgl(window, host, pixelsOf),
  };
  /** @type {Set<WeakRef<HTMLCanvasElement>>} Drawn on since they were last presented. */
  const changed = new Set();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Drawing['kind']} kind
   * @param {unknown} options
   */
  function createDrawing(canvas, kind, options) {
    const reference = new WeakRef(canvas);
    const drawing = factories[kind](canvas, options, () => changed.add(reference));
    if (drawing) drawings.set(canvas, drawing);
    return drawing;
  }

  watchAttributes(window, 'canvas', (canvas, name) => {
    if (name === 'width' || name === 'height') drawings.get(canvas)?.resize();
  });

  define(window.HTMLCanvasElement.prototype, {
    getContext(/** @type {unknown} */ name, /** @type {unknown} */ options = undefined) {
      if (arguments.length === 0) throw new TypeError('getContext takes the name of a context.');
      const kind = KINDS.get(String(name));
      if (!kind) {
        const text = `getContext('${name}') returns null: Rastra has the contexts 'webgl' and '2d'`;
        host.report({ type: 'warning', source: 'browser', text }, { stack: currentStack() });
        return null;
      }
      const drawing = drawings.get(this) ?? createDrawing(this, kind, options);
      return drawing?.kind === kind ? drawing.context : null;
    },

    toDataURL(/** @type {unknown} */ type = undefined, /** @type {unknown} */ quality = undefined) {
      const pixels = readCanvas(this);
      const file = pixels && encodeImage(pixels, type, quality);
      return file ? `data:${file.type};base64,${file.bytes.toString('base64')}` : 'data:,';
    },

    toBlob(/** @type {BlobCallback} */ callback, /** @type {unknown[]} */ ...[type, quality]) {
      if (typeof callback !== 'function') throw new TypeError('toBlob takes a function.');
      const pixels = readCanvas(this);
      const file = pixels && encodeImage(pixels, type, quality);
      host.queueTask(() => callback(file && new Blob([new Uint8Array(file.bytes)], { type: file.type })));
    },
  });

  return {
    /** Does what a browser's compositor does, to the document's canvases. Returns whether any was new. */
    present() {
      let presented = false;
      for (const reference of changed) {
        const canvas = reference.deref();
        if (canvas && !canvas.isConnected) continue;
        changed.delete(reference);
        if (!canvas) continue;
        drawings.get(canvas)?.present();
        presented = true;
      }
      return presented;
    },

    /**
     * The canvas that stands for the page.
     * @param {string} selector
     */
    find(selector) {
      const found = [...document.querySelectorAll(selector)].filter((element) => tagOf(element) === 'canvas');
      return largest(/** @type {HTMLCanvasElement[]} */ (found));
    },

    /**
     * The canvas as last presented; null if it has no context or no pixels.
     * @param {HTMLCanvasElement} canvas
     */
    picture(canvas) {
      return drawings.has(canvas) ? readCanvas(canvas, (drawing) => drawing.read({ presented: true })) : null;
    },
  };
}

module.exports = { installCanvas };
