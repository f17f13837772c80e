// A canvas's picture, once it has reached the parent.
'use strict';

const { UsageError } = require('./errors');

/** @typedef {{ width: number, height: number, data: Buffer }} Picture Straight RGBA8, top row first. */

/** @typedef {import('sharp').Sharp} Sharp */

/** @type {Record<import('./index').ImageType, (image: Sharp, quality?: number) => Sharp>} */
const ENCODERS = {
  png: (image) => image.png(),
  // JPEG has no alpha, so the picture lies on white, as on an unstyled page.
  jpeg: (image, quality = 92) =>
    image.flatten({ background: 'white' }).jpeg({ quality, chromaSubsampling: '4:4:4' }),
  webp: (image, quality) => image.webp(quality ? { quality, smartSubsample: true } : { lossless: true }),
};

/**
 * Whether all pixels are equal, which is when the picture equals itself shifted by one.
 * @param {Picture} picture
 */
function isBlank({ data }) {
  return data.subarray(4).equals(data.subarray(0, -4));
}

/** Loads the encoder, which a caller may do early, while it has nothing else to do. */
function loadEncoder() {
  return require('sharp');
}

/** @param {Picture} picture */
function imageOf({ width, height, data }) {
  return loadEncoder()(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}

/**
 * @param {Picture} picture
 * @param {import('./index').ImageType} type
 * @param {number} [quality] From 1 to 100. It makes a WebP lossy.
 */
function encodePicture(picture, type, quality) {
  if (!Object.hasOwn(ENCODERS, type)) throw new UsageError(`type must be png, jpeg or webp, not ${type}`);
  return ENCODERS[type](imageOf(picture), quality).toBuffer();
}

module.exports = { encodePicture, imageOf, isBlank, loadEncoder };
