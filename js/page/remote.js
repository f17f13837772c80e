// The other sites that a page may load from: those whose hosts the user has named. It runs in the parent,
// since the page's process can open no socket. Each step of a redirect must be to such a host too.
'use strict';

const { MAX_BODY_BYTES } = require('./channel');

/** @typedef {import('./site').Reply} Reply */

const MOST_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
/** @type {Record<string, string | undefined>} */
const DEFAULT_PORTS = { 'http:': '80', 'https:': '443' };

/** A page cannot set these in a browser either (Fetch, "forbidden request-header"). */
const FORBIDDEN_HEADERS = new RegExp('^(accept-encoding|connection|content-length|cookie2?|expect|host|' +
  'keep-alive|origin|referer|te|trailer|transfer-encoding|upgrade|via|proxy-.*|sec-.*)$', 'i');
/** These are not true of the body that the page gets, or are not for a page to see. */
const DROPPED_HEADERS = /^(content-encoding|transfer-encoding|set-cookie2?)$/;

/**
 * Undefined for what is not a host's name or address, with or without a port.
 * @param {unknown} text
 */
function parseHost(text) {
  const [, name, port] = /^(\[[\da-f:.]+\]|[^\s:/\\?#@*,[\]]+)(?::(\d+))?$/i.exec(String(text)) ?? [];
  const url = typeof text === 'string' && name && URL.parse(`http://${text}`);
  return url ? { hostname: url.hostname, port: port && String(Number(port)) } : undefined;
}

/** @param {Response} response */
async function readBody(response) {
  const chunks = [];
  let length = 0;
  for await (const chunk of /** @type {AsyncIterable<Uint8Array> | null} */ (response.body) ?? []) {
    length += chunk.length;
    if (length > MAX_BODY_BYTES) throw new Error('it is larger than 1 GiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

class Remote {
  #hosts;
  #stop = new AbortController();

  /** @param {string[]} hosts One without a port stands for all of its ports. */
  constructor(hosts) {
    this.#hosts = hosts.flatMap((host) => parseHost(host) ?? []);
  }

  /**
   * @param {Required<import('./child/resource').Ask>} ask
   * @returns {Promise<Reply>}
   */
  async serve(ask) {
    try {
      return await this.#follow(ask);
    } catch (error) {
      // Node's fetch keeps the reason, such as a refused connection, in the cause.
      const { message, code } = /** @type {any} */ (error).cause ?? error;
      return { status: 0, problem: `cannot load ${ask.url}: ${message || code}` };
    }
  }

  close() {
    this.#stop.abort();
  }

  /**
   * Fetch, "HTTP-redirect fetch".
   * @param {Required<import('./child/resource').Ask>} ask
   * @returns {Promise<Reply>}
   */
  async #follow(ask) {
    let url = new URL(ask.url);
    let { method } = ask;
    let body = ask.body.length > 0 ? /** @type {BodyInit} */ (ask.body) : undefined;
    const permitted = Object.entries(ask.headers).filter(([name]) => !FORBIDDEN_HEADERS.test(name));
    const headers = new Headers(permitted);
    const { signal } = this.#stop;

    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const refusal = this.#refusal(url);
      if (refusal) throw new Error(redirects > 0 ? `it redirects to ${url}, and ${refusal}` : refusal);
      const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
      const { status } = response;
      const location = REDIRECTS.includes(status) && response.headers.get('location');
      if (!location) return this.#reply(ask, url, response);

      await response.body?.cancel();
      const next = new URL(location, url);
      if (next.origin !== url.origin) headers.delete('authorization');
      if (status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST') {
        [method, body] = ['GET', undefined];
        headers.delete('content-type');
      }
      url = next;
    }
    throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
  }

  /**
   * @param {import('./child/resource').Ask} ask
   * @param {URL} url
   * @param {Response} response
   * @returns {Promise<Reply>}
   */
  async #reply(ask, url, response) {
    const { status, statusText } = response;
    const body = await readBody(response);
    const headers = Object.fromEntries([...response.headers].filter(([name]) => !DROPPED_HEADERS.test(name)));
    if (ask.method !== 'HEAD') headers['content-length'] = String(body.length);
    const problem = status < 400
      ? undefined
      : `cannot load ${ask.url}: the server answers ${status} ${statusText}`;
    return { status, statusText, url: url.href, headers, body, problem };
  }

  /**
   * Why a URL is not fetched; undefined if it is.
   * @param {URL} url
   */
  #refusal({ protocol, host, hostname, port }) {
    const defaultPort = DEFAULT_PORTS[protocol];
    if (!defaultPort) return `a page cannot use ${protocol} URLs; put a copy beside the page`;
    const allowed = this.#hosts.some((entry) =>
      entry.hostname === hostname && (!entry.port || entry.port === (port || defaultPort)));
    if (allowed) return undefined;
    // A page chooses this text, and the user may paste it into a shell.
    const argument = /^[\w.:-]+$/.test(host) ? host : `'${host.replaceAll("'", String.raw`'\''`)}'`;
    return `a page has no network; use --allow-net ${argument}, or put a copy beside the page`;
  }
}

module.exports = { Remote, parseHost };
