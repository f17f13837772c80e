// 4x4 matrices, as DOMMatrix and CSS's `transform` need them: sixteen numbers, column by column.
'use strict';

/** @typedef {number[]} Matrix */

/** @type {Matrix} */
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Where a, b, c, d, e and f stand. */
const PLACES_2D = [0, 1, 4, 5, 12, 13];
const AXES = [0, 1, 2, 3];
/** @type {Record<string, number>} */
const DEGREES = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };

/** @param {Record<number, number>} entries Those that differ from the identity's. */
const matrixOf = (entries) => IDENTITY.map((usual, i) => entries[i] ?? usual);

/** @param {number[]} values a to f. */
const from2d = (values) => matrixOf(Object.fromEntries(PLACES_2D.map((place, i) => [place, values[i]])));

/** @param {Matrix} matrix */
const isFlat = (matrix) => matrix.every((value, i) => PLACES_2D.includes(i) || value === IDENTITY[i]);

/**
 * @param {Matrix} matrix
 * @param {number[]} point x, y, z and w.
 */
function apply(matrix, [x, y, z, w]) {
  return AXES.map((i) => matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i] * w);
}

/**
 * The last of the factors acts on a point first.
 * @param {Matrix[]} factors
 */
function product(...factors) {
  return factors.reduce((a, b) => AXES.flatMap((column) => apply(a, b.slice(column * 4, column * 4 + 4))));
}

/**
 * By cofactors. Null if there is no inverse.
 * @param {Matrix} matrix
 */
function invert(matrix) {
  /** @type {(row: number, column: number) => number} */
  function cofactor(row, column) {
    const [a, b, c, d, e, f, g, h, i] = matrix.filter((_, at) => at % 4 !== row && at >> 2 !== column);
    return (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) * (-1) ** (row + column);
  }
  const determinant = AXES.reduce((sum, row) => sum + matrix[row] * cofactor(row, 0), 0);
  if (determinant === 0 || !Number.isFinite(determinant)) return null;
  return matrix.map((_, at) => cofactor(at >> 2, at % 4) / determinant + 0);
}

const translation = (x = 0, y = 0, z = 0) => matrixOf({ 12: x, 13: y, 14: z });
const scaling = (x = 1, y = x, z = 1) => matrixOf({ 0: x, 5: y, 10: z });
const skewing = (x = 0, y = 0) => matrixOf({ 4: Math.tan(x / DEGREES.rad), 1: Math.tan(y / DEGREES.rad) });

/** About an axis, in degrees. Quarter turns are exact. */
function rotation(x = 0, y = 0, z = 0, angle = 0) {
  const length = Math.hypot(x, y, z);
  if (length === 0) return IDENTITY;
  [x, y, z] = [x / length, y / length, z / length];
  const [s, c] = [Math.sin, Math.cos].map((wave) => wave(angle / DEGREES.rad))
    .map((value) => angle % 90 === 0 ? Math.round(value) + 0 : value);
  const t = 1 - c;
  const diagonal = (/** @type {number} */ part) => part * part === 1 ? 1 : t * part * part + c;
  return [
    diagonal(x), t * x * y + s * z, t * x * z - s * y, 0,
    t * x * y - s * z, diagonal(y), t * y * z + s * x, 0,
    t * x * z + s * y, t * y * z - s * x, diagonal(z), 0,
    0, 0, 0, 1,
  ];
}

/**
 * CSS Transforms' functions. Each letter is an argument: a number, an angle, or a length along an axis. Those
 * after a bar may be left out.
 * @type {Map<string, [string, (...args: number[]) => Matrix]>}
 */
const FUNCTIONS = new Map([
  ['matrix', ['nnnnnn', (...values) => from2d(values)]],
  ['matrix3d', ['n'.repeat(16), (...values) => values]],
  ['translate', ['x|y', translation]],
  ['translate3d', ['xyz', translation]],
  ['translatex', ['x', translation]],
  ['translatey', ['y', (y) => translation(0, y)]],
  ['translatez', ['z', (z) => translation(0, 0, z)]],
  ['scale', ['n|n', scaling]],
  ['scale3d', ['nnn', scaling]],
  ['scalex', ['n', (x) => scaling(x, 1)]],
  ['scaley', ['n', (y) => scaling(1, y)]],
  ['scalez', ['n', (z) => scaling(1, 1, z)]],
  ['rotate', ['a', (angle) => rotation(0, 0, 1, angle)]],
  ['rotate3d', ['nnna', rotation]],
  ['rotatex', ['a', (angle) => rotation(1, 0, 0, angle)]],
  ['rotatey', ['a', (angle) => rotation(0, 1, 0, angle)]],
  ['rotatez', ['a', (angle) => rotation(0, 0, 1, angle)]],
  ['skew', ['a|a', skewing]],
  ['skewx', ['a', skewing]],
  ['skewy', ['a', (y) => skewing(0, y)]],
  ['perspective', ['z', (depth) => matrixOf({ 11: -1 / Math.max(depth, 1) })]],
]);

/**
 * Null for what is no value of `transform`.
 * @param {string} text
 * @param {(length: string, axis: string) => number | null} toPixels
 */
function parseTransform(text, toPixels) {
  /** @type {(word: string, type: string) => number} */
  function toNumber(word, type) {
    if (type === 'n') return word.endsWith('%') ? parseFloat(word) / 100 : Number(word || NaN);
    if (word && Number(word) === 0) return 0;
    if (type === 'a') return parseFloat(word) * DEGREES[word.replace(/^[-+.\de]*\d/, '')];
    return toPixels(word, type) ?? NaN;
  }

  const result = { matrix: IDENTITY, is2d: true };
  const list = text.trim().toLowerCase().replace(/^none$/, '');
  let parsed = 0;
  for (const [call, name, inside] of list.matchAll(/(\w+)\(((?:[^()]|\([^()]*\))*)\)\s*/gy)) {
    const [signature = '', build = () => IDENTITY] = FUNCTIONS.get(name) ?? [];
    const types = signature.replace('|', '');
    const args = inside.split(/,(?![^(]*\))/).map((word, i) => toNumber(word.trim(), types[i]));
    const fits = args.length >= signature.split('|')[0].length && args.length <= types.length;
    if (!fits || args.some(Number.isNaN)) return null;
    result.matrix = product(result.matrix, build(...args));
    result.is2d &&= !/3d|z$|^rotate[xy]|^perspective/.test(name);
    parsed += call.length;
  }
  return parsed === list.length ? result : null;
}

/**
 * As `transform` takes it.
 * @param {Matrix} matrix
 * @param {boolean} is2d
 */
function formatTransform(matrix, is2d) {
  return is2d ? `matrix(${PLACES_2D.map((i) => matrix[i]).join(', ')})` : `matrix3d(${matrix.join(', ')})`;
}

module.exports = {
  DEGREES, IDENTITY, PLACES_2D, apply, formatTransform, from2d, invert, isFlat, parseTransform, product,
  rotation, scaling, skewing, translation,
};
