// The 2D context. Skia (@napi-rs/canvas) draws; this class stands in front of its context to pass the page's
// images, canvases and ImageData in and out, and to note that something was drawn.
'use strict';

const { currentStack, define, defineClass, defineLazily } = require('./bindings');
const { MAX_IMAGE_PIXELS, skia, toSkiaImageData } = require('./codecs');
const { pixelsOfImageData } = require('./image-data');

// The members of HTML's CanvasRenderingContext2D that Skia's context has as they are.
const PAINTING_METHODS = ['clearRect', 'fill', 'fillRect', 'fillText', 'reset', 'stroke', 'strokeRect',
  'strokeText'];
const OTHER_METHODS = ['arc', 'arcTo', 'beginPath', 'bezierCurveTo', 'clip', 'closePath',
  'createConicGradient', 'createLinearGradient', 'createRadialGradient', 'ellipse', 'getContextAttributes',
  'getLineDash', 'getTransform', 'isContextLost', 'isPointInPath', 'isPointInStroke', 'lineTo', 'measureText',
  'moveTo', 'quadraticCurveTo', 'rect', 'resetTransform', 'restore', 'rotate', 'roundRect', 'save', 'scale',
  'setLineDash', 'setTransform', 'transform', 'translate'];
const PROPERTIES = ['direction', 'fillStyle', 'filter', 'font', 'fontKerning', 'fontStretch',
  'fontVariantCaps', 'globalAlpha', 'globalCompositeOperation', 'imageSmoothingEnabled',
  'imageSmoothingQuality', 'letterSpacing', 'lineCap', 'lineDashOffset', 'lineJoin', 'lineWidth',
  'miterLimit', 'shadowBlur', 'shadowColor', 'shadowOffsetX', 'shadowOffsetY', 'strokeStyle', 'textAlign',
  'textBaseline', 'textRendering', 'wordSpacing'];
const SKIA_INTERFACES = /** @type {const} */ (['DOMMatrix', 'DOMPoint', 'Path2D']);

/** @typedef {{ canvas: HTMLCanvasElement, native: any, onDraw: () => void }} ContextState */

/** @type {WeakMap<object, ContextState>} */
const states = new WeakMap();

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Host} host
 * @param {(source: unknown) => import('@napi-rs/canvas').Canvas | null | undefined} skiaCanvasOf
 * @returns {import('./canvas').Factory}
 */
function installContext2d(window, host, skiaCanvasOf) {
  const { ImageData, TypeError, Uint8ClampedArray } = window;

  /** @param {object} context */
  function stateOf(context) {
    const state = states.get(context);
    if (!state) throw new TypeError('Illegal invocation');
    return state;
  }

  /**
   * Skia's context, for a call that changes pixels.
   * @param {object} context
   */
  function painter(context) {
    const { native, onDraw } = stateOf(context);
    onDraw();
    return native;
  }

  /**
   * @param {string} method
   * @param {unknown} source
   */
  function imageArgument(method, source) {
    const image = skiaCanvasOf(source);
    if (image === undefined) throw new TypeError(`${method} takes an image or a canvas.`);
    return image;
  }

  class CanvasRenderingContext2D {
    constructor() {
      throw new TypeError('Illegal constructor');
    }

    get canvas() {
      return stateOf(this).canvas;
    }

    drawImage(/** @type {unknown} */ source, /** @type {number[]} */ ...place) {
      const image = imageArgument('drawImage', source);
      if (image) painter(this).drawImage(image, ...place);
    }

    createPattern(/** @type {unknown} */ source, /** @type {string | null} */ repetition) {
      const image = imageArgument('createPattern', source);
      return image && stateOf(this).native.createPattern(image, repetition);
    }

    createImageData(/** @type {any} */ width, /** @type {number} */ height) {
      const size = pixelsOfImageData(width) ?? { width, height };
      return new ImageData(Math.abs(size.width), Math.abs(size.height));
    }

    getImageData(/** @type {number[]} */ ...rectangle) {
      const { data, width } = stateOf(this).native.getImageData(...rectangle.slice(0, 4));
      return new ImageData(new Uint8ClampedArray(data), width);
    }

    putImageData(/** @type {unknown} */ imageData, /** @type {number[]} */ ...place) {
      const pixels = pixelsOfImageData(imageData);
      if (!pixels) throw new TypeError('putImageData takes an ImageData.');
      painter(this).putImageData(toSkiaImageData(pixels), ...place);
    }
  }

  const { prototype } = CanvasRenderingContext2D;
  for (const name of [...PAINTING_METHODS, ...OTHER_METHODS]) {
    const paints = PAINTING_METHODS.includes(name);
    define(prototype, {
      [name](/** @type {unknown[]} */ ...args) {
        return (paints ? painter(this) : stateOf(this).native)[name](...args);
      },
    });
  }
  for (const name of PROPERTIES) {
    define(prototype, {
      get [name]() {
        return stateOf(this).native[name];
      },
      set [name](/** @type {unknown} */ value) {
        stateOf(this).native[name] = value;
      },
    });
  }
  defineClass(window, CanvasRenderingContext2D);
  for (const name of SKIA_INTERFACES) defineLazily(window, name, () => skia()[name]);

  return (canvas, options, onDraw) => {
    const skiaCanvas = skia().createCanvas(1, 1);
    const native = skiaCanvas.getContext('2d', /** @type {any} */ (options));
    const context = Object.create(prototype);
    states.set(context, { canvas, native, onDraw });

    function resize() {
      const { width, height } = canvas;
      const fits = width * height <= MAX_IMAGE_PIXELS;
      if (!fits) {
        const text = `a ${width}x${height} canvas is past the limit of ${MAX_IMAGE_PIXELS} pixels`;
        host.report({ type: 'error', source: 'browser', text }, { stack: currentStack(), element: canvas });
      }
      Object.assign(skiaCanvas, fits ? { width, height } : { width: 1, height: 1 });
    }
    resize();

    return {
      kind: '2d',
      context,
      skiaCanvas,
      resize,
      present() {}, // A 2D canvas keeps its pixels.
      read() {
        const { width, height } = skiaCanvas;
        return { width, height, data: native.getImageData(0, 0, width, height).data };
      },
      readStored() {
        const { width, height } = skiaCanvas;
        return { width, height, data: skiaCanvas.data(), premultiplied: true };
      },
    };
  };
}

module.exports = { installContext2d };
