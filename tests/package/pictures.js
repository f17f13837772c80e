// Prints a hash of each benchmark scene's picture, as the Rastra in FOLDER draws it.
//
// Usage: node tests/package/pictures.js FOLDER
'use strict';

const { hash } = require('node:crypto');
const path = require('node:path');
const { attributesOf, prepare } = require('../../bench/frames');
const { scenes } = require('../../bench/scenes');

const createContext = require(path.resolve(process.argv[2]));
const JOB = { width: 200, height: 136, load: 0.1 };

for (const name of Object.keys(scenes)) {
  const gl = createContext(JOB.width, JOB.height, { ...attributesOf(name), createWebGL2Context: true });
  const { frame, pixels } = prepare(gl, name, JOB);
  frame(0.1);
  console.log(name, hash('sha256', pixels));
}
