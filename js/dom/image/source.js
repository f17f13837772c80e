// Whatever can be drawn, uploaded or made a bitmap: images, canvases, bitmaps and ImageData. The module of
// each class enters its objects here, and those who take a source need know no class.
'use strict';

const { tagOf } = require('../bindings');
const { transparentPixels } = require('./pixels');

/** @typedef {import('./pixels').Pixels} Pixels */

/**
 * @typedef {object} Source
 * @property {'image' | 'canvas' | 'bitmap' | 'data'} kind The pixels of canvases and data may change later.
 * @property {(convertColours: boolean, size?: import('./pixels').Size) => Pixels | null} read Null if it has
 *   no pixels. Alpha is as it is stored. The size is a hint for vector images.
 * @property {(convertColours: boolean) => import('../../webgl').Pixels | null | undefined} [exact] For a
 *   texture, which can hold more than `read`'s eight bits of sRGB. Nothing if `read` will do.
 * @property {() => import('@napi-rs/canvas').Canvas | import('@napi-rs/canvas').Image | undefined} [native]
 *   What Skia can draw as it is.
 * @property {() => boolean} [lacksSize] Whether it is an SVG image to which nothing gives a size.
 */

/** @type {WeakMap<object, Source>} */
const sources = new WeakMap();

/**
 * Undefined for what is no source.
 * @param {any} value
 * @returns {Source | undefined}
 */
function sourceOf(value) {
  const source = sources.get(value);
  if (source) return source;
  // Elements are entered only once they have something to show.
  const tag = tagOf(value);
  if (tag === 'img' || tag === 'video') return { kind: 'image', read: () => null };
  if (tag !== 'canvas') return undefined;
  return { kind: 'canvas', read: () => value.width * value.height > 0 ? transparentPixels(value) : null };
}

/**
 * The source that a decoded file is.
 * @param {() => import('./codecs').Decoded | null | undefined} current
 * @param {() => import('./pixels').Size} shownSize
 * @returns {Source}
 */
function sourceOfImage(current, shownSize) {
  return {
    kind: 'image',
    read(convertColours, size = shownSize()) {
      const decoded = current();
      if (!decoded || (decoded.vector && size.width * size.height === 0)) return null;
      return decoded.pixels(convertColours, size);
    },
    exact: (convertColours) => current()?.deepPixels?.(convertColours),
    native: () => current()?.vector,
  };
}

/**
 * What a texture gets of a source.
 * @param {Source | undefined} source
 * @param {boolean} convertColours
 */
function uploadOf(source, convertColours) {
  const pixels = source?.exact?.(convertColours) ?? source?.read(convertColours);
  return pixels && { ...pixels, bitmap: source?.kind === 'bitmap' };
}

/**
 * Tells the host's witness, if there is one, that a source is being drawn or uploaded.
 * @param {import('../realm').Realm} realm
 * @param {any} value
 * @param {boolean} hasPixels
 */
function noteUse({ host: { witness } }, value, hasPixels) {
  if (witness && tagOf(value) === 'img') witness.onImageUse(value, hasPixels);
}

module.exports = { noteUse, sourceOf, sourceOfImage, sources, uploadOf };
