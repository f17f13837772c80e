// Gives a jsdom window what a drawing page needs and jsdom lacks: canvases, images, fonts, layout, input and
// animation frames. A worker's global gets the part that needs no document. Files, tasks and messages come
// from a host, so nothing here knows of processes or clocks.
'use strict';

const { installAnimationFrames } = require('./animation');
const { installContexts, present } = require('./canvas/backing');
const { installCanvasElement } = require('./canvas/element');
const { endFrame } = require('./canvas/skipping');
const { installOffscreenCanvas } = require('./canvas/offscreen');
const cloning = require('./cloning');
const { installDocumentFonts } = require('./fonts/document');
const { installFonts } = require('./fonts/face-set');
const { installGeometry } = require('./geometry');
const { installImageBitmap } = require('./image/bitmap');
const { installImageData } = require('./image/data');
const { installImageElement } = require('./image/element');
const { installKeyboard } = require('./input/keyboard');
const { installPointer } = require('./input/pointer');
const { installLayout } = require('./layout');
const { Realm } = require('./realm');
const { installVideo } = require('./video');

/** @typedef {Window & typeof globalThis} PageWindow */

/** @typedef {{ width: number, height: number, scale: number }} Viewport In CSS pixels. */

/**
 * @typedef {object} Cause What in the page brought something about.
 * @property {string} [stack]
 * @property {Element} [element]
 * @property {import('../webgl/inspection').Finding} [gl] All that a WebGL context has said of it.
 */

/**
 * @typedef {object} Witness Hears of what is no fault in itself, but may explain one.
 * @property {(backing: import('./canvas/backing').Backing, name: string, context: unknown) => void} onContext
 *   After each getContext.
 * @property {(image: HTMLImageElement, hasPixels: boolean) => void} onImageUse
 * @property {(backing: import('./canvas/backing').Backing,
 *   command: import('../webgl/inspection').Command) => void} onCommand
 */

/**
 * @typedef {object} Finding
 * @property {'error' | 'warning'} type
 * @property {'exception' | 'context' | 'webgl' | 'resource' | 'browser'} source
 * @property {string} text
 */

/**
 * @typedef {object} BaseHost
 * @property {(url: string, cause: Cause) => { status: number, body: Uint8Array } |
 *   Promise<{ status: number, body: Uint8Array }>} request Reports a failure.
 * @property {(task: () => void, after?: Promise<unknown>) => void} queueTask Tasks run in the order queued.
 * @property {(finding: Finding, cause: Cause) => void} report
 * @property {(error: unknown) => void} reportException
 * @property {boolean} [virtualTime] Nothing that the page can see may depend on how long work takes.
 * @property {(request: import('./ffmpeg').Request, body?: Uint8Array) => import('./ffmpeg').Reply}
 *   [askDecoder] Waits for an answer of js/dom/ffmpeg's.
 * @property {Witness} [witness] With one, WebGL contexts are inspected.
 * @property {string} [baseUrl] For a global that has no document.
 * @property {() => () => void} [holdLoad] Delays the window's load event until the result is called.
 * @property {() => void} [wantFrame] Called when `frames.requested` may have become true.
 */

/** @typedef {BaseHost & { viewport: Viewport }} Host */

/**
 * What needs no document.
 * @param {any} global It has EventTarget, Event, DOMException and Blob.
 * @param {BaseHost} host
 */
function createRealm(global, host) {
  const realm = new Realm(global, host);
  installGeometry(realm);
  installImageData(realm);
  installImageBitmap(realm);
  installContexts(realm);
  installOffscreenCanvas(realm);
  installFonts(realm);
  return realm;
}

/** @param {ReturnType<typeof createRealm>} realm */
function compositorOf(realm) {
  return { present: () => present(realm), endFrame: () => endFrame(realm) };
}

/**
 * Returns the parts that a browser would drive by itself.
 * @param {PageWindow} window
 * @param {Host} host
 */
function install(window, host) {
  const realm = createRealm(window, host);
  const { layout, observers, resize } = installLayout(realm, host.viewport);
  const { document, getComputedStyle } = window;
  const keyboard = installKeyboard(window);
  installImageElement(realm, layout.invalidate);
  const videos = installVideo(realm, layout.invalidate);
  installDocumentFonts(realm, layout);
  return {
    canvases: { ...compositorOf(realm), ...installCanvasElement(realm, layout) },
    frames: installAnimationFrames(realm, observers, videos),
    pointer: installPointer(window, layout, keyboard.modifiers),
    keyboard,
    resize,
    createStage: () => new (require('./scene').Stage)(document, layout, getComputedStyle),
  };
}

/**
 * @param {any} global A worker's. It has EventTarget, Event, DOMException and Blob.
 * @param {BaseHost} host
 */
function installWorker(global, host) {
  const realm = createRealm(global, host);
  realm.expose('fonts');
  return { canvases: compositorOf(realm), frames: installAnimationFrames(realm) };
}

module.exports = { cloning, createRealm, install, installWorker };
