// The body of a Request or Response. It is plain bytes unless the page gave a stream or asks for one, so most
// pages never load Node's streams.
'use strict';

const { isAnyArrayBuffer, isUint8Array } = require('node:util').types;
const { implOf, interfaceOf, serializeFormData } = require('../jsdom');

const streams = () => require('node:stream/web');

/**
 * The same memory as bytes; undefined for what is neither a buffer nor a view.
 * @param {unknown} value
 */
function bytesOf(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return isAnyArrayBuffer(value) ? new Uint8Array(value) : undefined;
}

/**
 * Fetch, "extract a body", for all but streams. The bytes will not change.
 * @param {any} value
 * @returns {{ bytes: Uint8Array, type?: string }}
 */
function extractBody(value) {
  const bytes = bytesOf(value);
  if (bytes) return { bytes: bytes.slice() };
  if (interfaceOf('Blob').is(value)) return { bytes: implOf(value)._bytes, type: implOf(value).type };
  if (interfaceOf('FormData').is(value)) {
    const { boundary, outputChunks } = serializeFormData(implOf(value)._entries);
    const type = `multipart/form-data; boundary=${Buffer.from(boundary)}`;
    return { bytes: Buffer.concat(outputChunks), type };
  }
  const type = interfaceOf('URLSearchParams').is(value) ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: Buffer.from(`${value}`), type: `${type};charset=UTF-8` };
}

/**
 * @param {Uint8Array} bytes
 * @param {import('../scope').Scope['realm']} realm
 */
function streamOf(bytes, realm) {
  return new (streams().ReadableStream)({
    start(controller) {
      if (bytes.length > 0) controller.enqueue(new realm.Uint8Array(bytes));
      controller.close();
    },
  });
}

class Body {
  /** @type {Uint8Array | import('node:stream/web').ReadableStream} */
  #source;
  #used = false;
  #realm;

  /**
   * @param {Uint8Array | import('node:stream/web').ReadableStream} source
   * @param {import('../scope').Scope['realm']} realm
   */
  constructor(source, realm) {
    this.#source = source;
    this.#realm = realm;
  }

  /**
   * @param {any} value What the page gave.
   * @param {import('../scope').Scope['realm']} realm
   */
  static from(value, realm) {
    if (value[Symbol.toStringTag] === 'ReadableStream') return { body: new Body(value, realm) };
    const { bytes, type } = extractBody(value);
    return { body: new Body(bytes, realm), type };
  }

  get used() {
    const source = this.#source;
    if (this.#used || isUint8Array(source)) return this.#used;
    return require('node:stream').Readable.isDisturbed(/** @type {any} */ (source));
  }

  get stream() {
    if (isUint8Array(this.#source)) {
      this.#source = streamOf(this.#used ? new Uint8Array() : this.#source, this.#realm);
    }
    return this.#source;
  }

  /** Moves the contents to a new body. */
  take() {
    this.#requireUnused();
    this.#used = true;
    return new Body(this.#source, this.#realm);
  }

  clone() {
    this.#requireUnused();
    if (isUint8Array(this.#source)) return new Body(this.#source, this.#realm);
    const [kept, given] = this.#source.tee();
    this.#source = kept;
    return new Body(given, this.#realm);
  }

  /**
   * Uses the body up. The bytes may be shared with a clone, so they must be copied for the page.
   * @returns {Uint8Array | Promise<Uint8Array>}
   */
  read() {
    const source = this.take().#source;
    return isUint8Array(source) ? source : this.#drain(source);
  }

  /** @param {import('node:stream/web').ReadableStream} stream */
  async #drain(stream) {
    const chunks = [];
    for await (const chunk of stream) {
      if (!isUint8Array(chunk)) throw new this.#realm.TypeError("A body's stream must give Uint8Arrays.");
      chunks.push(chunk.slice());
    }
    return Buffer.concat(chunks);
  }

  #requireUnused() {
    if (this.used || (!isUint8Array(this.#source) && this.#source.locked)) {
      throw new this.#realm.TypeError('The body has already been read.');
    }
  }
}

module.exports = { Body, bytesOf, extractBody, streamOf, streams };
