// The <canvas> element, and the choice of the one that stands for a page.
'use strict';

const { define, shadowRootOf, tagOf, watchAttributes } = require('../bindings');
const { Backing, backingOf } = require('./backing');
const { createOffscreenCanvas } = require('./offscreen');

/** @param {HTMLCanvasElement} canvas */
const kindOf = (canvas) => backingOf(canvas)?.shown.kind;

/** @param {HTMLCanvasElement} canvas */
const isWebgl = (canvas) => Boolean(kindOf(canvas)?.startsWith('webgl'));

/**
 * The largest canvas that has a context. Of equals WebGL's wins, since a 2D one is then an overlay. Beside
 * a WebGL canvas that is displayed, a 2D one that is not has no size: it is where a texture is prepared.
 * @param {HTMLCanvasElement[]} canvases
 * @param {(canvas: HTMLCanvasElement) => boolean} isDisplayed
 */
function largest(canvases, isDisplayed) {
  const drawn = canvases.filter(kindOf);
  const ranked = (drawn.length > 0 ? drawn : canvases)
    .sort((a, b) => b.width * b.height - a.width * a.height || Number(isWebgl(b)) - Number(isWebgl(a)));
  const first = ranked.at(0);
  if (!first || isWebgl(first) || !ranked.filter(isWebgl).some(isDisplayed)) return first;
  return ranked.find(isDisplayed);
}

/**
 * The canvases among some elements, and in their shadow trees.
 * @param {Iterable<Element>} elements
 * @returns {HTMLCanvasElement[]}
 */
function canvasesOf(elements) {
  return [...elements].flatMap((element) => {
    if (tagOf(element) === 'canvas') return [/** @type {HTMLCanvasElement} */ (element)];
    return canvasesOf(shadowRootOf(element)?.querySelectorAll('*') ?? []);
  });
}

/**
 * @param {import('../realm').Realm} realm
 * @param {import('../layout').LiveLayout} layout
 */
function installCanvasElement(realm, layout) {
  const { global: window, host } = realm;
  const { document, HTMLCanvasElement: { prototype } } = window;

  /** @param {HTMLCanvasElement} canvas */
  function ownBacking(canvas) {
    if (tagOf(canvas) !== 'canvas') throw realm.error('TypeError', 'Illegal invocation');
    return backingOf(canvas) ?? new Backing(realm, canvas, canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  function refuseIfPlaceholder(canvas) {
    if (!backingOf(canvas)?.controller) return;
    throw realm.error('InvalidStateError', 'The canvas has given control to an OffscreenCanvas.');
  }

  watchAttributes(window, 'canvas', (canvas, name) => {
    if (name === 'width' || name === 'height') backingOf(canvas)?.drawing?.resize();
  });

  for (const side of ['width', 'height']) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, side) ?? {};
    Object.defineProperty(prototype, side, {
      set(value) {
        refuseIfPlaceholder(this);
        set?.call(this, value);
      },
    });
  }

  define(prototype, {
    getContext(/** @type {unknown} */ name, /** @type {unknown} */ options = undefined) {
      if (arguments.length === 0) throw realm.error('TypeError', 'getContext takes the name of a context.');
      refuseIfPlaceholder(this);
      return ownBacking(this).getContext(name === 'experimental-webgl' ? 'webgl' : String(name), options);
    },

    toDataURL(/** @type {unknown} */ type = undefined, /** @type {unknown} */ quality = undefined) {
      return ownBacking(this).toDataUrl(type, quality);
    },

    toBlob(/** @type {BlobCallback} */ callback, /** @type {unknown[]} */ ...[type, quality]) {
      if (typeof callback !== 'function') throw realm.error('TypeError', 'toBlob takes a function.');
      const blob = ownBacking(this).toBlob(type, quality);
      host.queueTask(() => callback(blob));
    },

    transferControlToOffscreen() {
      refuseIfPlaceholder(this);
      const backing = ownBacking(this);
      if (backing.drawing) throw realm.error('InvalidStateError', 'The canvas has a context already.');
      return createOffscreenCanvas(realm, this, backing);
    },
  });

  return {
    /**
     * The canvas that stands for the page.
     * @param {string} selector
     */
    find(selector) {
      // The default selector needs no selector engine, and looks into shadow trees too.
      const all =
        selector === 'canvas' ? document.getElementsByTagName('*') : document.querySelectorAll(selector);
      return largest(canvasesOf(all), (canvas) => layout.current().boxes.has(canvas));
    },

    /**
     * The canvas as last presented, with straight alpha; null if it has no context or no pixels.
     * The next call may write over it.
     * @param {HTMLCanvasElement} canvas
     */
    picture(canvas) {
      const options = { presented: true, straight: true, reuse: true };
      return kindOf(canvas) ? ownBacking(canvas).read(options) : null;
    },
  };
}

module.exports = { installCanvasElement };
