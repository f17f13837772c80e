// The shape of the classes and the conversion of arguments, as a page in a realm of its own sees them.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { GREEN, RED, openInRealm, uploadAndRead, useProgram } = require('./support');

const { gl, realm, interfaces } = openInRealm();
const { WebGLActiveInfo, WebGLBuffer, WebGLObject, WebGLRenderingContext } = interfaces;

const throwsTypeError = (action, message = /./) =>
  assert.throws(action, (error) => error instanceof realm.TypeError && message.test(error.message));

test('methods and attributes are on the prototype, and constants on the constructor too', () => {
  const { prototype } = WebGLRenderingContext;
  assert.deepEqual(Reflect.ownKeys(gl), []);
  assert.equal(Object.getPrototypeOf(gl), prototype);
  const constant = { value: 4, writable: false, enumerable: true, configurable: false };
  assert.deepEqual(Object.getOwnPropertyDescriptor(prototype, 'TRIANGLES'), constant);
  assert.deepEqual(Object.getOwnPropertyDescriptor(WebGLRenderingContext, 'TRIANGLES'), constant);
  const method = { value: gl.clear, writable: true, enumerable: true, configurable: true };
  assert.deepEqual(Object.getOwnPropertyDescriptor(prototype, 'clear'), method);
  assert.deepEqual([gl.clear.name, gl.clear.length, gl.texImage2D.length], ['clear', 1, 6]);
  assert.equal(Reflect.set(gl, 'drawingBufferWidth', 1), false);
  assert.equal(Reflect.set(gl, 'canvas', 1), false);
});

test("classes and results belong to the page's realm", () => {
  assert.ok(gl instanceof realm.Object);
  assert.ok(gl.clear instanceof realm.Function);
  assert.ok(WebGLBuffer instanceof realm.Function);
  assert.ok(gl.getContextAttributes() instanceof realm.Object);
  assert.ok(gl.getSupportedExtensions() instanceof realm.Array);
  gl.scissor(-1, -2, 3, 4);
  assert.deepEqual(gl.getParameter(gl.SCISSOR_BOX), realm.Int32Array.of(-1, -2, 3, 4));
  assert.deepEqual(gl.getParameter(gl.DEPTH_RANGE), realm.Float32Array.of(0, 1));
  assert.deepEqual(gl.getParameter(gl.COMPRESSED_TEXTURE_FORMATS), realm.Uint32Array.of());
  assert.deepEqual(gl.getParameter(gl.COLOR_WRITEMASK), realm.Array.of(true, true, true, true));
});

test('objects inherit from WebGLObject, with its label', () => {
  const buffer = gl.createBuffer();
  assert.ok(buffer instanceof WebGLBuffer && buffer instanceof WebGLObject);
  assert.equal(Object.getPrototypeOf(WebGLBuffer), WebGLObject);
  assert.equal(String(buffer), '[object WebGLBuffer]');
  assert.equal(buffer.label, '');
  buffer.label = 12;
  assert.equal(buffer.label, '12');
});

test('reflection results have read-only attributes', () => {
  const program = useProgram(gl, 'uniform vec4 colors[2]; void main() { gl_FragColor = colors[1]; }');
  const info = gl.getActiveUniform(program, 0);
  assert.ok(info instanceof WebGLActiveInfo);
  assert.deepEqual([info.name, info.size, info.type], ['colors[0]', 2, gl.FLOAT_VEC4]);
  assert.equal(Reflect.set(info, 'size', 3), false);
  assert.equal(gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT).precision, 23);
  throwsTypeError(() => WebGLActiveInfo.prototype.size, /Illegal invocation/);
});

test('no class can be constructed, and no object forged', () => {
  for (const Class of Object.values(interfaces)) throwsTypeError(() => new Class(), /Illegal constructor/);
  const buffer = gl.createBuffer();
  const forgeries = [Object.create(buffer), new Proxy(buffer, {}), gl.createTexture(), gl, {}, 0, 'x'];
  for (const forgery of forgeries) {
    throwsTypeError(() => gl.bindBuffer(gl.ARRAY_BUFFER, forgery), /argument 2 is not a WebGLBuffer/);
  }
  for (const self of [undefined, {}, Object.create(gl), buffer, gl.getExtension('WEBGL_lose_context')]) {
    throwsTypeError(() => gl.flush.call(self), /Illegal invocation/);
  }
});

test('a debugging library can wrap the methods on the prototype', (t) => {
  const spy = t.mock.method(WebGLRenderingContext.prototype, 'lineWidth');
  gl.lineWidth(1);
  assert.equal(spy.mock.callCount(), 1);
});

test('every method refuses too few arguments', () => {
  const methods = Object.keys(WebGLRenderingContext.prototype).filter((key) => typeof gl[key] === 'function');
  assert.ok(methods.length > 130);
  for (const name of methods.filter((key) => gl[key].length > 0)) {
    throwsTypeError(() => gl[name](...Array(gl[name].length - 1).fill(null)), /required/);
  }
  throwsTypeError(() => gl.texImage2D(0, 0, 0, 0, 0, 0, null), /no overload takes 7/);
});

test('null and undefined pass only where the IDL allows', () => {
  gl.bindBuffer(gl.ARRAY_BUFFER, undefined);
  gl.uniform1f(null, 1);
  assert.equal(gl.getError(), gl.NO_ERROR);
  throwsTypeError(() => gl.compileShader(null));
  throwsTypeError(() => gl.bufferSubData(gl.ARRAY_BUFFER, 0, null));
  throwsTypeError(() => gl.uniform1fv(null, null));
});

test('numbers convert as WebIDL says', () => {
  for (const [value, long] of [
    ['7', 7], [true, 1], [null, 0], [undefined, 0], [NaN, 0], [Infinity, 0], [-2.9, -2], [2 ** 32 + 5, 5],
    [2 ** 31, -(2 ** 31)], [{ valueOf: () => 3 }, 3], [[4], 4],
  ]) {
    gl.scissor(value, 0, 1, 1);
    assert.equal(gl.getParameter(gl.SCISSOR_BOX)[0], long);
  }
  gl.polygonOffset('0.1', 0);
  assert.equal(gl.getParameter(gl.POLYGON_OFFSET_FACTOR), Math.fround(0.1));
  for (const value of [1n, Symbol(), Object.create(null)]) throwsTypeError(() => gl.clear(value));
});

test('sizes convert as long long', () => {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  const sizes = [[5.9, 5], ['6', 6], [NaN, 0], [2 ** 64 + 4096, 4096], [[7], 7], [-Infinity, 0]];
  for (const [value, size] of sizes) {
    gl.bufferData(gl.ARRAY_BUFFER, value, gl.STATIC_DRAW);
    assert.equal(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), size);
  }
  assert.equal(gl.getError(), gl.NO_ERROR);
  for (const value of [-1, 2 ** 63, null]) {
    gl.bufferData(gl.ARRAY_BUFFER, value, gl.STATIC_DRAW);
    assert.equal(gl.getError(), gl.INVALID_VALUE);
  }
});

test('every kind of view gives its own bytes', () => {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  const memory = new ArrayBuffer(64);
  const arrays = [Int8Array, Int16Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, DataView];
  for (const data of [memory, new SharedArrayBuffer(5), ...arrays.map((View) => new View(memory, 8, 3))]) {
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
    assert.equal(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), data.byteLength);
  }
});

test('booleans and strings convert as WebIDL says', () => {
  gl.colorMask(0.5, '', {}, NaN);
  assert.deepEqual([...gl.getParameter(gl.COLOR_WRITEMASK)], [true, false, true, false]);
  gl.colorMask(true, true, true, true);
  const shader = gl.createShader(gl.VERTEX_SHADER);
  for (const source of ['', null, 12, '// 着色器 😀\0 end', { toString: () => 'a', valueOf: () => 'b' }]) {
    gl.shaderSource(shader, source);
    assert.equal(gl.getShaderSource(shader), String(source));
  }
  throwsTypeError(() => gl.shaderSource(shader, Symbol()));
});

test('lists may be any iterable of any length', () => {
  const program = useProgram(gl, `uniform vec4 v[100]; uniform ivec2 n;
    void main() { gl_FragColor = v[99] + vec4(n, n); }`);
  const at = (name) => gl.getUniformLocation(program, name);
  for (const vectors of [1, 64, 65, 100]) {
    for (const [i, Kind] of [Array, Float32Array, Float64Array, Int16Array, Set].entries()) {
      const numbers = Array.from({ length: vectors * 4 }, (_, k) => k + i);
      gl.uniform4fv(at('v'), Kind === Set ? new Set(numbers) : Kind.from(numbers));
      assert.deepEqual([...gl.getUniform(program, at(`v[${vectors - 1}]`))], numbers.slice(-4));
    }
  }
  gl.uniform2iv(at('n'), ['-3', 2 ** 32 + 1.5]);
  assert.deepEqual([...gl.getUniform(program, at('n'))], [-3, 1]);
  for (const list of ['1234', 4, { length: 1, 0: 1 }, new DataView(new ArrayBuffer(16)), [1n]]) {
    throwsTypeError(() => gl.uniform4fv(at('v'), list));
  }
  assert.equal(gl.getError(), gl.NO_ERROR);
});

test('a sequence without end is refused', () => {
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: 0 }) }) };
  assert.throws(() => gl.uniform1fv(null, endless), realm.RangeError);
});

test('a page uploads image sources and views, but no bare ArrayBuffer', () => {
  const pixels = { width: 1, height: 1, data: Uint8Array.of(0, 128, 0, 128), premultiplied: true };
  const upload = (source) => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  assert.deepEqual(uploadAndRead(gl, () => upload({ pixels })), [0, 255, 0, 128]);
  const bitmap = { pixels: { ...pixels, bitmap: true } };
  assert.deepEqual(uploadAndRead(gl, () => upload(bitmap)), [0, 128, 0, 128]);
  assert.doesNotThrow(() => upload({ pixels: null }));
  for (const source of [{}, null, 1]) throwsTypeError(() => upload(source), /not an image/);
  const bare = pixels.data.buffer;
  throwsTypeError(() => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, bare));
});

test("an image's colour profile applies unless the page turns that off", () => {
  const dot = (color) => ({ width: 1, height: 1, data: Buffer.from(color) });
  const source = { pixels: dot(RED), converted: dot(GREEN) };
  const upload = () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  assert.deepEqual(uploadAndRead(gl, upload), GREEN);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  assert.deepEqual(uploadAndRead(gl, upload), RED);
});

test('colour spaces ignore what they cannot be set to', () => {
  gl.drawingBufferColorSpace = gl.unpackColorSpace = 'cmyk';
  assert.deepEqual([gl.drawingBufferColorSpace, gl.unpackColorSpace], ['srgb', 'srgb']);
});
