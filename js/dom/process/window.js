// `install` of rastra/dom: furnishes a jsdom window of any version, and runs its frames by the wall clock.
'use strict';

const { Blob } = require('node:buffer');
const { setTimeout } = require('node:timers');
const { URL: NodeURL } = require('node:url');
const dom = require('..');
const { bytesOfBlob, define, windowOf } = require('../bindings');
const { createHost } = require('./host');

const FRAME_MS = 1000 / 60;

/** @type {WeakSet<object>} By document, since a test runner may give one global a new one. */
const installed = new WeakSet();

/**
 * jsdom has no blob: URLs, and loaders of models pass their textures to images by them.
 * @param {import('../index').PageWindow} window
 */
function addObjectUrls({ URL }) {
  if (typeof URL.createObjectURL === 'function') return;
  define(URL, {
    createObjectURL(/** @type {any} */ blob) {
      const bytes = bytesOfBlob(blob);
      return NodeURL.createObjectURL(ArrayBuffer.isView(bytes) ? new Blob([bytes], { type: blob.type }) : blob);
    },
    revokeObjectURL: (/** @type {unknown} */ url) => NodeURL.revokeObjectURL(String(url)),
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
      // Not after the frame, as for a page: what a test's last frame drew stays there to be read.
      canvases.present();
      const callbacks = frames.run(window.performance.now());
      while (isOpen() && !callbacks.next().done) await undefined;
    }, FRAME_MS);
  }

  const host = createHost(options, window.location.origin, reportException);
  const { width = window.innerWidth, height = window.innerHeight } = options.viewport ?? {};
  const { canvases, frames } = dom.install(window, {
    ...host,
    queueTask: (task, after) => host.queueTask(() => isOpen() && task(), after),
    viewport: { width, height, scale: options.scale ?? window.devicePixelRatio },
    wantFrame,
  });
  addObjectUrls(window);
}

module.exports = { install };
