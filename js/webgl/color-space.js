// Converts an image source, which is always sRGB, for a context whose `unpackColorSpace` is Display P3. The
// two spaces have the same white and the same transfer function, so a matrix on linear light is all it takes.
'use strict';

/** Row by row, from the primaries in CSS Color 4, section 10. Each row sums to 1. */
const SRGB_TO_P3 = [
  [0.8224620, 0.1775380, 0],
  [0.0331942, 0.9668058, 0],
  [0.0170826, 0.0723974, 0.9105200],
];

/** Fine enough that every grey comes back as it was. */
const LINEAR_STEPS = 16383;

/** @param {number} value */
const decode = (value) => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** @param {number} light */
const encode = (light) => light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;

/** @type {{ linear: Float64Array, encoded: Uint8ClampedArray } | undefined} */
let tables;

/**
 * @param {ArrayBufferView} source RGBA8.
 * @param {boolean} premultiplied Of the result too.
 */
function toDisplayP3(source, premultiplied) {
  const { linear, encoded } = tables ??= {
    linear: Float64Array.from({ length: 256 }, (_, i) => decode(i / 255) * LINEAR_STEPS),
    encoded: new Uint8ClampedArray(LINEAR_STEPS + 1).map((_, i) => encode(i / LINEAR_STEPS) * 255),
  };
  const data = new Uint8ClampedArray(source.buffer, source.byteOffset, source.byteLength).slice();
  for (let i = 0; i < data.length; i += 4) {
    const coverage = premultiplied ? data[i + 3] / 255 : 1;
    if (coverage === 0) continue;
    for (let k = 0; k < 3; k++) data[i + k] /= coverage;
    const red = linear[data[i]];
    const green = linear[data[i + 1]];
    const blue = linear[data[i + 2]];
    for (let k = 0; k < 3; k++) {
      const row = SRGB_TO_P3[k];
      data[i + k] = encoded[Math.round(row[0] * red + row[1] * green + row[2] * blue)] * coverage;
    }
  }
  return data;
}

module.exports = { toDisplayP3 };
