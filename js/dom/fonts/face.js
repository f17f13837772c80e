// FontFace: one font file and the descriptors that it is chosen by (CSS Font Loading, 2).
'use strict';

const { isAnyArrayBuffer } = require('node:util').types;
const { currentStack, define, defineGetters } = require('../bindings');
const { addFont, isUsable, removeFont } = require('./registry');

/** @typedef {import('../realm').Realm} Realm */

const DESCRIPTORS = {
  style: 'normal', weight: 'normal', stretch: 'normal', unicodeRange: 'U+0-10FFFF', variant: 'normal',
  featureSettings: 'normal', variationSettings: 'normal', display: 'auto', ascentOverride: 'normal',
  descentOverride: 'normal', lineGapOverride: 'normal',
};

/** @type {WeakMap<object, Face>} */
const faces = new WeakMap();

/** @param {string} text */
const unquote = (text) => text.trim().replace(/^(["'])(.*)\1$/s, '$2');

/** @param {string} source The value of a `src` descriptor. */
function urlsOf(source) {
  return [...source.matchAll(/url\(\s*("[^"]*"|'[^']*'|[^)]*)\s*\)/gi)].map(([, url]) => unquote(url));
}

class Face {
  /** @type {FontFaceLoadStatus} */
  status = 'unloaded';
  /** @type {Set<(face: Face) => void>} Told of changes of status. Each is a set that holds the face. */
  watchers = new Set();
  /** @type {import('./registry').Font | null} */
  #font = null;
  /** @type {{ resolve(value: FontFace): void, reject(error: Error): void }} */
  #outcome = { resolve() {}, reject() {} };
  #realm;
  /** @type {string[]} */
  #urls = [];

  /**
   * @param {Realm} realm
   * @param {FontFace} wrapper
   * @param {string} family
   * @param {any} source URLs, as in a style sheet, or a file's bytes.
   * @param {any} descriptors
   */
  constructor(realm, wrapper, family, source, descriptors) {
    this.#realm = realm;
    this.wrapper = wrapper;
    /** @type {Record<string, string>} */
    this.values = { family: unquote(family) };
    for (const [name, usual] of Object.entries(DESCRIPTORS)) {
      this.values[name] = String(descriptors?.[name] ?? usual);
    }
    /** @type {Promise<FontFace>} */
    this.loaded = new realm.own.Promise((resolve, reject) => (this.#outcome = { resolve, reject }));
    this.loaded.catch(() => {}); // A script need not look at it.

    if (isAnyArrayBuffer(source) || ArrayBuffer.isView(source)) {
      const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(source) ? source : new DataView(source);
      this.#finish(this.#accept(new Uint8Array(buffer, byteOffset, byteLength)), 'SyntaxError');
    } else {
      this.#urls = urlsOf(String(source));
    }
  }

  load() {
    if (this.status !== 'unloaded') return;
    const release = this.#realm.host.holdLoad?.();
    this.#setStatus('loading');
    let accepted = false;
    const fetched = this.#fetch({ stack: currentStack() }).then((found) => (accepted = found));
    this.#realm.host.queueTask(() => {
      this.#finish(accepted, 'NetworkError');
      release?.();
    }, fetched);
  }

  /** Gives the font to Skia while it is loaded and in a set, under its descriptors as they are now. */
  publish() {
    if (!this.#font) return;
    removeFont(this.#font);
    this.#font = this.#describe(this.#font.bytes);
    if (this.status === 'loaded' && this.watchers.size > 0) addFont(this.#font);
  }

  /** @param {import('../index').Cause} cause */
  async #fetch(cause) {
    // Sheets still list formats that no browser reads before those that all do.
    for (const url of this.#urls.filter((name) => !/\.(eot|svg)([?#]|$)/i.test(name))) {
      const bytes = await this.#realm.fetch(url, cause);
      if (bytes && this.#accept(bytes)) return true;
      const text = `the file for the font ${this.values.family} is no TrueType, OpenType or WOFF font`;
      if (bytes) this.#realm.host.report({ type: 'error', source: 'resource', text }, cause);
    }
    return false;
  }

  /** @param {Buffer} bytes */
  #describe(bytes) {
    const { family, weight, style, stretch } = this.values;
    return { bytes, family, descriptors: { weight, style, stretch } };
  }

  /** @param {Uint8Array} bytes */
  #accept(bytes) {
    const font = this.#describe(Buffer.from(bytes));
    if (isUsable(font)) this.#font = font;
    return this.#font !== null;
  }

  /**
   * @param {boolean} accepted
   * @param {string} errorName
   */
  #finish(accepted, errorName) {
    if (accepted) this.#outcome.resolve(this.wrapper);
    else this.#outcome.reject(this.#realm.error(errorName, `Cannot load the font ${this.values.family}.`));
    this.#setStatus(accepted ? 'loaded' : 'error');
    this.publish();
  }

  /** @param {FontFaceLoadStatus} status */
  #setStatus(status) {
    this.status = status;
    for (const watcher of this.watchers) watcher(this);
  }
}

/** @param {Realm} realm */
function buildFontFace(realm) {
  const faceOf = (/** @type {object} */ wrapper) => realm.stateOf(faces, wrapper);

  class FontFace {
    /**
     * @param {unknown} family
     * @param {unknown} source
     * @param {unknown} descriptors
     */
    constructor(family, source, descriptors = undefined) {
      if (arguments.length < 2) throw realm.error('TypeError', 'FontFace takes a family and a source.');
      faces.set(this, new Face(realm, /** @type {any} */ (this), String(family), source, descriptors));
    }

    load() {
      faceOf(this).load();
      return faceOf(this).loaded;
    }
  }

  defineGetters(FontFace.prototype, ['status', 'loaded'], faceOf);
  for (const name of ['family', ...Object.keys(DESCRIPTORS)]) {
    define(FontFace.prototype, {
      get [name]() {
        return faceOf(this).values[name];
      },
      set [name](/** @type {unknown} */ value) {
        faceOf(this).values[name] = String(value);
        faceOf(this).publish();
      },
    });
  }
  return FontFace;
}

module.exports = { Face, buildFontFace, faces, unquote };
