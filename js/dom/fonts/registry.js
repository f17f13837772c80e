// The font files that Skia may draw with, besides the system's. It has one list for the whole process.
'use strict';

const { isDeepStrictEqual } = require('node:util');
const { skia } = require('../image/skia');

/**
 * @typedef {object} Font
 * @property {Buffer} bytes
 * @property {string} family
 * @property {{ weight: string, style: string, stretch: string }} descriptors
 */

/**
 * @typedef {object} Entry Windows that come and go mostly bring the same fonts, and never take them back. So
 *   equal fonts share one entry.
 * @property {Font} font
 * @property {import('@napi-rs/canvas').FontKey | null} key
 * @property {number} users
 */

/** @type {Set<Entry>} */
const entries = new Set();
/** @type {WeakMap<Font, Entry>} */
const added = new WeakMap();

/** @param {Font} font */
const entriesOfFile = ({ bytes }) => [...entries].filter(({ font }) => font.bytes.equals(bytes));

/** @param {Font} font */
function register({ bytes, family, descriptors }) {
  const described = /** @type {import('@napi-rs/canvas').FontFaceDescriptors} */ (descriptors);
  return skia().GlobalFonts.register(bytes, family, described);
}

/**
 * Returns false for what is no font file.
 * @param {Font} font
 */
function addFont(font) {
  const entry = [...entries].find((other) => isDeepStrictEqual(other.font, font)) ??
    { font, key: register(font), users: 0 };
  if (!entry.key) return false;
  entry.users++;
  entries.add(entry);
  added.set(font, entry);
  return true;
}

/** @param {Font} font */
function removeFont(font) {
  const entry = added.get(font);
  added.delete(font);
  if (!entry || --entry.users > 0) return;
  entries.delete(entry);
  if (entry.key) skia().GlobalFonts.remove(entry.key);
  // Skia knows a file by its contents, and has now forgotten it under every name.
  for (const other of entriesOfFile(font)) other.key = register(other.font);
}

/** @param {Font} font */
function isUsable(font) {
  const usable = entriesOfFile(font).length > 0 || addFont(font);
  removeFont(font);
  return usable;
}

module.exports = { addFont, isUsable, removeFont };
