// FontFaceSet, which is `document.fonts` or a worker's `fonts` (CSS Font Loading, 3). As in a browser, a face
// is fetched when something first names its family, and text is drawn in another font until it has come.
'use strict';

const { defineEventHandlers } = require('../bindings');
const { buildFontFace, faces, unquote } = require('./face');

/** @typedef {import('../realm').Realm} Realm */
/** @typedef {import('./face').Face} Face */

/** @type {WeakMap<Realm, FaceSet>} */
const sets = new WeakMap();

/**
 * @param {string} list As `font-family` takes it.
 * @returns {string[]} In lower case.
 */
const familiesIn = (list) => list.split(',').map((family) => unquote(family).toLowerCase());

/**
 * Undefined for what is no value of `font`.
 * @param {string} font
 */
function familiesOfFont(font) {
  const size = /(?:^|\s)(?:[\d.]+(?!deg)(?:[a-z]+|%)|medium|(?:x+-)?(?:small|large)r?)(?:\s*\/\s*\S+)?\s+(?=\S)/i;
  const found = size.exec(font);
  return found ? familiesIn(font.slice(found.index + found[0].length)) : undefined;
}

class FaceSet {
  /** @type {Set<Face>} */
  #members = new Set();
  /** @type {Face[]} Those that have begun to load since the set was last at rest. */
  #batch = [];
  #resolveReady = () => {};
  #realm;
  /** Brings the faces of style sheets up to date. */
  refresh = () => {};
  /** @type {Promise<unknown> | undefined} Undefined while nothing is loading. */
  ready;

  /** @param {Realm} realm */
  constructor(realm) {
    this.#realm = realm;
  }

  get members() {
    this.refresh();
    return [...this.#members];
  }

  /** @param {Face} face */
  add(face) {
    if (this.#members.has(face)) return;
    this.#members.add(face);
    face.watchers.add(this.#onStatus);
    face.publish();
    if (face.status === 'loading') this.#onStatus(face);
  }

  /** @param {Face} face */
  delete(face) {
    face.watchers.delete(this.#onStatus);
    face.publish();
    const had = this.#members.delete(face);
    this.#batch = this.#batch.filter((other) => other !== face);
    this.#settleIfDone();
    return had;
  }

  /** @param {string[]} families */
  matching(families) {
    return this.members.filter((face) => families.includes(face.values.family.toLowerCase()));
  }

  #onStatus = (/** @type {Face} */ face) => {
    if (face.status !== 'loading') return this.#settleIfDone();
    this.#batch.push(face);
    if (this.ready) return;
    this.ready = new this.#realm.own.Promise((resolve) => {
      this.#resolveReady = () => resolve(this.#realm.get('fonts'));
    });
    this.#fire('loading', []);
  };

  #settleIfDone() {
    if (!this.ready || this.#batch.some(({ status }) => status === 'loading')) return;
    const batch = this.#batch.splice(0);
    const failed = batch.filter(({ status }) => status === 'error');
    this.ready = undefined;
    this.#resolveReady();
    this.#fire('loadingdone', batch.filter(({ status }) => status === 'loaded'));
    if (failed.length > 0) this.#fire('loadingerror', failed);
  }

  /**
   * @param {string} type
   * @param {Face[]} batch
   */
  #fire(type, batch) {
    const { host, own } = this.#realm;
    const fontfaces = own.Array.from(batch, ({ wrapper }) => wrapper);
    const event = Object.assign(new own.Event(type), { fontfaces });
    host.queueTask(() => this.#realm.get('fonts').dispatchEvent(event));
  }
}

/**
 * @param {Realm} realm
 * @param {FaceSet} set
 */
function buildFontFaceSet(realm, set) {
  const { own } = realm;
  const wrappers = () => new Set(set.members.map(({ wrapper }) => wrapper));

  /** @param {any} value */
  function faceArgument(value) {
    const face = faces.get(value);
    if (!face) throw realm.error('TypeError', 'The argument is no FontFace.');
    return face;
  }

  /** @param {unknown} font */
  function matching(font) {
    const families = familiesOfFont(String(font));
    if (!families) throw realm.error('SyntaxError', `'${font}' is no font: it needs a size and a family.`);
    return set.matching(families);
  }

  class FontFaceSet extends own.EventTarget {
    get size() {
      return set.members.length;
    }

    get status() {
      return set.ready ? 'loading' : 'loaded';
    }

    /** @returns {Promise<unknown>} */
    get ready() {
      // By the next task the document has asked for the fonts that it uses.
      return realm.promise(() => set.refresh()).then(() => set.ready ?? this);
    }

    add(/** @type {unknown} */ face) {
      set.add(faceArgument(face));
      return this;
    }

    delete(/** @type {unknown} */ face) {
      return set.delete(faceArgument(face));
    }

    has(/** @type {unknown} */ face) {
      return set.members.includes(faceArgument(face));
    }

    clear() {
      for (const face of set.members) set.delete(face);
    }

    check(/** @type {unknown} */ font) {
      return matching(font).every(({ status }) => status === 'loaded');
    }

    load(/** @type {unknown} */ font) {
      return new own.Promise((resolve) => {
        resolve(own.Promise.all(matching(font).map(({ wrapper }) => wrapper.load())));
      });
    }

    forEach(/** @type {Function} */ callback, /** @type {unknown} */ self = undefined) {
      for (const face of wrappers()) callback.call(self, face, face, this);
    }

    entries() {
      return wrappers().entries();
    }

    keys() {
      return wrappers().keys();
    }

    values() {
      return wrappers().values();
    }

    [Symbol.iterator]() {
      return this.values();
    }
  }
  defineEventHandlers(FontFaceSet.prototype, ['loading', 'loadingdone', 'loadingerror']);
  return FontFaceSet;
}

/** @param {Realm} realm */
function installFonts(realm) {
  const set = new FaceSet(realm);
  sets.set(realm, set);
  realm.provide(['FontFace', 'FontFaceSet'], () => [buildFontFace(realm), buildFontFaceSet(realm, set)]);
  realm.register(['fonts'], () => ({ fonts: new (realm.get('FontFaceSet'))() }));
}

/** @param {Realm} realm */
const faceSetOf = (realm) => realm.stateOf(sets, realm);

/**
 * Starts to load the faces that a value of `font` names.
 * @param {Realm} realm
 * @param {string} font
 */
function useFont(realm, font) {
  for (const face of faceSetOf(realm).matching(familiesOfFont(font) ?? [])) face.load();
}

module.exports = { faceSetOf, familiesIn, installFonts, useFont };
