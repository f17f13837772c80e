// Streams, which are Node's, loaded when a page first names one. Those that make bytes are built here on
// TransformStream: Node's would give bytes of its own realm, and would compress on threads that the clock
// does not wait for.
'use strict';

const { define, defineClass, defineLazily } = require('../../../dom/bindings');
const { implOf } = require('../jsdom');
const { bytesOf, streamOf, streams } = require('./body');

const FROM_NODE = /** @type {const} */ ([
  'ReadableStream', 'ReadableStreamDefaultReader', 'ReadableStreamDefaultController',
  'ReadableStreamBYOBReader', 'ReadableStreamBYOBRequest', 'ReadableByteStreamController',
  'WritableStream', 'WritableStreamDefaultWriter', 'WritableStreamDefaultController',
  'TransformStream', 'TransformStreamDefaultController', 'TextDecoderStream',
  'ByteLengthQueuingStrategy', 'CountQueuingStrategy',
]);

/** zlib's function for each format. */
const CODECS = {
  CompressionStream: { gzip: 'gzipSync', deflate: 'deflateSync', 'deflate-raw': 'deflateRawSync' },
  DecompressionStream: { gzip: 'gunzipSync', deflate: 'inflateSync', 'deflate-raw': 'inflateRawSync' },
};

/** @param {import('../scope').Scope} scope */
function installStreams({ global, realm }) {
  for (const name of FROM_NODE) defineLazily(global, name, () => streams()[name]);

  /**
   * The two ends of a stream of bytes.
   * @param {(chunk: unknown) => Uint8Array | undefined} transform
   * @param {() => Uint8Array} flush
   */
  function endsOf(transform, flush) {
    /** @type {(controller: { enqueue(chunk: unknown): void }, bytes?: Uint8Array) => void} */
    const emit = (controller, bytes) => {
      if (bytes?.length) controller.enqueue(new realm.Uint8Array(bytes));
    };
    const { readable, writable } = new (streams().TransformStream)({
      transform: (chunk, controller) => emit(controller, transform(chunk)),
      flush: (controller) => emit(controller, flush()),
    });
    return { readable, writable };
  }

  defineClass(global, class TextEncoderStream {
    encoding = 'utf-8';

    constructor() {
      // The first half of a surrogate pair waits for the next chunk.
      let held = '';
      Object.assign(this, endsOf((chunk) => {
        const text = held + String(chunk);
        held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
        return Buffer.from(text.slice(0, text.length - held.length));
      }, () => Buffer.from(held)));
    }
  });

  /**
   * All the output comes when the input ends.
   * @param {Record<string, string>} codecs
   * @param {string} format
   */
  function codecEnds(codecs, format) {
    if (!Object.hasOwn(codecs, format)) throw new realm.TypeError(`There is no compression '${format}'.`);
    /** @type {Uint8Array[]} */
    const chunks = [];
    return endsOf((chunk) => {
      const bytes = bytesOf(chunk);
      if (!bytes) throw new realm.TypeError('A chunk must be an ArrayBuffer or a view of one.');
      chunks.push(bytes.slice());
      return undefined;
    }, () => {
      try {
        return Reflect.get(require('node:zlib'), codecs[format])(Buffer.concat(chunks));
      } catch (error) {
        throw new realm.TypeError(`The data is not ${format}: ${/** @type {Error} */ (error).message}`);
      }
    });
  }

  for (const [name, codecs] of Object.entries(CODECS)) {
    const Stream = class {
      /** @param {string} format */
      constructor(format) {
        Object.assign(this, codecEnds(codecs, format));
      }
    };
    defineClass(global, Object.defineProperty(Stream, 'name', { value: name }));
  }

  define(realm.Blob.prototype, {
    stream() {
      return streamOf(implOf(this)._bytes, realm);
    },
  });
}

module.exports = { installStreams };
