// Rastra's Node package as a renderer of scenes.
'use strict';

const createContext = require('rastra');
const { attributesOf, measure } = require('../frames');
const { USUAL_JOB } = require('../scenes');

/** @param {string} name @param {import('../scenes').Job} job @param {number} [threads] */
function open(name, { width, height }, threads) {
  const gl = createContext(width, height, { ...attributesOf(name), createWebGL2Context: true, threads });
  if (!gl) throw new Error(`there is no context for ${name}`);
  const ending = gl.getExtension('STACKGL_destroy_context');
  return { gl, close: () => ending?.destroy() };
}

/** @param {string} name @param {number} budget @param {number} [threads] */
function run(name, budget, job = USUAL_JOB, threads = undefined) {
  const { gl, close } = open(name, job, threads), result = measure(gl, name, budget, job);
  close();
  return result;
}

module.exports = { open, run };
