// HTML's structured clone, from any realm to any other. It has two steps, because a message is copied when it
// is posted, and only when it arrives is it known in which realm. V8's own serializer will not do: it knows
// nothing of blobs, ports and canvases, and builds in Node's realm.
'use strict';

const { types } = require('node:util');
const dom = require('../../../dom');
const { IMPL, implOf, interfaceOf } = require('../jsdom');

/** @typedef {import('../scope').Scope} Scope */
/** @typedef {(copy: unknown) => any} Revive */

/**
 * What a container holds is filled in later than it is made, so cycles close and depth takes no stack.
 * @typedef {object} Recipe
 * @property {(scope: Scope, revive: Revive) => object} make
 * @property {unknown[]} [items] Primitives and, once the walk has reached them, Copies.
 * @property {(object: any, items: any[]) => void} [fill]
 */

/**
 * Objects of Rastra's own that can be transferred, each with a function that detaches it.
 * @type {WeakMap<object, () => Recipe['make']>}
 */
const transferables = new WeakMap();

const ERRORS = /** @type {const} */ (
  ['EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError']);
const viewKindOf = /** @type {() => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)?.get);

/** An object between realms. */
class Copy {
  /** @type {Recipe | undefined} Undefined for what is yet to be transferred. */
  recipe;
}

/**
 * @param {any} target
 * @param {any[]} items Keys and values in turn.
 */
function fillProperties(target, items) {
  for (let i = 0; i < items.length; i += 2) {
    const [key, value] = [items[i], items[i + 1]];
    // Assigning is quicker, but would run a setter such as __proto__.
    if (key in target) {
      Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
    } else {
      target[key] = value;
    }
  }
}

/**
 * @param {Recipe['make']} make
 * @param {object} value
 * @returns {Recipe}
 */
function withProperties(make, value) {
  const items = [];
  for (const key of Object.keys(value)) items.push(key, Reflect.get(value, key));
  return { make, items, fill: fillProperties };
}

/** @type {Recipe['make']} */
const makeObject = ({ realm }) => new realm.Object();

/**
 * @param {unknown[]} array
 * @returns {Recipe}
 */
function arrayRecipe(array) {
  const { length } = array;
  const items = Object.values(array);
  // Without holes or named properties, no index need be made into a key.
  if (items.length !== length || !items.every((_, index) => index in array)) {
    return withProperties(({ realm }) => new realm.Array(length), array);
  }
  return {
    make: ({ realm }) => new realm.Array(),
    items,
    fill(target, values) {
      for (let i = 0; i < length; i++) target[i] = values[i];
    },
  };
}

/**
 * A buffer changes realms by its prototype alone, so its memory is not copied again.
 * @param {ArrayBuffer} buffer One that nothing else holds.
 * @returns {Recipe}
 */
function bufferRecipe(buffer) {
  return { make: ({ realm }) => Object.setPrototypeOf(buffer, realm.ArrayBuffer.prototype) };
}

/** @param {ArrayBuffer} buffer */
function isDetached(buffer) {
  try {
    return !new Uint8Array(buffer, 0, 0);
  } catch {
    return true;
  }
}

/**
 * For JavaScript's own kinds, other than plain objects.
 * @param {any} value
 * @param {(value: unknown) => unknown} copy
 * @returns {Recipe | undefined}
 */
function builtInRecipe(value, copy) {
  if (Array.isArray(value)) return arrayRecipe(value);
  if (ArrayBuffer.isView(value)) {
    const kind = viewKindOf.call(value) ?? 'DataView';
    const length = kind === 'DataView' ? value.byteLength : Reflect.get(value, 'length');
    const [buffer, offset] = [copy(value.buffer), value.byteOffset];
    return { make: ({ realm }, revive) => new (Reflect.get(realm, kind))(revive(buffer), offset, length) };
  }
  if (types.isArrayBuffer(value)) return isDetached(value) ? undefined : bufferRecipe(structuredClone(value));
  if (types.isMap(value)) {
    return {
      make: ({ realm }) => new realm.Map(),
      items: [...Map.prototype.entries.call(value)].flat(),
      fill(map, items) {
        for (let i = 0; i < items.length; i += 2) map.set(items[i], items[i + 1]);
      },
    };
  }
  if (types.isSet(value)) {
    return {
      make: ({ realm }) => new realm.Set(),
      items: [...Set.prototype.values.call(value)],
      fill: (set, items) => items.forEach((item) => set.add(item)),
    };
  }
  if (types.isDate(value)) {
    const time = value.getTime();
    return { make: ({ realm }) => new realm.Date(time) };
  }
  if (types.isRegExp(value)) return { make: ({ realm }) => new realm.RegExp(value.source, value.flags) };
  if (types.isBoxedPrimitive(value) && !types.isSymbolObject(value)) {
    const primitive = value.valueOf();
    return { make: ({ realm }) => realm.Object(primitive) };
  }
  if (types.isNativeError(value)) {
    const { name, message, stack } = value;
    const kind = ERRORS.find((known) => known === name) ?? 'Error';
    return {
      make: ({ realm }) => Object.assign(new realm[kind](message), { stack }),
      items: Object.hasOwn(value, 'cause') ? ['cause', value.cause] : [],
      fill: fillProperties,
    };
  }
  if (value[Symbol.toStringTag] === 'WebAssembly.Module') {
    const module = structuredClone(value);
    return { make: ({ realm }) => Object.setPrototypeOf(module, realm.WebAssembly.Module.prototype) };
  }
  return undefined;
}

/**
 * For the browser's objects that can be cloned.
 * @param {any} value
 * @returns {Recipe | undefined}
 */
function platformRecipe(value) {
  if (interfaceOf('Blob').is(value)) {
    const { _bytes: bytes, type, name, lastModified } = implOf(value);
    const isFile = interfaceOf('File').is(value);
    return {
      make: ({ realm }) =>
        isFile ? new realm.File([bytes], name, { type, lastModified }) : new realm.Blob([bytes], { type }),
    };
  }
  if (interfaceOf('DOMException').is(value)) {
    const { message, name } = value;
    return { make: ({ realm }) => new realm.DOMException(message, name) };
  }
  const record = dom.cloning.serialize(value);
  return record && { make: ({ global }) => dom.cloning.deserialize(record, global) };
}

/**
 * Whether an object is more than its properties. Of the browser's, all have a tag that cannot be assigned;
 * a library's classes mostly have none, or a getter.
 * @param {object} value
 */
function isOpaque(value) {
  const prototype = Object.getPrototypeOf(value);
  const tag = prototype && Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag);
  return tag?.writable === false || Object.hasOwn(value, IMPL) ||
    types.isArrayBuffer(value) || types.isGeneratorObject(value);
}

/**
 * Undefined for what cannot be cloned.
 * @param {object} value
 * @param {Scope['realm']} realm The sender's.
 * @param {(value: unknown) => unknown} copy
 */
function recipeOf(value, realm, copy) {
  if (types.isProxy(value)) return undefined;
  if (Object.getPrototypeOf(value) === realm.Object.prototype) return withProperties(makeObject, value);
  const builtIn = builtInRecipe(value, copy);
  return builtIn ?? (isOpaque(value) ? platformRecipe(value) : withProperties(makeObject, value));
}

/**
 * Detaches a transferable object.
 * @param {any} value
 * @returns {Recipe}
 */
function transferRecipe(value) {
  if (types.isArrayBuffer(value)) return bufferRecipe(structuredClone(value, { transfer: [value] }));
  const detach = transferables.get(value);
  if (detach) return { make: detach() };
  const record = dom.cloning.transfer(value);
  return { make: ({ global }) => dom.cloning.deserialize(record, global) };
}

/**
 * Copies a value and detaches what is transferred. Throws a DataCloneError of the sender's on what cannot be.
 * @param {Scope} sender
 * @param {unknown} value
 * @param {Iterable<any>} transferList
 * @returns {(receiver: Scope) => { value: unknown, transferred: unknown[] }} To be called at most once.
 */
function serialize({ realm }, value, transferList) {
  const refusal = (/** @type {string} */ message) => new realm.DOMException(message, 'DataCloneError');
  /** @type {Map<unknown, Copy>} */
  const copies = new Map();

  const transferred = [...transferList];
  for (const [index, item] of transferred.entries()) {
    const able = types.isArrayBuffer(item)
      ? !isDetached(item)
      : transferables.has(item) || dom.cloning.isTransferable(item);
    if (!able) throw refusal(`Item ${index} of the transfer list is detached, or cannot be transferred.`);
    if (copies.has(item)) throw refusal(`Item ${index} of the transfer list is there twice.`);
    copies.set(item, new Copy());
  }

  /** @param {any} item */
  function copy(item) {
    if (typeof item === 'function' || typeof item === 'symbol') {
      throw refusal(`${String(item).slice(0, 100)} could not be cloned.`);
    }
    if (typeof item !== 'object' || item === null) return item;
    let result = copies.get(item);
    if (result) return result;
    result = new Copy();
    copies.set(item, result);
    result.recipe = recipeOf(item, realm, copy);
    if (result.recipe) return result;
    const kind = Object.prototype.toString.call(item).slice('[object '.length, -1);
    throw refusal(`${types.isArrayBuffer(item) ? 'A detached ' : ''}${kind} object could not be cloned.`);
  }

  const root = copy(value);
  for (const { recipe } of copies.values()) {
    if (recipe?.items) recipe.items = recipe.items.map(copy);
  }
  const moved = transferred.map((item) => /** @type {Copy} */ (copies.get(item)));
  for (const [index, item] of transferred.entries()) moved[index].recipe = transferRecipe(item);
  return (receiver) => deserialize(receiver, root, moved);
}

/**
 * @param {Scope} receiver
 * @param {unknown} root
 * @param {unknown[]} moved
 */
function deserialize(receiver, root, moved) {
  /** @type {Map<Copy, unknown>} */
  const objects = new Map();
  /** @type {Revive} */
  function revive(item) {
    if (!(item instanceof Copy)) return item;
    if (!objects.has(item)) objects.set(item, item.recipe?.make(receiver, revive));
    return objects.get(item);
  }

  const result = { value: revive(root), transferred: moved.map(revive) };
  for (const [{ recipe }, object] of objects) recipe?.fill?.(object, recipe.items?.map(revive) ?? []);
  return result;
}

/**
 * The transfer list in the last argument of postMessage or structuredClone.
 * @param {any} options
 * @returns {Iterable<unknown>}
 */
function transferListOf(options) {
  return options?.[Symbol.iterator] ? options : options?.transfer ?? [];
}

module.exports = { serialize, transferListOf, transferables };
