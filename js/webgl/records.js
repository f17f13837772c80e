// Every object that a script gets from WebGL is a wrapper: an empty object with a hidden record. The record
// is a private field, which a script can neither see nor forge, and which is found faster than by a WeakMap.
'use strict';

/**
 * @typedef {object} WrapperRecord
 * @property {string} type The interface's name.
 * @property {object} wrapper
 * @property {import('./context').Context | null} context Of a context or an extension that is not lost.
 * @property {number} owner Of a GL object or a uniform location: its context's serial number.
 * @property {number} handle Its name or location in C.
 * @property {boolean} pinned Whether its context keeps it alive.
 * @property {object[] | undefined} attached The wrappers of what it contains, as of the last sweep.
 * @property {Record<string, unknown> | null} fields The values of its attributes.
 */

/** @type {(value: unknown) => value is object} */
const isInstance = (value) => typeof value === 'object' && value !== null;

// A constructor that returns an object makes it the `this` on which a subclass defines its fields.
class Existing {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

class Wrapper extends Existing {
  #record;

  /** @param {WrapperRecord} record */
  constructor(record) {
    super(record.wrapper);
    this.#record = record;
  }

  /**
   * The record of a wrapper, and undefined for anything else.
   * @param {unknown} value
   */
  static recordOf(value) {
    return isInstance(value) && #record in value ? value.#record : undefined;
  }

  // The same again, because V8 learns the shapes that each function meets, and is fast only for a few. These
  // two meet a method's `this` and uniform locations, which are in nearly every call and have one shape each.

  /** @param {unknown} value */
  static recordOfThis(value) {
    return isInstance(value) && #record in value ? value.#record : undefined;
  }

  /** @param {unknown} value */
  static recordOfLocation(value) {
    return isInstance(value) && #record in value ? value.#record : undefined;
  }
}

/**
 * @param {string} type
 * @param {object} prototype
 * @returns {WrapperRecord}
 */
function createRecord(type, prototype) {
  const wrapper = Object.create(prototype);
  const record = {
    type, wrapper, context: null, owner: 0, handle: 0, pinned: false, attached: undefined, fields: null,
  };
  new Wrapper(record);
  return record;
}

const { recordOf, recordOfLocation, recordOfThis } = Wrapper;

module.exports = { createRecord, recordOf, recordOfLocation, recordOfThis };
