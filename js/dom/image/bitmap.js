// ImageBitmap and createImageBitmap (HTML, "Images").
'use strict';

const { bytesOfBlob, define } = require('../bindings');
const { bitmaps, wrapBitmap } = require('./bitmap-state');
const { decodeImage } = require('./codecs');
const { copyPixels, crop, describeExcess, flipRows, withAlpha, withinLimit } = require('./pixels');
const { resize } = require('./skia');
const { sourceOf } = require('./source');

/** @typedef {import('../realm').Realm} Realm */
/** @typedef {import('./pixels').Pixels} Pixels */

/**
 * @param {Realm} realm
 * @param {any[]} args Those after the source: a rectangle or not, then options or not.
 */
function parseRequest(realm, args) {
  if (args.length > 1 && args.length < 4) {
    throw realm.error('TypeError', 'createImageBitmap takes all four numbers of a rectangle, or none.');
  }
  const [x, y, width, height] = args.length >= 4 ? args.slice(0, 4).map((value) => value | 0) : [];
  const options = args[args.length >= 4 ? 4 : 0];
  const [resizeWidth, resizeHeight] = [options?.resizeWidth, options?.resizeHeight].map((value) => {
    if (value === undefined) return undefined;
    if (!(value >= 0 && value < 2 ** 32)) throw realm.error('TypeError', `${value} is no size for a bitmap.`);
    return Math.trunc(value);
  });
  const request = {
    rectangle: width === undefined ? undefined : {
      x: Math.min(x, x + width), y: Math.min(y, y + height), width: Math.abs(width), height: Math.abs(height),
    },
    resizeWidth,
    resizeHeight,
    quality: realm.choice(options, 'resizeQuality', ['low', 'pixelated', 'medium', 'high']),
    flip: realm.choice(options, 'imageOrientation', ['from-image', 'flipY', 'none']) === 'flipY',
    premultiplied: realm.choice(options, 'premultiplyAlpha', ['default', 'premultiply', 'none']) !== 'none',
    convertColours: realm.choice(options, 'colorSpaceConversion', ['default', 'none']) === 'default',
  };
  if (width === 0 || height === 0) throw realm.error('RangeError', 'The rectangle of a bitmap is empty.');
  if (resizeWidth === 0 || resizeHeight === 0) {
    throw realm.error('InvalidStateError', 'A bitmap cannot be resized to nothing.');
  }
  return request;
}

/**
 * HTML, "cropped to the source rectangle with formatting".
 * @param {Realm} realm
 * @param {import('./source').Source['read']} read
 * @param {ReturnType<typeof parseRequest>} request
 */
function format(realm, read, { resizeWidth, resizeHeight, ...request }) {
  const source = read(request.convertColours);
  if (!source) throw realm.error('InvalidStateError', 'The source of the bitmap has no pixels.');
  const rectangle = request.rectangle ?? { x: 0, y: 0, width: source.width, height: source.height };
  const { width, height } = rectangle;
  const size = {
    width: resizeWidth ?? Math.ceil(width * (resizeHeight ?? height) / height),
    height: resizeHeight ?? Math.ceil(height * (resizeWidth ?? width) / width),
  };
  const excess = [rectangle, size].find((area) => !withinLimit(area));
  if (excess) throw realm.error('InvalidStateError', `A bitmap of ${describeExcess(excess)}.`);

  // A whole vector image is drawn anew at the size wanted.
  const resizesWhole = !request.rectangle && (size.width !== width || size.height !== height);
  const part = (resizesWhole && read(request.convertColours, size)) || crop(source, rectangle);
  const pixels = resize(withAlpha(part, request.premultiplied), size, request.quality);
  return request.flip ? flipRows(pixels) : pixels;
}

/**
 * Reads the source before it returns, since the script may go on to change it.
 * @param {Realm} realm
 * @param {unknown} image
 * @param {unknown[]} args
 * @returns {ImageBitmap | Promise<ImageBitmap>}
 */
function createBitmap(realm, image, args) {
  const source = sourceOf(image);
  const bytes = source ? undefined : bytesOfBlob(image);
  if (!source && !bytes) {
    throw realm.error('TypeError', 'createImageBitmap takes an image, a canvas, ImageData or a Blob.');
  }
  const request = parseRequest(realm, args);
  if (source) {
    const pixels = format(realm, source.read, request);
    return wrapBitmap(realm, source.kind === 'data' ? copyPixels(pixels) : pixels);
  }
  return Promise.resolve(/** @type {Uint8Array} */ (bytes)).then(decodeImage).then(
    (decoded) => wrapBitmap(realm, format(realm, decoded.pixels, request)),
    (error) => {
      throw realm.error('InvalidStateError', `The source image cannot be decoded: ${error.message}`);
    });
}

/** @param {Realm} realm */
function installImageBitmap(realm) {
  realm.provide(['ImageBitmap'], () => [
    class ImageBitmap {
      constructor() {
        throw realm.error('TypeError', 'Illegal constructor');
      }

      get width() {
        return realm.stateOf(bitmaps, this).pixels?.width ?? 0;
      }

      get height() {
        return realm.stateOf(bitmaps, this).pixels?.height ?? 0;
      }

      close() {
        realm.stateOf(bitmaps, this).pixels = null;
      }
    },
  ]);
  define(realm.global, {
    createImageBitmap(/** @type {unknown} */ image, /** @type {unknown[]} */ ...args) {
      return realm.promise(() => createBitmap(realm, image, args));
    },
  });
}

module.exports = { installImageBitmap };
