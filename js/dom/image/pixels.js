// Pictures in memory, and what is done to them without rounding more than must be. A picture is not changed
// once it is made, so these functions return their argument when it will do.
'use strict';

/**
 * @typedef {object} Pixels
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array | Uint8ClampedArray} data RGBA8, top row first.
 * @property {boolean} [premultiplied]
 */

/** @typedef {{ width: number, height: number }} Size */

const MAX_IMAGE_PIXELS = 16384 * 16384;

/** @param {Size} size */
const withinLimit = ({ width, height }) => width * height <= MAX_IMAGE_PIXELS;

/** @param {Size} size */
const describeExcess = ({ width, height }) =>
  `${width}x${height} is past the limit of ${MAX_IMAGE_PIXELS} pixels`;

/**
 * @param {Size} size
 * @returns {Pixels}
 */
function transparentPixels({ width, height }) {
  return { width, height, data: new Uint8Array(width * height * 4), premultiplied: false };
}

/** @param {Pixels} pixels */
function copyPixels(pixels) {
  return { ...pixels, data: new Uint8Array(pixels.data) };
}

/**
 * @param {Pixels} pixels
 * @param {boolean} premultiplied
 * @returns {Pixels}
 */
function withAlpha(pixels, premultiplied) {
  if (Boolean(pixels.premultiplied) === premultiplied) return pixels;
  const data = new Uint8Array(pixels.data);
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3];
    if (alpha === 255) continue;
    const factor = premultiplied ? alpha / 255 : alpha && 255 / alpha;
    for (let k = i; k < i + 3; k++) data[k] = Math.min(data[k] * factor + 0.5, 255);
  }
  return { ...pixels, data, premultiplied };
}

/**
 * What of the rectangle lies outside the picture is transparent.
 * @param {Pixels} pixels
 * @param {Size & { x: number, y: number }} rectangle
 * @returns {Pixels}
 */
function crop(pixels, { x, y, width, height }) {
  if (x === 0 && y === 0 && width === pixels.width && height === pixels.height) return pixels;
  const { data } = transparentPixels({ width, height });
  const left = Math.max(x, 0);
  const right = Math.min(x + width, pixels.width);
  for (let row = Math.max(y, 0); left < right && row < Math.min(y + height, pixels.height); row++) {
    const start = row * pixels.width;
    const span = pixels.data.subarray((start + left) * 4, (start + right) * 4);
    data.set(span, ((row - y) * width + left - x) * 4);
  }
  return { ...pixels, width, height, data };
}

/**
 * @param {Pixels} pixels
 * @returns {Pixels}
 */
function flipRows(pixels) {
  const stride = pixels.width * 4;
  const data = new Uint8Array(pixels.data.length);
  for (let start = 0; start < data.length; start += stride) {
    data.set(pixels.data.subarray(start, start + stride), data.length - start - stride);
  }
  return { ...pixels, data };
}

/**
 * The colours as they are stored, with every alpha at 255. If premultiplied, that is the picture on black.
 * @param {Pixels} pixels
 * @returns {Pixels}
 */
function withoutAlpha(pixels) {
  const copy = copyPixels(pixels);
  for (let i = 3; i < copy.data.length; i += 4) copy.data[i] = 255;
  return { ...copy, premultiplied: false };
}

module.exports = {
  MAX_IMAGE_PIXELS, copyPixels, crop, describeExcess, flipRows, transparentPixels, withAlpha, withinLimit,
  withoutAlpha,
};
