// fetch, Request and Response, on jsdom's Headers, Blob and AbortSignal. Node's own classes will not do: they
// know neither those nor relative URLs, give values of Node's realm, and bring a whole HTTP client with them.
'use strict';

const { currentStack, define, defineClass } = require('../../../dom/bindings');
const { decodeText } = require('../../../dom/text');
const { parseJson } = require('../json');
const { Body } = require('./body');

/** @typedef {import('../scope').Scope} Scope */

/**
 * @typedef {object} State Of a Request or a Response.
 * @property {Body | null} body
 * @property {Record<string, any> & { headers: Headers }} fields Its attributes.
 */

const REQUEST_DEFAULTS = {
  method: 'GET', mode: 'cors', credentials: 'same-origin', cache: 'default', redirect: 'follow',
  referrer: 'about:client', referrerPolicy: '', integrity: '', keepalive: false, destination: '',
};
const RESPONSE_DEFAULTS = { status: 200, statusText: '', type: 'default', url: '', redirected: false };
const STATUSES_WITHOUT_BODY = [204, 205, 304];
const REDIRECTS = [301, 302, 303, 307, 308];

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
const stateOf = (/** @type {object} */ object) => /** @type {State} */ (states.get(object));

/**
 * The members of `init` that `defaults` has too.
 * @param {object} defaults
 * @param {Record<string, unknown>} init
 */
function given(defaults, init) {
  const names = Object.keys(defaults).filter((name) => init[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, init[name]]));
}

/**
 * Gives a class its attributes, `clone`, and Fetch's Body mixin.
 * @param {Scope} scope
 * @param {{ prototype: object }} type
 * @param {string[]} attributes
 */
function defineMembers({ realm }, { prototype }, attributes) {
  const contentType = (/** @type {object} */ self) => stateOf(self).fields.headers.get('content-type') ?? '';
  /** @type {Record<string, (bytes: Uint8Array, self: object) => unknown>} */
  const readers = {
    arrayBuffer: (bytes) => new realm.Uint8Array(bytes).buffer,
    bytes: (bytes) => new realm.Uint8Array(bytes),
    blob: (bytes, self) => new realm.Blob([/** @type {BlobPart} */ (bytes)], { type: contentType(self) }),
    text: (bytes) => decodeText(bytes),
    json(bytes, self) {
      const { status, url } = stateOf(self).fields;
      return parseJson(realm, bytes, status === 200 ? url : undefined);
    },
  };
  for (const [name, convert] of Object.entries(readers)) {
    define(prototype, {
      [name]() {
        return new realm.Promise((resolve) => resolve(stateOf(this).body?.read() ?? new Uint8Array()))
          .then((bytes) => convert(bytes, this));
      },
    });
  }
  for (const name of [...attributes, 'headers']) {
    define(prototype, {
      get [name]() {
        return stateOf(this).fields[name];
      },
    });
  }
  define(prototype, {
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return stateOf(this).body?.used ?? false;
    },
    clone() {
      const { body, fields } = stateOf(this);
      const copy = Object.create(prototype);
      const headers = new realm.Headers(fields.headers);
      states.set(copy, { body: body?.clone() ?? null, fields: { ...fields, headers } });
      return copy;
    },
  });
}

/**
 * Null for none. Adds the content type that the value implies.
 * @param {Scope} scope
 * @param {unknown} value
 * @param {Headers} headers
 */
function bodyFrom({ realm }, value, headers) {
  if (value === null || value === undefined) return null;
  const { body, type } = Body.from(value, realm);
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return body;
}

/**
 * @param {Scope} scope
 * @param {unknown} text
 */
function requireUrl(scope, text) {
  const url = scope.resolveUrl(text);
  if (!url) throw new scope.realm.TypeError(`Failed to parse URL from ${text}`);
  return url;
}

/** @param {Scope} scope */
function defineRequest(scope) {
  const { AbortController, Headers, TypeError } = scope.realm;

  class Request {
    /**
     * @param {any} input
     * @param {any} [options]
     */
    constructor(input, options = undefined) {
      if (arguments.length === 0) throw new TypeError('A request needs a URL.');
      const init = options ?? {};
      const base = input instanceof Request ? stateOf(input) : undefined;
      /** @type {State['fields']} */
      const fields = {
        ...base?.fields ?? { ...REQUEST_DEFAULTS, url: requireUrl(scope, input) },
        ...given(REQUEST_DEFAULTS, init),
        headers: new Headers(init.headers ?? base?.fields.headers),
        signal: init.signal ?? base?.fields.signal ?? new AbortController().signal,
      };
      fields.method = String(fields.method).replace(/^(get|head|post|put|delete|options)$/i,
        (method) => method.toUpperCase());
      const body = bodyFrom(scope, init.body, fields.headers) ?? base?.body?.take() ?? null;
      if (body && ['GET', 'HEAD'].includes(fields.method)) {
        throw new TypeError(`A ${fields.method} request cannot have a body.`);
      }
      states.set(this, { body, fields });
    }
  }
  defineMembers(scope, Request, [...Object.keys(REQUEST_DEFAULTS), 'url', 'signal']);
  defineClass(scope.global, Request);
  return Request;
}

/** @param {Scope} scope */
function defineResponse(scope) {
  const { Headers, JSON, RangeError, TypeError } = scope.realm;

  class Response {
    /**
     * @param {unknown} [contents]
     * @param {any} [options]
     */
    constructor(contents = null, options = undefined) {
      const { status: stated = 200, statusText = '', headers: list } = options ?? {};
      const status = stated & 0xffff;
      if (status < 200 || status > 599) throw new RangeError(`The status ${stated} is not from 200 to 599.`);
      const headers = new Headers(list);
      const body = bodyFrom(scope, contents, headers);
      if (body && STATUSES_WITHOUT_BODY.includes(status)) {
        throw new TypeError(`A response of status ${status} cannot have a body.`);
      }
      states.set(this, { body, fields: { ...RESPONSE_DEFAULTS, status, statusText, headers } });
    }

    get ok() {
      const { status } = stateOf(this).fields;
      return status >= 200 && status < 300;
    }

    static error() {
      const response = new Response();
      Object.assign(stateOf(response).fields, { status: 0, type: 'error' });
      return response;
    }

    static json(/** @type {unknown} */ value, /** @type {any} */ options = undefined) {
      const headers = new Headers(options?.headers);
      if (!headers.has('content-type')) headers.set('content-type', 'application/json');
      return new Response(JSON.stringify(value), { ...options, headers });
    }

    static redirect(/** @type {unknown} */ url, status = 302) {
      if (!REDIRECTS.includes(status)) throw new RangeError(`The status ${status} is no redirect.`);
      return new Response(null, { status, headers: { location: requireUrl(scope, url) } });
    }
  }
  defineMembers(scope, Response, Object.keys(RESPONSE_DEFAULTS));
  defineClass(scope.global, Response);
  return Response;
}

/** @param {Scope} scope */
function installFetch(scope) {
  const { global, realm, services: { network } } = scope;
  const { origin } = global;
  const Request = defineRequest(scope);
  const Response = defineResponse(scope);

  /**
   * @param {import('../resource').Resource} resource
   * @param {State['fields']} request
   */
  function responseFrom({ status, statusText, url, headers, body }, request) {
    const response = new Response(null, { headers });
    const state = stateOf(response);
    const type = /^https?:/.test(url) && !url.startsWith(`${origin}/`) ? 'cors' : 'basic';
    const redirected = url !== request.url;
    Object.assign(state.fields, { status, statusText, type, redirected, url: url.split('#')[0] });
    const hasBody = request.method !== 'HEAD' && !STATUSES_WITHOUT_BODY.includes(status);
    if (hasBody) state.body = new Body(body, realm);
    return response;
  }

  define(global, {
    fetch: (/** @type {[any, any]} */ ...args) => new realm.Promise((resolve, reject) => {
      const { body, fields } = stateOf(new Request(...args));
      const { url, method, signal } = fields;
      signal.throwIfAborted();
      const abort = () => reject(signal.reason);
      signal.addEventListener('abort', abort);
      // Made now, to have the page's call in their stacks.
      const cause = { stack: currentStack() };
      const failure = new realm.TypeError('Failed to fetch');

      /** @param {Uint8Array | undefined} bytes */
      const send = (bytes) => {
        const headers = Object.fromEntries(fields.headers);
        const resource = network.load({ url, method, headers, body: bytes }, cause);
        scope.queueTask(() => {
          signal.removeEventListener('abort', abort);
          if (resource.status === 0) reject(failure);
          else resolve(responseFrom(resource, fields));
        });
      };
      const bytes = body?.read();
      if (bytes instanceof Promise) bytes.then(send, reject);
      else send(bytes);
    }),
  });
}

module.exports = { installFetch };
