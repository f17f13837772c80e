// A run of ffmpeg that decodes a video from some frame on, no further ahead than a pipe holds. Each picture
// comes with its time, because not every packet gives one: some are hidden by design, and some are damaged.
'use strict';

const { Ffmpeg, linesOf } = require('./program');

/** The same pixels on every processor. */
const SCALER = 'bilinear+full_chroma_int+accurate_rnd+bitexact';

/** Times that differ by less, in seconds, are the same but for rounding. */
const ROUNDING = 1e-5;

/** A stream begins so many frames early, for when the one that is wanted has no picture of its own. */
const LEAD_FRAMES = 2;

/** Up to so many frames ahead, decoding on costs less than starting anew. */
const NEAR_FRAMES = 60;

class FrameStream {
  /** @type {Buffer | undefined} */
  #picture;
  /** @type {number | undefined} Of the picture that is next in the pipe, once known. Infinity for none. */
  #nextTime;
  #time = -Infinity;
  /** @type {Buffer} */
  #unread = Buffer.alloc(0);
  #index;
  #track;
  #run;
  #chunks;
  #notes;

  /**
   * @param {import('./program').VideoFile} file
   * @param {import('./probe').Track} track
   * @param {number} index The first frame that will be asked for.
   */
  constructor(file, track, index) {
    const { width, height, times, keyTimes, matrix, decoder, syncOption } = track;
    const input = ['-flags', '+bitexact', ...decoder ? ['-c:v', decoder] : []];
    const filters = [
      `scale=${width}:${height}:in_color_matrix=${matrix}:flags=${SCALER}`,
      'format=rgba',
      // The second filter prints the time, in microseconds, of each frame that the first has marked.
      'settb=AVTB',
      'metadata=add:key=rastra:value=1',
      "metadata=print:key=rastra:direct=1:file='pipe\\:3'",
    ];
    if (index > LEAD_FRAMES) {
      const from = times[index - LEAD_FRAMES];
      const key = keyTimes.findLast((time) => time <= from) ?? -Infinity;
      if (key > times[0]) input.push('-noaccurate_seek', '-seek_timestamp', '1', '-ss', key.toFixed(6));
      filters.unshift(`select='gte(t,${from - ROUNDING})'`);
    }
    this.#run = new Ffmpeg(file, input, ['-vf', filters.join(), syncOption, 'passthrough', '-f', 'rawvideo']);
    this.#chunks = this.#run.output[Symbol.asyncIterator]();
    this.#notes = linesOf(this.#run.notes);
    this.#track = track;
    this.#index = index;
    // Node discards what an ended program wrote to a pipe that nobody is listening to.
    for (const socket of [this.#run.output, this.#run.notes]) socket.on('readable', () => {});
  }

  /** @param {number} index */
  isNear(index) {
    return index >= this.#index && index <= this.#index + NEAR_FRAMES;
  }

  /**
   * The latest picture whose time is not after a frame's; undefined if this stream began later than that.
   * @param {number} index Not less than the last time.
   */
  async pictureAt(index) {
    const time = this.#track.times[index];
    this.#index = index;
    while (this.#time < time - ROUNDING && await this.#peekTime() <= time + ROUNDING) await this.#advance();
    return this.#picture;
  }

  /** The first picture, whatever its time. Throws if there is none. */
  async firstPicture() {
    if (!this.#picture && await this.#peekTime() < Infinity) await this.#advance();
    if (!this.#picture) throw await this.#run.failure();
    return this.#picture;
  }

  stop() {
    this.#run.stop();
  }

  async #peekTime() {
    while (this.#nextTime === undefined) {
      const { done, value } = await this.#notes.next();
      const microseconds = done ? Infinity : value.match(/^frame:\d+ +pts:(\S+)/)?.[1];
      if (microseconds) this.#nextTime = Number(microseconds) / 1e6;
    }
    return this.#nextTime;
  }

  async #advance() {
    const picture = Buffer.allocUnsafeSlow(this.#track.width * this.#track.height * 4);
    for (let filled = 0; filled < picture.length;) {
      if (this.#unread.length === 0) {
        const { done, value } = await this.#chunks.next();
        if (done) throw await this.#run.failure();
        this.#unread = value;
      }
      const copied = this.#unread.copy(picture, filled);
      this.#unread = this.#unread.subarray(copied);
      filled += copied;
    }
    this.#picture = picture;
    this.#time = /** @type {number} */ (this.#nextTime);
    this.#nextTime = undefined;
  }
}

module.exports = { FrameStream };
