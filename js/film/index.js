// A film is many frames in one file. Frames are encoded while later ones are drawn, only a few are ever in
// memory, and the file appears whole or not at all.
'use strict';

const { findFfmpeg } = require('../dom/ffmpeg/program');
const { apng } = require('./apng');
const { Draft } = require('./draft');
const { Flipbook } = require('./flipbook');
const { gif } = require('./gif');
const { fit } = require('./pixels');
const { Video } = require('./video');
const { webp } = require('./webp');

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

class Film {
  #format;
  #draft;
  #options;
  /** @type {{ encoder: Flipbook | Video, width: number, height: number } | undefined} By the first frame. */
  #started;
  #hasResized = false;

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
    const { mostFps } = this.#format;
    this.#options = { ...options, fps: Math.min(options.fps, mostFps) };
    if (options.fps > mostFps) {
      options.warn(`${file} can play at most ${mostFps} frames a second, so it is slower than the page: ` +
        `use --fps ${mostFps} or less`);
    }
  }

  /**
   * Resolves when there is room for the next.
   * @param {import('../page/picture').Picture} picture
   * @param {number} frame
   */
  async add(picture, frame) {
    const { encoder, width, height } = this.#started ??= this.#start(picture);
    if (picture.width === width && picture.height === height) return encoder.add(picture);
    if (!this.#hasResized) {
      this.#options.warn(`the canvas is ${picture.width}x${picture.height} in frame ${frame}, and is ` +
        `scaled to fit the first frame's ${width}x${height}`);
    }
    this.#hasResized = true;
    return encoder.add(await fit(picture, { width, height }));
  }

  /** Takes at least one frame. */
  async finish() {
    await this.#started?.encoder.finish();
    this.#draft.commit();
  }

  /** Leaves nothing of a film that is not finished. */
  async close() {
    await this.#started?.encoder.stop();
    this.#draft.discard();
  }

  /** @param {{ width: number, height: number }} size */
  #start({ width, height }) {
    const { fps, quality } = this.#options;
    return { encoder: this.#format.start(this.#draft, { width, height, fps, quality }), width, height };
  }
}

module.exports = { Film };
