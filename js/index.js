// require('rastra'): a WebGL context without a canvas or a DOM, as a drop-in for the npm package gl.
'use strict';

const { isArrayBuffer, isUint8Array, isUint8ClampedArray } = require('node:util').types;
const { MAX_SIZE, READ_PIXELS, bindWebGL } = require('./webgl');
const { ownFinding } = require('./webgl/journal');
const { makeCappedPrinter, print } = require('./webgl/printer');

/** @typedef {import('./webgl').Finding} Finding */

/**
 * The images and canvases of rastra/dom, anything shaped like ImageData, and any canvas with a 2D context.
 * @param {any} source
 * @param {boolean} [convertColours]
 * @returns {import('./webgl').Pixels | null | undefined}
 */
function pixelsOf(source, convertColours = false) {
  if (source[READ_PIXELS]) return source[READ_PIXELS](convertColours);
  // A canvas comes first: some have a `data` of their own, in another layout.
  const context = typeof source.getContext === 'function' ? source.getContext('2d') : null;
  if (context && !(source.width > 0 && source.height > 0)) return null;
  const { width, height, data } = context ? context.getImageData(0, 0, source.width, source.height) : source;
  if (width === undefined || height === undefined || data === undefined) return undefined;
  if (!isUint8Array(data) && !isUint8ClampedArray(data) && !isArrayBuffer(data)) {
    throw new TypeError("an image's data must be RGBA bytes: a Uint8Array, a Buffer or an ArrayBuffer");
  }
  return { width, height, data };
}

const { createSurface, interfaces } = bindWebGL(globalThis, { pixelsOf, stackgl: true });

/**
 * Without a canvas to present it, a picture is finished when the script reads it.
 * @param {import('./webgl').Surface} surface
 */
function concludeOnReading(surface) {
  const read = surface.gl.readPixels;
  surface.gl.readPixels = function readPixels(/** @type {unknown[]} */ ...values) {
    Reflect.apply(read, surface.gl, values);
    surface.conclude();
  };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Record<string, any>} attributes
 * @param {(finding: Finding) => void} report
 */
function openSurface(width, height, attributes, report) {
  if (![width, height].every((size) => size >= 1 && size <= MAX_SIZE)) {
    throw new Error(`its size is ${width}x${height}, but each side must be from 1 to ${MAX_SIZE}`);
  }
  const { antialias = false, device, threads, drawTimeout, memoryLimit } = attributes;
  const surface = createSurface(width, height, { __proto__: attributes, antialias }, {
    version: attributes.createWebGL2Context ? 2 : 1,
    device,
    threads,
    drawTimeout,
    memoryLimit,
    inspect: Boolean(attributes.inspect),
    onFinding: report === print ? makeCappedPrinter() : report,
    onLost({ requested, reason, stack }) {
      surface.allowRestore(); // There is no event for a script to cancel.
      if (!requested) report(ownFinding('context-lost', `the context is lost: ${reason}`, stack));
    },
    onRestoreRequest: () => setImmediate(() => surface.restore()),
  });
  // A browser makes do with a smaller buffer, which would here be a wrong picture.
  if (surface.gl.drawingBufferWidth !== width || surface.gl.drawingBufferHeight !== height) {
    surface.destroy();
    throw new Error(`there is too little memory for ${width}x${height} pixels`);
  }
  if (attributes.inspect) concludeOnReading(surface);
  return surface;
}

/**
 * Gives null if there can be no such context, and reports why as a finding.
 * @param {number} width
 * @param {number} height
 * @param {Record<string, any> | null} [attributes]
 */
function createContext(width, height, attributes) {
  const { onFinding } = Object(attributes);
  const report = typeof onFinding === 'function' ? onFinding : print;
  try {
    if (onFinding != null && onFinding !== report) throw new Error('onFinding must be a function');
    return openSurface(Math.trunc(width), Math.trunc(height), Object(attributes), report).gl;
  } catch (error) {
    const trace = { stack: '' };
    Error.captureStackTrace(trace, createContext);
    const message = `cannot create a context: ${error instanceof Error ? error.message : error}`;
    report(ownFinding('no-context', message, String(trace.stack).replace(/.*\n?/, '')));
    return null;
  }
}

// One statement each, since that is how `import` finds the names. The two large classes are built on demand.
module.exports = createContext;
module.exports.WebGLActiveInfo = interfaces.WebGLActiveInfo;
module.exports.WebGLBuffer = interfaces.WebGLBuffer;
module.exports.WebGLFramebuffer = interfaces.WebGLFramebuffer;
module.exports.WebGLProgram = interfaces.WebGLProgram;
module.exports.WebGLQuery = interfaces.WebGLQuery;
module.exports.WebGLRenderbuffer = interfaces.WebGLRenderbuffer;
module.exports.WebGLSampler = interfaces.WebGLSampler;
module.exports.WebGLShader = interfaces.WebGLShader;
module.exports.WebGLShaderPrecisionFormat = interfaces.WebGLShaderPrecisionFormat;
module.exports.WebGLSync = interfaces.WebGLSync;
module.exports.WebGLTexture = interfaces.WebGLTexture;
module.exports.WebGLTransformFeedback = interfaces.WebGLTransformFeedback;
module.exports.WebGLUniformLocation = interfaces.WebGLUniformLocation;
module.exports.WebGLVertexArrayObject = interfaces.WebGLVertexArrayObject;
Object.defineProperty(module.exports, 'WebGLRenderingContext', {
  enumerable: true,
  get() {
    return interfaces.WebGLRenderingContext;
  },
});
Object.defineProperty(module.exports, 'WebGL2RenderingContext', {
  enumerable: true,
  get() {
    return interfaces.WebGL2RenderingContext;
  },
});
