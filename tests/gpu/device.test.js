// The GPU device as users meet it, on Mesa's software driver.
'use strict';

const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { Worker } = require('node:worker_threads');
const { folderOf, openHtml, pixelAt, run } = require('../page/support');
const { BLANK, GREEN, RED, assert, drawTriangle, fill, open, read, runAlone, useProgram, useProgram300 } =
  require('../webgl/support');

const NO_DRIVER = { __EGL_VENDOR_LIBRARY_FILENAMES: '/nonexistent' };
const openGpu = (attributes) => open(4, 4, { device: 'gpu', ...attributes });

// For runAlone.
function printRenderer({ createContext }) {
  const gl = createContext(1, 1);
  console.log(gl?.getParameter(gl.RENDERER));
}

test('gpu takes any driver, and auto only hardware', () => {
  assert.match(runAlone(printRenderer, { RASTRA_DEVICE: 'gpu' }).stdout, /^Rastra GPU \(.+\)/);
  assert.doesNotMatch(runAlone(printRenderer, { RASTRA_DEVICE: 'auto' }).stdout, /llvmpipe|undefined/);
});

test('without a driver, gpu is an error and auto is the CPU', () => {
  const { stderr } = runAlone(printRenderer, { ...NO_DRIVER, RASTRA_DEVICE: 'gpu' });
  assert.match(stderr, /the device is gpu, but libEGL.so.1 has no driver.*use cpu or auto/);
  assert.match(runAlone(printRenderer, { ...NO_DRIVER, RASTRA_DEVICE: 'auto' }).stdout, /^Rastra CPU/);
});

test('the CPU loads no driver', () => {
  runAlone(({ assert, open }) => {
    open();
    assert.doesNotMatch(require('node:fs').readFileSync('/proc/self/maps', 'utf8'), /libEGL/);
  }, { RASTRA_DEVICE: 'cpu' });
});

// A folder with a libEGL.so.1 of this source.
function fakeEgl(source) {
  const folder = folderOf({ 'egl.c': `#include <stdlib.h>\n#include <string.h>\n${source}` });
  execFileSync('cc', ['-shared', '-fPIC', '-Wl,-soname,libEGL.so.1', '-o', 'libEGL.so.1', 'egl.c'], {
    cwd: folder,
  });
  return folder;
}

test('a libEGL that says it is Rastra is passed over, and never initialised', () => {
  const folder = fakeEgl(`
    static int list(int room, void **devices, int *count) { *devices = count; return *count = 1; }
    static const char *describe(void) { return "Rastra EGL_EXT_platform_device"; }
    void *eglGetProcAddress(const char *name) {
      if (strstr(name, "String")) return describe;
      return strcmp(name, "eglQueryDevicesEXT") ? (void *)abort : list;
    }`);
  const { stdout } = runAlone(printRenderer, { RASTRA_DEVICE: 'gpu', LD_LIBRARY_PATH: folder });
  assert.match(stdout, /^Rastra GPU/);
});

test('a driver that is too weak is named, with what it lacks', () => {
  const { stderr } = runAlone(printRenderer, { RASTRA_DEVICE: 'gpu', MESA_GLES_VERSION_OVERRIDE: '3.1' });
  assert.match(stderr, /llvmpipe .*OpenGL ES 3\.1 .* lacks OpenGL ES 3\.2 with robust buffer access/);
});

test('software does not stand in for a GPU that is too weak', () => {
  const folder = fakeEgl(`
    static int one(void) { return 1; }
    static int list(int room, void **devices, int *count) { *devices = count; return *count = 1; }
    static int choose(void *display, int *wanted, void **configs, int room, int *count) { return *count = 1; }
    static void *create(void *display, void *config, void *shared, int *ask) { return ask[1] < 3 ? ask : 0; }
    static const char *describe(void) { return "EGL_EXT_platform_device"; }
    static const char *identify(int name) { return name == 0x1F01 ? "V3D 4.2" : "OpenGL ES 3.1"; }
    void *eglGetProcAddress(const char *name) {
      if (!strcmp(name, "glGetString")) return identify;
      if (!strcmp(name, "eglChooseConfig")) return choose;
      if (!strcmp(name, "eglCreateContext")) return create;
      if (!strcmp(name, "eglQueryDevicesEXT")) return list;
      return strstr(name, "String") ? (void *)describe : one;
    }`);
  const { stderr } = runAlone(printRenderer, { RASTRA_DEVICE: 'gpu', LD_LIBRARY_PATH: folder });
  assert.match(stderr, /V3D 4\.2 \(OpenGL ES 3\.1\) lacks OpenGL ES 3\.2/);
  assert.match(runAlone(printRenderer, { RASTRA_DEVICE: 'auto', LD_LIBRARY_PATH: folder }).stdout, /^Rastra/);
});

test('what llvmpipe lists but draws wrongly is not offered', () => {
  const gl = openGpu({ createWebGL2Context: true });
  const offered = gl.getSupportedExtensions().filter((name) => /noperspective|cull_distance/.test(name));
  assert.equal(offered.length === 0, gl.getParameter(gl.RENDERER).includes('llvmpipe'));
});

test('what the driver lacks is not offered, and its limits are enforced', () => {
  runAlone(({ assert, open }) => {
    const gl = open(1, 1, { createWebGL2Context: true });
    assert.equal(gl.getExtension('EXT_depth_clamp'), null);
    assert.ok(gl.getExtension('EXT_color_buffer_float'));
    assert.ok(!gl.getSupportedExtensions().includes('EXT_float_blend'));
    assert.throws(() => {
      const count = gl.getParameter(gl.MAX_FRAGMENT_UNIFORM_BLOCKS) + 1;
      const blocks = Array.from({ length: count }, (_, i) => `uniform B${i} { float f${i}; };`).join('');
      require('./tests/webgl/support').useProgram300(gl, `${blocks} void main() {}`);
    }, /too many uniform blocks|limit is/);
  }, {
    RASTRA_DEVICE: 'gpu',
    MESA_EXTENSION_OVERRIDE: '-GL_EXT_depth_clamp -GL_ARB_depth_clamp -GL_EXT_float_blend',
  });
});

test('contexts keep to themselves on one thread and in a worker', async () => {
  const worker = new Worker(`
    const { GREEN, fill, open, read } = require(${JSON.stringify(require.resolve('../webgl/support'))});
    const gl = open(4, 4, { device: 'gpu' });
    fill(gl, GREEN);
    require('node:worker_threads').parentPort.postMessage(read(gl));`, { eval: true });
  const [first, second] = [openGpu(), openGpu()];
  useProgram(first, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }');
  useProgram(second, 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }');
  drawTriangle(first);
  drawTriangle(second);
  assert.deepEqual([read(first), read(second), ...await once(worker, 'message')], [RED, GREEN, GREEN]);
});

test('a restored context is on the GPU again, and blank', async () => {
  const gl = openGpu();
  fill(gl, RED);
  const extension = gl.getExtension('WEBGL_lose_context');
  extension.loseContext();
  extension.restoreContext();
  await new Promise(setImmediate);
  assert.match(gl.getParameter(gl.RENDERER), /^Rastra GPU/);
  assert.deepEqual(read(gl), BLANK);
});

test('a format without alpha keeps it at 1 when drawn to', () => {
  const gl = openGpu();
  gl.getExtension('OES_texture_float');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, 4, 4, 0, gl.RGB, gl.FLOAT, null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  useProgram(gl, 'void main() { gl_FragColor = vec4(2, 3, 4, 0.5); }');
  drawTriangle(gl);
  const pixel = new Float32Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
  assert.deepEqual([...pixel], [2, 3, 4, 1]);
});

test('a blit writes only the pixels that have a source, and blanks the rest of a new texture', () => {
  const gl = openGpu({ createWebGL2Context: true });
  useProgram300(gl, 'void main() { color = vec4(1, 0, 0, 1); }');
  drawTriangle(gl);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 4, 1);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.blitFramebuffer(0, 0, 8, 4, 4, 0, 0, 1, gl.COLOR_BUFFER_BIT, gl.LINEAR);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  assert.deepEqual(read(gl, 0, 0, 4, 1), [BLANK, BLANK, RED, RED].flat());
});

test('a confined page draws on the GPU, and still reads no file and sees no secret', async () => {
  const secret = path.join(folderOf({ 'secret.txt': 'secret' }), 'secret.txt');
  process.env.RASTRA_TEST_SECRET = 'secret';
  const page = await openHtml(`<canvas></canvas><script>
    const process = setTimeout.constructor('return process')();
    const gl = document.querySelector('canvas').getContext('webgl');
    gl.clearColor(0, 1, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  </script>`, {}, { device: 'gpu' });
  assert.match(await page.evaluate('gl.getParameter(gl.RENDERER)'), /^Rastra GPU/);
  assert.deepEqual(pixelAt(await page.screenshot(), 0, 0), GREEN);
  await assert.rejects(run(page, (file) => process.mainModule.require('fs').readFileSync(file), secret), /EACCES/);
  assert.equal(await page.evaluate('"RASTRA_TEST_SECRET" in process.env'), false);
  await page.close();
});

// Runs other test files on the GPU.
function runOnGpu(files, env, flags = []) {
  const paths = files.map((file) => path.join(__dirname, '..', file));
  const args = ['--test', '--test-concurrency=1', ...flags, ...paths];
  execFileSync(process.execPath, args, {
    env: { ...process.env, NODE_TEST_CONTEXT: undefined, RASTRA_DEVICE: 'gpu', ...env },
  });
}

test("WebGL's tests pass on the GPU, in shaders that the reference compiler accepts", () => {
  const folder = folderOf({});
  const env = { MESA_SHADER_CAPTURE_PATH: folder, MESA_SHADER_CACHE_DISABLE: 'true' };
  runOnGpu(['drop-in', 'webgl2', 'surface', 'waiting'].map((name) => `webgl/${name}.test.js`), env);
  // Less the two for extensions that llvmpipe cannot back.
  runOnGpu(['webgl/extensions.test.js'], env, ['--test-name-pattern=^(?!.*(distances|outlines))\\w+ ']);
  const programs = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
  assert.ok(programs.length > 0);
  for (const program of new Set(programs)) {
    const [, vertex, fragment] = program.split(/^\[\w+ shader\]\n/m);
    execFileSync('glslangValidator', ['-l', 'a.vert', 'a.frag'], {
      cwd: folderOf({ 'a.vert': vertex, 'a.frag': fragment }), encoding: 'utf8',
    });
  }
});
