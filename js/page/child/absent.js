// Names the browser API for lack of which a page has died. The exception itself may not: it can be "C is not
// a constructor", or the page's own words. Nothing can be defined under the absent names, since pages test
// for them; so the lookups that miss are watched, by a proxy in each prototype chain.
'use strict';

const { placeOf } = require('./place');

/** @typedef {import('./place').Place} Place */

/** Those of Chromium's that pages use. */
const NAVIGATOR_MEMBERS = new Set([
  'bluetooth', 'clipboard', 'connection', 'credentials', 'geolocation', 'getBattery', 'getGamepads',
  'getUserMedia', 'gpu', 'hid', 'keyboard', 'locks', 'mediaCapabilities', 'mediaDevices', 'mediaSession',
  'permissions', 'requestMIDIAccess', 'sendBeacon', 'serial', 'serviceWorker', 'share', 'storage', 'usb',
  'userActivation', 'userAgentData', 'vibrate', 'wakeLock', 'xr',
]);
const CRYPTO_MEMBERS = new Set(['subtle']);

const KEPT_MISSES = 16;
/** How far before an exception a miss is taken for its cause. Columns count in a minified file. */
const NEAR = { lines: 4, columns: 300 };

/**
 * @param {Place | undefined} miss
 * @param {Place | undefined} failure
 */
function isJustBefore(miss, failure) {
  if (!miss || miss.url !== failure?.url) return false;
  const lines = failure.line - miss.line;
  if (lines === 0) return Math.abs((failure.column ?? 0) - (miss.column ?? 0)) <= NEAR.columns;
  return lines > 0 && lines <= NEAR.lines && (failure.column ?? 0) <= NEAR.columns;
}

/** Libraries test for APIs in their inner loops, so this takes few calls and makes no text of them yet. */
function shallowTrace() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 5;
  const trace = new Error();
  Error.stackTraceLimit = limit;
  return trace;
}

class AbsentApis {
  /** @type {Map<string, Error>} Holds the stack of each name's latest miss; the latest last. */
  #misses = new Map();

  /**
   * @param {import('../../dom').PageWindow} global
   * @param {'browser' | 'worker'} kind
   */
  watch(global, kind) {
    const isGlobal = (/** @type {string} */ name) =>
      name === 'SharedArrayBuffer' || Object.hasOwn(require('globals')[kind], name);
    this.#watchBehind(Object.getPrototypeOf(global), '', isGlobal);
    const navigator = Object.getPrototypeOf(global.navigator);
    this.#watchBehind(navigator, 'navigator.', (name) => NAVIGATOR_MEMBERS.has(name));
    this.#watchBehind(global.Crypto.prototype, 'crypto.', (name) => CRYPTO_MEMBERS.has(name));
  }

  /**
   * The API that an exception names, or that was looked for just before it.
   * @param {string} text
   * @param {Place | undefined} place
   */
  blame(text, place) {
    const misses = [...this.#misses].reverse();
    const [, subject, lack] = /([\w$.]+) is not (defined|a function|a constructor)/.exec(text) ?? [];
    const named = misses.find(([name]) => `.${subject}`.endsWith(`.${name}`));
    if (named || lack === 'defined') return named?.[0];
    return misses.find(([, { stack }]) => isJustBefore(placeOf({ stack }), place))?.[0];
  }

  /**
   * @param {object} object
   * @param {string} prefix
   * @param {(name: string) => boolean} isApi
   */
  #watchBehind(object, prefix, isApi) {
    /** @type {(target: object, key: string | symbol) => void} */
    const note = (target, key) => {
      if (typeof key !== 'string' || key in target || !isApi(key)) return;
      this.#misses.delete(prefix + key);
      this.#misses.set(prefix + key, shallowTrace());
      if (this.#misses.size > KEPT_MISSES) this.#misses.delete([...this.#misses.keys()][0]);
    };
    Object.setPrototypeOf(object, new Proxy(Object.create(Object.getPrototypeOf(object)), {
      has(target, key) {
        note(target, key);
        return key in target;
      },
      get(target, key, receiver) {
        note(target, key);
        return Reflect.get(target, key, receiver);
      },
    }));
  }
}

module.exports = { AbsentApis };
