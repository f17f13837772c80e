// The 2D context. Skia draws; these classes stand in front of its context to pass the page's images, fonts,
// matrices and errors in and out, and to note that something was drawn.
'use strict';

const { define } = require('../bindings');
const { useFont } = require('../fonts/face-set');
const { createImageData } = require('../image/data');
const { describeExcess, transparentPixels, withinLimit } = require('../image/pixels');
const { fromSkiaCanvas, skia, toSkiaCanvas, toSkiaImageData } = require('../image/skia');
const { releaseWith, takeBytes } = require('../image/skia-memory');
const { noteUse, sourceOf } = require('../image/source');
const { allowSkipping } = require('./skipping');

/** @typedef {import('../realm').Realm} Realm */

// The members of HTML's CanvasRenderingContext2D that Skia's context has as they are.
const PAINTING_METHODS = ['clearRect', 'fill', 'fillRect', 'fillText', 'reset', 'stroke', 'strokeRect',
  'strokeText'];
const OTHER_METHODS = ['arc', 'arcTo', 'beginPath', 'bezierCurveTo', 'clip', 'closePath',
  'createConicGradient', 'createLinearGradient', 'createRadialGradient', 'ellipse', 'getContextAttributes',
  'getLineDash', 'isContextLost', 'isPointInPath', 'isPointInStroke', 'lineTo', 'measureText', 'moveTo',
  'quadraticCurveTo', 'rect', 'resetTransform', 'restore', 'rotate', 'roundRect', 'save', 'scale',
  'setLineDash', 'setTransform', 'transform', 'translate'];
const PROPERTIES = ['direction', 'fillStyle', 'filter', 'font', 'fontKerning', 'fontStretch',
  'fontVariantCaps', 'globalAlpha', 'globalCompositeOperation', 'imageSmoothingEnabled',
  'imageSmoothingQuality', 'lang', 'letterSpacing', 'lineCap', 'lineDashOffset', 'lineJoin', 'lineWidth',
  'miterLimit', 'shadowBlur', 'shadowColor', 'shadowOffsetX', 'shadowOffsetY', 'strokeStyle', 'textAlign',
  'textBaseline', 'textRendering', 'wordSpacing'];

/**
 * Skia puts painting off until its pixels are read, and drops what is cleared before then. It may fall so
 * many frames behind, so that a late frame's picture does not have to pay for them all within one timeout.
 */
const MOST_UNPAINTED_FRAMES = 16;

/** @type {WeakMap<object, { backing: import('./backing').Backing, native: any, hasPainted: boolean }>} */
const states = new WeakMap();

/** @type {WeakMap<object, import('@napi-rs/canvas').Canvas>} By pixels, of images that have been drawn. */
const skiaImages = new WeakMap();

/**
 * What Skia is to draw for a source; null for an image that has not loaded.
 * @param {Realm} realm
 * @param {string} method
 * @param {unknown} value
 */
function toSkiaImage(realm, method, value) {
  const source = sourceOf(value);
  if (!source || source.kind === 'data') {
    throw realm.error('TypeError', `${method} takes an image or a canvas.`);
  }
  const native = source.native?.();
  const pixels = native ? null : source.read(true);
  noteUse(realm, value, Boolean(native ?? pixels));
  if (native) return native;
  if (!pixels && source.kind !== 'image') {
    throw realm.error('InvalidStateError', `${method} was given an empty canvas or a closed bitmap.`);
  }
  if (pixels && !skiaImages.has(pixels)) skiaImages.set(pixels, releaseWith(pixels, toSkiaCanvas(pixels)));
  return pixels && skiaImages.get(pixels);
}

/**
 * The members that both classes of context have.
 * @param {Realm} realm
 * @param {object} prototype
 */
function defineMembers(realm, prototype) {
  /**
   * @param {object} context
   * @param {string} method Skia's.
   * @param {unknown[]} args
   */
  function call(context, method, args, paints = false) {
    const state = realm.stateOf(states, context);
    if (paints) state.backing.markChanged();
    state.hasPainted ||= paints;
    try {
      return state.native[method](...args);
    } catch (error) {
      const { name, message } = Object(error);
      const isSkias = [DOMException, TypeError, RangeError].some((type) => error instanceof type);
      throw isSkias ? realm.error(name, message) : error;
    }
  }

  /** @param {unknown} value */
  function pixelsOfImageData(value) {
    const source = sourceOf(value);
    if (source?.kind !== 'data') throw realm.error('TypeError', 'The argument is no ImageData.');
    const pixels = source.read(false);
    if (!pixels) throw realm.error('InvalidStateError', "The ImageData's buffer is detached.");
    return pixels;
  }

  define(prototype, {
    get canvas() {
      return realm.stateOf(states, this).backing.canvas;
    },

    drawImage(/** @type {unknown} */ source, /** @type {unknown[]} */ ...place) {
      const image = toSkiaImage(realm, 'drawImage', source);
      if (image) call(this, 'drawImage', [image, ...place], true);
    },

    createPattern(/** @type {unknown} */ source, /** @type {unknown} */ repetition) {
      const image = toSkiaImage(realm, 'createPattern', source);
      return image && call(this, 'createPattern', [image, repetition]);
    },

    createImageData(/** @type {any} */ width, /** @type {number} */ height) {
      const size = arguments.length === 1 ? pixelsOfImageData(width) : { width, height };
      return new (realm.get('ImageData'))(Math.abs(size.width), Math.abs(size.height));
    },

    getImageData(/** @type {unknown[]} */ ...rectangle) {
      const { width, height, data, colorSpace } = call(this, 'getImageData', rectangle.slice(0, 4));
      return createImageData(realm, { width, height, data: takeBytes(data), colorSpace });
    },

    putImageData(/** @type {unknown} */ imageData, /** @type {unknown[]} */ ...place) {
      call(this, 'putImageData', [toSkiaImageData(pixelsOfImageData(imageData)), ...place], true);
    },

    getTransform() {
      const { a, b, c, d, e, f } = call(this, 'getTransform', []);
      return new (realm.get('DOMMatrix'))([a, b, c, d, e, f]);
    },
  });

  for (const name of [...PAINTING_METHODS, ...OTHER_METHODS]) {
    const paints = PAINTING_METHODS.includes(name);
    define(prototype, {
      [name](/** @type {unknown[]} */ ...args) {
        return call(this, name, args, paints);
      },
    });
  }
  for (const name of PROPERTIES) {
    define(prototype, {
      get [name]() {
        return realm.stateOf(states, this).native[name];
      },
      set [name](/** @type {unknown} */ value) {
        realm.stateOf(states, this).native[name] = value;
        if (name === 'font') useFont(realm, String(value));
      },
    });
  }
}

/** @param {Realm} realm */
function installContext2d(realm) {
  for (const prefix of realm.document ? ['', 'Offscreen'] : ['Offscreen']) {
    const name = `${prefix}CanvasRenderingContext2D`;
    realm.provide([name], () => {
      const type = class {
        constructor() {
          throw realm.error('TypeError', 'Illegal constructor');
        }
      };
      defineMembers(realm, type.prototype);
      return [Object.defineProperty(type, 'name', { value: name })];
    });
  }

  // These are Skia's own, and so the same in every realm. It exports only the first by name.
  const skiaClasses = ['Path2D', 'CanvasGradient', 'CanvasPattern', 'TextMetrics'];
  realm.register(skiaClasses, () => {
    const canvas = skia().createCanvas(1, 1);
    const context = canvas.getContext('2d');
    return {
      Path2D: skia().Path2D,
      CanvasGradient: context.createLinearGradient(0, 0, 1, 1).constructor,
      CanvasPattern: context.createPattern(canvas, 'repeat')?.constructor,
      TextMetrics: context.measureText('').constructor,
    };
  });
  for (const name of skiaClasses) realm.expose(name);
}

/**
 * @param {import('./backing').Backing} backing
 * @param {any} options
 * @returns {import('./backing').Drawing}
 */
function create2dDrawing(backing, options) {
  const { alpha = true, willReadFrequently = false } = options ?? {};
  const skiaCanvas = releaseWith(backing, skia().createCanvas(1, 1));
  const native = skiaCanvas.getContext('2d', { alpha, willReadFrequently });
  const context = backing.realm.create(`${backing.element ? '' : 'Offscreen'}CanvasRenderingContext2D`);
  let paintedFrames = 0;
  const state = {
    backing,
    native,
    hasPainted: false,
    endFrame() {
      if (this.hasPainted && ++paintedFrames % MOST_UNPAINTED_FRAMES === 0) native.getImageData(0, 0, 1, 1);
      this.hasPainted = false;
    },
  };
  states.set(context, state);
  allowSkipping(backing.realm, state);

  function resize() {
    const { width, height } = backing.size;
    const fits = withinLimit(backing.size);
    if (!fits) backing.report('error', 'browser', `a canvas of ${describeExcess(backing.size)}`);
    Object.assign(skiaCanvas, fits ? { width, height } : { width: 1, height: 1 });
  }
  resize();

  return {
    context,
    skiaCanvas,
    resize,
    // Unlike clearRect, this heeds neither the transform nor the clip.
    clear: () => native.putImageData(toSkiaImageData(transparentPixels(skiaCanvas)), 0, 0),
    read({ straight }) {
      if (!straight) return fromSkiaCanvas(skiaCanvas);
      const { width, height } = skiaCanvas;
      return { width, height, data: takeBytes(native.getImageData(0, 0, width, height).data) };
    },
  };
}

module.exports = { create2dDrawing, installContext2d };
