// GIF89a. Each frame has a palette of its own, and is transparent where the frame before it may show through:
// so what stands still costs little and does not flicker. A pixel is either opaque or not there at all.
'use strict';

const { imageOf } = require('../page/picture');
const { pack, ticksOf } = require('./flipbook');
const { decodePicture, wordsOf } = require('./pixels');

/** @typedef {import('../page/picture').Picture} Picture */

const SCREEN_FLAGS_AT = 10;
const HEAD_BYTES = 13;
const DESCRIPTOR_BYTES = 10;
const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const HAS_PALETTE = 0x80;
const PALETTE_SIZE = 0x07;
const DISPOSAL = { keep: 1 << 2, clear: 2 << 2 };
const MOST_HUNDREDTHS = 0xffff;
const OPAQUE = 0xff << 24;
/** The default effort takes three times as long, and full dithering leaves specks where things have been. */
const QUANTISING = { effort: 4, dither: 0.5 };
const PLAY_FOR_EVER = Buffer.from('\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0', 'latin1');

/**
 * Whether a pixel that shows in one is gone from the other, which drawing over it cannot bring about. A pixel
 * shows from half alpha on, when its word is negative.
 * @param {Picture} before
 * @param {Picture} after
 */
function vanishes(before, after) {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  for (let i = 0; i < now.length; i++) {
    if (old[i] < 0 && now[i] >= 0) return true;
  }
  return false;
}

/**
 * A picture whose pixels are opaque or not there: those of `source` that show, less any that are the same in
 * `now` and `old`.
 * @param {Picture} source
 * @param {Int32Array} [now]
 * @param {Int32Array} [old]
 */
function stencilled(source, now, old) {
  const from = wordsOf(source);
  const words = new Int32Array(from.length);
  for (let i = 0; i < from.length; i++) {
    if (from[i] < 0 && (!now || now[i] !== old?.[i])) words[i] = from[i] | OPAQUE;
  }
  return imageOf({ ...source, data: Buffer.from(words.buffer) });
}

/**
 * A still to draw over the backdrop to get the picture. Its colours are chosen for all of the picture. If
 * they were for the changes alone, few would suit what those uncover, and what moves would leave trails.
 * @param {Picture} picture
 * @param {Picture} [backdrop]
 */
async function overlay(picture, backdrop) {
  const whole = await stencilled(picture).gif(QUANTISING).toBuffer();
  if (!backdrop) return whole;
  const changes = stencilled(await decodePicture(whole), wordsOf(picture), wordsOf(backdrop));
  return changes.gif({ ...QUANTISING, dither: 0 }).toBuffer();
}

/**
 * A still's one image, with its palette made local, and its transparent colour if it has one.
 * @param {Buffer} still
 */
function takeApart(still) {
  const flags = still[SCREEN_FLAGS_AT];
  const colours = flags & HAS_PALETTE ? 2 << (flags & PALETTE_SIZE) : 0;
  const palette = still.subarray(HEAD_BYTES, HEAD_BYTES + 3 * colours);
  let at = HEAD_BYTES + palette.length;
  let transparent;
  while (still[at] === EXTENSION) {
    if (still[at + 1] === GRAPHIC_CONTROL && still[at + 3] & 1) transparent = still[at + 6];
    at += 2;
    while (still[at] > 0) at += 1 + still[at];
    at++;
  }
  const descriptor = still.subarray(at, at + DESCRIPTOR_BYTES);
  const rest = still.subarray(at + DESCRIPTOR_BYTES, -1);
  if (descriptor[DESCRIPTOR_BYTES - 1] & HAS_PALETTE) return { image: [descriptor, rest], transparent };
  descriptor[DESCRIPTOR_BYTES - 1] |= flags & (HAS_PALETTE | PALETTE_SIZE);
  return { image: [descriptor, palette, rest], transparent };
}

/**
 * @param {import('./index').Settings} settings
 * @returns {import('./flipbook').Wrapping}
 */
function gif({ width, height, fps }) {
  return {
    head: () => Buffer.concat([
      Buffer.from('GIF89a'), pack('LE', [[2, width], [2, height], [3, 0]]), PLAY_FOR_EVER,
    ]),

    async frame({ index, picture, previous, next }) {
      const backdrop = previous && !vanishes(previous, picture) ? previous : undefined;
      const disposal = next && !vanishes(picture, next) ? DISPOSAL.keep : DISPOSAL.clear;
      const still = await overlay(picture, backdrop);
      const { image, transparent } = takeApart(still);
      const control = pack('LE', [
        [1, EXTENSION], [1, GRAPHIC_CONTROL], [1, 4], [1, disposal | Number(transparent !== undefined)],
        [2, Math.min(ticksOf(index, 100 / fps), MOST_HUNDREDTHS)], [1, transparent ?? 0], [1, 0],
      ]);
      return Buffer.concat([control, ...image]);
    },

    tail: Buffer.from(';'),
  };
}

module.exports = { gif };
