// Builds WebGL's classes for one realm from the generated table and methods, laid out as WebIDL prescribes.
'use strict';

const addon = require('./addon');
const { COLOR_SPACES } = require('./color-space');
const descriptions = require('./generated/interfaces');
const { createRecord, recordOf } = require('./records');
const { makeResults } = require('./results');

/**
 * @typedef {object} Description
 * @property {'context' | 'extension' | 'plain'} kind
 * @property {string} [parent]
 * @property {boolean} [exposed] Whether a window has its constructor.
 * @property {string[]} [fields] Attributes that can only be read.
 * @property {string[]} [strings] Attributes that keep a string for the script.
 * @property {() => Part[]} [parts] Loads its constants and methods.
 */

/**
 * The members of a mixin or of an extension's interface.
 * @typedef {object} Part
 * @property {Record<string, number>} [constants]
 * @property {(type: string, converters: Converters, results: import('./results').Results) =>
 *   Record<string, (...values: any[]) => unknown>} [makeMethods] For one class of one realm.
 */

/** @typedef {import('./arguments').Converters} Converters */

// The classes that a window or a worker has as globals.
const INTERFACE_NAMES = Object.keys(descriptions).filter((type) => descriptions[type].exposed);

/**
 * The members of a context that are no call in C.
 * @param {string} type
 * @param {Converters} converters
 * @param {import('./results').Results} results
 */
function contextMembers(type, { enter, toString }, { newArray }) {
  /**
   * WebIDL has an attribute ignore a value that its enumeration lacks.
   * @type {(name: 'drawingBufferColorSpace' | 'unpackColorSpace') => object}
   */
  const colorSpace = (name) => ({
    get [name]() {
      return enter(this, type, name, 0, 0)[name];
    },
    set [name](/** @type {unknown} */ value) {
      const context = enter(this, type, name, 0, 0);
      const space = /** @type {PredefinedColorSpace} */ (toString(value));
      if (!COLOR_SPACES.includes(space) || space === context[name]) return;
      context[name] = space;
      if (name === 'drawingBufferColorSpace') context.reallocate();
    },
  });
  const others = {
    get canvas() {
      return enter(this, type, 'canvas', 0, 0).canvas;
    },
    getSupportedExtensions() {
      const names = enter(this, type, 'getSupportedExtensions', 0, 0).manage(addon.supportedExtensions);
      return names && newArray(names);
    },
  };
  return [others, colorSpace('drawingBufferColorSpace'), colorSpace('unpackColorSpace')];
}

/**
 * The attributes whose values are in the record.
 * @param {string} type
 * @param {Converters} converters
 */
function fieldMembers(type, { illegalInvocation, toString }) {
  /** @type {(self: unknown, name: string) => Record<string, unknown>} */
  function fieldsOf(self, name) {
    const record = recordOf(self);
    if (!record || (record.type !== type && descriptions[record.type].parent !== type)) {
      throw illegalInvocation(name, type);
    }
    return (record.fields ??= {});
  }

  const { fields = [], strings = [] } = descriptions[type];
  return [
    ...fields.map((name) => ({
      get [name]() {
        return fieldsOf(this, name)[name];
      },
    })),
    ...strings.map((name) => ({
      get [name]() {
        return fieldsOf(this, name)[name] ?? '';
      },
      set [name](/** @type {unknown} */ value) {
        fieldsOf(this, name)[name] = toString(value).toWellFormed();
      },
    })),
  ];
}

/**
 * @param {import('./arguments').Realm} realm
 * @param {Converters} converters
 * @param {boolean} detachable Whether each context and extension gets methods of its own, bound to it.
 */
function makeInterfaces(realm, converters, detachable) {
  const { TypeError } = realm;
  const objectPrototype = realm.Object.prototype;
  const functionPrototype = realm.Function.prototype;
  const results = makeResults(realm, instantiate);

  /** @type {Map<string, {constructor: Function, methodNames: string[]}>} */
  const classes = new Map();

  /**
   * @param {object} prototype
   * @param {object} members
   * @returns {string[]} The names of the methods among them.
   */
  function addMembers(prototype, members) {
    const descriptors = Object.getOwnPropertyDescriptors(members);
    if (functionPrototype !== Function.prototype) {
      for (const { value, get, set } of Object.values(descriptors)) {
        for (const own of [value, get, set].filter(Boolean)) Object.setPrototypeOf(own, functionPrototype);
      }
    }
    Object.defineProperties(prototype, descriptors);
    return Object.keys(descriptors).filter((name) => descriptors[name].value);
  }

  /** @param {string} type */
  function createClass(type) {
    const { kind, parent } = descriptions[type];
    const parts = descriptions[type].parts?.() ?? [];
    const base = parent ? classOf(parent).constructor : undefined;
    const constructor = function () {
      throw new TypeError(`Illegal constructor: a ${type} cannot be made with new`);
    };
    Object.defineProperty(constructor, 'name', { value: type });
    const { prototype } = constructor;
    Object.defineProperty(constructor, 'prototype', { writable: false });
    Object.setPrototypeOf(constructor, base ?? functionPrototype);
    Object.setPrototypeOf(prototype, base?.prototype ?? objectPrototype);
    Object.defineProperty(prototype, Symbol.toStringTag, { value: type, configurable: true });

    for (const { constants = {} } of parts) {
      for (const name of Object.keys(constants)) {
        const descriptor = { value: constants[name], enumerable: true };
        Object.defineProperty(constructor, name, descriptor);
        Object.defineProperty(prototype, name, descriptor);
      }
    }
    const methods = parts.map((part) => part.makeMethods?.(type, converters, results) ?? {});
    /** @type {object[]} */
    const groups = [...methods, ...fieldMembers(type, converters)];
    if (kind === 'context') groups.push(...contextMembers(type, converters, results));
    const methodNames = groups.flatMap((members) => addMembers(prototype, members));
    return { constructor, methodNames };
  }

  /**
   * Made on first use, since a script wants one kind of context and few extensions.
   * @param {string} type
   * @returns {{constructor: Function, methodNames: string[]}}
   */
  function classOf(type) {
    const found = classes.get(type) ?? createClass(type);
    classes.set(type, found);
    return found;
  }

  /**
   * @param {string} type
   * @returns {import('./records').WrapperRecord}
   */
  function instantiate(type) {
    const { constructor: { prototype }, methodNames } = classOf(type);
    const record = createRecord(type, prototype);
    if (detachable) {
      for (const name of methodNames) defineOwn(record.wrapper, name, prototype[name].bind(record.wrapper));
    }
    return record;
  }

  /** @type {Record<string, Function>} */
  const constructors = {};
  for (const type of INTERFACE_NAMES) {
    Object.defineProperty(constructors, type, { enumerable: true, get: () => classOf(type).constructor });
  }
  return { constructors, instantiate };
}

/**
 * Unlike assignment this passes over the prototype's accessors, and V8 keeps so large an object fast.
 * @param {object} object
 * @param {string} name
 * @param {unknown} value
 */
function defineOwn(object, name, value) {
  Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
}

module.exports = { INTERFACE_NAMES, defineOwn, makeInterfaces };
