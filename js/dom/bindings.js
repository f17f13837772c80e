// How Rastra's browser APIs attach to a jsdom window. jsdom keeps each node's state in a second, hidden
// object; this is the one file of js/dom that knows.
'use strict';

// Vitest puts jsdom's in place of the global one.
const { Blob } = require('node:buffer');

/** @typedef {import('./index').PageWindow} PageWindow */

/**
 * Adds methods and accessors as they are written in an object literal.
 * @template {object} T
 * @param {T} target
 * @param {Record<string, unknown> & ThisType<T>} members
 */
function define(target, members) {
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

/**
 * Defines a property as a browser does an interface: writable, and not enumerable.
 * @param {object} target
 * @param {string} name
 * @param {unknown} value
 */
function defineInterface(target, name, value) {
  Object.defineProperty(target, name, { value, writable: true, configurable: true, enumerable: false });
}

/**
 * Defines an interface that is made when a script first names it.
 * @param {object} target
 * @param {string} name
 * @param {() => unknown} load
 */
function defineLazily(target, name, load) {
  const set = (/** @type {unknown} */ value) => defineInterface(target, name, value);
  function get() {
    const value = load();
    // A script may have frozen the global, or wrapped this getter.
    const now = Object.getOwnPropertyDescriptor(target, name);
    if (now?.get === get && now.configurable) set(value);
    return value;
  }
  Object.defineProperty(target, name, { get, set, configurable: true, enumerable: false });
}

/**
 * Makes a class of Rastra's look like one of a realm's own.
 * @param {Pick<PageWindow, 'Function' | 'Object'>} intrinsics
 * @param {Function} type
 */
function adoptClass(intrinsics, type) {
  const { name, prototype } = type;
  if (Object.getPrototypeOf(prototype) === Object.prototype) {
    Object.setPrototypeOf(prototype, intrinsics.Object.prototype);
    Object.setPrototypeOf(type, intrinsics.Function.prototype);
  }
  // Web IDL's members are enumerable, and wrappers of contexts find them so.
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  return type;
}

/**
 * @param {PageWindow} window
 * @param {Function} type
 */
function defineClass(window, type) {
  defineInterface(window, type.name, adoptClass(window, type));
}

/** @type {WeakMap<object, Map<string, { handler: Function | null }>>} By target, then type of event. */
const eventHandlers = new WeakMap();

/**
 * Adds attributes such as `onload` to a class that extends EventTarget.
 * @param {EventTarget} prototype
 * @param {string[]} types
 */
function defineEventHandlers(prototype, types) {
  for (const type of types) {
    define(prototype, {
      get [`on${type}`]() {
        return eventHandlers.get(this)?.get(type)?.handler ?? null;
      },
      set [`on${type}`](/** @type {unknown} */ value) {
        const slots = eventHandlers.get(this) ?? new Map();
        const slot = slots.get(type) ?? {};
        if (!slots.has(type)) this.addEventListener(type, (event) => slot.handler?.call(this, event));
        eventHandlers.set(this, slots.set(type, slot));
        slot.handler = typeof value === 'function' ? value : null;
      },
    });
  }
}

/**
 * Adds a read-only attribute for each of the names, which reads the object's state.
 * @param {object} prototype
 * @param {readonly string[]} names
 * @param {(object: object) => any} stateOf
 */
function defineGetters(prototype, names, stateOf) {
  for (const name of names) {
    define(prototype, {
      get [name]() {
        return stateOf(this)[name];
      },
    });
  }
}

/**
 * @param {object} object
 * @param {string} description
 * @returns {any}
 */
function hidden(object, description) {
  const key = Object.getOwnPropertySymbols(object).find((symbol) => symbol.description === description);
  return key && Reflect.get(object, key);
}

/**
 * The tag of an element of any window, whatever the page has done to its prototypes.
 * @param {unknown} value
 * @returns {string | undefined}
 */
function tagOf(value) {
  return typeof value === 'object' && value !== null ? hidden(value, 'impl')?.localName : undefined;
}

/**
 * An element's shadow root, even a closed one.
 * @param {Element} element
 * @returns {ShadowRoot | undefined}
 */
function shadowRootOf(element) {
  const root = hidden(element, 'impl')._shadowRoot;
  return root ? hidden(root, 'wrapper') : undefined;
}

/**
 * jsdom's own window. A test runner's `window` may be another object that borrows its members.
 * @param {Document} document
 * @returns {PageWindow}
 */
function windowOf(document) {
  return hidden(document, 'impl')?._globalObject;
}

/**
 * Dispatches an event as the browser's own, with `isTrusted`. Returns false if it was cancelled.
 * @param {object} target
 * @param {Event} event
 * @returns {boolean}
 */
function dispatchTrusted(target, event) {
  return hidden(target, 'impl')._dispatch(Object.assign(hidden(event, 'impl'), { isTrusted: true }));
}

/**
 * The contents of a Blob of Node's or of any version of jsdom; undefined for what is no Blob.
 * @param {any} value
 * @returns {Uint8Array | Promise<Uint8Array> | undefined}
 */
function bytesOfBlob(value) {
  if (typeof value !== 'object' || value === null) return undefined;
  const impl = hidden(value, 'impl');
  if (impl) return impl._bytes ?? impl._buffer;
  return value instanceof Blob ? value.arrayBuffer().then((buffer) => new Uint8Array(buffer)) : undefined;
}

/** @type {WeakMap<Function, WeakMap<object, Function>>} By the method that calls them, then window. */
const stepWatchers = new WeakMap();

/**
 * Calls back at once after one of jsdom's steps on such an element, for the parser too, and in the document
 * or not. A MutationObserver does none of this.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {PageWindow} window
 * @param {Tag} tag
 * @param {'_attach' | '_attrModified' | '_descendantAdded' | '_detach'} step
 * @param {(element: HTMLElementTagNameMap[Tag], ...args: any[]) => void} watcher
 */
function watchSteps(window, tag, step, watcher) {
  const sample = hidden(window.document.createElement(tag), 'impl');
  const prototype = Object.getPrototypeOf(sample);
  const original = prototype[step];
  const watchers = stepWatchers.get(original) ?? new WeakMap();
  watchers.set(sample._globalObject, watcher);
  if (stepWatchers.has(original)) return;

  prototype[step] = function (/** @type {unknown[]} */ ...args) {
    original.apply(this, args);
    watchers.get(this._globalObject)?.(hidden(this, 'wrapper'), ...args);
  };
  stepWatchers.set(prototype[step], watchers);
}

/**
 * Calls back whenever an attribute of such an element is set or removed, even to the same value.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {PageWindow} window
 * @param {Tag} tag
 * @param {(element: HTMLElementTagNameMap[Tag], name: string, value: string | null,
 *   oldValue: string | null) => void} watcher
 */
function watchAttributes(window, tag, watcher) {
  watchSteps(window, tag, '_attrModified', watcher);
}

/** @type {WeakSet<object>} */
const mendedStyleClasses = new WeakSet();

/**
 * jsdom 29 drops or garbles a length that has min(), max() or clamp() in it, so that is stored unparsed.
 * @param {PageWindow} window
 */
function keepComparisonFunctions(window) {
  const impl = hidden(window.document.createElement('div').style, 'impl');
  const prototype = impl && Object.getPrototypeOf(impl);
  if (!prototype?._setProperty || mendedStyleClasses.has(prototype)) return;
  mendedStyleClasses.add(prototype);

  /** @type {(name: string, value: string) => boolean} */
  const compares = (name, value) =>
    /^((min-|max-)?(width|height)|top|right|bottom|left)$/.test(name) && /\b(min|max|clamp)\(/.test(value);
  const { setProperty } = prototype;
  /** @type {(name: string, value: string, priority: string) => void} */
  prototype.setProperty = function (name, value, priority) {
    (compares(name, value) ? prototype._setProperty : setProperty).call(this, name, value, priority);
  };
  for (const name of ['width', 'height']) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
    if (!set) continue;
    Object.defineProperty(prototype, name, {
      set(value) {
        if (compares(name, value)) this._setProperty(name, value);
        else set.call(this, value);
      },
    });
  }
}

/** The calls that led here, for a finding to be placed by. */
function currentStack() {
  return new Error().stack;
}

module.exports = {
  adoptClass, bytesOfBlob, currentStack, define, defineClass, defineEventHandlers, defineGetters,
  defineInterface, defineLazily, dispatchTrusted, keepComparisonFunctions, shadowRootOf, tagOf,
  watchAttributes, watchSteps, windowOf,
};
