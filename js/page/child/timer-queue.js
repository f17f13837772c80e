// Timers by their due time, and those of one time in the order that they were set: a binary heap.
'use strict';

/**
 * @typedef {object} Timer
 * @property {number} due
 * @property {number} order
 * @property {number} nesting How many timers in a row have led to this one, itself included.
 * @property {(() => void) | null} task Null once it is cancelled.
 */

/**
 * @param {Timer} a
 * @param {Timer} b
 */
function precedes(a, b) {
  return a.due < b.due || (a.due === b.due && a.order < b.order);
}

class TimerQueue {
  /** @type {Timer[]} */
  #heap = [];

  /** @param {Timer} timer */
  add(timer) {
    const heap = this.#heap;
    let at = heap.length;
    while (at > 0 && precedes(timer, heap[(at - 1) >> 1])) {
      heap[at] = heap[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    heap[at] = timer;
  }

  /**
   * The next timer that has not been cancelled.
   * @returns {Timer | undefined}
   */
  peek() {
    while (this.#heap[0]?.task === null) this.#removeFirst();
    return this.#heap[0];
  }

  #removeFirst() {
    const heap = this.#heap;
    const last = /** @type {Timer} */ (heap.pop());
    if (heap.length === 0) return;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (!precedes(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
  }
}

module.exports = { TimerQueue };
