// Lets encoding go on while the next frames are drawn, but only so far behind, which keeps memory flat.
'use strict';

/** As many as Node has threads for, by default. */
const MOST_JOBS = 4;

/** @template Result */
class Backlog {
  /** @type {Promise<Result>[]} */
  #jobs = [];
  #take;

  /** @param {(result: Result) => void} [take] Gets the results, in the order of their jobs. */
  constructor(take = () => {}) {
    this.#take = take;
  }

  /**
   * Resolves when there is room for another. Rejects if an earlier job has.
   * @param {Promise<Result>} job
   */
  async add(job) {
    job.catch(() => {}); // Its turn comes later.
    this.#jobs.push(job);
    await this.#reduceTo(MOST_JOBS - 1);
  }

  drain() {
    return this.#reduceTo(0);
  }

  /** Waits for the jobs, whatever comes of them. */
  async settle() {
    await Promise.allSettled(this.#jobs.splice(0));
  }

  /** @param {number} count */
  async #reduceTo(count) {
    while (this.#jobs.length > count) this.#take(await /** @type {Promise<Result>} */ (this.#jobs.shift()));
  }
}

module.exports = { Backlog };
