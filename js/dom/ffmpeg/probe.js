// What a video is, learnt without decoding it: from the list of packets that ffmpeg's framecrc format writes,
// and from the description of the input in ffmpeg's log.
'use strict';

const { MAX_FRAME_PIXELS, linesOf } = require('./program');

/**
 * @typedef {object} Track Times are the file's own, in seconds.
 * @property {number} width As shown: with square pixels, and turned.
 * @property {number} height
 * @property {number} start The time that a page knows as 0.
 * @property {number} duration
 * @property {number[]} times Of the frames, ascending.
 * @property {number[]} keyTimes Of those from which decoding can begin.
 * @property {string} matrix For ffmpeg's scale filter.
 * @property {string} [decoder] If ffmpeg's choice will not do.
 * @property {string} syncOption This ffmpeg's name for the option that keeps frames from being repeated.
 */

const PROBE_OPTIONS = ['-c', 'copy', '-f', 'framecrc'];

/** Over nine hours at 60 frames a second. */
const MAX_FRAMES = 2_000_000;

// A packet's flags.
const KEY = 1;
const DISCARD = 4;

/** @type {Record<string, string>} ffmpeg's own decoders of these pass over the alpha plane. */
const ALPHA_DECODERS = { vp8: 'libvpx', vp9: 'libvpx-vp9' };

const STATED_MATRIX = /[( ](bt709|bt470bg|smpte170m|smpte240m|fcc|bt2020n?c|gbr)[/,)]/;
const HIGH_DEFINITION_ROWS = 720;

/** @param {import('node:net').Socket} output */
async function readPackets(output) {
  const header = { software: '', tb: '', codec_id: '', dimensions: '', sar: '' };
  /** @type {number[]} */
  const stamps = [];
  /** @type {number[]} */
  const keyStamps = [];
  let end = 0;
  let count = 0;
  for await (const line of linesOf(output)) {
    if (++count > MAX_FRAMES) throw new Error(`it is past the limit of ${MAX_FRAMES} frames`);
    const [, name, value] = line.match(/^#(software|tb|codec_id|dimensions|sar)(?: 0)?: (.*)/) ?? [];
    if (name) Reflect.set(header, name, value);
    const [, , stamp, length] = line.split(',', 4).map(Number);
    if (!Number.isSafeInteger(stamp)) continue;
    const flags = Number(line.match(/F=(0x\w+)/)?.[1] ?? KEY);
    if (flags & KEY) keyStamps.push(stamp);
    if (flags & DISCARD) continue;
    stamps.push(stamp);
    end = Math.max(end, stamp + length);
  }
  const secondsOf = (/** @type {number[]} */ list) =>
    [...new Set(list)].sort((a, b) => a - b).map((stamp) => scaled(stamp, header.tb));
  return { header, times: secondsOf(stamps), keyTimes: secondsOf(keyStamps), end: scaled(end, header.tb) };
}

/**
 * @param {number} value
 * @param {string} fraction Such as 1/25.
 */
function scaled(value, fraction) {
  const [numerator, denominator] = fraction.split('/').map(Number);
  return value * numerator / denominator;
}

/**
 * @param {import('./program').Ffmpeg} run One with PROBE_OPTIONS.
 * @returns {Promise<Track>}
 */
async function readTrack(run) {
  const { header, times, keyTimes, end } = await readPackets(run.output);
  if (times.length === 0) throw await run.failure();
  await run.silent;

  const streams = run.log.split(/^\[info\] +Stream #/m);
  const stream = streams.find((text) => /^\d.*: Video: (?!.*attached pic)/.test(text)) ?? '';
  const [columns, rows] = header.dimensions.split('x').map(Number);
  const size = [Math.round(scaled(columns, header.sar)) || columns, rows];
  const degrees = Math.round(Number(stream.match(/rotation of (\S+) degrees/)?.[1] ?? 0));
  const [width, height] = Math.abs(degrees) % 180 === 90 ? size.reverse() : size;
  if (!(width > 0 && height > 0)) throw await run.failure();
  if (width * height > MAX_FRAME_PIXELS) {
    throw new Error(`${width}x${height} is past the limit of ${MAX_FRAME_PIXELS} pixels`);
  }

  const start = Math.max(Number(run.log.match(/Duration: \S+, start: (\S+),/)?.[1] ?? 0), 0);
  // The sound may last longer than the pictures. The log tells, but only to a hundredth of a second.
  const [, hours, minutes, seconds] = run.log.match(/Duration: (\d+):(\d+):([\d.]+),/)?.map(Number) ?? [];
  const stated = hours * 3600 + minutes * 60 + seconds;
  const duration = Math.max((stated > end + 0.01 ? stated : end) - start, 0.001);

  // As in Chromium, a video that names no matrix has the one that is usual for its size, unless it is VP9.
  const named = STATED_MATRIX.test(stream.split('\n')[0]);
  const guessed = !named && rows >= HIGH_DEFINITION_ROWS && header.codec_id !== 'vp9';
  const decoder = /alpha_mode *: 1/i.test(stream) ? ALPHA_DECODERS[header.codec_id] : undefined;
  const matrix = guessed ? 'bt709' : 'auto';
  // ffmpeg 4 has only the first name, and ffmpeg 9 only the second. Lavf 59 is ffmpeg 5's.
  const syncOption = /^Lavf5\d\./.test(header.software) ? '-vsync' : '-fps_mode';
  return { width, height, start, duration, times, keyTimes, matrix, decoder, syncOption };
}

module.exports = { PROBE_OPTIONS, readTrack };
