// Finds a place in a shader's text among a page's files. On its way to GL that text may have been joined from
// strings or lines, unescaped, filled in from a template and wrapped by a library. So both sides lose all
// that such steps add or remove, and the place is where the longest stretch around it is alike in both.
'use strict';

/** @typedef {import('./sources').Source} Source */

/** Comments, escapes of white space, white space, and what quotes and joins strings. */
const NOISE = /\/\/.{0,500}?(?=\\n|\n|$)|\/\*[^]{0,2000}?\*\/|\\[nrt]|[ \t\r\n'"`+,\\]/g;

/** A search starts from so many characters, at these distances: the place itself may have been filled in. */
const SEED = 6;
const SEED_SHIFTS = [0, -3, -6, -9, 3, -15, 9, -24];
/** A shorter stretch may be alike by chance, and a longer one proves no more. */
const STRETCH = { least: 14, most: 2000 };
const BEYOND = 64;
const MOST_CANDIDATES = 2000;

/** @type {WeakMap<Source, string>} */
const skeletons = new WeakMap();

/** @param {Source} source */
function skeletonOf(source) {
  const skeleton = skeletons.get(source) ?? source.text.replace(NOISE, '');
  skeletons.set(source, skeleton);
  return skeleton;
}

/**
 * The offset in a text of a character of its skeleton.
 * @param {string} text
 * @param {number} index
 */
function offsetInText(text, index) {
  let offset = index;
  for (const noise of text.matchAll(NOISE)) {
    if (noise.index > offset) break;
    offset += noise[0].length;
  }
  return offset;
}

/**
 * How many characters are alike, going from an index of each text in one direction.
 * @param {[string, number]} first
 * @param {[string, number]} second
 * @param {1 | -1} step
 */
function alike([a, i], [b, j], step) {
  let count = 0;
  while (count < STRETCH.most && a[i + count * step] && a[i + count * step] === b[j + count * step]) count++;
  return count;
}

/**
 * How much of the shader beyond one end of a stretch is in the file too, past whatever was filled in there.
 * @param {string} shader
 * @param {string} file
 */
function resumed(shader, file) {
  const pieces = shader.match(/.{8}/gs) ?? [];
  return pieces.filter((piece) => file.includes(piece)).join('').length;
}

/**
 * Each stretch of a file that is like the shader around the seed, with its index nearest to the wanted one.
 * @param {string} shader
 * @param {number} wanted
 * @param {number} seed
 * @param {Source} source
 */
function* stretches(shader, wanted, seed, source) {
  const file = skeletonOf(source);
  const text = shader.slice(seed, seed + SEED);
  let at = file.indexOf(text);
  for (let tried = 0; at >= 0 && tried < MOST_CANDIDATES; tried++, at = file.indexOf(text, at + 1)) {
    const before = alike([shader, seed - 1], [file, at - 1], -1);
    const after = alike([shader, seed], [file, at], 1);
    const shift = Math.min(Math.max(wanted - seed, -before), after - 1);
    const beyond =
      resumed(
        shader.substring(seed - before - BEYOND, seed - before),
        file.substring(at - before - 2 * BEYOND, at),
      ) + resumed(shader.slice(seed + after, seed + after + BEYOND), file.slice(at, at + after + 2 * BEYOND));
    // One that stops short of the place is worth less.
    const length = before + after + beyond / 2 - Math.abs(wanted - seed - shift);
    yield { source, index: at + shift, score: length / (shift === wanted - seed ? 1 : 4), length };
  }
}

/**
 * Undefined if the text there was computed, or is in none of the files.
 * @param {{ text: string, line: number, column?: number }} place
 * @param {Source[]} sources Of equally good ones, the first wins.
 * @returns {import('./sources').Place | undefined}
 */
function findShaderPlace({ text, line, column = 1 }, sources) {
  const lines = text.split(/\r\n?|\n/);
  const before = [...lines.slice(0, line - 1), (lines[line - 1] ?? '').slice(0, column - 1)].join('\n');
  const shader = lines.join('\n').replace(NOISE, '');
  const wanted = Math.min(before.replace(NOISE, '').length, shader.length - 1);
  if (wanted < 0) return undefined;

  let best;
  for (const shift of SEED_SHIFTS) {
    const seed = Math.max(Math.min(wanted + shift, shader.length - SEED), 0);
    for (const stretch of sources.flatMap((source) => [...stretches(shader, wanted, seed, source)])) {
      if (stretch.length >= STRETCH.least && stretch.score > (best?.score ?? 0)) best = stretch;
    }
  }
  return best?.source.placeAt(offsetInText(best.source.text, best.index));
}

module.exports = { findShaderPlace };
