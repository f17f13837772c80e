// Lets memory go within one turn of the event loop, in which a script may draw thousands of frames. Until the
// turn ends, a WeakRef keeps its object alive and Node runs no addon's finalizer.
'use strict';

const { discard, strengthen, weaken } = require('./addon');

/**
 * A WeakRef whose object can be collected at any time.
 * @template {object} T
 */
class Weak {
  #handle;

  /** @param {T} object */
  constructor(object) {
    this.#handle = weaken(object);
  }

  deref() {
    return /** @type {T | undefined} */ (strengthen(this.#handle));
  }
}

/**
 * A Set, without those of its members that are garbage.
 * @template {object} T
 */
class LivingSet {
  /** @type {WeakMap<T, Weak<T>>} */
  #references = new WeakMap();
  /** @type {Set<Weak<T>>} */
  #members = new Set();
  #pruningSize = 0;

  /** @param {T} object */
  add(object) {
    let reference = this.#references.get(object);
    if (!reference) {
      // Going through the members forgets the dead, and nobody else need ever do so.
      if (this.#members.size > this.#pruningSize) this.#pruningSize = 2 * [...this].length;
      reference = new Weak(object);
      this.#references.set(object, reference);
    }
    this.#members.add(reference);
    return this;
  }

  /** @param {T} object */
  delete(object) {
    const reference = this.#references.get(object);
    if (reference) this.#members.delete(reference);
  }

  *[Symbol.iterator]() {
    for (const reference of this.#members) {
      const object = reference.deref();
      if (object) yield object;
      else this.#members.delete(reference);
    }
  }
}

module.exports = { LivingSet, Weak, discard };
