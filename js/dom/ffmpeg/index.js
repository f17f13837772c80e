// Decodes videos for js/dom/video, from outside the thread or process that shows them. Whatever is asked of
// it, it keeps only so many files, runs of ffmpeg and pictures: one who names a file that was dropped is told
// so, and sends it again. A request may come from a stranger's code.
'use strict';

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { FrameStream } = require('./frames');
const { PROBE_OPTIONS, readTrack } = require('./probe');
const { Ffmpeg, createNamelessFile } = require('./program');
const { Recent } = require('./recent');

/** @typedef {import('./program').VideoFile & { track: import('./probe').Track }} Video */

/**
 * @typedef {{ ask: 'open' } | { ask: 'frame', id: string, index: number, reader: number }} Request
 *   'open' comes with the file, and is answered with a Description. 'frame' is answered with RGBA8 pixels, or
 *   with none if the file was dropped. A reader is whoever asks for frames one after another.
 */

/** @typedef {{ id: string, width: number, height: number, duration: number, times: number[] }} Description */

/** @typedef {{ head: any, body?: Uint8Array }} Reply A failure's head is `{ problem }`. */

const KEPT_FILES = 64;
const KEPT_FILE_BYTES = 2 ** 31;
const KEPT_STREAMS = 32;
const KEPT_STREAM_PIXELS = 16 * 1920 * 1080;
const KEPT_PICTURE_BYTES = 64 << 20;
const PICTURE_OVERHEAD_BYTES = 1024;

class Decoders {
  /** @type {Recent<Video>} By the hash of the file. */
  #videos = new Recent(KEPT_FILE_BYTES, (video, id) => this.#release(video, id));
  /** @type {Recent<FrameStream>} By file and reader. */
  #streams = new Recent(KEPT_STREAM_PIXELS, (stream) => stream.stop());
  /** @type {Recent<Buffer>} By file and frame, so that a short loop is decoded once. */
  #pictures = new Recent(KEPT_PICTURE_BYTES);
  /** @type {Ffmpeg | undefined} */
  #probe;
  #closed = false;
  #confine;

  /** @param {import('./program').Confine} confine */
  constructor(confine) {
    this.#confine = confine;
  }

  /**
   * One at a time. Never rejects.
   * @param {Request} request
   * @param {Uint8Array} body
   * @returns {Promise<Reply>}
   */
  async answer(request, body) {
    try {
      if (request.ask === 'open') return { head: await this.#open(body) };
      return { head: {}, body: await this.#picture(request) };
    } catch (error) {
      return { head: { problem: /** @type {Error} */ (error).message } };
    } finally {
      if (this.#closed) this.close();
    }
  }

  close() {
    this.#closed = true;
    this.#probe?.stop();
    for (const kept of [this.#streams, this.#videos, this.#pictures]) kept.clear();
  }

  /**
   * A file takes its room on the disk for as long as any ffmpeg has it open.
   * @param {Video} video
   * @param {string} id
   */
  #release({ descriptor }, id) {
    for (const key of this.#streams.keys()) if (key.startsWith(id)) this.#streams.delete(key);
    fs.closeSync(descriptor);
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {Promise<Description>}
   */
  async #open(bytes) {
    const id = createHash('sha256').update(bytes).digest('hex');
    const cost = Math.max(bytes.length, KEPT_FILE_BYTES / KEPT_FILES);
    const kept = this.#videos.get(id);
    if (!kept) this.#videos.makeRoom(cost);
    const { track } = kept ?? this.#videos.set(id, await this.#examine(bytes), cost);
    const { width, height, duration, times, start } = track;
    return { id, width, height, duration, times: times.map((time) => Math.max(time - start, 0)) };
  }

  /** @param {Uint8Array} bytes */
  async #examine(bytes) {
    const file = { descriptor: createNamelessFile(bytes), confine: this.#confine };
    try {
      this.#probe = new Ffmpeg(file, [], PROBE_OPTIONS);
      return { ...file, track: await readTrack(this.#probe) };
    } catch (error) {
      fs.closeSync(file.descriptor);
      throw error;
    } finally {
      this.#probe?.stop();
    }
  }

  /** @param {Request & { ask: 'frame' }} request */
  async #picture({ id, index, reader }) {
    const video = this.#videos.get(id);
    if (!video) return undefined;
    if (!Number.isInteger(index) || !(index in video.track.times)) throw new Error('it has no such frame');
    const key = `${id} ${index}`;
    const picture = this.#pictures.get(key) ?? await this.#decode(video, index, `${id} ${Number(reader)}`);
    return this.#pictures.set(key, picture, picture.length + PICTURE_OVERHEAD_BYTES);
  }

  /**
   * @param {Video} video
   * @param {number} index
   * @param {string} streamKey
   */
  async #decode(video, index, streamKey) {
    const { track } = video;
    const startAt = (/** @type {number} */ first) => {
      if (this.#closed) throw new Error('the page is closed');
      const cost = Math.max(track.width * track.height, KEPT_STREAM_PIXELS / KEPT_STREAMS);
      return this.#streams.set(streamKey, new FrameStream(video, track, first), cost);
    };
    const running = this.#streams.get(streamKey);
    const picture = await (running?.isNear(index) ? running : startAt(index)).pictureAt(index);
    if (picture) return picture;

    // The file's index has misled ffmpeg, or the frames around this one are damaged.
    const whole = startAt(0);
    return await whole.pictureAt(index) ?? whole.firstPicture();
  }
}

module.exports = { Decoders };
