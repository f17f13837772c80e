// The <img> element: loading, decoding, its sizes and its events.
'use strict';

const { currentStack, define, watchAttributes } = require('./bindings');
const { decodeImage } = require('./codecs');

/**
 * @typedef {object} ImageState What an element's latest `src` has come to.
 * @property {string} url
 * @property {boolean} complete
 * @property {import('./index').Pixels | null} pixels The previous image's until this one is complete.
 * @property {(() => void)[]} waiting
 */

/** @type {WeakMap<object, ImageState>} */
const states = new WeakMap();

/** @param {object} image */
function pixelsOfImage(image) {
  return states.get(image)?.pixels ?? null;
}

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Host} host
 * @param {() => void} onResize Called when an image's natural size may have changed.
 */
function installImages(window, host, onResize) {
  const { DOMException, Event, Promise: PagePromise } = window;

  /**
   * @param {string} url
   * @param {import('./index').Cause} cause
   */
  async function fetchPixels(url, cause) {
    const { status, body } = host.request(url, cause);
    if (status !== 200) return null;
    try {
      return await decodeImage(body);
    } catch (error) {
      const name = url.startsWith('data:') ? 'a data: URL' : url.slice(url.lastIndexOf('/') + 1);
      const reason = /** @type {Error} */ (error).message.split('\n')[0];
      host.report({ type: 'error', source: 'resource', text: `cannot decode ${name}: ${reason}` }, cause);
      return null;
    }
  }

  /** @param {HTMLImageElement} image */
  function load(image) {
    const source = image.getAttribute('src');
    if (source === null) {
      states.delete(image);
      return;
    }
    const url = source.trim() && image.src;
    /** @type {ImageState} */
    const state = { url, complete: !url, pixels: pixelsOfImage(image), waiting: [] };
    states.set(image, state);

    const cause = { stack: currentStack(), element: image };
    const release = host.holdLoad();
    const isCurrent = () => states.get(image) === state;
    /** @type {ImageState['pixels']} */
    let pixels = null;
    // The fetch waits for the script to end, so that only the last `src` which it sets is loaded.
    const decoded = Promise.resolve().then(async () => {
      if (url && isCurrent()) pixels = await fetchPixels(url, cause);
    });
    host.queueTask(() => {
      if (isCurrent()) {
        Object.assign(state, { complete: true, pixels });
        onResize();
        image.dispatchEvent(new Event(pixels ? 'load' : 'error'));
      }
      for (const settle of state.waiting.splice(0)) settle();
      release();
    }, decoded);
  }

  watchAttributes(window, 'img', (image, name) => {
    if (name === 'src' && image.ownerDocument.defaultView) load(image);
  });

  define(window.HTMLImageElement.prototype, {
    get complete() {
      return states.get(this)?.complete ?? true;
    },
    get currentSrc() {
      return states.get(this)?.url ?? '';
    },
    get naturalWidth() {
      return pixelsOfImage(this)?.width ?? 0;
    },
    get naturalHeight() {
      return pixelsOfImage(this)?.height ?? 0;
    },
    decode() {
      const state = states.get(this);
      return new PagePromise((resolve, reject) => {
        const settle = () => {
          if (state?.complete && state.pixels) resolve(undefined);
          else reject(new DOMException('The source image cannot be decoded.', 'EncodingError'));
        };
        if (state && !state.complete) state.waiting.push(settle);
        else settle();
      });
    },
  });

  for (const side of /** @type {const} */ (['width', 'height'])) {
    define(window.HTMLImageElement.prototype, {
      get [side]() {
        const stated = parseInt(this.getAttribute(side) ?? '', 10);
        return stated >= 0 ? stated : pixelsOfImage(this)?.[side] ?? 0;
      },
      set [side](/** @type {number} */ value) {
        this.setAttribute(side, String(value >>> 0));
      },
    });
  }
}

module.exports = { installImages, pixelsOfImage };
