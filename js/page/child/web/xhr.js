// Has jsdom's XMLHttpRequest ask the page's network, in place of its own HTTP client.
'use strict';

const { currentStack, define } = require('../../../dom/bindings');
const { XhrImpl, fireEvent, interfaceOf, override, parseUrl, wrapperOf } = require('../jsdom');
const { parseJson } = require('../json');
const { extractBody } = require('./body');

const OPENED = 1;
const DONE = 4;

/**
 * @param {any} xhr
 * @param {import('../network').Network} network
 */
function load(xhr, network) {
  const headers = Object.fromEntries(xhr._requestHeaders.sortAndCombine());
  const ask = { url: xhr._url, method: xhr._method, headers, body: xhr._body ?? undefined };
  return network.load(ask, { stack: currentStack() });
}

/**
 * jsdom would do this on a thread that has a network of its own.
 * @param {any} xhr
 * @param {import('../resource').Resource} resource
 */
function finishAtOnce(xhr, { status, statusText, url, headers, body }) {
  xhr.readyState = DONE;
  if (status === 0) throw new xhr._globalObject.DOMException(`Failed to load ${xhr._url}`, 'NetworkError');

  xhr._adoptSerializedResponse({
    status,
    statusText,
    responseURL: url,
    responseBytes: new Uint8Array(body),
    totalReceivedChunkSize: body.length,
    responseHeaders: headers,
    filteredResponseHeaders: new Set(),
    uploadComplete: true,
  });
  fireEvent('readystatechange', xhr);
  const progress = { lengthComputable: true, loaded: body.length, total: body.length };
  for (const type of ['load', 'loadend']) fireEvent(type, xhr, interfaceOf('ProgressEvent'), progress);
}

/** jsdom would parse JSON into objects of Node's realm, which fail a page's `instanceof Array`. */
function parseJsonInRealm() {
  const original = Object.getOwnPropertyDescriptor(XhrImpl.prototype, 'response')?.get;
  define(XhrImpl.prototype, {
    get response() {
      if (this.responseType !== 'json' || this.readyState !== DONE) return original?.call(this);
      try {
        this._responseCache ??= parseJson(this._globalObject, this._responseBytes);
        return this._responseCache;
      } catch {
        return null;
      }
    },
  });
}

/** @param {import('../scope').Services} services */
function adoptXhr({ loop, network }) {
  /**
   * What jsdom asks of a dispatcher of undici's.
   * @param {any} xhr
   */
  async function dispatch(xhr) {
    const { status, statusText, url, headers, body } = load(xhr, network);
    await new Promise((resolve) => loop.queue(() => resolve(undefined)));
    if (status === 0) throw new Error(`cannot load ${url}`);
    return { statusCode: status, statusText, headers, body: [body], context: { finalURL: parseUrl(url) } };
  }

  parseJsonInRealm();
  override(XhrImpl.prototype, 'send', function (send, body) {
    this._dispatcher = { request: () => dispatch(this) };
    if (!this._synchronous || this.readyState !== OPENED) return send(body);

    if (body !== null && !['GET', 'HEAD'].includes(this._method)) {
      const { bytes, type } = extractBody(wrapperOf(body) ?? body);
      this._body = bytes;
      const headers = this._requestHeaders;
      if (type && !headers.contains('content-type')) headers.set('Content-Type', type);
    }
    return finishAtOnce(this, load(this, network));
  });
}

module.exports = { adoptXhr };
