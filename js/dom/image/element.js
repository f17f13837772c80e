// The <img> element: loading, decoding, its sizes and its events.
'use strict';

const { currentStack, define, watchAttributes } = require('../bindings');
const { decodeImage } = require('./codecs');
const { sourceOfImage, sources } = require('./source');

/** @typedef {import('../realm').Realm} Realm */

/**
 * @typedef {object} ImageState What an element's latest `src` has come to.
 * @property {string} url
 * @property {boolean} complete
 * @property {import('./codecs').Decoded | null} decoded The previous image's until this one is complete.
 * @property {(() => void)[]} waiting
 */

const SIDES = /** @type {const} */ (['width', 'height']);

/** @type {WeakMap<object, ImageState>} */
const states = new WeakMap();

/** @param {object} image */
const decodedOf = (image) => states.get(image)?.decoded ?? null;

/**
 * The size that an element's attributes give it. In a document, one side alone keeps its proportions.
 * @param {HTMLImageElement} image
 */
function shownSize(image) {
  const [width, height] = SIDES.map((side) => parseInt(image.getAttribute(side) ?? '', 10));
  const natural = decodedOf(image) ?? { width: 0, height: 0 };
  const scales = image.isConnected ? [width / natural.width, height / natural.height] : [];
  const scale = scales.find(Number.isFinite) ?? 1;
  return {
    width: width >= 0 ? width : Math.round(natural.width * Math.max(scale, 0)),
    height: height >= 0 ? height : Math.round(natural.height * Math.max(scale, 0)),
  };
}

/**
 * @param {Realm} realm
 * @param {string} url
 * @param {import('../index').Cause} cause
 */
async function fetchImage(realm, url, cause) {
  const bytes = await realm.fetch(url, cause);
  return bytes && decodeImage(bytes).catch(({ message }) => {
    const name = url.startsWith('data:') ? 'a data: URL' : url.slice(url.lastIndexOf('/') + 1);
    const text = `cannot decode ${name}: ${message}`;
    realm.host.report({ type: 'error', source: 'resource', text }, cause);
    return null;
  });
}

/**
 * @param {Realm} realm
 * @param {() => void} onResize Called when an image's natural size may have changed.
 */
function installImageElement(realm, onResize) {
  const { global: window, host, own } = realm;
  const { prototype } = window.HTMLImageElement;

  /** @param {HTMLImageElement} image */
  function load(image) {
    const source = image.getAttribute('src');
    if (source === null) {
      states.delete(image);
      return;
    }
    const url = source.trim() && image.src;
    /** @type {ImageState} */
    const state = { url, complete: !url, decoded: decodedOf(image), waiting: [] };
    states.set(image, state);
    sources.set(image, {
      ...sourceOfImage(() => decodedOf(image), () => shownSize(image)),
      lacksSize: () => Boolean(decodedOf(image)?.sizeless) && !SIDES.some((side) => image.hasAttribute(side)),
    });

    const cause = { stack: currentStack(), element: image };
    const release = host.holdLoad?.();
    const isCurrent = () => states.get(image) === state;
    /** @type {ImageState['decoded']} */
    let decoded = null;
    // A script may revoke a blob: URL as soon as it has set it. Any other fetch waits for the script to end,
    // so that only the last `src` which it sets is loaded.
    const start = async () => {
      if (url && isCurrent()) decoded = await fetchImage(realm, url, cause);
    };
    host.queueTask(() => {
      if (isCurrent()) {
        Object.assign(state, { complete: true, decoded });
        onResize();
        image.dispatchEvent(new own.Event(decoded ? 'load' : 'error'));
      }
      for (const settle of state.waiting.splice(0)) settle();
      release?.();
    }, url.startsWith('blob:') ? start() : Promise.resolve().then(start));
  }

  watchAttributes(window, 'img', (image, name) => {
    if (name === 'src' && image.ownerDocument.defaultView) load(image);
  });

  define(prototype, {
    get complete() {
      return states.get(this)?.complete ?? true;
    },
    get currentSrc() {
      return states.get(this)?.url ?? '';
    },
    get naturalWidth() {
      return decodedOf(this)?.width ?? 0;
    },
    get naturalHeight() {
      return decodedOf(this)?.height ?? 0;
    },
    decode() {
      const state = states.get(this);
      return new own.Promise((resolve, reject) => {
        const settle = () => {
          if (state?.complete && state.decoded) resolve(undefined);
          else reject(realm.error('EncodingError', 'The source image cannot be decoded.'));
        };
        if (state && !state.complete) state.waiting.push(settle);
        else settle();
      });
    },
  });

  for (const side of SIDES) {
    define(prototype, {
      get [side]() {
        return shownSize(this)[side];
      },
      set [side](/** @type {number} */ value) {
        this.setAttribute(side, String(value >>> 0));
      },
    });
  }
}

module.exports = { installImageElement };
