// WebGL 2's classes, and the kinds of overload, argument and result that it adds.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const support = require('./support');

const { GREEN, RED, createContext, drawTriangle, fill, read, uploadAndRead, useProgram300 } = support;

const open = () => support.open(4, 4, { createWebGL2Context: true });
const openInRealm = () => support.openInRealm({}, { version: 2 });
const image = (...colors) => ({ width: 1, height: colors.length, data: Uint8Array.from(colors.flat()) });

function bufferBytes(gl, target) {
  const bytes = new Uint8Array(gl.getBufferParameter(target, gl.BUFFER_SIZE));
  gl.getBufferSubData(target, 0, bytes);
  return [...bytes];
}

test('createWebGL2Context gives a context with the habits of the package gl', () => {
  const gl = open();
  assert.ok(gl instanceof createContext.WebGL2RenderingContext);
  assert.ok(!(gl instanceof createContext.WebGLRenderingContext));
  assert.equal(gl.constructor.name, 'WebGL2RenderingContext');
  assert.match(gl.getParameter(gl.VERSION), /^WebGL 2\.0/);
  assert.equal(gl.getContextAttributes().antialias, false);
  gl.canvas = 'mine';
  assert.equal(gl.canvas, 'mine');

  const { clearBufferfv } = gl;
  gl.getExtension('stackgl_resize_drawingbuffer').resize(8, 8);
  clearBufferfv(gl.COLOR, 0, [0, 1, 0, 1]);
  assert.deepEqual(read(gl, 7, 7), GREEN);
  gl.getExtension('STACKGL_destroy_context').destroy();
  assert.equal(gl.isContextLost(), true);
});

test('each version has its own methods and constants', () => {
  const { gl, interfaces, realm } = openInRealm();
  const first = interfaces.WebGLRenderingContext.prototype;
  assert.equal(Object.getPrototypeOf(interfaces.WebGL2RenderingContext.prototype), realm.Object.prototype);
  assert.deepEqual(Object.keys(first).filter((name) => !(name in gl)), []);
  assert.deepEqual([first.texImage3D, first.RGBA16F, gl.TIMEOUT_IGNORED], [undefined, undefined, -1]);
  assert.deepEqual([gl.uniform4fv.length, gl.texImage2D.length, gl.readPixels.length], [2, 6, 7]);
  assert.throws(() => first.flush.call(gl), /Illegal invocation/);
  assert.throws(() => gl.flush.call(support.open()), /Illegal invocation/);
});

test('the classes of a version are loaded only when it is used', () => {
  support.runAlone(({ assert, open }) => {
    const isLoaded = (name) => require.resolve(`./js/webgl/generated/${name}`) in require.cache;
    assert.deepEqual(['common', 'webgl1', 'webgl2'].filter(isLoaded), []);
    open();
    assert.deepEqual(['common', 'webgl1', 'webgl2'].filter(isLoaded), ['common', 'webgl1']);
  });
});

test('the new objects have their classes, and come back from queries', () => {
  const { gl, interfaces } = openInRealm();
  const objects = {
    WebGLQuery: gl.createQuery(),
    WebGLSampler: gl.createSampler(),
    WebGLSync: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0),
    WebGLTransformFeedback: gl.createTransformFeedback(),
    WebGLVertexArrayObject: gl.createVertexArray(),
    WebGLBuffer: gl.createBuffer(),
  };
  for (const [name, object] of Object.entries(objects)) {
    assert.ok(object instanceof interfaces[name] && object instanceof interfaces.WebGLObject, name);
  }
  gl.beginQuery(gl.ANY_SAMPLES_PASSED, objects.WebGLQuery);
  gl.bindSampler(0, objects.WebGLSampler);
  gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, objects.WebGLTransformFeedback);
  gl.bindVertexArray(objects.WebGLVertexArrayObject);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 3, objects.WebGLBuffer);
  assert.equal(gl.getQuery(gl.ANY_SAMPLES_PASSED, gl.CURRENT_QUERY), objects.WebGLQuery);
  assert.equal(gl.getParameter(gl.SAMPLER_BINDING), objects.WebGLSampler);
  assert.equal(gl.getParameter(gl.TRANSFORM_FEEDBACK_BINDING), objects.WebGLTransformFeedback);
  assert.equal(gl.getParameter(gl.VERTEX_ARRAY_BINDING), objects.WebGLVertexArrayObject);
  assert.equal(gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 3), objects.WebGLBuffer);
  assert.throws(() => gl.bindSampler(0, objects.WebGLQuery), /argument 2 is not a WebGLSampler/);
});

test('objects that only GL holds outlive a garbage collection', () => {
  support.runAlone(async ({ assert, open }) => {
    const gl = open(4, 4, { createWebGL2Context: true });
    const marked = (object) => Object.assign(object, { mark: 1 });
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, marked(gl.createQuery()));
    gl.bindSampler(0, marked(gl.createSampler()));
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 3, marked(gl.createBuffer()));
    gl.bindBuffer(gl.UNIFORM_BUFFER, null);
    for (let round = 0; round < 3; round++) {
      globalThis.gc();
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    assert.equal(gl.getQuery(gl.ANY_SAMPLES_PASSED, gl.CURRENT_QUERY).mark, 1);
    assert.equal(gl.getParameter(gl.SAMPLER_BINDING).mark, 1);
    assert.equal(gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 3).mark, 1);
  });
});

test('offsets and lengths count the elements of every kind of view', () => {
  const gl = open();
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  const bytes = Uint8Array.from({ length: 64 }, (_, i) => i);
  for (const View of [DataView, Int8Array, Uint16Array, Float32Array, Float64Array, BigUint64Array]) {
    const size = View.BYTES_PER_ELEMENT ?? 1;
    gl.bufferData(gl.ARRAY_BUFFER, new View(bytes.buffer, 8), gl.STATIC_DRAW, 2, 3);
    assert.deepEqual(bufferBytes(gl, gl.ARRAY_BUFFER), [...bytes.subarray(8 + 2 * size, 8 + 5 * size)]);
  }
  gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW, 60, undefined);
  gl.bufferSubData(gl.ARRAY_BUFFER, 1, bytes, 7, 2);
  assert.deepEqual(bufferBytes(gl, gl.ARRAY_BUFFER), [60, 7, 8, 63]);
  for (const start of [65, 2 ** 32 + 1, -1]) {
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW, start);
    assert.equal(gl.getError(), gl.INVALID_VALUE);
  }
});

test('uniforms take a part of a short or a long list', () => {
  const gl = open();
  const program = useProgram300(gl, `uniform uvec2 u; uniform mat2x3 m;
    void main() { color = vec4(m[1], u.y); }`);
  const [u, m] = ['u', 'm'].map((name) => gl.getUniformLocation(program, name));
  for (const length of [8, 1000]) {
    const numbers = Array.from({ length }, (_, i) => 2 ** 32 - 1 - i);
    for (const list of [numbers, Uint32Array.from(numbers)]) {
      gl.uniform2ui(u, 0, 0);
      gl.uniform2uiv(u, list, length - 3, 2);
      assert.deepEqual(gl.getUniform(program, u), Uint32Array.from(numbers.slice(-3, -1)));
    }
  }
  gl.uniformMatrix2x3fv(m, true, [0, 1, 2, 3, 4, 5, 6], 1);
  assert.deepEqual(gl.getUniform(program, m), Float32Array.of(1, 3, 5, 2, 4, 6));
});

test('the last arguments choose between a view, an image and a pixel buffer', () => {
  const gl = open();
  const upload = (...source) =>
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, ...source);
  const uploaded = (...source) => uploadAndRead(gl, () => upload(...source));
  const { data } = image(RED, GREEN);
  assert.deepEqual(uploaded(data), RED);
  assert.deepEqual(uploaded(data, 4), GREEN);
  assert.deepEqual(uploaded(data.buffer), RED);
  assert.deepEqual(uploaded(image(GREEN)), GREEN);
  assert.deepEqual(uploaded(undefined), support.BLANK);
  assert.throws(() => upload(null, 0), /argument 9 is not an ArrayBufferView/);

  upload(4);
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  gl.bufferData(gl.PIXEL_UNPACK_BUFFER, data, gl.STATIC_DRAW);
  for (const offset of [4, '4', { valueOf: () => 4 }]) assert.deepEqual(uploaded(offset), GREEN);
});

test('an image is read once, after the arguments before it are converted', () => {
  const { gl } = openInRealm();
  const steps = [];
  const type = { valueOf: () => steps.push('type') && gl.UNSIGNED_BYTE };
  const source = {
    get pixels() {
      return steps.push('pixels') && image(RED, GREEN);
    },
  };
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
  gl.texImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, 1, 1, 2, 0, gl.RGBA, type, source);
  assert.deepEqual(steps, ['type', 'pixels']);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, 1);
  assert.deepEqual(read(gl), GREEN);
});

test('pixels are read into a part of a view, or into a pixel buffer', () => {
  const gl = open();
  fill(gl, GREEN);
  const pixels = new Uint8Array(8);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4);
  assert.deepEqual([...pixels], [...support.BLANK, ...GREEN]);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
  gl.bufferData(gl.PIXEL_PACK_BUFFER, 8, gl.STREAM_READ);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, 4);
  assert.deepEqual(bufferBytes(gl, gl.PIXEL_PACK_BUFFER), [...pixels]);
});

test("lists of names go in, and lists of any length come back in the page's realm", () => {
  const { gl, realm } = openInRealm();
  const names = Array.from({ length: 40 }, (_, i) => `member${i}`);
  const program = useProgram300(gl, `uniform Block { vec4 ${names.join(', ')}; }; uniform vec4 loose;
    void main() { color = member0 + loose; }`);
  const indices = gl.getUniformIndices(program, new Set([...names, 'loose', '', 'absent']));
  assert.ok(indices instanceof realm.Array);
  assert.deepEqual([...indices.splice(-2)], [gl.INVALID_INDEX, gl.INVALID_INDEX]);
  const offsets = gl.getActiveUniforms(program, indices, gl.UNIFORM_OFFSET);
  assert.deepEqual(offsets, realm.Array.of(...names.map((_, i) => 16 * i), -1));
  const members = gl.getActiveUniformBlockParameter(program, 0, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
  assert.deepEqual(members.sort(), realm.Uint32Array.from(indices.slice(0, -1)).sort());
  assert.equal(gl.getUniformIndices(program, []).length, 0);
  for (const list of ['loose', null, [Symbol()]]) {
    assert.throws(() => gl.getUniformIndices(program, list), realm.TypeError);
  }
});

test('transform feedback captures the varyings that a list names', () => {
  const gl = open();
  const program = gl.createProgram();
  const meddling = { toString: () => String(gl.getUniformIndices(program, ['x'])) && 'first' };
  gl.transformFeedbackVaryings(program, ['second', meddling], gl.INTERLEAVED_ATTRIBS);
  gl.getError();
  useProgram300(gl, 'void main() {}', `out float first, second;
    void main() { first = float(gl_VertexID); second = 7.0; }`, program);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 24, gl.STREAM_READ);
  gl.beginTransformFeedback(gl.TRIANGLES);
  drawTriangle(gl);
  gl.endTransformFeedback();
  const captured = new Float32Array(6);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, captured);
  assert.deepEqual([...captured], [7, 0, 7, 1, 7, 2]);
});

test('every method survives arguments of every kind', () => {
  const gl = open();
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  const values = [0, -1, 2 ** 53, null, [], ['a'], new Uint8Array(4), image(RED), gl.createProgram()];
  let accepted = 0;
  for (const name of Object.keys(gl).filter((key) => typeof gl[key] === 'function')) {
    for (let count = Math.max(gl[name].length, 1); count <= gl[name].length + 4; count++) {
      for (const [first, rest] of values.flatMap((value) => [[value, 0], [0, value], [value, value]])) {
        try {
          gl[name](first, ...Array(count - 1).fill(rest));
          accepted++;
        } catch (error) {
          assert.ok(error instanceof TypeError, `${name}: ${error}`);
        }
      }
    }
  }
  assert.ok(accepted > 10000);
  assert.equal(gl.isContextLost(), false);
});
