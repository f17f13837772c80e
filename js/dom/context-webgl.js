// Joins a canvas to a WebGL surface: its size, its findings, and the events of a lost context.
'use strict';

const { bindWebGL } = require('../webgl');
const { currentStack, defineClass, defineInterface } = require('./bindings');
const { transparentPixels } = require('./codecs');

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Host} host
 * @param {(source: any) => any} pixelsOf
 * @returns {import('./canvas').Factory}
 */
function installContextWebgl(window, host, pixelsOf) {
  const webgl = bindWebGL(window, { pixelsOf });
  for (const [name, value] of Object.entries(webgl.interfaces)) defineInterface(window, name, value);

  class WebGLContextEvent extends window.Event {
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
  }
  defineClass(window, WebGLContextEvent);

  /**
   * Returns false if the page cancelled the event.
   * @param {HTMLCanvasElement} canvas
   * @param {string} type
   */
  function fire(canvas, type, statusMessage = '') {
    return canvas.dispatchEvent(new WebGLContextEvent(type, { cancelable: true, statusMessage }));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {unknown} attributes
   * @param {() => void} onDraw
   */
  function createSurface(canvas, attributes, onDraw) {
    const surface = webgl.createSurface(canvas.width, canvas.height, attributes, {
      canvas,
      onDraw,
      onFinding({ severity, message, stack }) {
        host.report({ type: severity, source: 'webgl', text: message }, { stack, element: canvas });
      },
      onLost({ requested, reason, stack }) {
        if (!requested) {
          const text = `the WebGL context was lost: ${reason}`;
          host.report({ type: 'error', source: 'context', text }, { stack, element: canvas });
        }
        host.queueTask(() => {
          if (!fire(canvas, 'webglcontextlost')) surface.allowRestore();
        });
      },
      onRestoreRequest() {
        host.queueTask(() => {
          if (surface.restore()) fire(canvas, 'webglcontextrestored');
        });
      },
    });
    return surface;
  }

  return (canvas, attributes, onDraw) => {
    /** @type {import('../webgl').Surface} */
    let surface;
    try {
      surface = createSurface(canvas, attributes, onDraw);
    } catch (error) {
      // What is not of this realm was thrown by the page, from a getter of its attributes.
      if (!(error instanceof Error)) throw error;
      const text = `cannot create a WebGL context: ${error.message}`;
      host.report({ type: 'error', source: 'webgl', text }, { stack: currentStack() });
      fire(canvas, 'webglcontextcreationerror', error.message);
      return null;
    }
    let { width, height } = canvas;
    const premultiplied = surface.gl.getContextAttributes()?.premultipliedAlpha ?? true;

    /** @param {{ presented: boolean, premultiplied: boolean }} options */
    function snapshot(options) {
      const pixels = surface.snapshot(options);
      // A lost context has no buffer, and its canvas is transparent.
      if (pixels.width === 0) return transparentPixels(canvas);
      return { ...pixels, premultiplied: options.premultiplied };
    }

    return {
      kind: 'webgl',
      context: surface.gl,
      resize() {
        // Unlike a 2D canvas, a drawing buffer that keeps its size keeps its contents.
        if (canvas.width === width && canvas.height === height) return;
        ({ width, height } = canvas);
        surface.resize(width, height);
        onDraw();
      },
      present: () => surface.present(),
      read: ({ presented }) => snapshot({ presented, premultiplied: false }),
      readStored: () => snapshot({ presented: false, premultiplied }),
    };
  };
}

module.exports = { installContextWebgl };
