// Where a <video> is in its clip, and the events of playing, pausing and seeking (HTML, "Playing the media
// resource" and "Seeking"). A clip is there whole or not at all, so playback never stalls.
'use strict';

/** @typedef {{ resolve: (value: undefined) => void, reject: (error: Error) => void }} PlayPromise */

/**
 * @typedef {object} Services What all the videos of a window share.
 * @property {import('../realm').Realm} realm
 * @property {() => number} now In milliseconds.
 * @property {(task: () => void, delay: number) => () => void} setTimer Returns what cancels it.
 * @property {() => void} onResize
 */

const HAVE_NOTHING = 0;
const HAVE_ENOUGH_DATA = 4;
const TIMEUPDATE_MS = 250;

/** In seconds: what sums of milliseconds may be off by. */
const ROUNDING = 1e-9;

class Playback {
  /** @type {import('./clip').Clip | null} */
  clip = null;
  readyState = HAVE_NOTHING;
  paused = true;
  seeking = false;
  rate = 1;
  /** Counts the jumps of the position, after each of which a frame is new even if it is the same. */
  jumps = 0;
  /** @type {[number, number][]} The spans played before the anchor: apart, and in order. */
  #played = [];
  #canAutoplay = true;
  /** The position in seconds at a time of the clock, and the seconds that it has moved per second since. */
  #anchor = { position: 0, time: 0, speed: 0 };
  /** @type {(() => void) | undefined} */
  #cancelTimer;
  /** @type {PlayPromise[]} */
  #promises = [];
  #resets = 0;
  #element;
  #services;

  /**
   * @param {HTMLVideoElement} element
   * @param {Services} services
   */
  constructor(element, services) {
    this.#element = element;
    this.#services = services;
  }

  get position() {
    const { clip } = this;
    const position = this.#unboundedPosition();
    if (!clip || position < clip.duration - ROUNDING) return position;
    if (!this.#element.loop || this.#anchor.speed === 0) return clip.duration;
    return Math.max((position + ROUNDING) % clip.duration - ROUNDING, 0);
  }

  get ended() {
    return !this.#element.loop && this.position === this.clip?.duration;
  }

  get isAdvancing() {
    return this.#anchor.speed > 0;
  }

  get played() {
    const end = Math.min(this.#unboundedPosition(), this.clip?.duration ?? 0);
    return withSpan(this.#played, this.#anchor.position, end);
  }

  /**
   * Queues a task that is dropped if the element loads anew.
   * @param {() => void} task
   * @param {Promise<unknown>} [after]
   */
  queue(task, after) {
    const resets = this.#resets;
    this.#services.realm.host.queueTask(() => resets === this.#resets && task(), after);
  }

  /** @param {string[]} types */
  queueEvents(...types) {
    for (const type of types) this.queue(() => this.fire(type));
  }

  /**
   * @param {string} type
   * @param {Element} target
   */
  fire(type, target = this.#element) {
    target.dispatchEvent(new this.#services.realm.own.Event(type));
  }

  /**
   * Forgets the clip and the queued tasks.
   * @param {boolean} hadSource Otherwise a play() or a position that was set early still holds.
   */
  reset(hadSource) {
    this.#resets++;
    this.#canAutoplay = true;
    if (!hadSource) return;
    this.rejectPromises('AbortError', 'The play() request was interrupted by a new load request.');
    Object.assign(this, { clip: null, readyState: HAVE_NOTHING, paused: true, seeking: false });
    this.#moveTo(0);
    this.#played = [];
  }

  /**
   * Goes through the ready states, in a task each.
   * @param {import('./clip').Clip} clip
   * @param {() => void} onLoadedData
   */
  begin(clip, onLoadedData) {
    const { position } = this;
    this.clip = clip;
    this.readyState++;
    this.jumps++;
    this.#services.onResize();
    this.queueEvents('durationchange', 'resize', 'loadedmetadata');
    if (position > 0) this.seek(position);

    const rise = (/** @type {() => void} */ task) => this.queue(() => {
      this.readyState++;
      task();
    });
    rise(() => this.fire('loadeddata'));
    this.queue(onLoadedData);
    // A listener may load anew, so each step queues what follows before it fires its event.
    this.queue(() => {
      this.readyState = HAVE_ENOUGH_DATA;
      if (this.paused && this.#canAutoplay && this.#element.autoplay) {
        this.paused = false;
        this.queueEvents('play');
      }
      if (!this.paused) this.#announcePlaying();
      this.queueEvents('canplaythrough');
      this.#moveTo(this.position);
      this.fire('canplay');
    });
  }

  /** @param {PlayPromise} [promise] */
  play(promise) {
    const ready = this.readyState === HAVE_ENOUGH_DATA;
    if (promise) this.#promises.push(promise);
    this.#canAutoplay = false;
    if (this.ended) this.seek(0);
    if (this.paused) {
      this.paused = false;
      this.queueEvents('play');
      if (ready) this.#announcePlaying();
      else this.queueEvents('waiting');
      this.#moveTo(this.position);
    } else if (ready) {
      this.#resolvePromises();
    }
  }

  pause() {
    this.#canAutoplay = false;
    if (this.paused) return;
    this.paused = true;
    this.#moveTo(this.position);
    this.queueEvents('timeupdate', 'pause');
    this.rejectPromises('AbortError', 'The play() request was interrupted by a call to pause().');
  }

  /** @param {number} seconds */
  seek(seconds) {
    const position = Math.min(Math.max(seconds, 0), this.clip?.duration ?? Infinity);
    if (!this.clip) return this.#moveTo(position);
    const jump = ++this.jumps;
    this.seeking = true;
    this.#moveTo(position);
    this.queueEvents('seeking');
    this.queue(() => {
      if (jump !== this.jumps) return;
      this.seeking = false;
      this.queueEvents('timeupdate', 'seeked');
      if (this.ended) this.#finish();
    });
  }

  /** @param {number} rate */
  setRate(rate) {
    if (rate === this.rate) return;
    this.rate = rate;
    this.#moveTo(this.position);
    this.queueEvents('ratechange');
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  rejectPromises(name, message) {
    const { realm } = this.#services;
    for (const { reject } of this.#promises.splice(0)) {
      realm.host.queueTask(() => reject(realm.error(name, message)));
    }
  }

  #resolvePromises() {
    for (const { resolve } of this.#promises.splice(0)) {
      this.#services.realm.host.queueTask(() => resolve(undefined));
    }
  }

  #announcePlaying() {
    this.queueEvents('playing');
    this.#resolvePromises();
  }

  #unboundedPosition() {
    const { position, time, speed } = this.#anchor;
    return speed === 0 ? position : position + (this.#services.now() - time) * speed / 1000;
  }

  /**
   * Sets the position, and lets it move on from there if it should. Follows every change that bears on that.
   * @param {number} position
   */
  #moveTo(position) {
    const { now, realm } = this.#services;
    const speed = !this.paused && this.readyState === HAVE_ENOUGH_DATA ? this.rate : 0;
    this.#played = this.played;
    this.#anchor = { position, time: now(), speed };
    this.#cancelTimer?.();
    if (speed > 0) this.#wait();
    realm.host.wantFrame?.();
  }

  /** Waits for the next timeupdate, or for the end if that comes first. */
  #wait() {
    const duration = this.clip?.duration ?? 0;
    const remainingMs = () => (duration - ROUNDING - this.#unboundedPosition()) * 1000 / this.#anchor.speed;
    this.#cancelTimer = this.#services.setTimer(() => {
      if (remainingMs() > 0) {
        this.queueEvents('timeupdate');
        this.#wait();
      } else if (this.#element.loop) {
        this.seek(this.position);
      } else {
        this.#finish();
      }
    }, Math.min(Math.ceil(remainingMs()), TIMEUPDATE_MS));
  }

  #finish() {
    const wasPaused = this.paused;
    this.paused = true;
    this.#moveTo(this.position);
    this.queueEvents('timeupdate', ...wasPaused ? [] : ['pause'], 'ended');
  }
}

/**
 * @param {[number, number][]} spans Apart, and in order.
 * @param {number} start
 * @param {number} end
 * @returns {[number, number][]}
 */
function withSpan(spans, start, end) {
  if (end <= start) return spans;
  const before = spans.filter((span) => span[1] < start);
  const after = spans.filter((span) => span[0] > end);
  const joined = [start, end, ...spans.slice(before.length, spans.length - after.length).flat()];
  return [...before, [Math.min(...joined), Math.max(...joined)], ...after];
}

module.exports = { Playback };
