// Scripts that run in the middle of a call, and memory that goes away under it.
'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const { test } = require('node:test');
const { Worker } = require('node:worker_threads');
const { GREEN, RED, drawTriangle, fill, open, read, useProgram } = require('./support');

// A number whose conversion runs `action`.
const meddling = (value, action) => ({
  valueOf() {
    action();
    return value;
  },
});

const detach = (buffer) => structuredClone(buffer, { transfer: [buffer] });
const destroy = (gl) => gl.getExtension('STACKGL_destroy_context')?.destroy();

test("a call made while converting leaves the outer call's arguments alone", () => {
  const [gl, other] = [open(), open()];
  gl.scissor(1, 2, 3, meddling(4, () => other.scissor(5, 6, 7, 8)));
  assert.deepEqual([...gl.getParameter(gl.SCISSOR_BOX)], [1, 2, 3, 4]);
  gl.vertexAttrib4fv(1, [1, 2, meddling(3, () => gl.vertexAttrib4fv(2, [5, 6, 7, 8])), 4]);
  assert.deepEqual([...gl.getVertexAttrib(1, gl.CURRENT_VERTEX_ATTRIB)], [1, 2, 3, 4]);
});

test('memory that is detached or shrunk while converting counts as empty', () => {
  const gl = open();
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  const views = [(b) => b, (b) => new Uint8Array(b), (b) => new DataView(b), (b) => new DataView(b, 8, 9)];
  for (const spoil of [detach, (buffer) => buffer.resize(0)]) {
    for (const view of views) {
      const buffer = new ArrayBuffer(1 << 20, { maxByteLength: 1 << 20 });
      gl.bufferData(gl.ARRAY_BUFFER, view(buffer), meddling(gl.STATIC_DRAW, () => spoil(buffer)));
      assert.equal(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), 0);
    }
  }
});

test('detached arrays are too short for pixels and lists', () => {
  const gl = open();
  const pixels = new Uint8Array(64);
  const list = new Float32Array(pixels.buffer);
  gl.readPixels(0, 0, 4, meddling(4, () => detach(pixels.buffer)), gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
  gl.vertexAttrib4fv(0, list);
  assert.equal(gl.getError(), gl.INVALID_VALUE);
});

test('an array cannot claim to be longer than it is', () => {
  const gl = open();
  const lie = { value: 64 };
  const claim = (array) => Object.defineProperties(array, { length: lie, byteLength: lie });
  gl.vertexAttrib4fv(0, claim(new Float32Array(1)));
  assert.equal(gl.getError(), gl.INVALID_VALUE);
  gl.readPixels(0, 0, 4, 4, gl.RGBA, gl.UNSIGNED_BYTE, claim(new Uint8Array(4)));
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
});

test('a context can be destroyed while its arguments are converted', () => {
  const gl = open();
  useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
  drawTriangle(gl);
  gl.drawArrays(gl.TRIANGLES, 0, meddling(3, () => destroy(gl)));
  assert.equal(gl.isContextLost(), true);
});

test('an object can be deleted while a later argument is converted', () => {
  const gl = open();
  const shader = gl.createShader(gl.VERTEX_SHADER);
  gl.shaderSource(shader, { toString: () => String(gl.deleteShader(shader)) });
  assert.notEqual(gl.getError(), gl.NO_ERROR);
});

test('onFinding can use and destroy its context', () => {
  const seen = [];
  const gl = open(4, 4, {
    onFinding() {
      fill(gl, GREEN);
      seen.push(read(gl));
      destroy(gl);
    },
  });
  fill(gl, RED);
  assert.equal(gl.getParameter(0x1234), null);
  assert.deepEqual(seen, [GREEN]);
  assert.equal(gl.isContextLost(), true);
});

test('objects and locations of another context are refused', () => {
  const [gl, other] = [open(), open()];
  const [ours, theirs] = [gl, other].map((context) => {
    const program = useProgram(context, 'uniform float x; void main() { gl_FragColor = vec4(x); }');
    return { program, location: context.getUniformLocation(program, 'x') };
  });
  gl.uniform1f(theirs.location, 1);
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
  gl.deleteProgram(theirs.program);
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
  assert.equal(gl.getUniform(ours.program, ours.location), 0);
  assert.equal(gl.isProgram(theirs.program), false);
});

test('a sampler never takes a unit that another thread wrote after it was checked', async () => {
  const gl = open();
  const program = useProgram(gl, `uniform sampler2D s[32];
    void main() { gl_FragColor = texture2D(s[0], vec2(0)) + texture2D(s[31], vec2(0)); }`);
  const location = gl.getUniformLocation(program, 's');
  const units = new Int32Array(new SharedArrayBuffer(4096));
  const flip = "for (let i = 0; ; i ^= -1) Atomics.store(require('node:worker_threads').workerData, 0, i)";
  const worker = new Worker(flip, { eval: true, workerData: units });
  try {
    await once(worker, 'online');
    while (Atomics.load(units, 0) === 0);
    for (let i = 0; i < 20000; i++) {
      gl.uniform1iv(location, units);
      assert.equal(gl.getUniform(program, location), 0);
    }
  } finally {
    await worker.terminate();
  }
});
