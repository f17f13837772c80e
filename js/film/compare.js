// Compares a picture with a reference, and draws where they differ.
'use strict';

/** @typedef {import('../page/picture').Picture} Picture */

/** For a pixel that only one of the pictures has. It is past any tolerance. */
const ABSENT = 256;

/** How much of its darkness the picture keeps behind the marks. */
const FADE = 0.25;

/**
 * How far apart two pixels are in their furthest channel. What is wholly transparent has no colour.
 * @param {Picture} a
 * @param {Picture} b
 * @param {number} x
 * @param {number} y
 */
function distanceAt(a, b, x, y) {
  if (x >= a.width || x >= b.width || y >= a.height || y >= b.height) return ABSENT;
  const i = 4 * (y * a.width + x);
  const j = 4 * (y * b.width + x);
  let distance = Math.abs(a.data[i + 3] - b.data[j + 3]);
  if (a.data[i + 3] === 0 || b.data[j + 3] === 0) return distance;
  for (let channel = 0; channel < 3; channel++) {
    distance = Math.max(distance, Math.abs(a.data[i + channel] - b.data[j + channel]));
  }
  return distance;
}

/**
 * @param {Picture} picture
 * @param {number} x
 * @param {number} y
 */
function paleGreyAt({ width, data }, x, y) {
  const i = 4 * (y * width + x);
  const darkness = 255 - (data[i] + 2 * data[i + 1] + data[i + 2]) / 4;
  return 255 - Math.round(FADE * darkness * data[i + 3] / 255);
}

/**
 * `count` is of the pixels that are over `tolerance` levels apart, and `furthest` the most that any are. The
 * result's picture has those in red, and the rest in pale grey.
 * @param {Picture} actual
 * @param {Picture} expected
 * @param {number} tolerance
 */
function compare(actual, expected, tolerance) {
  const width = Math.max(actual.width, expected.width);
  const height = Math.max(actual.height, expected.height);
  const data = Buffer.alloc(4 * width * height, 255);
  let [count, furthest] = [0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const distance = distanceAt(actual, expected, x, y);
      furthest = Math.max(furthest, distance);
      if (distance > tolerance) {
        data[at + 1] = data[at + 2] = 0;
        count++;
      } else {
        data[at] = data[at + 1] = data[at + 2] = paleGreyAt(expected, x, y);
      }
    }
  }
  return { count, furthest, picture: { width, height, data } };
}

module.exports = { compare };
