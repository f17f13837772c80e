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
 * @property {Record<string, unknown> | null} fields The values of its attributes.
 */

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
    return typeof value === 'object' && value !== null && #record in value ? value.#record : undefined;
  }
}

/**
 * @param {string} type
 * @param {object} prototype
 * @returns {WrapperRecord}
 */
function createRecord(type, prototype) {
  const wrapper = Object.create(prototype);
  const record = { type, wrapper, context: null, owner: 0, handle: 0, pinned: false, fields: null };
  new Wrapper(record);
  return record;
}

module.exports = { createRecord, recordOf: Wrapper.recordOf };
