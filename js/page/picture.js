// A canvas's picture, once it has reached the parent.
'use strict';

const { UsageError } = require('./errors');

/** @typedef {{ width: number, height: number, data: Buffer }} Picture Straight RGBA8, top row first. */

/** @type {Record<import('./index').ImageType, (image: import('sharp').Sharp) => import('sharp').Sharp>} */
const ENCODERS = {
  png: (image) => image.png(),
  // JPEG has no alpha, so the picture lies on white, as on an unstyled page.
  jpeg: (image) => image.flatten({ background: 'white' }).jpeg({ quality: 92, chromaSubsampling: '4:4:4' }),
  webp: (image) => image.webp({ lossless: true }),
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

/**
 * @param {Picture} picture
 * @param {import('./index').ImageType} type
 */
function encodePicture({ width, height, data }, type) {
  if (!Object.hasOwn(ENCODERS, type)) throw new UsageError(`type must be png, jpeg or webp, not ${type}`);
  const image = loadEncoder()(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return ENCODERS[type](image).toBuffer();
}

module.exports = { encodePicture, isBlank, loadEncoder };
