// ImageData. It is not Skia's, so that a WebGL page can use it without loading that library.
'use strict';

const { isUint8ClampedArray } = require('node:util').types;
const { defineClass } = require('./bindings');

/** @type {WeakMap<object, import('./index').Pixels>} */
const contents = new WeakMap();

/**
 * Undefined for what is no ImageData.
 * @param {any} value
 */
function pixelsOfImageData(value) {
  return contents.get(value);
}

/** @param {import('./index').PageWindow} window */
function installImageData(window) {
  const { DOMException, TypeError, Uint8ClampedArray } = window;

  /** @param {string} message */
  const sizeError = (message) => new DOMException(message, 'IndexSizeError');

  /**
   * @param {number} width
   * @param {number} height
   */
  function blank(width, height) {
    if (width === 0 || height === 0) throw sizeError(`An ImageData cannot be ${width}x${height}.`);
    return { width, height, data: new Uint8ClampedArray(width * height * 4) };
  }

  /**
   * @param {Uint8ClampedArray} data
   * @param {number} width
   * @param {number | undefined} statedHeight
   */
  function around(data, width, statedHeight) {
    if (data.length === 0 || data.length % 4 !== 0) {
      throw new DOMException(`${data.length} bytes are not a whole number of pixels.`, 'InvalidStateError');
    }
    const height = data.length / 4 / width;
    if (!Number.isInteger(height) || (statedHeight !== undefined && statedHeight >>> 0 !== height)) {
      throw sizeError(`${data.length} bytes do not make ${statedHeight ?? 'whole'} rows of ${width} pixels.`);
    }
    return { width, height, data };
  }

  class ImageData {
    /** @param {any[]} args (width, height) or (data, width, height?) */
    constructor(...args) {
      if (args.length < 2) throw new TypeError('ImageData takes a width and a height, or data and a width.');
      const [first, second, third] = args;
      const pixels = isUint8ClampedArray(first)
        ? around(first, second >>> 0, third)
        : blank(first >>> 0, second >>> 0);
      contents.set(this, { ...pixels, premultiplied: false });
      Object.defineProperty(this, 'data', { value: pixels.data, enumerable: true });
    }

    get width() {
      return contents.get(this)?.width;
    }

    get height() {
      return contents.get(this)?.height;
    }

    get colorSpace() {
      return 'srgb';
    }
  }

  defineClass(window, ImageData);
}

module.exports = { installImageData, pixelsOfImageData };
