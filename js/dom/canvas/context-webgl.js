// Joins a canvas to a WebGL surface: its size, its findings, and the events of a lost context.
'use strict';

const { INTERFACE_NAMES, bindWebGL, inColorSpace } = require('../../webgl');
const { currentStack } = require('../bindings');
const { transparentPixels } = require('../image/pixels');
const { noteUse, sourceOf, uploadOf } = require('../image/source');
const { allowSkipping } = require('./skipping');

/** @typedef {import('./backing').Backing} Backing */

/**
 * What a texture upload gets: null for a source that has no pixels, undefined for what is no source.
 * @param {import('../realm').Realm} realm
 * @param {unknown} value
 * @param {boolean} convertColours
 */
function texturePixels(realm, value, convertColours) {
  const source = sourceOf(value);
  if (source?.lacksSize?.()) {
    const text = "an SVG image with no size makes an empty texture: set the element's width and height";
    realm.host.report({ type: 'warning', source: 'webgl', text }, { stack: currentStack() });
    return transparentPixels({ width: 0, height: 0 });
  }
  const pixels = uploadOf(source, convertColours);
  noteUse(realm, value, Boolean(pixels));
  return pixels;
}

/** @param {import('../realm').Realm} realm */
function installContextWebgl(realm) {
  const webgl = bindWebGL(realm.global, {
    pixelsOf: (value, convertColours = false) => texturePixels(realm, value, convertColours),
    queueTask: (task) => realm.host.queueTask(task),
    virtualTime: realm.host.virtualTime,
  });
  realm.register(['webgl'], () => ({ webgl }));
  realm.register(INTERFACE_NAMES, () => webgl.interfaces);
  for (const name of INTERFACE_NAMES) realm.expose(name);

  realm.provide(['WebGLContextEvent'], () => [
    class WebGLContextEvent extends realm.own.Event {
      #statusMessage;

      /**
       * @param {string} type
       * @param {WebGLContextEventInit} [init]
       */
      constructor(type, init) {
        super(type, init);
        this.#statusMessage = String(init?.statusMessage ?? '');
      }

      get statusMessage() {
        return this.#statusMessage;
      }
    },
  ]);
}

/**
 * Returns false if the page cancelled the event.
 * @param {Backing} backing
 * @param {string} type
 */
function fire({ realm, canvas }, type, statusMessage = '') {
  const WebGLContextEvent = realm.get('WebGLContextEvent');
  return canvas.dispatchEvent(new WebGLContextEvent(type, { cancelable: true, statusMessage }));
}

/**
 * @param {Backing} backing
 * @param {unknown} attributes
 * @param {1 | 2} version
 */
function createSurface(backing, attributes, version) {
  const { realm, canvas, size } = backing;
  const { witness } = realm.host;
  /** @type {ReturnType<typeof bindWebGL>} */
  const webgl = realm.get('webgl');
  const surface = webgl.createSurface(size.width, size.height, attributes, {
    version,
    canvas,
    onDraw: () => backing.markChanged(),
    inspect: Boolean(witness),
    onCommand: (command) => witness?.onCommand(backing, command),
    onFinding: (gl) => backing.report(gl.severity, 'webgl', gl.message, { stack: gl.stack, gl }),
    onLost({ requested, reason, stack }) {
      if (!requested) backing.report('error', 'context', `the WebGL context was lost: ${reason}`, { stack });
      realm.host.queueTask(() => {
        if (!fire(backing, 'webglcontextlost')) surface.allowRestore();
      });
    },
    onRestoreRequest() {
      realm.host.queueTask(() => {
        if (surface.restore()) fire(backing, 'webglcontextrestored');
      });
    },
  });
  allowSkipping(realm, surface);
  return surface;
}

/**
 * @param {Backing} backing
 * @param {unknown} attributes
 * @param {1 | 2} version
 * @returns {import('./backing').Drawing | null}
 */
function createWebglDrawing(backing, attributes, version) {
  const { size } = backing;
  /** @type {import('../../webgl').Surface} */
  let surface;
  try {
    surface = createSurface(backing, attributes, version);
  } catch (error) {
    // Any other was thrown at or by the script, over its attributes.
    if (/** @type {Error} */ (error)?.constructor !== Error) throw error;
    const { message } = /** @type {Error} */ (error);
    backing.report('error', 'webgl', `cannot create a WebGL context: ${message}`);
    fire(backing, 'webglcontextcreationerror', message);
    return null;
  }
  const storesPremultiplied = surface.gl.getContextAttributes()?.premultipliedAlpha ?? true;
  /** @type {Uint8ClampedArray<ArrayBuffer> | undefined} */
  let spare;

  return {
    context: surface.gl,
    surface,
    clear: () => surface.clear(),
    resize() {
      // Unlike a 2D canvas, a drawing buffer that keeps its size keeps its contents.
      const { gl } = surface;
      if (size.width === gl.drawingBufferWidth && size.height === gl.drawingBufferHeight) return;
      surface.resize(size.width, size.height);
      backing.markChanged();
    },
    present: () => surface.present(),
    read({ presented, straight, exact, reuse }) {
      const premultiplied = storesPremultiplied && !straight;
      const snapshot = surface.snapshot({ presented, premultiplied, spare: reuse ? spare : undefined });
      if (reuse) spare = snapshot.data;
      const pixels = { ...snapshot, premultiplied };
      // A lost context has no buffer, and its canvas is transparent.
      if (pixels.width === 0) return transparentPixels(size);
      return exact ? pixels : inColorSpace(pixels, 'srgb');
    },
  };
}

module.exports = { createWebglDrawing, installContextWebgl };
