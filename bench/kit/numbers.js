// Seeded randomness, noise and colours, so that a scene is the same on every run and every renderer.
'use strict';

/** A number in [0, 1) that depends on three integers alone. */
function hash(x = 0, y = 0, z = 0) {
  let bits = Math.imul(x, 0x27d4eb2f) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {number} seed @returns {(low?: number, high?: number) => number} */
function dice(seed) {
  let rolls = 0;
  return (low = 0, high = 1) => low + (high - low) * hash(rolls++, seed);
}

/** @param {number} from @param {number} to @param {number} share */
const lerp = (from, to, share) => from + (to - from) * share;
/** @param {number[]} from @param {number[]} to @param {number} share */
const mix = (from, to, share) => from.map((value, i) => lerp(value, to[i], share));
/** @param {number} value */
const saturate = (value) => Math.min(Math.max(value, 0), 1);

/**
 * Octaves of value noise in [0, 1], which tiles over the unit square.
 * @param {number} u @param {number} v @param {number} cells Across the coarsest octave.
 */
function noise(u, v, cells, octaves = 3) {
  let sum = 0;
  for (let octave = 1; octave <= octaves; octave++, cells *= 2) {
    const x = Math.floor(u * cells), y = Math.floor(v * cells), s = u * cells - x, t = v * cells - y;
    const right = (x + 1) % cells, top = (y + 1) % cells, across = s * s * (3 - 2 * s);
    const below = lerp(hash(x, y, cells), hash(right, y, cells), across);
    const above = lerp(hash(x, top, cells), hash(right, top, cells), across);
    sum += lerp(below, above, t * t * (3 - 2 * t)) / 2 ** octave;
  }
  return sum / (1 - 2 ** -octaves);
}

/** A bright colour from around the colour wheel. @param {number} turns */
const hue = (turns) => [0, 1, 2].map((i) => 0.55 + 0.42 * Math.cos(2 * Math.PI * (turns - i / 3)));

/** @template T @param {number} count Is rounded up. @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: Math.ceil(count) }, (_, i) => make(i));

module.exports = { dice, hash, hue, mix, noise, saturate, times };
