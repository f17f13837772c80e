// Dedicated workers. A worker is one more realm on the page's own thread and loop, so its messages, timers
// and frames have one order on every run, and the clock waits for its work as for any other.
'use strict';

const vm = require('node:vm');
const { currentStack, define, defineClass, defineInterface, dispatchTrusted } =
  require('../../../dom/bindings');
const { decodeText } = require('../../../dom/text');
const { IMPL, implOf, interfaceOf, parseUrl } = require('../jsdom');
const { describeThrown } = require('../reporter');
const { isOk } = require('../resource');
const { Scope } = require('../scope');
const { defineHandler } = require('./events');
const { Endpoint } = require('./messaging');

/** @typedef {import('../../../dom').PageWindow} PageWindow */

/** The interfaces of jsdom's that a worker has, each after the one that it extends. */
const INTERFACES = [
  'DOMException', 'URL', 'URLSearchParams', 'EventTarget', 'Event', 'CustomEvent', 'ErrorEvent',
  'MessageEvent', 'ProgressEvent', 'PromiseRejectionEvent', 'Performance', 'Crypto', 'Blob', 'File',
  'FileReader', 'FormData', 'XMLHttpRequestEventTarget', 'XMLHttpRequestUpload', 'XMLHttpRequest', 'Headers',
  'AbortController', 'AbortSignal', 'TextDecoder', 'TextEncoder',
];
const LOCATION_PARTS = /** @type {const} */ (
  ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']);
const NAVIGATOR_PARTS = /** @type {const} */ (['appCodeName', 'appName', 'appVersion', 'hardwareConcurrency',
  'language', 'languages', 'onLine', 'platform', 'product', 'userAgent']);

/**
 * An object of a new interface, with some of another's attributes.
 * @template T
 * @param {PageWindow} global
 * @param {new () => object} Interface
 * @param {T} source
 * @param {readonly (keyof T)[]} names
 */
function excerpt(global, Interface, source, names) {
  defineClass(global, Interface);
  return Object.assign(new Interface(), Object.fromEntries(names.map((name) => [name, source[name]])));
}

/**
 * A global object with what jsdom has for a worker.
 * @param {PageWindow} ownerGlobal
 * @param {string} url
 * @param {(error: unknown) => void} onUncaught Hears of exceptions that no handler in the worker took.
 */
function createGlobal(ownerGlobal, url, onUncaught) {
  const global = /** @type {PageWindow} */ (vm.createContext(vm.constants.DONT_CONTEXTIFY));
  for (const name of INTERFACES) interfaceOf(name).install(global, ['Window']);
  Object.setPrototypeOf(global.DOMException.prototype, global.Error.prototype);
  Object.setPrototypeOf(global.EventTarget.prototype, global.Object.prototype);

  class WorkerGlobalScope extends global.EventTarget {}
  class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}
  for (const Interface of [WorkerGlobalScope, DedicatedWorkerGlobalScope]) defineClass(global, Interface);
  Object.setPrototypeOf(global, DedicatedWorkerGlobalScope.prototype);
  interfaceOf('EventTarget').setup(global, global);

  // What jsdom's requests and error reports read from a window and its document.
  const document = { URL: url, baseURL: () => parseUrl(url), _defaultView: global };
  const hidden = {
    _document: { URL: url, [IMPL]: document },
    _origin: ownerGlobal.origin,
    _currentEvent: undefined,
    _virtualConsole: { emit: (/** @type {[string, Error]} */ ...[, { cause }]) => onUncaught(cause) },
  };
  for (const [name, value] of Object.entries(hidden)) defineInterface(global, name, value);

  class WorkerLocation {
    toString() {
      return url;
    }
  }
  const { atob, btoa, navigator, origin } = ownerGlobal;
  return Object.assign(global, {
    self: global,
    origin,
    atob,
    btoa,
    location: excerpt(global, WorkerLocation, new URL(url), LOCATION_PARTS),
    navigator: excerpt(global, class WorkerNavigator {}, navigator, NAVIGATOR_PARTS),
    performance: interfaceOf('Performance').create(global, [], {}),
    crypto: interfaceOf('Crypto').create(global),
  });
}

/**
 * @param {Scope} scope
 * @param {import('../resource').Resource} resource
 */
function runClassic(scope, { url, body }) {
  scope.run(decodeText(body), { filename: url, baseUrl: url });
}

/**
 * The members of DedicatedWorkerGlobalScope.
 * @param {Scope} scope
 * @param {Endpoint} endpoint
 * @param {{ name: string, isModule: boolean }} options
 */
function installWorkerScope(scope, endpoint, { name, isModule }) {
  const { global, realm, services } = scope;
  define(global, {
    name,
    postMessage: (/** @type {unknown[]} */ ...args) => endpoint.post(scope, args),
    close: () => scope.close(),
    importScripts(/** @type {unknown[]} */ ...texts) {
      if (isModule) throw new realm.TypeError('A module worker cannot use importScripts.');
      for (const text of texts) {
        const url = scope.resolveUrl(text);
        if (!url) throw new realm.DOMException(`The URL '${text}' is invalid.`, 'SyntaxError');
        const resource = services.network.load({ url }, { stack: currentStack() });
        if (!isOk(resource)) throw new realm.DOMException(`The script ${url} did not load.`, 'NetworkError');
        runClassic(scope, resource);
      }
    },
  });

  for (const type of ['message', 'messageerror', 'unhandledrejection']) defineHandler(global, type);
  defineHandler(global, 'error', {
    call: (handler, { message, filename, lineno, colno, error }) =>
      handler.call(global, message, filename, lineno, colno, error) !== true,
  });

  /** @param {Blob} blob */
  const bytesOf = (blob) => Buffer.from(implOf(blob)._bytes);
  defineClass(global, class FileReaderSync {
    readAsArrayBuffer(/** @type {Blob} */ blob) {
      return new realm.Uint8Array(bytesOf(blob)).buffer;
    }

    readAsBinaryString(/** @type {Blob} */ blob) {
      return bytesOf(blob).toString('latin1');
    }

    readAsDataURL(/** @type {Blob} */ blob) {
      return `data:${blob.type || 'application/octet-stream'};base64,${bytesOf(blob).toString('base64')}`;
    }

    readAsText(/** @type {Blob} */ blob, encoding = 'utf-8') {
      return new global.TextDecoder(encoding).decode(bytesOf(blob));
    }
  });
}

/**
 * Fetches a worker's script at once, since the page may revoke its URL next. The promise gives a function
 * that runs it; or null if it did not load.
 * @param {Scope} scope
 * @param {boolean} isModule
 */
async function prepareScript(scope, isModule) {
  const [url, cause] = [scope.baseUrl(), { stack: currentStack() }];
  if (isModule) return scope.modules.prepare({ url, cause });
  const resource = scope.services.network.load({ url }, cause);
  return isOk(resource) ? () => runClassic(scope, resource) : null;
}

/**
 * @param {Scope} owner
 * @param {(scope: Scope) => void} furnish Gives a worker's scope all that it shares with a window's.
 */
function installWorkers(owner, furnish) {
  const { realm } = owner;

  class Worker extends realm.EventTarget {
    #scope;
    #endpoint;

    /**
     * @param {unknown} script
     * @param {WorkerOptions | null} [options]
     */
    constructor(script, options = undefined) {
      if (arguments.length === 0) throw new realm.TypeError('A Worker takes the URL of its script.');
      const url = owner.resolveUrl(script);
      if (!url) throw new realm.DOMException(`The URL '${script}' is invalid.`, 'SyntaxError');
      super();

      const global = createGlobal(owner.global, url, (error) => this.#passOn(error));
      const scope = Object.assign(new Scope(global, owner.services, () => url), { owner });
      const [outside, inside] = Endpoint.pair();
      const isModule = options?.type === 'module';
      this.#scope = scope;
      this.#endpoint = outside;
      furnish(scope);
      installWorkerScope(scope, inside, { name: String(options?.name ?? ''), isModule });
      outside.start(owner, this);

      /** @type {(() => void) | null} */
      let run = null;
      const prepared = prepareScript(scope, isModule).then((result) => {
        run = result;
      });
      scope.queueTask(() => {
        if (run) {
          // Messages come in later tasks, so only after the script has run.
          inside.start(scope, global);
          run();
        } else {
          this.terminate();
          dispatchTrusted(this, new realm.Event('error'));
        }
      }, prepared);
    }

    postMessage(/** @type {unknown[]} */ ...args) {
      this.#endpoint.post(owner, args);
    }

    terminate() {
      this.#scope.close();
      this.#endpoint.close();
    }

    /**
     * HTML, "runtime script errors": what a worker does not handle goes to this object, then to its owner.
     * @param {any} error
     */
    #passOn(error) {
      owner.queueTask(() => {
        const [, filename = this.#scope.baseUrl(), lineno = 0, colno = 0] =
          /^ +at (?:.* \()?((?:blob|data|https?):\S+):(\d+):(\d+)\)?$/m.exec(error?.stack) ?? [];
        const message = `Uncaught ${describeThrown(error).text}`;
        const init = { message, filename, lineno: Number(lineno), colno: Number(colno), cancelable: true };
        if (dispatchTrusted(this, new realm.ErrorEvent('error', init))) owner.reportException(error);
      });
    }
  }
  for (const type of ['message', 'messageerror', 'error']) defineHandler(Worker.prototype, type);
  defineClass(owner.global, Worker);
}

module.exports = { installWorkers };
