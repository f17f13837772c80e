// The font files that Skia may draw with, besides the system's. It has one list for the whole process.
'use strict';

const { skia } = require('../image/skia');

/**
 * @typedef {object} Font
 * @property {Buffer} bytes
 * @property {string} family
 * @property {{ weight: string, style: string, stretch: string }} descriptors
 */

/** @type {Map<Font, import('@napi-rs/canvas').FontKey>} */
const registered = new Map();

/**
 * Returns false for what is no font file.
 * @param {Font} font
 */
function addFont(font) {
  const descriptors = /** @type {import('@napi-rs/canvas').FontFaceDescriptors} */ (font.descriptors);
  const key = skia().GlobalFonts.register(font.bytes, font.family, descriptors);
  if (key) registered.set(font, key);
  return key !== null;
}

/** @param {Font} font */
function removeFont(font) {
  const key = registered.get(font);
  if (!key) return;
  registered.delete(font);
  skia().GlobalFonts.remove(key);
  // Skia knows a file by its contents, and has now forgotten it under every name.
  for (const other of registered.keys()) if (other.bytes.equals(font.bytes)) addFont(other);
}

/** @param {Font} font */
function isUsable(font) {
  const usable = addFont(font);
  removeFont(font);
  return usable;
}

module.exports = { addFont, isUsable, removeFont };
