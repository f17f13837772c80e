'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { toDisplayP3 } = require('../../js/webgl/color-space');
const { uploaded, workerView } = require('./support');

test('an upload is converted to unpackColorSpace, unless conversion is off', () => {
  const { global } = workerView();
  const bytes = [255, 0, 0, 255, 0, 255, 0, 9];
  const source = new global.ImageData(new Uint8ClampedArray(bytes), 2);
  const useP3 = (gl) => Object.assign(gl, { unpackColorSpace: 'display-p3' });
  assert.deepEqual(uploaded(global, source, useP3), [234, 51, 35, 255, 117, 251, 76, 9]);
  const turnOff = (gl) => useP3(gl).pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  assert.deepEqual(uploaded(global, source, turnOff), bytes);
});

test('greys keep their values, and premultiplied colours their alpha', () => {
  const greys = new Uint8ClampedArray(1024).map((_, i) => i >> 2);
  assert.deepEqual(toDisplayP3(greys, false), greys);
  assert.deepEqual([...toDisplayP3(Uint8Array.of(85, 0, 0, 85), true)], [78, 17, 12, 85]);
});
