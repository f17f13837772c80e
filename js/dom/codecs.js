// Pixels to and from image files, and to Skia, the 2D canvas library. Each library is loaded on first use.
'use strict';

/** @typedef {import('./index').Pixels} Pixels */

const MAX_IMAGE_PIXELS = 16384 * 16384;

const skia = () => require('@napi-rs/canvas');

/**
 * @param {{ width: number, height: number }} size
 * @returns {Pixels}
 */
function transparentPixels({ width, height }) {
  return { width, height, data: new Uint8Array(width * height * 4), premultiplied: false };
}

/** @param {Pixels['data']} data */
function asBuffer(data) {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

/**
 * @param {Pixels} pixels With straight alpha.
 * @returns {import('@napi-rs/canvas').ImageData}
 */
function toSkiaImageData({ width, height, data }) {
  const { ImageData } = skia();
  return new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height);
}

/** @param {Pixels} pixels With straight alpha. */
function toSkiaCanvas(pixels) {
  const canvas = skia().createCanvas(pixels.width, pixels.height);
  canvas.getContext('2d').putImageData(toSkiaImageData(pixels), 0, 0);
  return canvas;
}

/**
 * The stored values with straight alpha, turned as EXIF says and with no colour profile applied.
 * @param {Uint8Array} bytes
 * @returns {Promise<Pixels>}
 */
async function decodeImage(bytes) {
  // BMP is the one format of browsers that sharp does not read.
  if (asBuffer(bytes).toString('latin1', 0, 2) === 'BM') {
    const image = await skia().loadImage(asBuffer(bytes));
    const { width, height } = image;
    const context = skia().createCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data, premultiplied: false };
  }
  const { data, info } = await require('sharp')(bytes, {
    autoOrient: true,
    failOn: 'truncated',
    ignoreIcc: true,
    limitInputPixels: MAX_IMAGE_PIXELS,
  }).toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data, premultiplied: false };
}

/**
 * Encodes at once, as toDataURL must and sharp cannot. An unknown type gives PNG.
 * @param {Pixels} pixels With straight alpha.
 * @param {unknown} requestedType
 * @param {unknown} quality From 0 to 1.
 * @returns {{ type: string, bytes: Buffer }}
 */
function encodeImage(pixels, requestedType, quality) {
  const type = String(requestedType).toLowerCase();
  if (type === 'image/jpeg' || type === 'image/webp') {
    const valid = typeof quality === 'number' && quality >= 0 && quality <= 1;
    return { type, bytes: toSkiaCanvas(pixels).toBuffer(type, valid ? Math.round(quality * 100) : 92) };
  }
  // Not through Skia, which premultiplies and so loses the colour of faint pixels.
  const png = /** @type {import('pngjs').PNG} */ ({ ...pixels, data: asBuffer(pixels.data) });
  return { type: 'image/png', bytes: require('pngjs').PNG.sync.write(png, { filterType: 1 }) };
}

module.exports = {
  MAX_IMAGE_PIXELS, decodeImage, encodeImage, skia, toSkiaCanvas, toSkiaImageData, transparentPixels,
};
