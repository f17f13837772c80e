// Every way in which a page asks for bytes by URL: XMLHttpRequest, fetch, and its elements. data: and blob:
// URLs are answered here and the rest by the parent. No socket is ever opened.
'use strict';

const { STATUS_CODES } = require('node:http');
const { currentStack, define, defineLazily } = require('../../dom/bindings');
const { XhrImpl, fireEvent, implOf, override, parseDataUrl, parseUrl, ProgressEvent } = require('./jsdom');
const parent = require('./parent');
const { placeOf } = require('./reporter');

/** @typedef {import('../../dom').PageWindow} PageWindow */
/** @typedef {{ status: number, type?: string, body: Buffer }} Resource Status 0 is a network error. */

const XHR_OPENED = 1;
const XHR_DONE = 4;

/** @param {Resource} resource */
function headersOf({ type, body }) {
  return { ...type && { 'content-type': type }, 'content-length': String(body.length) };
}

class Network {
  /** @type {Map<string, Resource>} */
  #blobs = new Map();
  #blobCount = 0;
  #loop;
  #reporter;

  /**
   * @param {import('./loop').EventLoop} loop
   * @param {import('./reporter').Reporter} reporter
   */
  constructor(loop, reporter) {
    this.#loop = loop;
    this.#reporter = reporter;

    const network = this;
    override(XhrImpl.prototype, 'send', function (send, body) {
      if (this._synchronous && this.readyState === XHR_OPENED) return network.#sendSynchronously(this);
      this._dispatcher = network;
      return send(body);
    });
  }

  /**
   * Reports a failure, at the place of its cause.
   * @param {string} url
   * @param {import('../../dom').Cause} cause
   * @returns {Resource}
   */
  load(url, cause) {
    if (!/^(data|blob):/.test(url)) return parent.request(url, placeOf(cause));

    const data = url.startsWith('data:') && parseDataUrl(url);
    if (data) return { status: 200, type: String(data.mimeType), body: Buffer.from(data.body) };
    const blob = this.#blobs.get(url.split('#')[0]);
    if (blob) return blob;
    const text = `cannot load ${url.slice(0, 60)}: the URL is malformed or has been revoked`;
    this.#reporter.report({ type: 'error', source: 'resource', text }, cause);
    return { status: 0, body: Buffer.alloc(0) };
  }

  /**
   * What jsdom's XMLHttpRequest asks of a dispatcher of undici's.
   * @param {{ method: string, opaque: { url: string } }} options
   */
  async request({ method, opaque: { url } }) {
    const resource = this.load(url, { stack: currentStack() });
    await new Promise((resolve) => this.#loop.queue(() => resolve(undefined)));
    if (resource.status === 0) throw new Error(`cannot load ${url}`);
    return {
      statusCode: resource.status,
      statusText: STATUS_CODES[resource.status],
      headers: headersOf(resource),
      body: method === 'HEAD' ? [] : [resource.body],
      context: { finalURL: parseUrl(url) },
    };
  }

  /** @param {PageWindow} window */
  install(window) {
    const { TypeError, origin } = window;
    define(window.URL, {
      createObjectURL: (/** @type {Blob} */ blob) => {
        const bytes = blob && implOf(blob)?._bytes;
        if (!bytes) throw new TypeError('createObjectURL takes a Blob.');
        const url = `blob:${origin}/${++this.#blobCount}`;
        this.#blobs.set(url, { status: 200, type: blob.type, body: Buffer.from(bytes) });
        return url;
      },
      // Not before the loads that the script has already begun.
      revokeObjectURL: (/** @type {string} */ url) => this.#loop.queue(() => this.#blobs.delete(url)),
    });
    Reflect.deleteProperty(window, 'WebSocket');
    this.#installFetch(window);
  }

  /** @param {PageWindow} window */
  #installFetch(window) {
    const { Blob, Promise: PagePromise, TypeError, Uint8Array: PageBytes, document } = window;
    const { parse } = window.JSON;
    // Naming Response makes Node load its HTTP client, so that waits until a page needs it.
    defineLazily(window, 'Response', () => Response);

    /**
     * Node's Response, but giving values of the page's realm.
     * @param {string} url
     * @param {Resource} resource
     */
    function respond(url, resource) {
      const { status, type, body } = resource;
      const init = { status, statusText: STATUS_CODES[status], headers: headersOf(resource) };
      const response = new Response(/** @type {Buffer<ArrayBuffer>} */ (body), init);
      const read = response.arrayBuffer.bind(response);
      const bytes = async () => new PageBytes(new Uint8Array(await read()));
      define(response, {
        url,
        bytes,
        arrayBuffer: async () => (await bytes()).buffer,
        blob: async () => new Blob([await bytes()], { type }),
        json: async () => parse(await response.text()),
        clone: () => respond(url, resource),
      });
      return response;
    }

    window.fetch = (input) => new PagePromise((resolve, reject) => {
      const url = URL.parse(String(input), document.baseURI)?.href;
      if (!url) throw new TypeError(`fetch cannot parse the URL ${input}`);
      const resource = this.load(url, { stack: currentStack() });
      // Made now, to have the page's call in its stack.
      const failure = resource.status === 0 && new TypeError('Failed to fetch');
      this.#loop.queue(() => failure ? reject(failure) : resolve(respond(url, resource)));
    });
  }

  /**
   * jsdom would do this on a worker thread that has a network of its own.
   * @param {any} xhr
   */
  #sendSynchronously(xhr) {
    const resource = this.load(xhr._url, { stack: currentStack() });
    const { status, body } = resource;
    xhr.readyState = XHR_DONE;
    if (status === 0) throw new xhr._globalObject.DOMException(`Failed to load ${xhr._url}`, 'NetworkError');

    const bytes = new Uint8Array(xhr._method === 'HEAD' ? [] : body);
    xhr._adoptSerializedResponse({
      status,
      statusText: STATUS_CODES[status],
      responseURL: xhr._url,
      responseBytes: bytes,
      totalReceivedChunkSize: bytes.length,
      responseHeaders: headersOf(resource),
      filteredResponseHeaders: new Set(),
      uploadComplete: true,
    });
    fireEvent('readystatechange', xhr);
    const progress = { lengthComputable: true, loaded: bytes.length, total: bytes.length };
    for (const type of ['load', 'loadend']) fireEvent(type, xhr, ProgressEvent, progress);
  }
}

module.exports = { Network };
