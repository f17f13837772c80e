// The table of scenes. Each is WebGL 2 code that runs unchanged on Rastra, on EGL and in a browser.
'use strict';

/**
 * @typedef {object} Job
 * @property {number} width
 * @property {number} height
 * @property {number} load Multiplies the triangles and draws, in a scene that `scales`.
 *
 * @typedef {object} Scene
 * @property {string} about
 * @property {boolean} [antialias] The canvas has four samples.
 * @property {boolean} [flat] The canvas has no depth or stencil buffer.
 * @property {boolean} [scales]
 * @property {(gl: WebGL2RenderingContext, job: Job) => (seconds: number) => void} setup Returns what draws a
 *   frame on the cleared canvas. A frame depends on its time alone, and leaves the canvas bound.
 */

/** @type {Record<string, Scene>} */
const scenes = {
  ...require('./lighting'),
  ...require('./screen-space'),
  ...require('./geometry'),
  ...require('./draw-calls'),
  ...require('./flat'),
  ...require('./compute'),
  ...require('./transfers'),
};

/** @type {Job} */
const USUAL_JOB = { width: 1280, height: 720, load: 1 };

module.exports = { USUAL_JOB, scenes };
