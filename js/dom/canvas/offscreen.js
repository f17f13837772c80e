// OffscreenCanvas. One that an element has given control to is shown there, from whichever realm holds it.
'use strict';

const { define, defineEventHandlers } = require('../bindings');
const { wrapBitmap } = require('../image/bitmap-state');
const { Backing, backingOf, backings } = require('./backing');

/** @typedef {import('../realm').Realm} Realm */

const CONTEXT_NAMES = ['2d', 'bitmaprenderer', 'webgl', 'webgl2', 'webgpu'];

/** @param {Realm} realm */
function buildClass(realm) {
  /** @param {unknown} value */
  function toSide(value) {
    const side = Math.trunc(Number(value));
    if (side >= 0 && side < 2 ** 32) return side + 0; // Not minus zero.
    throw realm.error('TypeError', `${value} is no size for a canvas.`);
  }

  /** @param {object} canvas */
  function attached(canvas) {
    const backing = realm.stateOf(backings, canvas);
    if (backing.detached) throw realm.error('InvalidStateError', 'The OffscreenCanvas has been transferred.');
    return backing;
  }

  class OffscreenCanvas extends realm.own.EventTarget {
    /**
     * @param {unknown} width
     * @param {unknown} height
     */
    constructor(width, height) {
      super();
      new Backing(realm, this, { width: toSide(width), height: toSide(height) });
    }

    getContext(/** @type {unknown} */ name, /** @type {unknown} */ options = undefined) {
      return attached(this).getContext(realm.choice({ name: String(name) }, 'name', CONTEXT_NAMES), options);
    }

    transferToImageBitmap() {
      const backing = attached(this);
      const pixels = backing.drawing && backing.read();
      if (!pixels) throw realm.error('InvalidStateError', 'The OffscreenCanvas has no context or no pixels.');
      backing.drawing?.clear();
      return wrapBitmap(realm, pixels);
    }

    convertToBlob(/** @type {ImageEncodeOptions | undefined} */ options = undefined) {
      return realm.promise(() => {
        const blob = attached(this).toBlob(options?.type, options?.quality);
        if (!blob) throw realm.error('IndexSizeError', 'The OffscreenCanvas has no pixels.');
        return blob;
      });
    }
  }

  for (const side of /** @type {const} */ (['width', 'height'])) {
    define(OffscreenCanvas.prototype, {
      get [side]() {
        return realm.stateOf(backings, this).size[side];
      },
      set [side](/** @type {unknown} */ value) {
        const backing = attached(this);
        backing.size[side] = toSide(value);
        backing.drawing?.resize();
        backing.markChanged();
      },
    });
  }
  defineEventHandlers(OffscreenCanvas.prototype, ['contextlost', 'contextrestored']);
  return OffscreenCanvas;
}

/** @param {Realm} realm */
function installOffscreenCanvas(realm) {
  realm.provide(['OffscreenCanvas'], () => [buildClass(realm)]);
}

/**
 * @param {Realm} realm
 * @param {import('../image/pixels').Size} size
 * @param {Backing | null} placeholder
 * @returns {OffscreenCanvas}
 */
function createOffscreenCanvas(realm, { width, height }, placeholder) {
  const canvas = new (realm.get('OffscreenCanvas'))(width, height);
  const backing = realm.stateOf(backings, canvas);
  backing.placeholder = placeholder;
  if (placeholder) placeholder.controller = backing;
  return canvas;
}

/**
 * @param {object} canvas
 * @returns {import('../cloning').CloneRecord}
 */
function transferOffscreenCanvas(canvas) {
  const backing = /** @type {Backing} */ (backingOf(canvas));
  const { realm, size, placeholder } = backing;
  if (backing.detached) throw realm.error('DataCloneError', 'The OffscreenCanvas has been transferred.');
  if (backing.drawing) throw realm.error('InvalidStateError', 'The OffscreenCanvas has a context.');
  Object.assign(backing, { detached: true, placeholder: null, size: { width: 0, height: 0 } });
  return (target) => createOffscreenCanvas(target, size, placeholder);
}

module.exports = { createOffscreenCanvas, installOffscreenCanvas, transferOffscreenCanvas };
