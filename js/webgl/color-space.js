// Converts pictures between sRGB and Display P3. The two spaces have the same white and the same transfer
// function, so a matrix on linear light is all it takes. What sRGB cannot show is clipped.
'use strict';

const { isUint16Array } = require('node:util').types;

/** Into each space from the other, row by row, by the primaries in CSS Color 4, section 10. Rows sum to 1. */
const MATRICES = {
  'srgb': [
    [1.2249402, -0.2249402, 0],
    [-0.0420570, 1.0420570, 0],
    [-0.0196376, -0.0786360, 1.0982736],
  ],
  'display-p3': [
    [0.8224620, 0.1775380, 0],
    [0.0331942, 0.9668058, 0],
    [0.0170826, 0.0723974, 0.9105200],
  ],
};

const COLOR_SPACES = /** @type {PredefinedColorSpace[]} */ (Object.keys(MATRICES));

/** Steps of linear light for each code: fine enough that every grey comes back as it was. */
const STEPS_PER_CODE = 16;

/** @param {number} value */
const decode = (value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** @param {number} light */
const encode = (light) => light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;

/** @type {Map<number, { linear: Float64Array, encoded: Uint16Array }>} */
const curves = new Map();

/**
 * The transfer function both ways, as tables.
 * @param {number} white The largest code.
 */
function curveOf(white) {
  const steps = white * STEPS_PER_CODE;
  const curve = curves.get(white) ?? {
    linear: new Float64Array(white + 1).map((_, i) => decode(i / white) * steps),
    encoded: new Uint16Array(steps + 1).map((_, i) => Math.round(encode(i / steps) * white)),
  };
  curves.set(white, curve);
  return curve;
}

/**
 * @param {Uint8Array | Uint16Array} data RGBA, changed in place.
 * @param {number[][]} matrix
 * @param {boolean} [premultiplied]
 */
function transform(data, matrix, premultiplied) {
  const white = 256 ** data.BYTES_PER_ELEMENT - 1;
  const { linear, encoded } = curveOf(white);
  for (let i = 0; i < data.length; i += 4) {
    const coverage = premultiplied ? data[i + 3] / white : 1;
    if (coverage === 0) continue;
    const red = linear[Math.min(Math.round(data[i] / coverage), white)];
    const green = linear[Math.min(Math.round(data[i + 1] / coverage), white)];
    const blue = linear[Math.min(Math.round(data[i + 2] / coverage), white)];
    for (let k = 0; k < 3; k++) {
      const row = matrix[k];
      const light = Math.round(row[0] * red + row[1] * green + row[2] * blue);
      data[i + k] = Math.round(encoded[Math.min(Math.max(light, 0), encoded.length - 1)] * coverage);
    }
  }
}

/**
 * The picture itself if it is in that space already, or else a converted copy.
 * @template {import('./arguments').Pixels} T
 * @param {T} pixels
 * @param {PredefinedColorSpace} colorSpace
 * @returns {T}
 */
function inColorSpace(pixels, colorSpace) {
  if ((pixels.colorSpace ?? 'srgb') === colorSpace || !pixels.data) return pixels;
  const source = /** @type {Uint8Array | Uint16Array} */ (pixels.data); // An ArrayBuffer is made a view.
  const data = isUint16Array(source) ? source.slice() : new Uint8Array(source).slice();
  transform(data, MATRICES[colorSpace], pixels.premultiplied);
  return { ...pixels, data, colorSpace };
}

module.exports = { COLOR_SPACES, inColorSpace };
