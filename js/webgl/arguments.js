// WebIDL's conversions of arguments, and the writing of the larger ones to the addon's shared block.
'use strict';

const { isAnyArrayBuffer, isSharedArrayBuffer } = require('node:util').types;
const { convertsColors, ints } = require('./addon');
const { inColorSpace } = require('./color-space');
const { lostContext } = require('./context');
const { noteOddArgument } = require('./journal');
const { recordOf, recordOfLocation, recordOfThis } = require('./records');

// Above any list that GL has a use for, and far below what would exhaust the heap.
const MAX_SEQUENCE_LENGTH = 2 ** 24;

const POWER_PREFERENCES = ['default', 'low-power', 'high-performance'];

// In the order in which WebIDL reads a dictionary's members.
const DEFAULT_ATTRIBUTES = {
  alpha: true,
  antialias: true,
  depth: true,
  desynchronized: false,
  failIfMajorPerformanceCaveat: false,
  powerPreference: 'default',
  premultipliedAlpha: true,
  preserveDrawingBuffer: false,
  stencil: false,
};

/**
 * RGBA, top row first: bytes, unless they are in a Uint16Array.
 * @typedef {object} Pixels
 * @property {number} width
 * @property {number} height
 * @property {ArrayBufferView | ArrayBuffer | null} data
 * @property {boolean} [premultiplied]
 * @property {PredefinedColorSpace} [colorSpace] By default sRGB.
 * @property {boolean} [bitmap] Of an ImageBitmap, which is neither flipped nor premultiplied on upload.
 */

/**
 * @typedef {object} BindOptions
 * @property {(source: any, convertColors: boolean) => Pixels | null | undefined} pixelsOf An image source's
 *   pixels, as stored or converted by their colour profile; null if it has none yet; undefined if it is no
 *   image source.
 * @property {(task: () => void) => unknown} [queueTask] Runs the task in a later turn of the realm's event
 *   loop. The default is Node's.
 * @property {boolean} [virtualTime] Timer queries give the same results on every run.
 * @property {boolean} [stackgl] Adds the habits of the npm package gl: its two extensions, methods that work
 *   when detached, an assignable `canvas`, and bare ArrayBuffers as pixels.
 */

/** @typedef {import('./context').Context} Context */
/** @typedef {import('./records').WrapperRecord} WrapperRecord */
/** @typedef {Record<string, any>} Realm A global object. */
/** @typedef {ReturnType<typeof makeConverters>} Converters */

/** @type {Pixels} */
const NO_PIXELS = { width: 0, height: 0, data: null };

/**
 * The built-in getter, which works on typed arrays of any realm, whatever a script has defined on them.
 * @param {string | symbol} key
 * @returns {(value: unknown) => any}
 */
function typedArrayGetter(key) {
  const descriptor = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), key);
  return Function.prototype.call.bind(/** @type {Function} */ (descriptor?.get));
}

const typedArrayName = typedArrayGetter(Symbol.toStringTag);
const typedArrayLength = typedArrayGetter('length');

/** @type {(value: unknown) => boolean} */
const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

/** @param {unknown} value */
const isBufferSource = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/**
 * Copies a short list into the block. A longer one is returned, to go as an argument.
 * @param {ArrayLike<number>} list From toList.
 * @param {number} slot
 * @param {Float32Array | Int32Array} room
 * @param {boolean} hasRoom The block has room for one list in a call.
 */
function sendList(list, slot, room, hasRoom) {
  const isArray = Array.isArray(list);
  const length = isArray ? list.length : typedArrayLength(list);
  if (hasRoom && length <= room.length) {
    if (length > 0) room.set(list); // A detached array is empty, but set() throws on it.
    ints[slot] = length;
    return undefined;
  }
  ints[slot] = -1;
  if (!isArray) return list;
  return room instanceof Float32Array ? new Float32Array(list) : new Int32Array(list);
}

/**
 * Packs strings as node_strings in src/node/values.h reads them.
 * @param {Uint8Array[]} strings From toStrings.
 * @param {number} slot
 */
function sendStrings(strings, slot) {
  ints[slot] = strings.length;
  const sizes = Uint32Array.from(strings, ({ length }) => length);
  return Buffer.concat([new Uint8Array(sizes.buffer), ...strings]);
}

/**
 * @param {Pixels} image From toImage.
 * @param {number} slot
 */
function sendImage({ width, height, data, premultiplied, bitmap }, slot) {
  ints.set([width, height, premultiplied ? 1 : 0, bitmap ? 1 : 0], slot);
  return data;
}

/**
 * The conversions, throwing the errors of one realm.
 * @param {Realm} realm
 * @param {BindOptions} options
 */
function makeConverters(realm, { pixelsOf, stackgl }) {
  const { RangeError, TypeError } = realm;
  // With one argument these two do just ToNumber and ToString, and what they throw is of their own realm.
  const { max } = realm.Math;
  const { concat } = realm.String.prototype;

  /** @type {(method: string, position: number, expected: string) => Error} */
  const wrongType = (method, position, expected) =>
    new TypeError(`${method}: argument ${position} is not ${expected}`);

  /** @param {unknown} value */
  function convertNumber(value) {
    const number = max(value);
    if (Number.isNaN(number)) noteOddArgument(value);
    return number;
  }

  /** @type {(value: unknown) => number} */
  const toNumber = (value) => (typeof value === 'number' ? value : convertNumber(value));

  /** @type {(value: unknown) => string} */
  const toString = (value) => concat.call('', value);

  /** @type {(value: unknown) => Uint8Array} */
  const toUtf8 = (value) => Buffer.from(toString(value));

  /** @type {(member: string, type: string) => Error} */
  const illegalInvocation = (member, type) =>
    new TypeError(`Illegal invocation: ${member} must be used on a ${type}`);

  /** @type {(method: string, given: number) => Error} */
  const noOverload = (method, given) => new TypeError(`${method}: no overload takes ${given} arguments`);

  /** @type {(method: string, given: number, required: number) => Error} */
  const tooFew = (method, given, required) =>
    new TypeError(`${method}: ${required} argument${required > 1 ? 's' : ''} required, but ${given} given`);

  /**
   * Begins a method: checks its `this` and its number of arguments, and gives the context to act on.
   * @param {unknown} self
   * @param {string} type
   * @param {string} method
   * @param {number} given
   * @param {number} required
   */
  function enter(self, type, method, given, required) {
    const record = recordOfThis(self);
    if (record?.type !== type) throw illegalInvocation(method, type);
    if (given < required) throw tooFew(method, given, required);
    return record.context ?? lostContext();
  }

  /** @type {(value: unknown, type: string, method: string, position: number) => WrapperRecord} */
  function toRecord(value, type, method, position) {
    const record = type === 'WebGLUniformLocation' ? recordOfLocation(value) : recordOf(value);
    if (record?.type !== type) throw wrongType(method, position, `a ${type}`);
    return record;
  }

  /** @type {(value: unknown, method: string, position: number) => unknown} */
  function toBufferSource(value, method, position) {
    if (ArrayBuffer.isView(value)) return value;
    if (!isAnyArrayBuffer(value)) throw wrongType(method, position, 'an ArrayBuffer or a view of one');
    // Node-API cannot look into a SharedArrayBuffer but through a view.
    return isSharedArrayBuffer(value) ? new Uint8Array(value) : value;
  }

  const isView = stackgl ? isBufferSource : ArrayBuffer.isView;

  /** @type {(value: unknown, method: string, position: number) => unknown} */
  function toView(value, method, position) {
    if (!isView(value)) throw wrongType(method, position, 'an ArrayBufferView');
    return toBufferSource(value, method, position);
  }

  /** @type {<T>(value: any, toItem: (item: unknown) => T, method: string, position: number) => T[]} */
  function toSequence(value, toItem, method, position) {
    if (!isObject(value) || typeof value[Symbol.iterator] !== 'function') {
      throw wrongType(method, position, 'an array or another sequence');
    }
    const items = [];
    for (const item of value) {
      if (items.push(toItem(item)) > MAX_SEQUENCE_LENGTH) {
        throw new RangeError(`${method}: argument ${position} has over ${MAX_SEQUENCE_LENGTH} items`);
      }
    }
    return items;
  }

  /** @type {(value: any, typedArray: string, method: string, position: number) => ArrayLike<number>} */
  function toList(value, typedArray, method, position) {
    if (typedArrayName(value) === typedArray) return value;
    if (!Array.isArray(value) || value.length > MAX_SEQUENCE_LENGTH) {
      return toSequence(value, toNumber, method, position);
    }
    const numbers = new Array(value.length);
    for (let i = 0; i < numbers.length; i++) numbers[i] = toNumber(value[i]);
    return numbers;
  }

  /** @type {(value: unknown, method: string, position: number) => Uint8Array[]} */
  const toStrings = (value, method, position) => toSequence(value, toUtf8, method, position);

  /** @type {(context: Context, value: unknown) => Pixels | undefined} Undefined for no image source. */
  function tryImage(context, value) {
    const pixels = isObject(value) ? pixelsOf(value, context.manage(convertsColors)) : undefined;
    if (pixels === undefined) return undefined;
    const image = pixels ?? NO_PIXELS;
    const { data } = context.manage(convertsColors) ? inColorSpace(image, context.unpackColorSpace) : image;
    return { ...image, width: toNumber(image.width), height: toNumber(image.height), data };
  }

  /** @type {(context: Context, value: unknown, method: string, position: number) => Pixels} */
  function toImage(context, value, method, position) {
    const image = tryImage(context, value);
    if (!image) throw wrongType(method, position, 'an image, a canvas or ImageData');
    return image;
  }

  /**
   * WebGLContextAttributes.
   * @param {any} value
   */
  function toAttributes(value) {
    /** @type {Record<string, boolean | string>} */
    const attributes = { ...DEFAULT_ATTRIBUTES };
    for (const key of isObject(value) ? Object.keys(attributes) : []) {
      const member = value[key];
      if (member !== undefined) attributes[key] = key === 'powerPreference' ? toString(member) : !!member;
    }
    if (!POWER_PREFERENCES.includes(String(attributes.powerPreference))) {
      throw new TypeError(`powerPreference must be one of ${POWER_PREFERENCES.join(', ')}`);
    }
    return attributes;
  }

  return {
    enter,
    illegalInvocation,
    isView,
    noOverload,
    toAttributes,
    toBufferSource,
    toImage,
    toList,
    toNumber,
    toRecord,
    toString,
    toStrings,
    toUtf8,
    toView,
    tryImage,
  };
}

module.exports = { isBufferSource, makeConverters, sendImage, sendList, sendStrings };
