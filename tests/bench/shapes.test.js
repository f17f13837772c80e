// Shaders with thousands of one thing are below every limit, and their machine code is right.
'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const createContext = require('../..');
const { Filter } = require('../../bench/kit/program');
const { shapes } = require('../../bench/shapes');
const present = require('../cpu/instruction-sets');

const SIDE = 4;

function draw(source, isa) {
  process.env.RASTRA_ISA = isa;
  const gl = createContext(SIDE, SIDE, { createWebGL2Context: true });
  gl.getExtension('EXT_color_buffer_float');
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, SIDE, SIDE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);

  const filter = new Filter(gl, source);
  gl.uniform1i(filter.location('k'), 3);
  filter.draw({ u: [-0.25, -1, 0, 0] });
  const pixels = new Float32Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.FLOAT, pixels);
  assert.equal(gl.getError(), gl.NO_ERROR);
  gl.getExtension('STACKGL_destroy_context').destroy();
  return [...pixels];
}

for (const [name, shape] of Object.entries(shapes)) {
  test(`2000 ${name}`, () => {
    const [expected, ...others] = present.map((isa) => draw(shape(2000), isa));
    assert.ok(expected.includes(1), 'something is drawn');
    for (const pixels of others) assert.deepEqual(pixels, expected);
  });
}
