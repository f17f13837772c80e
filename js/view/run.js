// One run of a page, from a load to the next: it gives the page its turns, each when the last has ended and
// there is input or something due, and hands on the scenes that come of them.
'use strict';

const { LONGEST_TIMER_MS } = require('../page/connection');
const { PageError } = require('../page/errors');
const { Session } = require('../page/session');
const { InputQueue } = require('./input-queue');

/**
 * @typedef {object} Listener It hears nothing once the run is closed.
 * @property {(message: Omit<import('../page').Message, 'count'>) => void} onConsole
 * @property {(file: string) => void} onFile
 * @property {(scene: unknown, pixels: Uint8Array) => void} onScene
 * @property {(isStuck: boolean) => void} onProgress After each turn, and when one or the load takes long.
 * @property {(error: PageError) => void} onEnd The page has hung or died.
 */

const STUCK_MS = 2000;

class Run {
  #input = new InputQueue();
  #listener;
  #isClosed = false;
  /** Ends the wait for the next turn. */
  #wake = () => {};

  /**
   * Throws a UsageError if there is no such page.
   * @param {string} page
   * @param {import('../page').OpenOptions} options
   * @param {Listener} listener
   */
  constructor(page, options, listener) {
    const { onConsole, onFile } = listener;
    this.#listener = listener;
    this.session = new Session(page, { ...options, clock: 'real' }, { onConsole, onFile, expectsMore: true });
    this.session.closed.then(() => this.#wake());
    /** Rejects only by a fault of Rastra's. */
    this.ended = this.#live().catch((error) => {
      if (!(error instanceof PageError)) throw error;
      if (!this.#isClosed) listener.onEnd(error);
    }).finally(() => this.session.close());
  }

  /** @param {import('../page/child/live').LiveStep} step */
  add(step) {
    if (!this.session.alive) return;
    this.#input.add(step);
    this.#wake();
  }

  close() {
    this.#isClosed = true;
    return this.session.close();
  }

  async #live() {
    await this.#patiently(this.session.load());
    for (let turn = this.#turn(); ;) {
      const { head, body } = await turn;
      if (this.#isClosed) return;
      // The next turn starts first if it is due, so that the page draws while this scene is painted.
      turn = this.#rest(head?.wait).then(() => this.#turn());
      turn.catch(() => {});
      await new Promise(setImmediate);
      if (this.#isClosed) return;
      if (head?.scene) this.#listener.onScene(head.scene, body);
      this.#listener.onProgress(false);
    }
  }

  #turn() {
    return this.#patiently(this.session.turn(this.#input.take()));
  }

  /** @param {unknown} wait In milliseconds, or null for as long as there is no input. */
  async #rest(wait) {
    if (wait === 0 || !this.#input.isEmpty || !this.session.alive) return;
    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      if (typeof wait === 'number') timer = setTimeout(resolve, Math.min(Math.ceil(wait), LONGEST_TIMER_MS));
    });
    clearTimeout(timer);
  }

  /** @type {<T>(call: Promise<T>) => Promise<T>} */
  async #patiently(call) {
    const timer = setTimeout(() => this.#isClosed || this.#listener.onProgress(true), STUCK_MS);
    try {
      return await call;
    } finally {
      clearTimeout(timer);
    }
  }
}

module.exports = { Run };
