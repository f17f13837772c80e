// Pixels to and from Skia (@napi-rs/canvas), which is loaded on first use. Skia keeps colours premultiplied.
'use strict';

const { withAlpha, withoutAlpha } = require('./pixels');
const { release, takeBytes } = require('./skia-memory');

/** @typedef {import('./pixels').Pixels} Pixels */
/** @typedef {import('@napi-rs/canvas').Canvas} SkiaCanvas */

/** @type {typeof import('@napi-rs/canvas') | undefined} */
let library;

function skia() {
  if (library) return library;
  library = require('@napi-rs/canvas');
  // Chromium's weight of glyphs. By default light text comes out a fifth bolder, and dark text thinner.
  library.setTextRenderer('system');
  return library;
}

/**
 * @param {Pixels} pixels
 * @returns {import('@napi-rs/canvas').ImageData}
 */
function toSkiaImageData(pixels) {
  const { ImageData } = skia();
  const { width, height, data } = withAlpha(pixels, false);
  return new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height);
}

/** @param {Pixels} pixels */
function toSkiaCanvas(pixels) {
  const canvas = skia().createCanvas(pixels.width, pixels.height);
  canvas.getContext('2d').putImageData(toSkiaImageData(pixels), 0, 0);
  return canvas;
}

/**
 * @param {SkiaCanvas} canvas
 * @returns {Pixels}
 */
function fromSkiaCanvas(canvas) {
  return { width: canvas.width, height: canvas.height, data: takeBytes(canvas.data()), premultiplied: true };
}

/**
 * Draws an image to fill a new picture.
 * @param {SkiaCanvas | import('@napi-rs/canvas').Image} image
 * @param {import('./pixels').Size} size
 * @param {ResizeQuality} quality
 */
function stretch(image, { width, height }, quality = 'low') {
  const canvas = skia().createCanvas(width, height);
  const context = canvas.getContext('2d');
  if (quality === 'pixelated') context.imageSmoothingEnabled = false;
  else context.imageSmoothingQuality = quality;
  context.drawImage(image, 0, 0, width, height);
  const pixels = fromSkiaCanvas(canvas);
  release(canvas);
  return pixels;
}

/**
 * @template T
 * @param {Pixels} pixels
 * @param {(canvas: SkiaCanvas) => T} use The canvas lasts only for this call.
 */
function withSkiaCanvas(pixels, use) {
  const canvas = toSkiaCanvas(pixels);
  const result = use(canvas);
  release(canvas);
  return result;
}

/**
 * Straight colours are filtered apart from their alpha, so that faint pixels keep theirs.
 * @param {Pixels} pixels
 * @param {import('./pixels').Size} size
 * @param {ResizeQuality} quality
 * @returns {Pixels}
 */
function resize(pixels, size, quality) {
  if (size.width === pixels.width && size.height === pixels.height) return pixels;
  const whole = withSkiaCanvas(pixels, (canvas) => stretch(canvas, size, quality));
  if (pixels.premultiplied) return whole;
  const { data } = withSkiaCanvas(withoutAlpha(pixels), (canvas) => stretch(canvas, size, quality));
  for (let i = 3; i < data.length; i += 4) data[i] = whole.data[i];
  return { ...size, data, premultiplied: false };
}

module.exports = { fromSkiaCanvas, resize, skia, stretch, toSkiaCanvas, toSkiaImageData, withSkiaCanvas };
