// `install` of rastra/dom: furnishes a jsdom window of any version, and runs its frames by the wall clock.
'use strict';

const { Blob } = require('node:buffer');
const { setTimeout } = require('node:timers');
const { createObjectURL, revokeObjectURL } = require('node:url').URL;
const dom = require('..');
const { bytesOfBlob, define, windowOf } = require('../bindings');
const { askDecoder } = require('./decoder');
const { createHost } = require('./host');

const FRAME_MS = 1000 / 60;

/** @type {WeakSet<object>} By document, since a test runner may give one global a new one. */
const installed = new WeakSet();

/**
 * Loaders of models pass textures to images by blob: URLs. jsdom has none, and Vitest's lose the contents
 * of a recent jsdom's Blob.
 * @param {import('../index').PageWindow} window
 */
function addObjectUrls({ URL }) {
  define(URL, {
    createObjectURL(/** @type {any} */ blob) {
      const bytes = bytesOfBlob(blob);
      const nodeBlob = ArrayBuffer.isView(bytes) ? new Blob([bytes], { type: blob.type }) : blob;
      return createObjectURL(nodeBlob);
    },
    revokeObjectURL: (/** @type {unknown} */ url) => revokeObjectURL(String(url)),
  });
}

/**
 * @param {import('../index').PageWindow} window
 * @param {import('../public').Options} options
 */
function install(window, options = {}) {
  const { document } = window ?? {};
  if (typeof document?.createElement !== 'function' || !windowOf(document)) {
    throw new TypeError("install takes a jsdom window. In Jest or Vitest, choose the 'jsdom' environment.");
  }
  if (installed.has(document)) return;
  installed.add(document);
  const own = windowOf(document);
  const isOpen = () => Boolean(own.document);

  /**
   * jsdom reports what a listener throws as it does any uncaught exception.
   * @param {unknown} error
   */
  function reportException(error) {
    if (!isOpen()) return;
    const node = document.createTextNode('');
    node.addEventListener('exception', () => {
      throw error;
    });
    node.dispatchEvent(new own.Event('exception'));
  }

  let scheduled = false;
  function wantFrame() {
    if (scheduled) return;
    scheduled = true;
    setTimeout(async () => {
      scheduled = false;
      if (!isOpen() || !frames.requested) return;
      // A page is presented after each frame. Here what was drawn stays to be read until the next one draws.
      if (frames.hasCallbacks) canvases.present();
      const callbacks = frames.run(window.performance.now());
      while (isOpen() && !callbacks.next().done) await undefined;
    }, FRAME_MS);
  }

  const host = createHost(options, window.location.origin, reportException);
  const { width = window.innerWidth, height = window.innerHeight } = options.viewport ?? {};
  const { canvases, frames } = dom.install(window, {
    ...host,
    askDecoder,
    queueTask: (task, after) => host.queueTask(() => isOpen() && task(), after),
    viewport: { width, height, scale: options.scale ?? window.devicePixelRatio },
    wantFrame,
  });
  addObjectUrls(window);
}

module.exports = { install };
