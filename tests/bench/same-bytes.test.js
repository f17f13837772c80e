// Every benchmark scene gives the same bytes on any number of threads and on each instruction set.
'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const { prepare } = require('../../bench/frames');
const { open } = require('../../bench/renderers/rastra');
const { scenes } = require('../../bench/scenes');
const present = require('../cpu/instruction-sets');

// Several tiles each way, with partial ones at the edges.
const JOB = { width: 200, height: 136, load: 0.1 };

function draw(name, isa, threads) {
  process.env.RASTRA_ISA = isa;
  const { gl, close } = open(name, JOB, threads), { frame, pixels } = prepare(gl, name, JOB);
  frame(0.1);
  assert.equal(gl.getError(), gl.NO_ERROR);
  close();
  return Buffer.from(pixels.buffer);
}

for (const name of Object.keys(scenes)) {
  test(`${name} is the same everywhere`, () => {
    const [best, ...others] = present, expected = draw(name, best, 1);
    assert.ok(new Set(new Uint32Array(expected.buffer)).size > 50, 'the picture has many colours');
    const variants = [[best, 2], [best, 7], ...others.map((isa) => [isa, 2])];
    for (const [isa, threads] of variants) {
      assert.ok(draw(name, isa, threads).equals(expected), `${isa} on ${threads} threads`);
    }
  });
}
