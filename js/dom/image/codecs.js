// Image files to pixels and back. Each library is loaded on first use.
'use strict';

const { MAX_IMAGE_PIXELS, describeExcess, withAlpha, withinLimit, withoutAlpha } = require('./pixels');
const { skia, stretch, withSkiaCanvas } = require('./skia');
const { takeBytes } = require('./skia-memory');

/** @typedef {import('./pixels').Pixels} Pixels */
/** @typedef {import('./pixels').Size} Size */

/**
 * @typedef {object} Decoded An image file's contents, turned as EXIF says.
 * @property {number} width
 * @property {number} height
 * @property {(convertColours: boolean, size?: Size) => Pixels} pixels In sRGB, or as stored. Only a vector
 *   image heeds the size.
 * @property {(convertColours: boolean) => import('../../webgl').Pixels} [deepPixels] The same with 16 bits a
 *   channel, if the file has more than 8.
 * @property {import('@napi-rs/canvas').Image} [vector]
 * @property {boolean} [sizeless] Whether it is an SVG file that states no size, and has a default.
 */

const STATED_SIDE = /\s(width|height)\s*=\s*["'][^"'%]+["']/;

/** @param {Uint8Array | Uint8ClampedArray} data */
function asBuffer(data) {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

/**
 * SVG, which must be drawn at any size without waiting, and BMP, which sharp does not read.
 * @param {Buffer} bytes
 * @param {boolean} isVector
 * @returns {Promise<Decoded>}
 */
async function decodeWithSkia(bytes, isVector) {
  const image = await skia().loadImage(bytes);
  const natural = { width: image.width, height: image.height };
  if (!withinLimit(natural)) throw new Error(describeExcess(natural));
  /** @type {Pixels | undefined} */
  let latest;
  return {
    ...natural,
    vector: isVector ? image : undefined,
    sizeless: isVector && !STATED_SIDE.test(/<svg\b[^>]*/.exec(bytes.toString())?.[0] ?? ''),
    pixels(_, wanted = natural) {
      const size = isVector && withinLimit(wanted) ? wanted : natural;
      if (latest?.width !== size.width || latest.height !== size.height) latest = stretch(image, size);
      return latest;
    },
  };
}

/**
 * @param {Buffer} bytes
 * @returns {Promise<Decoded>}
 */
async function decodeWithSharp(bytes) {
  const open = (/** @type {boolean} */ ignoreIcc) => require('sharp')(bytes, {
    autoOrient: true,
    failOn: 'truncated',
    ignoreIcc,
    limitInputPixels: MAX_IMAGE_PIXELS,
  });
  /** @param {boolean} ignoreIcc */
  async function read(ignoreIcc) {
    const { data, info } =
      await open(ignoreIcc).toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data, premultiplied: false };
  }
  const [{ depth, hasProfile }, stored] = await Promise.all([open(true).metadata(), read(true)]);
  const converted = hasProfile ? await read(false) : stored;
  const { width, height } = stored;
  /** @type {Decoded} */
  const decoded = { width, height, pixels: (convertColours) => convertColours ? converted : stored };
  if (depth !== 'ushort') return decoded;

  /** @param {boolean} ignoreIcc */
  async function readDeep(ignoreIcc) {
    const image = open(ignoreIcc).toColourspace('rgb16').ensureAlpha().raw({ depth });
    // Left to itself, sharp would convert 16 bits into Display P3.
    const wide = await (ignoreIcc ? image : image.withIccProfile('srgb')).toBuffer();
    return { ...stored, data: new Uint16Array(wide.buffer, wide.byteOffset, wide.length / 2) };
  }
  const deepStored = await readDeep(true);
  const deepConverted = hasProfile ? await readDeep(false) : deepStored;
  return { ...decoded, deepPixels: (convertColours) => convertColours ? deepConverted : deepStored };
}

/**
 * Rejects with an Error of one line.
 * @param {Uint8Array} file
 */
async function decodeImage(file) {
  const bytes = asBuffer(file);
  const start = bytes.toString('utf8', 0, 1024).trimStart();
  const isVector = start.startsWith('<');
  try {
    if (isVector || start.startsWith('BM')) return await decodeWithSkia(bytes, isVector);
    return await decodeWithSharp(bytes);
  } catch (error) {
    throw new Error(/** @type {Error} */ (error).message.split('\n')[0], { cause: error });
  }
}

/**
 * Encodes at once, as toDataURL must and sharp cannot. An unknown type gives PNG.
 * @param {Pixels} pixels
 * @param {unknown} requestedType
 * @param {unknown} quality From 0 to 1.
 * @returns {{ type: string, bytes: Buffer }}
 */
function encodeImage(pixels, requestedType, quality) {
  const type = String(requestedType).toLowerCase();
  if (type === 'image/jpeg' || type === 'image/webp') {
    const valid = typeof quality === 'number' && quality >= 0 && quality <= 1;
    const shown = type === 'image/jpeg' ? withoutAlpha(withAlpha(pixels, true)) : pixels;
    const percent = valid ? Math.round(quality * 100) : 92;
    return { type, bytes: withSkiaCanvas(shown, (canvas) => takeBytes(canvas.toBuffer(type, percent))) };
  }
  // Not through Skia, which premultiplies and so loses the colour of faint pixels.
  const data = asBuffer(withAlpha(pixels, false).data);
  const png = /** @type {import('pngjs').PNG} */ ({ ...pixels, data });
  return { type: 'image/png', bytes: require('pngjs').PNG.sync.write(png, { filterType: 1 }) };
}

module.exports = { decodeImage, encodeImage };
