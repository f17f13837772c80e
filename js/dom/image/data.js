// ImageData. It is not Skia's, so that a WebGL page can use it without loading that library.
'use strict';

const { isUint8ClampedArray } = require('node:util').types;
const { COLOR_SPACES, inColorSpace } = require('../../webgl');
const { defineGetters } = require('../bindings');
const { describeExcess, withinLimit } = require('./pixels');
const { sources } = require('./source');

/** @typedef {import('../realm').Realm} Realm */

/** @typedef {import('./pixels').Pixels & { colorSpace?: PredefinedColorSpace }} TaggedPixels */

/** @type {WeakMap<object, TaggedPixels & { realm: Realm }>} */
const states = new WeakMap();

/**
 * @param {Realm} realm
 * @param {number} width
 * @param {number} height
 */
function blank(realm, width, height) {
  if (width * height === 0) throw realm.error('IndexSizeError', `An ImageData cannot be ${width}x${height}.`);
  if (!withinLimit({ width, height })) throw realm.error('RangeError', describeExcess({ width, height }));
  return { width, height, data: new realm.own.Uint8ClampedArray(width * height * 4) };
}

/**
 * @param {Realm} realm
 * @param {Uint8ClampedArray} data
 * @param {number} width
 * @param {number | undefined} statedHeight
 */
function around(realm, data, width, statedHeight) {
  if (data.length === 0 || data.length % 4 !== 0) {
    throw realm.error('InvalidStateError', `${data.length} bytes are not a whole number of pixels.`);
  }
  const height = data.length / 4 / width;
  if (!Number.isInteger(height) || (statedHeight !== undefined && statedHeight >>> 0 !== height)) {
    const rows = statedHeight ?? 'whole';
    throw realm.error('IndexSizeError', `${data.length} bytes do not make ${rows} rows of ${width} pixels.`);
  }
  return { width, height, data };
}

/** @param {Realm} realm */
function installImageData(realm) {
  realm.provide(['ImageData'], () => {
    class ImageData {
      /** @param {any[]} args (width, height, settings?) or (data, width, height?, settings?) */
      constructor(...args) {
        if (args.length < 2) throw realm.error('TypeError', 'ImageData takes a size, or data and a width.');
        const [first, second, third, fourth] = args;
        const hasData = isUint8ClampedArray(first);
        const pixels = {
          colorSpace: realm.choice(hasData ? fourth : third, 'colorSpace', COLOR_SPACES),
          ...hasData ? around(realm, first, second >>> 0, third) : blank(realm, first >>> 0, second >>> 0),
        };
        states.set(this, { ...pixels, realm });
        // The array is empty once its buffer has been transferred.
        const exact = () => pixels.data.length > 0 ? pixels : null;
        sources.set(this, { kind: 'data', exact, read: () => exact() && inColorSpace(pixels, 'srgb') });
        Object.defineProperty(this, 'data', { value: pixels.data, enumerable: true });
      }
    }
    const fields = ['width', 'height', 'data', 'colorSpace'];
    defineGetters(ImageData.prototype, fields, (self) => realm.stateOf(states, self));
    return [ImageData];
  });
}

/**
 * @param {Realm} realm
 * @param {TaggedPixels} pixels With straight alpha. They are copied.
 * @returns {ImageData}
 */
function createImageData(realm, { data, width, height, colorSpace }) {
  return new (realm.get('ImageData'))(new realm.own.Uint8ClampedArray(data), width, height, { colorSpace });
}

/**
 * @param {object} value
 * @returns {import('../cloning').CloneRecord | undefined}
 */
function serializeImageData(value) {
  const state = states.get(value);
  if (!state) return undefined;
  if (state.data.length === 0) throw state.realm.error('DataCloneError', 'The ImageData is detached.');
  const data = new Uint8Array(state.data);
  return (realm) => createImageData(realm, { ...state, data });
}

module.exports = { createImageData, installImageData, serializeImageData };
