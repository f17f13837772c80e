// What an ImageBitmap holds, for those that make, take and clone one. Bitmaps may share pixels.
'use strict';

const { sources } = require('./source');

/** @typedef {import('../realm').Realm} Realm */

/** @type {WeakMap<object, { realm: Realm, pixels: import('./pixels').Pixels | null }>} Null once closed. */
const bitmaps = new WeakMap();

/** @param {any} value */
const bitmapOf = (value) => bitmaps.get(value);

/**
 * @param {Realm} realm
 * @param {import('./pixels').Pixels} pixels
 * @returns {ImageBitmap}
 */
function wrapBitmap(realm, pixels) {
  const bitmap = realm.create('ImageBitmap');
  bitmaps.set(bitmap, { realm, pixels });
  sources.set(bitmap, { kind: 'bitmap', read: () => bitmapOf(bitmap)?.pixels ?? null });
  return bitmap;
}

/**
 * @param {object} value
 * @returns {import('../cloning').CloneRecord | undefined}
 */
function serializeImageBitmap(value, { detach = false } = {}) {
  const state = bitmaps.get(value);
  if (!state) return undefined;
  const { pixels } = state;
  if (!pixels) throw state.realm.error('DataCloneError', 'The ImageBitmap is closed or detached.');
  if (detach) state.pixels = null;
  return (realm) => wrapBitmap(realm, pixels);
}

module.exports = { bitmapOf, bitmaps, serializeImageBitmap, wrapBitmap };
