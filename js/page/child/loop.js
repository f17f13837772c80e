// The page's event loop. It runs one thing a step: a task if there is one, or else the next timer or frame.
// Tasks run in the order queued, each waiting for its own work, such as a decode, however long that takes.
// So the clock moves only while the page is quiet, and every run of a page does the same in the same order.
'use strict';

const { setImmediate: microtasksDone } = require('node:timers/promises');
const { TimerQueue } = require('./timer-queue');

/** @typedef {import('./timer-queue').Timer} Timer */

// HTML, "timer initialization steps".
const FREE_NESTING = 5;
const NESTED_DELAY_MS = 4;

// Tasks that each queue the next, as when a worker and its page answer each other for ever, would stop the
// clock. So each that follows this many in a row takes time.
const FREE_CHAIN = 256;
const CHAINED_DELAY_MS = 1;

class EventLoop {
  /** The number of frames that have begun. */
  frame = 0;
  /** @type {(() => void)[]} The steps of loading a document, which go before other tasks. */
  #urgent = [];
  /** @type {{ task: () => void, after?: Promise<unknown>, chain: number }[]} */
  #tasks = [];
  #timers = new TimerQueue();
  #timerCount = 0;
  #nesting = 0;
  /** How many tasks in a row have led to what is running. */
  #chain = 0;
  #onFrame;
  #onException;

  /**
   * @param {import('./clock').Clock} clock
   * @param {object} handlers
   * @param {(time: number) => Iterator<unknown>} handlers.onFrame Yields after each callback of the page's.
   * @param {(error: unknown) => void} handlers.onException
   */
  constructor(clock, { onFrame, onException }) {
    this.clock = clock;
    this.#onFrame = onFrame;
    this.#onException = onException;
  }

  get hasTasks() {
    return this.#urgent.length + this.#tasks.length > 0;
  }

  get hasTimers() {
    return this.#timers.peek() !== undefined;
  }

  get nextTimerDue() {
    return this.#timers.peek()?.due ?? Infinity;
  }

  /**
   * Whether nothing is left to do up to a time.
   * @param {number} time
   */
  isQuietUntil(time) {
    return !this.hasTasks && this.nextTimerDue > time;
  }

  /**
   * @param {() => void} task
   * @param {Promise<unknown>} [after] Work that must be done first.
   */
  queue(task, after) {
    const queued = { task, after: after?.catch(this.#onException), chain: this.#chain + 1 };
    if (queued.chain <= FREE_CHAIN) this.#tasks.push(queued);
    else this.addTimer(() => this.#tasks.push(queued), CHAINED_DELAY_MS);
  }

  /** @param {() => void} task */
  queueUrgent(task) {
    this.#urgent.push(task);
  }

  /**
   * @param {() => void} task
   * @param {number} delay
   * @returns {Timer} Cancelled by setting its task to null.
   */
  setTimer(task, delay) {
    return this.addTimer(task, Math.max(delay, this.#nesting > FREE_NESTING ? NESTED_DELAY_MS : 0));
  }

  /**
   * Runs a task now, and then its microtasks.
   * @param {() => void} task
   */
  async run(task, chain = 0) {
    this.#chain = chain;
    this.clock.beginTask();
    try {
      task();
    } catch (error) {
      this.#onException(error);
    }
    await microtasksDone();
  }

  async step() {
    const urgent = this.#urgent.shift();
    if (urgent) return this.run(urgent);

    const queued = this.#tasks.shift();
    if (queued) {
      await queued.after;
      return this.run(queued.task, queued.chain);
    }

    const timer = this.#timers.peek();
    const frameTime = this.clock.timeOfFrame(this.frame + 1);
    if (!await this.clock.approach(Math.min(timer?.due ?? Infinity, frameTime))) return;
    return timer && timer.due <= frameTime ? this.#runTimer(timer) : this.#runFrame();
  }

  /**
   * A timer that is not the page's, and so is never held back.
   * @type {EventLoop['setTimer']}
   */
  addTimer(task, delay) {
    const due = this.clock.now + delay;
    const timer = { due, order: this.#timerCount++, nesting: this.#nesting + 1, task };
    this.#timers.add(timer);
    return timer;
  }

  /** @param {Timer} timer */
  async #runTimer(timer) {
    const { task } = timer;
    timer.task = null;
    // The nesting level stays through the microtasks, or a loop that awaits timers of 0 ms would stop time.
    this.#nesting = timer.nesting;
    if (task) await this.run(task);
  }

  async #runFrame() {
    this.frame++;
    this.#nesting = 0;
    this.#chain = 0;
    this.clock.beginTask();
    const callbacks = this.#onFrame(this.clock.now);
    while (!callbacks.next().done) await microtasksDone();
  }
}

module.exports = { EventLoop };
