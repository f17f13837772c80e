// Math.random and crypto's random numbers, all from the page's one seed.
'use strict';

const { define } = require('../../../dom/bindings');
const { bytesOf } = require('./body');

/**
 * A Weyl sequence, mixed by MurmurHash3's finaliser. Two outputs make one number of 53 bits.
 * @param {number} seed
 */
function seededRandom(seed) {
  let state = (seed ^ Math.floor(seed / 2 ** 32)) | 0;
  function next() {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return bits ^ (bits >>> 16);
  }
  return function random() {
    return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  };
}

/** @param {import('../scope').Scope} scope */
function installRandom({ global, services: { random } }) {
  const { prototype } = global.Crypto;
  const { getRandomValues } = prototype;
  global.Math.random = random;

  define(prototype, {
    getRandomValues(/** @type {Uint8Array} */ array) {
      getRandomValues.call(this, array); // For its checks.
      bytesOf(array)?.forEach((_, i, bytes) => {
        bytes[i] = random() * 256;
      });
      return array;
    },
    // RFC 9562, version 4: the digit y has only two random bits.
    randomUUID: () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g,
      (digit) => Math.floor(digit === 'x' ? random() * 16 : 8 + random() * 4).toString(16)),
  });
}

module.exports = { installRandom, seededRandom };
