// Memory is recycled, but nothing new ever shows what was in it. Each test first fills and frees an object of
// the same size.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { BLANK, drawTriangle, fill, open, read, useProgram300 } = require('./support');

const WHITE = [255, 255, 255, 255];
// From the heap, from pages of their own, and shared out among threads.
const SIDES = [5, 70, 300];

const open2 = (side, more) => open(side, side, { createWebGL2Context: true, ...more });
const colorsOf = (gl, side) => {
  const words = new Uint32Array(side * side);
  gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(words.buffer));
  assert.equal(gl.getError(), gl.NO_ERROR);
  return [...new Set(words)];
};

test('a new buffer is zeros', () => {
  const gl = open2(1);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const size of SIDES.map((side) => 4 * side * side + 1)) {
    const bytes = new Uint8Array(size).fill(255);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
    for (let i = 0; i < 2; i++) gl.bufferData(gl.ARRAY_BUFFER, size, gl.STATIC_DRAW);
    gl.getBufferSubData(gl.ARRAY_BUFFER, 0, bytes);
    assert.deepEqual(bytes, new Uint8Array(size));
  }
});

const attachTexture = (gl, target, define, attach) => {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  define();
  attach(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture);
  return () => gl.deleteTexture(texture);
};

// Each attaches a new image of this side, and gives what deletes it.
const IMAGES = {
  texture: (gl, side) => attachTexture(gl, gl.TEXTURE_2D,
    () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null),
    (target, point, texture) => gl.framebufferTexture2D(target, point, gl.TEXTURE_2D, texture, 0)),
  'level of a cube': (gl, side) => attachTexture(gl, gl.TEXTURE_CUBE_MAP,
    () => gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 2, gl.RGBA8, 2 * side, 2 * side),
    (target, point, cube) => gl.framebufferTexture2D(target, point, gl.TEXTURE_CUBE_MAP_NEGATIVE_Z, cube, 1)),
  layer: (gl, side) => attachTexture(gl, gl.TEXTURE_3D,
    () => gl.texStorage3D(gl.TEXTURE_3D, 1, gl.RGBA8, side, side, 3),
    (target, point, texture) => gl.framebufferTextureLayer(target, point, texture, 0, 2)),
  renderbuffer(gl, side) {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, side, side);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
    return () => gl.deleteRenderbuffer(renderbuffer);
  },
};

for (const [what, attach] of Object.entries(IMAGES)) {
  test(`a new ${what} is blank, also around what is drawn on it`, () => {
    const gl = open2(300);
    useProgram300(gl, 'void main() { color = vec4(1); }');
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    for (const side of SIDES) {
      let remove = attach(gl, side);
      drawTriangle(gl);
      assert.deepEqual(colorsOf(gl, side), [0xffffffff]);
      remove();
      remove = attach(gl, side);
      assert.deepEqual(colorsOf(gl, side), [0]);
      drawTriangle(gl, [-1, -1, -0.99, -1, -1, -0.99]);
      assert.equal(read(gl, 2, 2, side - 2, side - 2).includes(255), false);
      remove();
    }
  });
}

test('a level that is defined again without pixels is blank', () => {
  const gl = open2(1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  IMAGES.texture(gl, 8);
  gl.generateMipmap(gl.TEXTURE_2D);
  fill(gl, WHITE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  assert.deepEqual(colorsOf(gl, 8), [0]);
});

test('a resized drawing buffer has blank colour, depth and stencil', () => {
  for (const antialias of [false, true]) {
    const gl = open2(70, { antialias, stencil: true });
    useProgram300(gl, 'void main() { color = vec4(1); }');
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.EQUAL, 0, 255);
    gl.stencilOp(gl.INCR, gl.INCR, gl.INCR);
    for (let i = 0; i < 3; i++) {
      assert.deepEqual(colorsOf(gl, 70), [0]);
      drawTriangle(gl);
      assert.deepEqual(colorsOf(gl, 70), [0xffffffff]);
      gl.getExtension('STACKGL_resize_drawingbuffer').resize(70, 70);
    }
  }
});

test("variables, arrays and varyings start as zeros, whatever the last shader's held", () => {
  const gl = open2(4, { threads: 1 });
  for (const [write, expected] of [[true, WHITE], [false, BLANK]]) {
    useProgram300(gl, `in float varied; float global[300];
      void get(out float x) { ${write ? 'x = 1.0;' : ''} }
      void main() {
        float local[300], given;
        int at = int(gl_FragCoord.x);
        ${write ? 'for (int i = 0; i < 300; i++) local[i] = global[i] = 1.0;' : ''}
        get(given);
        color = vec4(local[at], global[at], given, varied);
      }`, `in vec4 corner; out float varied;
      void main() { gl_Position = corner; ${write ? 'varied = 1.0;' : ''} }`);
    drawTriangle(gl);
    assert.deepEqual(read(gl, 3, 3), expected);
  }
});
