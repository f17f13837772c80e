// The little that encoders need to know of a picture, or do to it.
'use strict';

const { imageOf, loadEncoder } = require('../page/picture');

/** @typedef {import('../page/picture').Picture} Picture */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

/**
 * A word for each pixel, with alpha in its top byte. They share the picture's memory if it is aligned.
 * @param {Picture} picture
 */
function wordsOf({ data }) {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** @param {Picture} picture */
function isOpaque(picture) {
  const words = wordsOf(picture);
  let common = -1;
  for (let i = 0; i < words.length; i++) common &= words[i];
  return common >>> 24 === 255;
}

/**
 * The smallest box that holds all that differs, and at least one pixel.
 * @param {Picture} picture
 * @param {Picture} [previous] Of the same size. Without one, all differs.
 * @returns {Box}
 */
function changedBox(picture, previous) {
  const { width, height } = picture;
  if (!previous) return { left: 0, top: 0, width, height };
  const [now, before] = [wordsOf(picture), wordsOf(previous)];
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (now[at] === before[at]) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (top === height) return { left: 0, top: 0, width: 1, height: 1 };
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/**
 * @param {Picture} picture
 * @param {Box} box
 */
function crop(picture, box) {
  const { width, height } = box;
  if (width === picture.width && height === picture.height) return picture;
  return pictureOf(imageOf(picture).extract(box));
}

/**
 * Scales a picture to fit another size, in the middle of it and with transparent margins.
 * @param {Picture} picture
 * @param {{ width: number, height: number }} size
 */
function fit(picture, { width, height }) {
  return pictureOf(imageOf(picture).resize(width, height, { fit: 'contain', background: '#0000' }));
}

/**
 * As it looks on an unstyled page.
 * @param {Picture} picture
 */
function overWhite(picture) {
  return isOpaque(picture) ? picture : pictureOf(imageOf(picture).flatten({ background: 'white' }));
}

/** @param {Buffer} file */
function decodePicture(file) {
  return pictureOf(loadEncoder()(file, { limitInputPixels: false }).toColourspace('srgb'));
}

/**
 * @param {import('sharp').Sharp} image
 * @returns {Promise<Picture>}
 */
async function pictureOf(image) {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

module.exports = { changedBox, crop, decodePicture, fit, overWhite, wordsOf };
