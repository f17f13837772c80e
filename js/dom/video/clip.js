// One element's video file: its size, the times of its frames, and their pixels. A frame is decoded when a
// script reads it, so what is shown depends on the page's clock alone and never on the decoder's speed.
'use strict';

/** @typedef {NonNullable<import('../index').BaseHost['askDecoder']>} AskDecoder */

/** In seconds. WebM rounds its times to milliseconds, which must not make a frame late. */
const ROUNDING = 0.0005;

class Clip {
  static #count = 0;
  #reader = ++Clip.#count;
  #bytes;
  #askDecoder;
  #id;
  #latest;

  /**
   * Throws an Error that says why, unless the first frame can be decoded.
   * @param {Uint8Array} bytes
   * @param {AskDecoder} askDecoder
   */
  constructor(bytes, askDecoder) {
    this.#bytes = bytes;
    this.#askDecoder = askDecoder;
    /** @type {import('../ffmpeg').Description} */
    const { id, width, height, duration, times } = this.#ask({ ask: 'open' }, bytes).head;
    this.#id = id;
    this.width = width;
    this.height = height;
    this.duration = duration;
    this.times = times;
    this.#latest = this.#decode(0);
  }

  /** What was last read. */
  get pixels() {
    return this.#latest.pixels;
  }

  /**
   * The frame that shows at a time.
   * @param {number} seconds
   */
  indexAt(seconds) {
    let [low, high] = [0, this.times.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.times[middle] <= seconds + ROUNDING) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /**
   * Brings `pixels` to a time, or throws.
   * @param {number} seconds
   */
  read(seconds) {
    const index = this.indexAt(seconds);
    if (index !== this.#latest.index) this.#latest = this.#decode(index);
  }

  /** @param {number} index */
  #decode(index) {
    const askForFrame = () => this.#ask({ ask: 'frame', id: this.#id, index, reader: this.#reader }).body;
    let data = askForFrame();
    if (!data?.length) {
      this.#ask({ ask: 'open' }, this.#bytes);
      data = /** @type {Uint8Array} */ (askForFrame());
    }
    return { index, pixels: { width: this.width, height: this.height, data, premultiplied: false } };
  }

  /** @type {AskDecoder} */
  #ask(request, body) {
    const reply = this.#askDecoder(request, body);
    if (reply.head.problem) throw new Error(reply.head.problem);
    return reply;
  }
}

module.exports = { Clip };
