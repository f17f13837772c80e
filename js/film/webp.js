// Animated WebP (RFC 9649, section 2.7). A lossless frame replaces the box that has changed.
'use strict';

const { encodePicture } = require('../page/picture');
const { pack, ticksOf } = require('./flipbook');
const { changedBox, crop } = require('./pixels');

const RIFF_HEAD_BYTES = 12;
const HAS_ALPHA = 0x10;
const IS_ANIMATED = 0x02;
const DO_NOT_BLEND = 0x02;
const MOST_MILLISECONDS = 0xffffff;

/**
 * @param {string} name
 * @param {Buffer[]} parts Of an even length in all.
 */
function chunk(name, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), pack('LE', [[4, body.length]]), body]);
}

/**
 * The chunks that hold a still's pixels.
 * @param {Buffer} still
 */
function* imageChunksOf(still) {
  for (let at = RIFF_HEAD_BYTES; at < still.length;) {
    const length = still.readUInt32LE(at + 4);
    const end = at + 8 + length + length % 2;
    const name = still.toString('latin1', at, at + 4);
    if (['ALPH', 'VP8 ', 'VP8L'].includes(name)) yield still.subarray(at, end);
    at = end;
  }
}

/**
 * A frame's place is counted in pairs of pixels.
 * @param {import('./pixels').Box} box
 */
function onEvenPixels({ left, top, width, height }) {
  const [x, y] = [left % 2, top % 2];
  return { left: left - x, top: top - y, width: width + x, height: height + y };
}

/**
 * @param {import('./index').Settings} settings
 * @returns {import('./flipbook').Wrapping}
 */
function webp({ width, height, fps, quality }) {
  return {
    head: ({ bytes }) => Buffer.concat([
      Buffer.from('RIFF'), pack('LE', [[4, Math.max(bytes - 8, 0)]]), Buffer.from('WEBP'),
      chunk('VP8X', pack('LE', [[4, HAS_ALPHA | IS_ANIMATED], [3, width - 1], [3, height - 1]])),
      chunk('ANIM', pack('LE', [[4, 0], [2, 0]])), // A transparent background, and no end to the plays.
    ]),

    async frame({ index, picture, previous }) {
      // A lossy frame is whole, or else the blur around what has moved away would stay.
      const box = onEvenPixels(changedBox(picture, quality ? undefined : previous));
      const still = await encodePicture(await crop(picture, box), 'webp', quality);
      return chunk('ANMF', pack('LE', [
        [3, box.left / 2], [3, box.top / 2], [3, box.width - 1], [3, box.height - 1],
        [3, Math.min(ticksOf(index, 1000 / fps), MOST_MILLISECONDS)], [1, DO_NOT_BLEND],
      ]), ...imageChunksOf(still));
    },

    tail: Buffer.alloc(0),
    mostBytes: 2 ** 32 - 2,
  };
}

module.exports = { webp };
