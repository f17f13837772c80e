// Animated PNG (PNG, third edition, sections 4.9 and 11.3.6). Each frame replaces the box that has changed.
'use strict';

const { crc32 } = require('node:zlib');
const { encodePicture } = require('../page/picture');
const { pack } = require('./flipbook');
const { changedBox, crop } = require('./pixels');

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const RGBA = 6;
const MOST_TICKS = 0xffff;

/**
 * @param {string} name
 * @param {Buffer[]} parts
 */
function chunk(name, ...parts) {
  const body = Buffer.concat([Buffer.from(name), ...parts]);
  return Buffer.concat([pack('BE', [[4, body.length - 4]]), body, pack('BE', [[4, crc32(body)]])]);
}

/**
 * The pieces of its compressed rows.
 * @param {Buffer} png
 */
function* imageDataOf(png) {
  for (let at = SIGNATURE.length; at < png.length; at += 12 + png.readUInt32BE(at)) {
    const name = png.toString('latin1', at + 4, at + 8);
    if (name === 'IDAT') yield png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
  }
}

/**
 * @param {import('./index').Settings} settings
 * @returns {import('./flipbook').Wrapping}
 */
function apng({ width, height, fps }) {
  // A frame lasts ticks / perSecond seconds.
  const ticks = Number.isInteger(fps) ? 1 : Math.floor(MOST_TICKS / Math.max(fps, 1));
  const perSecond = Math.max(Math.round(ticks * fps), 1);
  return {
    head: ({ frames }) => Buffer.concat([
      SIGNATURE,
      chunk('IHDR', pack('BE', [[4, width], [4, height], [1, 8], [1, RGBA], [3, 0]])),
      chunk('acTL', pack('BE', [[4, frames], [4, 0]])), // No end to the plays.
    ]),

    async frame({ index, picture, previous }) {
      const box = changedBox(picture, previous);
      const data = [...imageDataOf(await encodePicture(await crop(picture, box), 'png'))];
      // The first frame is also the still picture, whose data takes no number in the sequence.
      const number = Math.max(2 * index - 1, 0);
      return Buffer.concat([
        chunk('fcTL', pack('BE', [
          [4, number], [4, box.width], [4, box.height], [4, box.left], [4, box.top],
          [2, ticks], [2, perSecond], [2, 0], // Neither disposed of nor blended.
        ])),
        index === 0 ? chunk('IDAT', ...data) : chunk('fdAT', pack('BE', [[4, number + 1]]), ...data),
      ]);
    },

    tail: chunk('IEND'),
  };
}

module.exports = { apng };
