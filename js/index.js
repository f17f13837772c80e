// require('rastra'): a WebGL context without a canvas or a DOM, as a drop-in for the npm package gl.
'use strict';

const { isArrayBuffer, isUint8Array, isUint8ClampedArray } = require('node:util').types;
const { MAX_SIZE, bindWebGL } = require('./webgl');

/** @typedef {import('./webgl').Finding} Finding */

// Of each context, standard error gets this many findings in all, and this many with one message.
const MAX_PRINTED = 32;
const MAX_REPEATS = 3;

/**
 * Anything shaped like ImageData, and any canvas that has a 2D context.
 * @param {any} source
 * @returns {import('./webgl').Pixels | null | undefined}
 */
function pixelsOf(source) {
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

/** @param {Finding} finding */
function print({ severity, message, stack }) {
  const place = /^\s*at (?:.*? \()?(?:file:\/\/)?(.+?:\d+:\d+)\)?$/m.exec(stack)?.[1] ?? 'rastra';
  // A message may quote a shader, whose text is not to drive the terminal.
  const line = `${place}: ${severity}: ${message}`.trimEnd().replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
  process.stderr.write(`${line}\n`);
}

/** @returns {(finding: Finding) => void} */
function makeCappedPrinter() {
  /** @type {Map<string, number>} */
  const repeats = new Map();
  let printed = 0;
  return (finding) => {
    const { severity, message } = finding;
    const count = (repeats.get(message) ?? 0) + 1;
    if (count > MAX_REPEATS || printed === MAX_PRINTED) return;
    repeats.set(message, count);
    printed++;
    let note = '';
    if (printed === MAX_PRINTED) note = " (no more of this context's findings are shown; onFinding gets all)";
    else if (count === MAX_REPEATS) note = ' (further repeats are not shown)';
    print({ severity, message: message.trimEnd() + note, stack: finding.stack });
  };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Record<string, any>} attributes
 * @param {(finding: Finding) => void} report
 */
function openSurface(width, height, attributes, report) {
  if (attributes.createWebGL2Context) {
    throw new Error('createWebGL2Context is set, but Rastra has only WebGL 1');
  }
  if (![width, height].every((size) => size >= 1 && size <= MAX_SIZE)) {
    throw new Error(`its size is ${width}x${height}, but each side must be from 1 to ${MAX_SIZE}`);
  }
  const { antialias = false, device, threads, drawTimeout } = attributes;
  const surface = createSurface(width, height, { __proto__: attributes, antialias }, {
    device,
    threads,
    drawTimeout,
    onFinding: report === print ? makeCappedPrinter() : report,
    onLost({ requested, reason, stack }) {
      surface.allowRestore(); // There is no event for a script to cancel.
      if (!requested) report({ severity: 'error', message: `the context is lost: ${reason}`, stack });
    },
    onRestoreRequest: () => setImmediate(() => surface.restore()),
  });
  // A browser makes do with a smaller buffer, which would here be a wrong picture.
  if (surface.gl.drawingBufferWidth !== width || surface.gl.drawingBufferHeight !== height) {
    surface.destroy();
    throw new Error(`there is too little memory for ${width}x${height} pixels`);
  }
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
    report({ severity: 'error', message, stack: String(trace.stack).replace(/.*\n?/, '') });
    return null;
  }
}

// One assignment each, since that is how `import` finds the names.
module.exports = createContext;
module.exports.WebGLActiveInfo = interfaces.WebGLActiveInfo;
module.exports.WebGLBuffer = interfaces.WebGLBuffer;
module.exports.WebGLFramebuffer = interfaces.WebGLFramebuffer;
module.exports.WebGLProgram = interfaces.WebGLProgram;
module.exports.WebGLRenderbuffer = interfaces.WebGLRenderbuffer;
module.exports.WebGLRenderingContext = interfaces.WebGLRenderingContext;
module.exports.WebGLShader = interfaces.WebGLShader;
module.exports.WebGLShaderPrecisionFormat = interfaces.WebGLShaderPrecisionFormat;
module.exports.WebGLTexture = interfaces.WebGLTexture;
module.exports.WebGLUniformLocation = interfaces.WebGLUniformLocation;
