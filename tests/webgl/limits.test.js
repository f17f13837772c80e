// The limits of docs/limits.md that a context has. tests/glsl/limits_test.c has the compiler's.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { GREEN, createContext, drawTriangle, fill, open, read, runAlone, useProgram, useProgram300 } =
  require('./support');

const MEGABYTE = 1 << 20;

// Each takes from one to two megabytes, and gives the object and the name of its kind.
const CONSUMERS = {
  buffers(gl) {
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, MEGABYTE, gl.STATIC_DRAW);
    return [buffer, 'Buffer'];
  },
  textures(gl) {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 512, 512, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    return [texture, 'Texture'];
  },
  'thin renderbuffers'(gl) {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 4096);
    return [renderbuffer, 'Renderbuffer'];
  },
  sources(gl) {
    const shader = gl.createShader(gl.VERTEX_SHADER);
    gl.shaderSource(shader, ' '.repeat(MEGABYTE));
    return [shader, 'Shader'];
  },
  'compiled shaders'(gl) {
    const shader = gl.createShader(gl.VERTEX_SHADER);
    gl.shaderSource(shader, `void main() { ${'gl_PointSize += 1.0;'.repeat(4000)} }`);
    gl.compileShader(shader);
    return [shader, 'Shader'];
  },
};

for (const [what, consume] of Object.entries(CONSUMERS)) {
  test(`${what} stop at memoryLimit, and deleting them makes room`, () => {
    const gl = open(4, 4, { createWebGL2Context: true, memoryLimit: 8 * MEGABYTE });
    const made = [];
    while (gl.findings.length === 0 && made.length < 9) made.push(consume(gl));
    assert.ok(made.length > 3, `only ${made.length} were made`);
    assert.equal(gl.getError(), gl.OUT_OF_MEMORY);
    assert.match(gl.findings[0].message, /past its memoryLimit/);
    for (const [object, kind] of made) gl[`delete${kind}`](object);
    consume(gl);
    fill(gl, GREEN);
    assert.deepEqual(read(gl), GREEN);
    assert.equal(gl.getError(), gl.NO_ERROR);
  });
}

test('a program past memoryLimit does not link', () => {
  const gl = open(4, 4, { memoryLimit: MEGABYTE });
  assert.throws(() => useProgram(gl, `void main() { ${'gl_FragColor += gl_FragCoord;'.repeat(2000)} }`),
    /memoryLimit/);
  assert.equal(gl.getError(), gl.OUT_OF_MEMORY);
});

// These buffers are never touched, but AddressSanitizer would take an eighth of their size.
test('the default limit is 16 GiB, and can be raised', { skip: Boolean(process.env.LD_PRELOAD) }, () => {
  const allocate = (attributes) => {
    const gl = open(4, 4, attributes);
    gl.kept = Array.from({ length: 17 }, () => gl.createBuffer());
    for (const buffer of gl.kept) {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, 1000 * MEGABYTE, gl.STATIC_DRAW);
    }
    gl.getExtension('STACKGL_destroy_context').destroy();
    return gl.findings.map(({ message }) => message).join();
  };
  assert.match(allocate({}), /^bufferData: OUT_OF_MEMORY: a buffer .* memoryLimit of 17179869184 bytes/);
  assert.doesNotMatch(allocate({ memoryLimit: Infinity }), /memoryLimit/);
});

test('a drawing buffer past memoryLimit is never made smaller in silence', () => {
  const gl = open(4, 4, { memoryLimit: MEGABYTE });
  gl.getExtension('STACKGL_resize_drawingbuffer').resize(1024, 1024);
  assert.match(gl.findings[0].message, /1024 by 1024 .* memoryLimit .* 256 by 256/);
  assert.equal(gl.drawingBufferWidth, 256);
  for (const memoryLimit of [MEGABYTE, 1, 0, '1 GB']) {
    const messages = [];
    const onFinding = ({ message }) => messages.push(message);
    assert.equal(createContext(1024, 1024, { memoryLimit, onFinding }), null);
    assert.match(messages[0], /memoryLimit/);
  }
});

test('a program that is too large once inlined names the limit', () => {
  const gl = open();
  const levels = Array.from({ length: 15 }, (_, i) => `mat4 f${i + 1}(mat4 m) { return f${i}(f${i}(m)); }`);
  const source = `mat4 f0(mat4 m) { return m * m; } ${levels.join('')}
    void main() { gl_FragColor = f15(mat4(gl_FragCoord, gl_FragCoord.yzwx, vec4(1), gl_FragCoord))[0]; }`;
  assert.throws(() => useProgram(gl, source), /the limit is 1048576 instructions/);
  assert.equal(gl.getError(), gl.NO_ERROR);
});

test('drawTimeout ends a draw of any number of vertices, even if they draw nothing', () => {
  const gl = open(4, 4, { createWebGL2Context: true, drawTimeout: 20 });
  useProgram300(gl, 'void main() { color = vec4(1); }', 'void main() { gl_Position = vec4(0); }');
  gl.drawArraysInstanced(gl.TRIANGLES, 0, 2 ** 31 - 1, 2 ** 31 - 1);
  assert.equal(gl.isContextLost(), true);
  assert.match(gl.findings[0].message, /drawTimeout/);
});

test('drawTimeout ends a draw whose loops each stay within their budget', () => {
  const gl = open(2048, 2048, { drawTimeout: 50 });
  useProgram(gl, `void main() {
    for (int i = 0; i < 100000; i++) gl_FragColor = sin(gl_FragColor + gl_FragCoord);
  }`);
  drawTriangle(gl);
  gl.finish();
  assert.match(gl.findings[0].message, /drawTimeout/);
});

// Its draw would go on for years.
test('a worker that is terminated in the middle of a draw ends, and leaves no thread', () => {
  runAlone(async ({ assert }) => {
    const { readdirSync } = require('node:fs');
    const { once } = require('node:events');
    const { Worker } = require('node:worker_threads');
    const work = () => {
      const { open, useProgram300 } = require('./tests/webgl/support');
      const gl = open(256, 256, { createWebGL2Context: true, threads: 3, drawTimeout: Infinity });
      useProgram300(gl, 'void main() { color = vec4(1); }', 'void main() { gl_Position = vec4(0); }');
      require('node:worker_threads').parentPort.postMessage('drawing');
      gl.drawArraysInstanced(gl.TRIANGLES, 0, 2 ** 31 - 1, 2 ** 31 - 1);
    };
    const threads = () => readdirSync('/proc/self/task').length;
    const until = async (isSo) => {
      while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 1));
    };
    await require('node:fs/promises').stat('.'); // Starts Node's own pool.
    const before = threads();
    const worker = new Worker(`(${work})()`, { eval: true });
    await once(worker, 'message');
    await until(() => threads() === before + 3);
    assert.equal(await worker.terminate(), 1);
    await until(() => threads() === before);
  });
});
