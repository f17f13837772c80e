// A map that stays within a budget by dropping what was used longest ago. The newest entry always stays.
'use strict';

/** @template Value */
class Recent {
  /** @type {Map<string, { value: Value, cost: number }>} The oldest first. */
  #entries = new Map();
  #spent = 0;
  #budget;
  #onDrop;

  /**
   * @param {number} budget
   * @param {(value: Value, key: string) => void} [onDrop]
   */
  constructor(budget, onDrop) {
    this.#budget = budget;
    this.#onDrop = onDrop;
  }

  /** @param {string} key */
  get(key) {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  /**
   * @param {string} key
   * @param {Value} value
   */
  set(key, value, cost = 1) {
    this.delete(key);
    this.makeRoom(cost);
    this.#spent += cost;
    this.#entries.set(key, { value, cost });
    return value;
  }

  /** @param {number} cost */
  makeRoom(cost) {
    for (const oldest of this.keys()) {
      if (this.#spent + cost <= this.#budget) break;
      this.delete(oldest);
    }
  }

  /** @param {string} key */
  delete(key) {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    this.#spent -= entry.cost;
    this.#onDrop?.(entry.value, key);
  }

  keys() {
    return this.#entries.keys();
  }

  clear() {
    for (const key of this.keys()) this.delete(key);
  }
}

module.exports = { Recent };
