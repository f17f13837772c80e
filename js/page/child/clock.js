// The two clocks that a page can run on. Times are milliseconds since the page began to load.
'use strict';

const { setTimeout: sleep } = require('node:timers/promises');

// A task that reads the time this often is waiting for it to pass. From then on reading moves the clock.
const FREE_READS = 10_000;
const READS_PER_MS = 100;

/** The real clock looks up this often from waiting, to see whether a call has come. */
const LONGEST_SLEEP_MS = 20;

/** Stands still while the page runs, and jumps to whatever is next. */
class VirtualClock {
  /** What Date says at time 0. */
  epoch = 0;
  now = 0;
  /** How often the page has read the time. */
  reads = 0;
  #readsBeforeTask = 0;
  /** How far scripts that spin have pushed the frames back. */
  #shift = 0;
  #fps;

  /** @param {number} fps */
  constructor(fps) {
    this.#fps = fps;
  }

  read() {
    const excess = ++this.reads - this.#readsBeforeTask - FREE_READS;
    if (excess > 0 && excess % READS_PER_MS === 0) {
      this.now++;
      this.#shift++;
    }
    return this.now;
  }

  beginTask() {
    this.#readsBeforeTask = this.reads;
  }

  /** @param {number} frame The one after the last that has begun. */
  timeOfFrame(frame) {
    return frame * 1000 / this.#fps + this.#shift;
  }

  /**
   * Lets time pass towards `time`, and tells whether it has come.
   * @param {number} time
   */
  async approach(time) {
    this.now = Math.max(this.now, time);
    return true;
  }
}

/** The wall clock. After a slow frame the next starts at once, and those missed are dropped. */
class RealClock {
  epoch = Date.now();
  reads = 0;
  #start = performance.now();
  #next = { frame: 0, time: 0 };
  /** When the latest frame or timer began. */
  #begun = 0;
  #period;

  /** @param {number} fps */
  constructor(fps) {
    this.#period = 1000 / fps;
  }

  get now() {
    return performance.now() - this.#start;
  }

  read() {
    this.reads++;
    return this.now;
  }

  beginTask() {} // Real time passes for a script that spins.

  /** @param {number} frame */
  timeOfFrame(frame) {
    if (frame !== this.#next.frame) {
      this.#next = { frame, time: (Math.floor(this.#begun / this.#period) + 1) * this.#period };
    }
    return this.#next.time;
  }

  /** @param {number} time */
  async approach(time) {
    if (time > this.now) await sleep(Math.min(time - this.now, LONGEST_SLEEP_MS));
    if (this.now < time) return false;
    this.#begun = this.now;
    return true;
  }
}

/** @typedef {VirtualClock | RealClock} Clock */

module.exports = { RealClock, VirtualClock };
