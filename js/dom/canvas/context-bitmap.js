// The 'bitmaprenderer' context: a canvas that shows the ImageBitmap last handed to it, at the bitmap's size.
'use strict';

const { bitmapOf } = require('../image/bitmap-state');
const { transparentPixels, withAlpha, withoutAlpha } = require('../image/pixels');

/** @typedef {import('./backing').Backing} Backing */

/** @type {WeakMap<object, { backing: Backing, pixels: import('../image/pixels').Pixels | null }>} */
const states = new WeakMap();

/** @param {import('../realm').Realm} realm */
function installContextBitmap(realm) {
  realm.provide(['ImageBitmapRenderingContext'], () => [
    class ImageBitmapRenderingContext {
      constructor() {
        throw realm.error('TypeError', 'Illegal constructor');
      }

      get canvas() {
        return realm.stateOf(states, this).backing.canvas;
      }

      transferFromImageBitmap(/** @type {unknown} */ image) {
        const state = realm.stateOf(states, this);
        const bitmap = image === null ? null : bitmapOf(image);
        if (bitmap === undefined) throw realm.error('TypeError', 'The argument is no ImageBitmap, nor null.');
        if (bitmap && !bitmap.pixels) throw realm.error('InvalidStateError', 'The ImageBitmap is closed.');
        state.pixels = bitmap && bitmap.pixels;
        if (bitmap) bitmap.pixels = null;
        state.backing.markChanged();
      }
    },
  ]);
}

/**
 * @param {Backing} backing
 * @param {any} options
 * @returns {import('./backing').Drawing}
 */
function createBitmapDrawing(backing, options) {
  const { alpha = true } = options ?? {};
  const context = backing.realm.create('ImageBitmapRenderingContext');
  /** @type {NonNullable<ReturnType<typeof states.get>>} */
  const state = { backing, pixels: null };
  states.set(context, state);
  return {
    context,
    resize() {}, // The bitmap stays, and is stretched to the element.
    clear() {
      state.pixels = null;
    },
    read({ straight }) {
      const pixels = state.pixels ?? transparentPixels(backing.size);
      if (!alpha) return withoutAlpha(withAlpha(pixels, true));
      return straight ? withAlpha(pixels, false) : pixels;
    },
  };
}

module.exports = { createBitmapDrawing, installContextBitmap };
