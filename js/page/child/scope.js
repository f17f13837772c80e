// A global object in which a page's scripts run: a window's or a worker's. Each is a realm, with its own
// Array, Promise and so on, and what Rastra hands to a script must be of the script's realm.
'use strict';

const vm = require('node:vm');
const { dispatchException } = require('./jsdom');
const { ModuleMap } = require('./modules');

/** @typedef {import('../../dom').PageWindow} PageWindow */

/**
 * @typedef {object} Services What all the scopes of a page share.
 * @property {import('./loop').EventLoop} loop
 * @property {import('./network').Network} network
 * @property {import('./reporter').Reporter} reporter
 * @property {() => number} random
 * @property {Scope} [entered] The scope whose script, timer or task began last.
 */

const KEPT = /** @type {const} */ ([
  'Array', 'ArrayBuffer', 'BigInt64Array', 'BigUint64Array', 'DataView', 'Date', 'Error', 'EvalError',
  'Float32Array', 'Float64Array', 'Int16Array', 'Int32Array', 'Int8Array', 'JSON', 'Map', 'Object', 'Promise',
  'RangeError', 'ReferenceError', 'RegExp', 'Set', 'SyntaxError', 'TypeError', 'URIError', 'Uint16Array',
  'Uint32Array', 'Uint8Array', 'Uint8ClampedArray', 'WebAssembly',
  'AbortController', 'Blob', 'DOMException', 'ErrorEvent', 'Event', 'EventTarget', 'File', 'FormData',
  'Headers', 'MessageEvent', 'PromiseRejectionEvent', 'URLSearchParams',
]);

class Scope {
  modules = new ModuleMap(this);
  /** @type {Scope | undefined} For a worker, the scope that started it. */
  owner;
  #ended = false;

  /**
   * @param {PageWindow} global
   * @param {Services} services
   * @param {() => string} baseUrl
   */
  constructor(global, services, baseUrl) {
    this.global = global;
    this.services = services;
    this.baseUrl = baseUrl;
    /** The realm's classes, whatever the page later gives their names to. */
    this.realm = /** @type {Pick<PageWindow, typeof KEPT[number]>} */ (
      Object.fromEntries(KEPT.map((name) => [name, global[name]])));
  }

  /**
   * Whether this is a worker that has ended, or a frame that was removed, whose document jsdom deletes.
   * @returns {boolean}
   */
  get closed() {
    return this.#ended || !Reflect.get(this.global, '_document') || Boolean(this.owner?.closed);
  }

  close() {
    this.#ended = true;
  }

  /** @param {unknown} error */
  reportException(error) {
    if (!this.closed) dispatchException(this.global, error);
  }

  /**
   * @param {() => void} task
   * @returns {() => void} A task that does nothing once the scope is closed, and reports what it throws.
   */
  guard(task) {
    return () => {
      try {
        if (this.closed) return;
        this.services.entered = this;
        task();
      } catch (error) {
        this.reportException(error);
      }
    };
  }

  /**
   * @param {() => void} task
   * @param {Promise<unknown>} [after] Work that must be done first, and that does not wait for the loop.
   */
  queueTask(task, after) {
    this.services.loop.queue(this.guard(task), after);
  }

  /**
   * A promise that follows `work` in a task of its own, so in the same order on every run.
   * @template T
   * @param {Promise<T>} work It must not wait for the loop.
   * @returns {Promise<T>}
   */
  settleInTask(work) {
    const done = Promise.allSettled([work]);
    return new this.realm.Promise((resolve) => this.queueTask(() => resolve(work), done));
  }

  /**
   * Undefined for what is no URL.
   * @param {unknown} url
   */
  resolveUrl(url) {
    return URL.parse(String(url), this.baseUrl())?.href;
  }

  /**
   * The options under which V8 compiles a classic script, so that it can use import().
   * @param {string} [baseUrl] Where the script is from, if that is not the document.
   */
  scriptOptions(baseUrl) {
    return {
      importModuleDynamically: (/** @type {string} */ specifier) =>
        this.modules.import(specifier, baseUrl ?? this.baseUrl()),
    };
  }

  /**
   * Runs a classic script, and throws what it throws.
   * @param {string} code
   * @param {{ filename: string, baseUrl?: string, lineOffset?: number, columnOffset?: number }} origin
   */
  run(code, { baseUrl, ...origin }) {
    const script = new vm.Script(code, { ...origin, ...this.scriptOptions(baseUrl) });
    this.services.entered = this;
    return script.runInContext(this.global, { displayErrors: false });
  }
}

module.exports = { Scope };
