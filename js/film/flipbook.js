// GIF, APNG and animated WebP are each a series of still pictures in a thin wrapping. sharp would want all
// frames in memory at once, and writes no APNG. So it encodes them as stills, several at a time, and each
// goes to the file in its wrapping as soon as it is ready.
'use strict';

const { Backlog } = require('./backlog');

/** @typedef {import('../page/picture').Picture} Picture */

/**
 * @typedef {object} Frame
 * @property {number} index From 0.
 * @property {Picture} picture
 * @property {Picture} [previous]
 * @property {Picture} [next]
 */

/**
 * @typedef {object} Wrapping
 * @property {(whole: { frames: number, bytes: number }) => Buffer} head Always of the same length.
 * @property {(frame: Frame) => Promise<Buffer>} frame
 * @property {Buffer} tail
 * @property {number} [mostBytes]
 */

class Flipbook {
  #draft;
  #wrapping;
  /** @type {Backlog<Buffer>} */
  #backlog;
  /** @type {Frame | undefined} It waits to learn what follows it. */
  #last;

  /**
   * @param {import('./draft').Draft} draft
   * @param {Wrapping} wrapping
   */
  constructor(draft, wrapping) {
    const { head, mostBytes = Infinity } = wrapping;
    this.#draft = draft;
    this.#wrapping = wrapping;
    this.#backlog = new Backlog((bytes) => {
      if (draft.length + bytes.length > mostBytes) throw draft.fail(`it would pass ${mostBytes} bytes`);
      draft.append(bytes);
    });
    draft.append(head({ frames: 0, bytes: 0 }));
  }

  /** @param {Picture} picture */
  async add(picture) {
    const last = this.#last;
    this.#last = { index: last ? last.index + 1 : 0, picture, previous: last?.picture };
    if (last) await this.#backlog.add(this.#wrapping.frame({ ...last, next: picture }));
  }

  async finish() {
    const last = /** @type {Frame} */ (this.#last);
    await this.#backlog.add(this.#wrapping.frame(last));
    await this.#backlog.drain();
    this.#draft.append(this.#wrapping.tail);
    this.#draft.amend(this.#wrapping.head({ frames: last.index + 1, bytes: this.#draft.length }));
  }

  /** What is being encoded is never written. */
  stop() {}
}

/**
 * How many ticks a frame lasts. Its start and its end are rounded, so that no error adds up.
 * @param {number} index
 * @param {number} ticksPerFrame
 */
function ticksOf(index, ticksPerFrame) {
  return Math.round((index + 1) * ticksPerFrame) - Math.round(index * ticksPerFrame);
}

/**
 * Unsigned integers, one after another.
 * @param {'BE' | 'LE'} order
 * @param {[bytes: number, value: number][]} fields
 */
function pack(order, fields) {
  return Buffer.concat(fields.map(([length, value]) => {
    const bytes = Buffer.alloc(length);
    bytes[`writeUInt${order}`](value, 0, length);
    return bytes;
  }));
}

module.exports = { Flipbook, pack, ticksOf };
