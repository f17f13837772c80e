// One global object, a window's or a worker's, as js/dom knows it. Each realm has classes of its own, built
// when a script first names one. The state of their objects is kept by module, so any realm's are understood.
'use strict';

const { adoptClass, defineLazily } = require('./bindings');

// Taken before any script can replace them.
const INTRINSICS = /** @type {const} */ (['Array', 'Blob', 'DOMException', 'Event', 'EventTarget',
  'Float32Array', 'Float64Array', 'Function', 'Object', 'Promise', 'RangeError', 'TypeError',
  'Uint8ClampedArray']);

/** @type {WeakMap<object, Realm>} */
const realms = new WeakMap();

class Realm {
  /** @type {Map<string, () => any>} */
  #getters = new Map();

  /**
   * @param {import('./index').PageWindow} global
   * @param {import('./index').BaseHost} host
   */
  constructor(global, host) {
    this.global = global;
    this.host = host;
    /** @type {Pick<typeof globalThis, typeof INTRINSICS[number]>} */
    this.own = /** @type {any} */ (Object.fromEntries(INTRINSICS.map((name) => [name, global[name]])));
    /** @type {Document | undefined} */
    this.document = global.document;
    realms.set(global, this);
  }

  /** @param {object} global */
  static of(global) {
    const realm = realms.get(global);
    if (!realm) throw new Error('js/dom is not installed on this global');
    return realm;
  }

  /**
   * Registers values that are built together, on first use.
   * @param {readonly string[]} names
   * @param {() => Record<string, any>} build
   */
  register(names, build) {
    /** @type {Record<string, any> | undefined} */
    let built;
    for (const name of names) this.#getters.set(name, () => (built ??= build())[name]);
  }

  /**
   * A registered value, whatever scripts have since done to the global.
   * @param {string} name
   */
  get(name) {
    return /** @type {() => any} */ (this.#getters.get(name))();
  }

  /**
   * Makes a registered value a global.
   * @param {string} name
   */
  expose(name) {
    defineLazily(this.global, name, () => this.get(name));
  }

  /**
   * Defines global classes that are built on first use, and made to look like the realm's own.
   * @param {readonly string[]} names
   * @param {() => Function[]} build
   */
  provide(names, build) {
    this.register(names, () =>
      Object.fromEntries(build().map((type) => [type.name, adoptClass(this.own, type)])));
    for (const name of names) this.expose(name);
  }

  /**
   * An object of a class whose constructor scripts may not call.
   * @param {string} name
   */
  create(name) {
    return Object.create(this.get(name).prototype);
  }

  /**
   * @template State
   * @param {WeakMap<object, State>} states
   * @param {object} object A method's `this`.
   */
  stateOf(states, object) {
    const state = states.get(object);
    if (state === undefined) throw this.error('TypeError', 'Illegal invocation');
    return state;
  }

  /**
   * @param {string} name 'TypeError', 'RangeError', or a DOMException's.
   * @param {string} message
   * @returns {Error}
   */
  error(name, message) {
    if (name === 'TypeError' || name === 'RangeError') return new this.own[name](message);
    return new this.own.DOMException(message, name);
  }

  /**
   * A member of a dictionary that must be one of a few words.
   * @template {string} Word
   * @param {any} options
   * @param {string} name
   * @param {readonly Word[]} words The default first.
   * @returns {Word}
   */
  choice(options, name, words) {
    const value = options?.[name];
    const word = /** @type {Word} */ (value === undefined ? words[0] : String(value));
    if (words.includes(word)) return word;
    throw this.error('TypeError', `${name} must be one of ${words.join(', ')}, not '${word}'.`);
  }

  /**
   * A promise of the realm's that settles in a task, so in a known order however long the work takes.
   * @template Result
   * @param {() => Result | Promise<Result>} work Starts at once. If it throws, the promise is rejected.
   * @returns {Promise<Result>}
   */
  promise(work) {
    return new this.own.Promise((resolve, reject) => {
      /** @type {() => void} */
      let settle;
      const done = Promise.resolve(work()).then(
        (value) => (settle = () => resolve(value)),
        (error) => (settle = () => reject(error)));
      this.host.queueTask(() => settle(), done);
    });
  }

  /**
   * A file's bytes; null if there is none, which the host has then reported.
   * @param {string} url
   * @param {import('./index').Cause} cause
   */
  async fetch(url, cause) {
    const absolute = URL.parse(url, this.document?.baseURI ?? this.host.baseUrl)?.href ?? url;
    const { status, body } = await this.host.request(absolute, cause);
    return status >= 200 && status < 300 ? body : null;
  }
}

module.exports = { Realm };
