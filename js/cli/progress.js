// How far a long run has come and how long it has to go, on the terminal's last line.
'use strict';

const { showStatus } = require('./terminal');

const INTERVAL_MS = 100;

/** @param {number} seconds */
function formatDuration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ value) => String(value).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

class Progress {
  #total;
  #unit;
  #done = 0;
  #shownAt = -Infinity;
  /** @type {{ time: number, done: number } | undefined} The pace counts from the first step. */
  #start;

  /**
   * @param {number} total
   * @param {string} unit In the plural.
   */
  constructor(total, unit) {
    this.#total = total;
    this.#unit = unit;
  }

  /** @param {number} steps */
  advance(steps) {
    const [time, total, done] = [performance.now(), this.#total, this.#done += steps];
    const start = this.#start ??= { time, done };
    const pace = (done - start.done) / (time - start.time) * 1000;
    const parts = [`${done} of ${total} ${this.#unit}`, `${Math.floor(100 * done / total)}%`];
    if (pace > 0) {
      parts.push(`${pace.toFixed(1)} a second`, `${formatDuration(Math.ceil((total - done) / pace))} left`);
    }
    this.#show(parts.join(', '), done === total);
  }

  /**
   * Tells of work that comes before the first step.
   * @param {string} text
   */
  prepare(text) {
    if (!this.#start) this.#show(text, false);
  }

  /**
   * @param {string} text
   * @param {boolean} isUrgent
   */
  #show(text, isUrgent) {
    const now = performance.now();
    if (this.#total === 1 || (now - this.#shownAt < INTERVAL_MS && !isUrgent)) return;
    this.#shownAt = now;
    showStatus(text);
  }
}

module.exports = { Progress };
