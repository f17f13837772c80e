// Draws and times a scene's frames, on any WebGL 2 context. A frame is a clear, the scene, and a read of
// every pixel. This file also runs in the browser.
'use strict';

const { USUAL_JOB, scenes } = require('./scenes');

/** @typedef {import('./scenes').Job} Job */

/** @param {string} name */
function attributesOf(name) {
  const { antialias = false, flat = false } = scenes[name];
  return { antialias, depth: !flat, stencil: !flat };
}

/** @param {WebGL2RenderingContext} gl @param {string} name @param {Job} job */
function prepare(gl, name, job) {
  const draw = scenes[name].setup(gl, job), pixels = new Uint8Array(4 * job.width * job.height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  /** @param {number} seconds */
  function frame(seconds) {
    gl.clearColor(0.1, 0.1, 0.15, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    draw(seconds);
    gl.readPixels(0, 0, job.width, job.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }
  return { frame, pixels };
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * The start and end of each timed frame, in milliseconds. The first frame compiles, and is left out.
 * @param {(seconds: number) => void} frame @param {number} budget
 */
function timeFrames(frame, budget, now = () => performance.now()) {
  const spans = [];
  frame(0);
  for (const stop = now() + budget; spans.length < 3 || now() < stop;) {
    const start = now();
    frame((spans.length % 15) / 60);
    spans.push({ start, end: now() });
  }
  return spans;
}

/** @param {{start: number, end: number}[]} spans */
const medianLength = (spans) => median(spans.map(({ start, end }) => end - start));

/** @param {WebGL2RenderingContext} gl @param {string} name @param {number} budget */
function measure(gl, name, budget, job = USUAL_JOB) {
  const { frame, pixels } = prepare(gl, name, job), ms = medianLength(timeFrames(frame, budget));
  frame(0);
  if (gl.getError()) throw new Error(`${name} raised a GL error`);
  return { ms, pixels };
}

module.exports = { attributesOf, measure, median, medianLength, prepare, timeFrames };
