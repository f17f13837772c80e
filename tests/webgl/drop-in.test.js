// What scripts written for the npm package gl rely on.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout } = require('node:timers/promises');
const vm = require('node:vm');
const createContext = require('rastra');
const { BLANK, GREEN, RED, drawTriangle, fill, open, read, uploadAndRead, useProgram } = require('./support');

test('require and import give the factory and its classes', async () => {
  const imported = await import('rastra');
  assert.equal(imported.default, createContext);
  for (const name of Object.keys(createContext)) assert.equal(imported[name], createContext[name]);
  const gl = createContext(1, 1);
  assert.ok(gl instanceof createContext.WebGLRenderingContext);
  assert.ok(gl.createTexture() instanceof createContext.WebGLTexture);
  assert.equal(gl.constructor.name, 'WebGLRenderingContext');
});

test('the package works under the name gl', (t) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'alias-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(path.join(__dirname, '../..'), path.join(folder, 'node_modules/gl'));
  assert.equal(require('node:module').createRequire(path.join(folder, 'main.js'))('gl'), createContext);
});

test('sizes are truncated to integers', () => {
  const gl = open(3.9, '2.5');
  assert.deepEqual([gl.drawingBufferWidth, gl.drawingBufferHeight], [3, 2]);
  assert.deepEqual([...gl.getParameter(gl.VIEWPORT)], [0, 0, 3, 2]);
});

test('a context that cannot be made is null, with the reason', () => {
  for (const [width, height, attributes, reason] of [
    [0, 1, {}, /size is 0x1/],
    [1, -1, {}, /size is 1x-1/],
    [0.9, 1, {}, /size is 0x1/],
    [undefined, NaN, {}, /size is NaNxNaN/],
    [2 ** 32 + 1, 1, {}, /from 1 to 16384/],
    [0, 1, { createWebGL2Context: true }, /size is 0x1/],
    [1, 1, { device: 'metal' }, /device must be cpu, gpu or auto, not metal/],
    [1, 1, { threads: 0 }, /threads must be a whole number from 1 to 256/],
    [1, 1, { threads: '2' }, /threads must be/],
    [1, 1, { drawTimeout: NaN }, /drawTimeout must be/],
    [1, 1, { powerPreference: 'most' }, /powerPreference must be/],
  ]) {
    const findings = [];
    assert.equal(createContext(width, height, { ...attributes, onFinding: (f) => findings.push(f) }), null);
    assert.equal(findings.length, 1);
    assert.match(findings[0].message, reason);
    assert.ok(findings[0].stack.split('\n')[0].includes(__filename));
  }
});

test("the attributes default to WebGL's, but for antialias", () => {
  for (const attributes of [undefined, null, {}, { antialias: undefined }]) {
    assert.deepEqual(createContext(1, 1, attributes).getContextAttributes(), {
      alpha: true,
      antialias: false,
      depth: true,
      desynchronized: false,
      failIfMajorPerformanceCaveat: false,
      powerPreference: 'default',
      premultipliedAlpha: true,
      preserveDrawingBuffer: false,
      stencil: false,
    });
  }
});

test('each attribute reaches the context', () => {
  const defaults = open().getContextAttributes();
  const names = ['alpha', 'antialias', 'depth', 'premultipliedAlpha', 'preserveDrawingBuffer', 'stencil'];
  for (const name of [...names, 'failIfMajorPerformanceCaveat']) {
    const change = { [name]: !defaults[name] };
    assert.deepEqual(open(1, 1, change).getContextAttributes(), { ...defaults, ...change });
  }
});

test('antialias gives four samples', () => {
  const gl = open(8, 8, { antialias: true });
  assert.equal(gl.getParameter(gl.SAMPLES), 4);
  useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
  drawTriangle(gl, [-1, -1, 1, -1, -1, 0.6]);
  assert.ok(read(gl, 0, 0, 8, 8).some((value) => value > 0 && value < 255));
});

test('the drawing buffer keeps its pixels between turns of the event loop', async () => {
  const gl = open();
  fill(gl, RED);
  await setTimeout(20);
  assert.deepEqual(read(gl), RED);
});

test('methods work when detached, each on its own context', () => {
  const [gl, other] = [open(), open()];
  const { clear, clearColor, COLOR_BUFFER_BIT } = gl;
  clearColor(0, 1, 0, 1);
  clear.call(other, COLOR_BUFFER_BIT);
  assert.deepEqual([read(gl), read(other)], [GREEN, BLANK]);
  const { resize } = gl.getExtension('STACKGL_resize_drawingbuffer');
  resize(2, 2);
  assert.equal(gl.drawingBufferWidth, 2);
});

test('gl.canvas can be assigned', () => {
  const gl = open();
  const canvas = { width: 4, height: 4 };
  gl.canvas = canvas;
  assert.equal(gl.canvas, canvas);
});

test('resizing gives a blank buffer and leaves the viewport alone', () => {
  const gl = open();
  fill(gl, RED);
  gl.getExtension('STACKGL_resize_drawingbuffer').resize(9, 7);
  assert.deepEqual([gl.drawingBufferWidth, gl.drawingBufferHeight], [9, 7]);
  assert.deepEqual([...gl.getParameter(gl.VIEWPORT)], [0, 0, 4, 4]);
  assert.deepEqual(read(gl), BLANK);
  fill(gl, GREEN);
  assert.deepEqual(read(gl, 8, 6), GREEN);
});

test('a destroyed context behaves as lost', () => {
  const gl = open();
  const program = useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
  const extension = gl.getExtension('STACKGL_destroy_context');
  extension.destroy();
  extension.destroy();
  assert.equal(gl.isContextLost(), true);
  assert.equal(gl.getParameter(gl.VIEWPORT), null);
  assert.equal(gl.getSupportedExtensions(), null);
  assert.equal(gl.isProgram(program), false);
  drawTriangle(gl);
  gl.deleteProgram(program);
  assert.deepEqual(read(gl), BLANK);
  assert.deepEqual(gl.findings, []);
});

test('extension names ignore case, and every supported extension is one object', () => {
  const gl = open();
  const names = gl.getSupportedExtensions();
  assert.ok(names.includes('STACKGL_destroy_context'));
  for (const name of names) {
    const extension = gl.getExtension(name.toLowerCase());
    assert.equal(String(extension), `[object ${name}]`);
    assert.equal(gl.getExtension(name.toUpperCase()), extension);
  }
  assert.equal(gl.getExtension('constructor'), null);
});

test('textures take every kind of memory', () => {
  const gl = open();
  const shared = new Uint8Array(new SharedArrayBuffer(4));
  shared.set(GREEN);
  for (const pixels of [
    Buffer.from(GREEN),
    Uint8Array.from(GREEN).buffer,
    Uint8ClampedArray.from(GREEN),
    Uint8Array.from([...RED, ...GREEN]).subarray(4),
    vm.runInNewContext(`new Uint8Array([${GREEN}])`),
    vm.runInNewContext(`new Uint8Array([${GREEN}]).buffer`),
    shared,
    shared.buffer,
  ]) {
    const upload = () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    assert.deepEqual(uploadAndRead(gl, upload), GREEN);
  }
});

test('textures take {width, height, data} and canvases', () => {
  const canvas = require('@napi-rs/canvas').createCanvas(1, 2);
  const painter = canvas.getContext('2d');
  for (const [y, color] of ['#f00', '#0f0'].entries()) {
    painter.fillStyle = color;
    painter.fillRect(0, y, 1, 1);
  }
  const gl = open();
  const data = Buffer.from([...RED, ...GREEN]);
  for (const source of [{ width: 1, height: 2, data }, canvas, painter.getImageData(0, 0, 1, 2)]) {
    const upload = () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    const update = () => {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 3, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 1, gl.RGBA, gl.UNSIGNED_BYTE, source);
    };
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    assert.deepEqual(uploadAndRead(gl, upload, 1, 2), [...RED, ...GREEN]);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    assert.deepEqual(uploadAndRead(gl, update, 1, 3), [...BLANK, ...GREEN, ...RED]);
  }
});

test('an image that is not what it claims is refused', () => {
  const gl = open();
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  const upload = (source) => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  assert.throws(() => upload({ width: 1, height: 1 }), /argument 6 is not an image/);
  assert.throws(() => upload({ width: 1, height: 1, data: new Float32Array(4) }), /must be RGBA bytes/);
  for (const [width, height] of [[2, 2], [-1, -1], [2 ** 30, 4]]) {
    upload({ width, height, data: new Uint8Array(4) });
    assert.notEqual(gl.getError(), gl.NO_ERROR);
  }
});

test('buffers, lists and read-back take typed arrays of other realms', () => {
  const gl = open();
  const realm = vm.runInNewContext('globalThis');
  const program = useProgram(gl, 'uniform vec4 color; void main() { gl_FragColor = color; }');
  gl.uniform4fv(gl.getUniformLocation(program, 'color'), new realm.Float32Array([0, 1, 0, 1]));
  drawTriangle(gl, [0, 0, 0, 0, 0, 0]);
  gl.bufferSubData(gl.ARRAY_BUFFER, 0, new realm.Float32Array([-1, -1, 3, -1, -1, 3]).buffer);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixel = new realm.Uint8Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  assert.deepEqual([...pixel], GREEN);
});
