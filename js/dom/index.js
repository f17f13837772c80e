// Gives a jsdom window what a drawing page needs and jsdom lacks: canvases, images, layout, pointer input and
// animation frames. Files, tasks and messages come from a host, so nothing here knows of processes or clocks.
'use strict';

const { installAnimationFrames } = require('./animation');
const { installCanvas } = require('./canvas');
const { installGeometry } = require('./geometry');
const { installImageData } = require('./image-data');
const { installImages } = require('./image');
const { installPointer } = require('./pointer');
const { installVideo } = require('./video');

/** @typedef {Window & typeof globalThis} PageWindow */

/**
 * @typedef {object} Pixels
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array | Uint8ClampedArray} data RGBA8, top row first.
 * @property {boolean} [premultiplied]
 */

/** @typedef {{ width: number, height: number, scale: number }} Viewport In CSS pixels. */

/** @typedef {{ stack?: string, element?: Element }} Cause What in the page brought something about. */

/**
 * @typedef {object} Finding
 * @property {'error' | 'warning'} type
 * @property {'exception' | 'context' | 'webgl' | 'resource' | 'browser'} source
 * @property {string} text
 */

/**
 * @typedef {object} Host
 * @property {Viewport} viewport
 * @property {(url: string, cause: Cause) => { status: number, body: Uint8Array }} request Reports a failure.
 * @property {(task: () => void, after?: Promise<unknown>) => void} queueTask Tasks run in the order queued.
 * @property {() => () => void} holdLoad Delays the window's load event until the result is called.
 * @property {(finding: Finding, cause: Cause) => void} report
 * @property {(error: unknown) => void} reportException
 */

/**
 * Returns the parts that a browser would drive by itself.
 * @param {PageWindow} window
 * @param {Host} host
 */
function install(window, host) {
  const layout = installGeometry(window, host.viewport);
  installImages(window, host, layout.invalidate);
  installImageData(window);
  installVideo(window, host);
  return {
    canvases: installCanvas(window, host),
    frames: installAnimationFrames(window, host),
    pointer: installPointer(window, layout),
  };
}

module.exports = { install };
