// A film is many frames in one file. Frames are encoded while later ones are drawn, only a few are ever in
// memory, and the file appears whole or not at all.
'use strict';

const { findFfmpeg } = require('../dom/ffmpeg/program');
const { isBlank } = require('../page/picture');
const { apng } = require('./apng');
const { Draft } = require('./draft');
const { Flipbook } = require('./flipbook');
const { gif } = require('./gif');
const { fit } = require('./pixels');
const { Video } = require('./video');
const { webp } = require('./webp');

/** @typedef {import('../page/picture').Picture} Picture */
/** @typedef {'apng' | 'gif' | 'webp' | 'mp4' | 'webm'} FilmType */
/** @typedef {{ width: number, height: number, fps: number, quality?: number }} Settings */

/**
 * @typedef {object} Format
 * @property {(draft: Draft, settings: Settings) => Flipbook | Video} start
 * @property {number} mostFps Browsers take a GIF's or WebP's frame of 10 ms or less to mean 100 ms.
 * @property {() => unknown} [check] Throws if it cannot be written here.
 */

/** @type {Record<FilmType, Format>} */
const FORMATS = {
  apng: { start: (draft, settings) => new Flipbook(draft, apng(settings)), mostFps: 0xffff },
  gif: { start: (draft, settings) => new Flipbook(draft, gif(settings)), mostFps: 50 },
  webp: { start: (draft, settings) => new Flipbook(draft, webp(settings)), mostFps: 90 },
  mp4: { start: (draft, settings) => new Video(draft, 'mp4', settings), mostFps: 1000, check: findFfmpeg },
  webm: { start: (draft, settings) => new Video(draft, 'webm', settings), mostFps: 1000, check: findFfmpeg },
};

/** Pages often show a blank canvas before they size it, so a film's size waits this long for a drawing. */
const MOST_OPENING_FRAMES = 600;

class Film {
  #format;
  #draft;
  #options;
  /** @type {Flipbook | Video | undefined} */
  #encoder;
  #size = { width: 0, height: 0 };
  /** @type {Buffer[]} The colours of the blank frames that came first. */
  #opening = [];
  #frames = 0;
  #hasResized = false;
  #isFinished = false;

  /**
   * Throws at once if the file cannot be written.
   * @param {string} file
   * @param {FilmType} type
   * @param {{ fps: number, quality?: number, warn: (text: string) => void }} options
   */
  constructor(file, type, options) {
    this.#format = FORMATS[type];
    this.#format.check?.();
    this.#draft = new Draft(file);
    this.#options = options;
  }

  /**
   * Resolves when there is room for the next.
   * @param {Picture} picture
   * @param {number} frame
   */
  async add(picture, frame) {
    const { mostFps } = this.#format;
    // One frame alone has no speed.
    if (++this.#frames === 2 && this.#options.fps > mostFps) {
      this.#options.warn(`${this.#draft.file} can play at most ${mostFps} frames a second, so it is slower ` +
        `than the page: use --fps ${mostFps} or less`);
    }
    if (!this.#encoder) {
      this.#size = { width: picture.width, height: picture.height };
      if (isBlank(picture) && this.#opening.length < MOST_OPENING_FRAMES) {
        this.#opening.push(Buffer.from(picture.data.subarray(0, 4)));
        return;
      }
    }
    const encoder = this.#encoder ?? await this.#start();
    await encoder.add(await this.#fitted(picture, frame));
  }

  /** Takes at least one frame. Gives a sealed draft, for the caller to commit. */
  async finish() {
    const encoder = this.#encoder ?? await this.#start();
    await encoder.finish();
    this.#isFinished = true;
    return this.#draft.seal();
  }

  /** Leaves nothing of a film that is not finished. */
  async close() {
    await this.#encoder?.stop();
    if (!this.#isFinished) this.#draft.discard();
  }

  async #start() {
    const { quality } = this.#options;
    const fps = Math.min(this.#options.fps, this.#format.mostFps);
    const { width, height } = this.#size;
    const encoder = this.#encoder = this.#format.start(this.#draft, { width, height, fps, quality });
    for (const colour of this.#opening) {
      await encoder.add({ width, height, data: Buffer.alloc(4 * width * height, colour) });
    }
    return encoder;
  }

  /**
   * @param {Picture} picture
   * @param {number} frame
   */
  #fitted(picture, frame) {
    const { width, height } = this.#size;
    if (picture.width === width && picture.height === height) return picture;
    if (!this.#hasResized) {
      this.#options.warn(`the canvas is ${picture.width}x${picture.height} in frame ${frame}, and is ` +
        `scaled to fit the ${width}x${height} that it began with`);
    }
    this.#hasResized = true;
    return fit(picture, this.#size);
  }
}

module.exports = { Film };
