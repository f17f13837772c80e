// Makes what the addon returns into the wrappers, arrays and dictionaries of one realm.
'use strict';

const { NULL_LOCATION } = require('./addon');

/** @typedef {import('./context').Context} Context */
/** @typedef {ReturnType<typeof makeResults>} Results */

/**
 * @param {import('./arguments').Realm} realm
 * @param {(type: string) => import('./records').WrapperRecord} instantiate
 */
function makeResults(realm, instantiate) {
  // Taken now, before a page can replace them.
  const { Array, Float32Array, Int32Array, Uint32Array } = realm;
  const { from } = Array;
  const objectPrototype = realm.Object.prototype;

  /** @type {(items: unknown[]) => unknown[]} */
  const newArray = (items) => from.call(Array, items);

  /** @type {(text: string | null) => unknown[] | null} */
  const newWords = (text) => (text === null ? null : newArray(text.split(' ')));

  /** @type {Record<string, (items: number[], context: Context) => unknown>} */
  const compounds = {
    object: ([name], context) => context.wrapperOf(name),
    objects: (names, context) => newArray(names.map((name) => context.wrapperOf(name))),
    numbers: newArray,
    booleans: (items) => newArray(items.map(Boolean)),
    Int32Array: (items) => new Int32Array(items),
    Uint32Array: (items) => new Uint32Array(items),
    Float32Array: (items) => new Float32Array(items),
  };

  /** @type {(context: Context, value: any) => unknown} */
  const fromValue = (context, value) =>
    (typeof value === 'object' && value !== null ? compounds[value.kind](value.items, context) : value);

  /** @type {(context: Context, type: string, name: number) => object | null} */
  function newObject(context, type, name) {
    if (name === 0) return null;
    const record = instantiate(type);
    context.adopt(record, name);
    return record.wrapper;
  }

  /** @type {(context: Context, location: number) => object | null} */
  function newLocation(context, location) {
    if (location === NULL_LOCATION) return null;
    const record = instantiate('WebGLUniformLocation');
    record.owner = context.serial;
    record.handle = location;
    return record.wrapper;
  }

  /** @type {(type: string, fields: Record<string, unknown> | null) => object | null} */
  function newPlain(type, fields) {
    if (fields === null) return null;
    const record = instantiate(type);
    record.fields = fields;
    return record.wrapper;
  }

  /** @type {(context: Context, granted: object | null) => object | null} */
  function newAttributes({ settings }, granted) {
    if (granted === null) return null;
    const { failIfMajorPerformanceCaveat, powerPreference } = settings;
    const attributes = { ...granted, desynchronized: false, failIfMajorPerformanceCaveat, powerPreference };
    return Object.setPrototypeOf(attributes, objectPrototype);
  }

  /** @type {(context: Context, name: string | null) => object | null} */
  function extensionOf(context, name) {
    if (name === null) return null;
    const record = context.extensions.get(name) ?? instantiate(name);
    record.context = context;
    context.extensions.set(name, record);
    return record.wrapper;
  }

  return { extensionOf, fromValue, newArray, newAttributes, newLocation, newObject, newPlain, newWords };
}

module.exports = { makeResults };
