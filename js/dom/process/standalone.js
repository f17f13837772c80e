// `createCanvas` and `loadImage` of rastra/dom, for scripts that have no DOM. They live in a realm of their
// own, which borrows the caller's classes and defines no global.
'use strict';

const fs = require('node:fs/promises');
const { isAnyArrayBuffer } = require('node:util').types;
const { createRealm } = require('..');
const { READ_PIXELS } = require('../../webgl');
const { backings } = require('../canvas/backing');
const { decodeImage } = require('../image/codecs');
const { sourceOfImage, sources, uploadOf } = require('../image/source');
const { createHost } = require('./host');

const ENCODINGS = ['image/png', 'image/jpeg', 'image/webp'];

/** A decoded file. An SVG image is drawn at its `width` and `height`, which may be set. */
class Image {
  /** @param {import('../image/codecs').Decoded} decoded */
  constructor(decoded) {
    this.width = this.naturalWidth = decoded.width;
    this.height = this.naturalHeight = decoded.height;
    this.complete = true;
    const shownSize = () => ({ width: this.width >>> 0, height: this.height >>> 0 });
    sources.set(this, sourceOfImage(() => decoded, shownSize));
  }
}

/**
 * @this {object} An image, a canvas or a bitmap.
 * @param {boolean} convertColours
 */
function readPixels(convertColours) {
  return uploadOf(sources.get(this), convertColours);
}

/** @param {any} source A path, a file: or data: URL, or a file's bytes. */
async function bytesOf(source) {
  if (isAnyArrayBuffer(source) || ArrayBuffer.isView(source)) {
    // A copy, since another thread decodes it while the script may change, shrink or transfer its own.
    const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(source) ? source : new DataView(source);
    return new Uint8Array(buffer, byteOffset, byteLength).slice();
  }
  const name = source?.href ?? source;
  if (typeof name !== 'string') throw new TypeError('loadImage takes a path, a URL or the bytes of a file');
  if (/^https?:/i.test(name)) throw new Error(`loadImage does not use the network: fetch ${name}, and pass its bytes`);
  if (name.startsWith('data:')) return new Uint8Array(await (await fetch(name)).arrayBuffer());
  return fs.readFile(name.startsWith('file:') ? new URL(name) : name);
}

/** @param {unknown} source */
async function loadImage(source) {
  const bytes = await bytesOf(source);
  return new Image(await decodeImage(bytes).catch((cause) => {
    const name = typeof source === 'string' && !source.startsWith('data:') ? source : 'the image';
    throw new Error(`cannot decode ${name}: ${cause.message}`, { cause });
  }));
}

/** @param {typeof globalThis} caller The global whose classes results are to have. */
function createStandalone(caller) {
  // Read from Node's global where the caller's lacks them, or has a jsdom's that may be closed.
  const global = Object.create(null);
  for (const name of Object.getOwnPropertyNames(globalThis).filter((key) => /^[A-Z]/.test(key))) {
    const from = ['Blob', 'DOMException', 'Event', 'EventTarget'].includes(name) ? globalThis : caller;
    Object.defineProperty(global, name, { get: () => Reflect.get(from, name), configurable: true });
  }
  const realm = createRealm(global, createHost({}, 'null', (error) => process.nextTick(() => {
    throw error;
  })));

  /** @type {new (width: number, height: number) => OffscreenCanvas} */
  const Base = realm.get('OffscreenCanvas');

  /** It has as much of an element as renderers touch. */
  class Canvas extends Base {
    style = {};

    get clientWidth() {
      return this.width;
    }

    get clientHeight() {
      return this.height;
    }

    /**
     * @param {any} name
     * @param {any} [options]
     * @returns {any}
     */
    getContext(name, options) {
      return super.getContext(name === 'experimental-webgl' ? 'webgl' : name, options);
    }

    toBuffer(type = 'image/png', /** @type {unknown} */ quality = undefined) {
      const file = realm.stateOf(backings, this).encode(realm.choice({ type }, 'type', ENCODINGS), quality);
      if (!file) throw realm.error('RangeError', `Cannot encode a canvas of ${this.width}x${this.height}.`);
      return file.bytes;
    }

    toDataURL(/** @type {unknown} */ type = undefined, /** @type {unknown} */ quality = undefined) {
      return realm.stateOf(backings, this).toDataUrl(type, quality);
    }
  }

  for (const { prototype } of [Image, Canvas, realm.get('ImageBitmap')]) {
    Reflect.set(prototype, READ_PIXELS, readPixels);
  }

  return {
    global,
    fonts: realm.get('fonts'),
    createCanvas: (/** @type {number} */ width, /** @type {number} */ height) => new Canvas(width, height),
    loadImage,
  };
}

module.exports = { createStandalone };
