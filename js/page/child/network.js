// Every way in which a page asks for bytes by URL ends here. data: and blob: URLs are answered at once and
// the rest by the parent. No socket is ever opened. Callers pass the answer on in a task of the page's loop.
'use strict';

const { parseDataUrl } = require('./jsdom');
const parent = require('./parent');
const { traceOf } = require('./place');

/** @typedef {import('./resource').Resource} Resource */
/** @typedef {{ type: string, bytes: Uint8Array }} Contents */

/**
 * @param {string} url
 * @returns {Contents | undefined}
 */
function contentsOfDataUrl(url) {
  // The general parser takes a second for each few megabytes, and models and decoders come this way.
  const [, head, base64] = /^(data:[^,#]*;base64,)([a-z\d+/]*={0,2})$/i.exec(url) ?? [];
  const plain = base64?.length % 4 === 0;
  const parsed = parseDataUrl(plain ? head : url);
  if (!parsed) return undefined;
  return { type: String(parsed.mimeType), bytes: plain ? Buffer.from(base64, 'base64') : parsed.body };
}

class Network {
  /** @type {Map<string, Contents>} What each blob: URL stands for. */
  blobs = new Map();
  #blobCount = 0;
  #reporter;

  /** @param {import('./reporter').Reporter} reporter */
  constructor(reporter) {
    this.#reporter = reporter;
  }

  /**
   * @param {string} origin
   * @param {Contents} contents
   */
  createBlobUrl(origin, contents) {
    const url = `blob:${origin}/${++this.#blobCount}`;
    this.blobs.set(url, contents);
    return url;
  }

  /**
   * Reports a failure, at the place of its cause.
   * @param {import('./resource').Ask} ask
   * @param {import('../../dom').Cause} cause
   * @returns {Resource}
   */
  load(ask, cause) {
    const { url } = ask;
    if (!/^(data|blob):/.test(url)) return parent.request(ask, traceOf(cause));

    const contents = url.startsWith('data:') ? contentsOfDataUrl(url) : this.blobs.get(url.split('#')[0]);
    if (contents) {
      const { type, bytes } = contents;
      const headers = { 'content-type': type, 'content-length': String(bytes.length) };
      return { status: 200, statusText: 'OK', url, headers, body: Buffer.from(bytes) };
    }
    const text = `cannot load ${url.slice(0, 60)}: the URL is malformed or has been revoked`;
    this.#reporter.report({ type: 'error', source: 'resource', text }, cause);
    return { status: 0, statusText: '', url, headers: {}, body: Buffer.alloc(0) };
  }
}

module.exports = { Network };
