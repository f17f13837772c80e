// A map that stays within a budget by dropping what was used longest ago. The newest entry always stays.
'use strict';

/** @template Value */
class Recent {
  /** @type {Map<unknown, { value: Value, cost: number }>} The oldest first. */
  #entries = new Map();
  #spent = 0;
  #budget;
  #onDrop;

  /**
   * @param {number} budget
   * @param {(value: Value) => void} [onDrop]
   */
  constructor(budget, onDrop) {
    this.#budget = budget;
    this.#onDrop = onDrop;
  }

  /** @param {unknown} key */
  get(key) {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  /**
   * @param {unknown} key
   * @param {Value} value
   */
  set(key, value, cost = 1) {
    this.delete(key);
    this.#spent += cost;
    for (const oldest of this.#entries.keys()) {
      if (this.#spent <= this.#budget) break;
      this.delete(oldest);
    }
    this.#entries.set(key, { value, cost });
    return value;
  }

  /** @param {unknown} key */
  delete(key) {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    this.#spent -= entry.cost;
    this.#onDrop?.(entry.value);
  }

  clear() {
    for (const key of this.#entries.keys()) this.delete(key);
  }
}

module.exports = { Recent };
