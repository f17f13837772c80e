// How Rastra's browser APIs attach to a jsdom window. jsdom keeps each node's state in a second, hidden
// object; this is the one file of js/dom that knows.
'use strict';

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
 * @param {PageWindow} window
 * @param {string} name
 * @param {unknown} value
 */
function defineInterface(window, name, value) {
  Object.defineProperty(window, name, { value, writable: true, configurable: true, enumerable: false });
}

/**
 * Makes a class of Rastra's look like one of the window's own, and defines it there.
 * @param {PageWindow} window
 * @param {Function} constructor
 */
function defineClass(window, constructor) {
  const { name, prototype } = constructor;
  if (Object.getPrototypeOf(prototype) === Object.prototype) {
    Object.setPrototypeOf(prototype, window.Object.prototype);
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  defineInterface(window, name, constructor);
}

/**
 * Defines an interface whose library is loaded only if the page names it.
 * @param {PageWindow} window
 * @param {string} name
 * @param {() => unknown} load
 */
function defineLazily(window, name, load) {
  Object.defineProperty(window, name, {
    configurable: true,
    get: load,
    set(value) {
      defineInterface(window, name, value);
    },
  });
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

/** @type {WeakMap<object, WeakMap<object, (element: any, name: string) => void>>} By class, then window. */
const attributeWatchers = new WeakMap();

/**
 * Calls back at once whenever an attribute of such an element is set or removed, even to the same value,
 * by the parser too, and in the document or not. A MutationObserver does none of this.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {PageWindow} window
 * @param {Tag} tag
 * @param {(element: HTMLElementTagNameMap[Tag], name: string) => void} watcher
 */
function watchAttributes(window, tag, watcher) {
  const sample = hidden(window.document.createElement(tag), 'impl');
  const prototype = Object.getPrototypeOf(sample);
  const watchers = attributeWatchers.get(prototype) ?? new WeakMap();
  watchers.set(sample._globalObject, watcher);
  if (attributeWatchers.has(prototype)) return;

  attributeWatchers.set(prototype, watchers);
  const original = prototype._attrModified;
  prototype._attrModified = function (/** @type {string} */ name, /** @type {unknown[]} */ ...values) {
    original.call(this, name, ...values);
    watchers.get(this._globalObject)?.(hidden(this, 'wrapper'), name);
  };
}

/** The calls that led here, for a finding to be placed by. */
function currentStack() {
  return new Error().stack;
}

module.exports = { currentStack, define, defineClass, defineInterface, defineLazily, tagOf, watchAttributes };
