// WebGL for one realm: its classes, and surfaces. A surface is a context with its owner's controls.
// This folder only converts arguments and results. Whatever GL decides, it decides in C.
'use strict';

const addon = require('./addon');
const { makeConverters } = require('./arguments');
const { COLOR_SPACES, inColorSpace } = require('./color-space');
const { Context } = require('./context');
const { INTERFACE_NAMES, defineOwn, makeInterfaces } = require('./interfaces');

/** @typedef {import('./inspection').Finding} Finding */
/** @typedef {import('./arguments').Pixels} Pixels */

/**
 * What only a context's owner may choose, and never a page.
 * @typedef {object} DeviceOptions
 * @property {unknown} [device] 'cpu', 'gpu' or 'auto'. The default is RASTRA_DEVICE, or else 'cpu'.
 * @property {unknown} [threads]
 * @property {unknown} [drawTimeout] Wall milliseconds.
 * @property {unknown} [memoryLimit] Bytes.
 */

/**
 * @typedef {import('./context').Listeners & DeviceOptions & {canvas?: unknown, version?: 1 | 2,
 *   inspect?: boolean}} SurfaceOptions `version` is WebGL's, by default 1. With `inspect` every call is
 *   watched, at many times its cost, for `conclude` and `record`.
 */

/** The method by which rastra/dom's images give `require('rastra')` their pixels, from any installed copy. */
const READ_PIXELS = Symbol.for('rastra.readPixels');

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} unit
 * @param {number} most What Infinity stands for.
 */
function toLimit(name, value, unit, most) {
  if (value == null) return undefined;
  if (typeof value !== 'number' || !(value > 0)) {
    throw new Error(`${name} must be a number of ${unit} above 0, not ${String(value)}`);
  }
  return Math.min(Math.ceil(value), most);
}

/** @param {DeviceOptions} options */
function deviceSettings({ device: request, threads, drawTimeout, memoryLimit }) {
  const device = request == null ? undefined : String(request);
  const isCount = Number.isInteger(threads) && Number(threads) >= 1 && Number(threads) <= addon.MAX_THREADS;
  if (threads != null && !isCount) {
    throw new Error(`threads must be a whole number from 1 to ${addon.MAX_THREADS}, not ${String(threads)}`);
  }
  return {
    device,
    threads,
    drawTimeout: toLimit('drawTimeout', drawTimeout, 'milliseconds', 2 ** 32 - 1),
    memoryLimit: toLimit('memoryLimit', memoryLimit, 'bytes', Number.MAX_SAFE_INTEGER),
  };
}

class Surface {
  #context;

  /**
   * @param {Context} context
   * @param {WebGLRenderingContext} gl Or a WebGL2RenderingContext, which has all the same members.
   */
  constructor(context, gl) {
    this.#context = context;
    this.gl = gl;
  }

  /**
   * Gives a blank drawing buffer, and leaves the viewport alone.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.#context.manage(addon.resize, [width, height]);
  }

  // The same, at the size that the buffer has, which drawingBufferStorage may have chosen.
  clear() {
    this.#context.reallocate();
  }

  // Makes the drawing buffer the presented picture. Unless it is preserved, its next use finds it cleared.
  present() {
    this.#context.manage(addon.present);
  }

  // An owner that calls this after each frame lets frames without a snapshot be skipped (docs/shards.md).
  endFrame() {
    this.#context.manage(addon.endFrame);
  }

  /**
   * The last presented picture, or the buffer as it is now: RGBA8, top row first. A lost context's is empty.
   * @param {{presented?: boolean, premultiplied?: boolean, spare?: Uint8ClampedArray<ArrayBuffer>}} [options]
   *   `spare` is written over if it has the right length, which is far cheaper than fresh memory.
   */
  snapshot({ presented, premultiplied, spare } = {}) {
    const { width, height } = this.#context.manage(addon.drawingBufferSize);
    const length = width * height * 4;
    const data = spare?.length === length ? spare : new Uint8ClampedArray(length);
    this.#context.manage(addon.snapshot, [presented ? 1 : 0, premultiplied ? 1 : 0], data);
    return { width, height, data, colorSpace: this.#context.drawingBufferColorSpace };
  }

  // Judges all that an inspected surface has drawn, by its picture as it is now. What is legal but surely
  // unmeant goes to onFinding, each thing once and the likeliest cause first. Gives how much was attempted.
  conclude() {
    return this.#context.manage(addon.conclude);
  }

  /**
   * Sends each clear and draw of an inspected surface to onCommand from now on, or with null no longer.
   * @param {import('./inspection').RecordOptions | null} options
   */
  record(options) {
    const { pictureSize = 0, pixel } = options ?? {};
    const place = pixel ? [1, pixel.x, pixel.y] : [0, 0, 0];
    this.#context.manage(addon.record, [options ? 1 : 0, pictureSize, ...place]);
  }

  // The webglcontextlost event was cancelled, so the context may be restored.
  allowRestore() {
    this.#context.manage(addon.allowRestore);
  }

  // Starts a lost context afresh. False if it stays lost, or was not lost.
  restore() {
    return this.#context.manage(addon.restore);
  }

  // Frees the context's memory at once. It then behaves as lost, for good.
  destroy() {
    this.#context.manage(addon.destroy);
  }
}

/**
 * @param {import('./arguments').Realm} realm Whose errors, arrays and prototypes scripts are to see.
 * @param {import('./arguments').BindOptions} options
 */
function bindWebGL(realm, options) {
  const { stackgl = false, virtualTime = false, queueTask } = options;
  const converters = makeConverters(realm, options);
  const { constructors, instantiate } = makeInterfaces(realm, converters, stackgl);

  /**
   * Throws an Error that says why it cannot.
   * @param {number} width
   * @param {number} height
   * @param {unknown} [attributes] WebGLContextAttributes, as a script gave them.
   * @param {SurfaceOptions} [owner]
   */
  function createSurface(width, height, attributes, owner = {}) {
    const requested = converters.toAttributes(attributes);
    const { version = 1, inspect = false } = owner;
    const settings = {
      ...requested, ...deviceSettings(owner), width, height, version, stackgl, virtualTime, inspect,
    };
    const record = instantiate(version === 2 ? 'WebGL2RenderingContext' : 'WebGLRenderingContext');
    record.context = new Context(settings, owner, queueTask);
    if (stackgl) defineOwn(record.wrapper, 'canvas', owner.canvas);
    return new Surface(record.context, /** @type {WebGLRenderingContext} */ (record.wrapper));
  }

  return { interfaces: constructors, createSurface };
}

/**
 * What a new context would run on. Throws if a RASTRA_ variable is wrong, or the GPU is missing.
 * @param {DeviceOptions} [options]
 */
function info(options = {}) {
  return { version: addon.version, ...addon.defaults(deviceSettings(options)) };
}

module.exports = {
  COLOR_SPACES, INTERFACE_NAMES, MAX_SIZE: addon.MAX_SIZE, READ_PIXELS, Surface, bindWebGL, inColorSpace,
  info,
};
