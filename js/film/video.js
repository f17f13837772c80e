// MP4 and WebM, by the ffmpeg program, which reads raw frames on its standard input and writes the draft.
'use strict';

const { findFfmpeg } = require('../dom/ffmpeg/program');
const { spawn } = require('../dom/spawn');
const { LAUNCHER } = require('../page/sandbox');
const { Backlog } = require('./backlog');
const { overWhite } = require('./pixels');

/** @typedef {import('node:net').Socket} Socket */

/**
 * @typedef {object} Codec
 * @property {boolean} hasAlpha
 * @property {(quality: number) => string} options
 */

const DEFAULT_QUALITY = 80;
const KEPT_LOG = 4096;

/** The draft, as a file in which ffmpeg can seek, and which it cannot make anew once it is discarded. */
const OUTPUT = '/proc/self/fd/3';

/** A canvas is sRGB, which has the primaries of BT.709. Untagged, a player guesses by the size. */
const TO_YUV = 'scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+bitexact';
const TAG = 'setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv';

/** An encoder's choices depend on its number of threads. With that fixed, a file is repeatable. */
const REPEATABLE = '-threads 8 -fflags +bitexact -flags +bitexact';

/** @type {Record<'mp4' | 'webm', Codec>} */
const CODECS = {
  mp4: {
    hasAlpha: false,
    // Quality 100 stops short of 0, which is a lossless profile that few players have.
    options: (quality) => `-c:v libx264 -preset veryfast -crf ${Math.round(50 - 0.4 * quality)} ` +
      '-x264-params cpu-independent=1 -movflags +faststart -f mp4',
  },
  webm: {
    hasAlpha: true,
    options: (quality) => `-c:v libvpx-vp9 -b:v 0 -crf ${Math.round(63 - 0.5 * quality)} ` +
      '-deadline realtime -cpu-used 6 -row-mt 1 -f webm',
  },
};

/**
 * ffmpeg's arguments between its input and its output.
 * @param {keyof CODECS} type
 * @param {Omit<import('./index').Settings, 'fps'>} settings
 */
function encoderArguments(type, { width, height, quality = DEFAULT_QUALITY }) {
  const { hasAlpha, options } = CODECS[type];
  const filters = [TO_YUV, `format=${hasAlpha ? 'yuva420p' : 'yuv420p'}`, TAG];
  // Colour is kept for each 2x2 pixels, so an odd side gets its last line twice. H.264 cannot crop that away.
  const [right, bottom] = [width % 2, height % 2];
  if (right || bottom) {
    filters.unshift(`format=gbrap,pad=iw+${right}:ih+${bottom},fillborders=0:${right}:0:${bottom}:smear`);
    if (type !== 'mp4') filters.push(`crop=${width}:${height}:0:0:exact=1`);
  }
  return ['-vf', filters.join(','), ...`${REPEATABLE} ${options(quality)}`.split(' ')];
}

class Video {
  #draft;
  #codec;
  #child;
  #input;
  #backlog = new Backlog();
  /** @type {Promise<string>} Resolves when ffmpeg has ended, with why it failed if it did. */
  #ended;

  /**
   * @param {import('./draft').Draft} draft
   * @param {keyof CODECS} type
   * @param {import('./index').Settings} settings
   */
  constructor(draft, type, settings) {
    const { width, height, fps } = settings;
    // The launcher sees to it that ffmpeg ends with this process, however that ends.
    const child = spawn('ffmpeg', LAUNCHER, [
      '--unconfined', '--', findFfmpeg(), '-loglevel', 'error', '-xerror',
      '-f', 'rawvideo', '-pixel_format', 'rgba', '-video_size', `${width}x${height}`,
      '-framerate', String(fps), '-i', 'pipe:0', ...encoderArguments(type, settings), '-y', OUTPUT,
    ], { stdio: ['pipe', 'ignore', 'pipe', draft.descriptor] });
    this.#draft = draft;
    this.#codec = CODECS[type];
    this.#child = child;
    this.#input = /** @type {Socket} */ (child.stdin);

    let log = '';
    child.stderr?.setEncoding('utf8').on('data', (text) => (log = (log + text).slice(0, KEPT_LOG)));
    child.on('error', (error) => (log += error.message));
    // A broken pipe means that ffmpeg has ended, and its log tells why.
    this.#input.on('error', () => {});
    this.#ended = new Promise((resolve) => child.on('close', (status, signal) => {
      // It can end with status 0 after failing to write the file's last bytes, but does say so.
      const said = log.trim().split('\n')[0].replace(/ @ 0x\w+/, '').replace(OUTPUT, 'the file');
      resolve(said || (status === 0 ? '' : `it ended with ${signal ?? `status ${status}`}`));
    }));
  }

  /** @param {import('../page/picture').Picture} picture */
  async add(picture) {
    const { data } = this.#codec.hasAlpha ? picture : await overWhite(picture);
    await this.#backlog.add(this.#write(data));
  }

  async finish() {
    await this.#backlog.drain();
    this.#input.end();
    const reason = await this.#ended;
    if (reason) throw this.#failure(reason);
  }

  async stop() {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }

  /** @param {Buffer} data */
  async #write(data) {
    const error = await new Promise((resolve) => this.#input.write(data, resolve));
    if (error) throw this.#failure(await this.#ended || 'it stopped reading');
  }

  /** @param {string} reason */
  #failure(reason) {
    return this.#draft.fail(`ffmpeg failed: ${reason}`);
  }
}

module.exports = { Video, encoderArguments };
