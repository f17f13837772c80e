// Rastra's own attributes and environment variables, and where findings go.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { setImmediate } = require('node:timers/promises');
const { GREEN, drawTriangle, fill, open, read, runAlone, useProgram } = require('./support');

// So that auto is the CPU on a machine with a GPU too.
process.env.__EGL_VENDOR_LIBRARY_FILENAMES = '/nonexistent';

test('every device and number of threads draws the same picture', () => {
  const pictures = [{ threads: 1, device: 'cpu' }, { threads: 5, device: 'auto' }].map((attributes) => {
    const gl = open(200, 200, attributes);
    useProgram(gl, 'void main() { gl_FragColor = vec4(fract(gl_FragCoord.xy / 7.0), 0, 1); }');
    drawTriangle(gl);
    return read(gl, 0, 0, 200, 200);
  });
  assert.equal(pictures[0].at(-1), 255);
  assert.deepEqual(pictures[0], pictures[1]);
});

test('info tells what the environment has chosen', () => {
  const script = () => console.log(JSON.stringify(require('./js/webgl').info()));
  const env = { RASTRA_THREADS: '3', RASTRA_ISA: 'interpreter', RASTRA_DEVICE: 'auto' };
  const { stdout } = runAlone(script, env);
  const { version } = require('rastra/package.json');
  assert.deepEqual(JSON.parse(stdout), { version, device: 'cpu', isa: 'interpreter', threads: 3 });
});

test('a wrong environment variable is named', () => {
  const script = ({ assert, createContext }) => assert.equal(createContext(1, 1), null);
  for (const [name, value] of [['RASTRA_DEVICE', 'tpu'], ['RASTRA_ISA', 'z80'], ['RASTRA_THREADS', 'many']]) {
    assert.match(runAlone(script, { [name]: value }).stderr, new RegExp(`error: cannot create .*${name}`));
  }
});

test('a draw that outlasts drawTimeout loses the context, and says so', () => {
  const gl = open(1024, 1024, { drawTimeout: 1 });
  useProgram(gl, `void main() {
    float x = gl_FragCoord.x;
    for (int i = 0; i < 5000; i++) x = sin(x) + gl_FragCoord.y;
    gl_FragColor = vec4(x);
  }`);
  drawTriangle(gl);
  gl.finish();
  assert.equal(gl.isContextLost(), true);
  assert.match(gl.findings.at(-1).message, /drawTimeout/);
});

test('restoreContext needs no event to be cancelled', async () => {
  const gl = open();
  const extension = gl.getExtension('WEBGL_lose_context');
  extension.loseContext();
  extension.restoreContext();
  assert.equal(gl.isContextLost(), true);
  await setImmediate();
  fill(gl, GREEN);
  assert.deepEqual(read(gl), GREEN);
});

test("onFinding gets each error during its call, with the caller's place first", () => {
  const gl = open();
  for (let count = 1; count <= 40; count++) {
    gl.enable(0x1234);
    assert.equal(gl.findings.length, count);
  }
  const { severity, message, stack } = gl.findings[0];
  assert.equal(severity, 'error');
  assert.match(message, /enable: INVALID_ENUM/);
  assert.ok(stack.split('\n')[0].includes(__filename), stack);
});

test('what onFinding throws comes out of the call, and the context goes on', () => {
  const gl = open(1, 1, { onFinding: ({ message }) => assert.fail(message) });
  assert.throws(() => gl.lineWidth(-1), /lineWidth/);
  assert.equal(gl.getError(), gl.INVALID_VALUE);
  fill(gl, GREEN);
  assert.deepEqual(read(gl), GREEN);
});

test('findings go to standard error, with repeats and their total capped', () => {
  const { stderr } = runAlone(({ createContext }) => {
    const gl = createContext(1, 1);
    for (let i = 0; i < 100; i++) gl.lineWidth(-1);
    for (let i = 0; i < 100; i++) gl.enable(0x10000 + i);
  });
  const lines = stderr.trimEnd().split('\n');
  assert.equal(lines.length, 32);
  assert.match(lines[0], /^\[eval\]:3:\d+: error: lineWidth: INVALID_VALUE/);
  assert.match(lines[2], /lineWidth.*further repeats are not shown/);
  assert.match(lines[3], /^\[eval\]:4:\d+: error: enable/);
  assert.match(lines[31], /no more of this context's findings/);
});

test('control characters in a finding do not reach the terminal', () => {
  const { stderr } = runAlone(({ createContext }) => createContext(1, 1, { device: '\x1b[2J' }));
  assert.match(stderr, /not \\u001b\[2J\n$/);
});

test('an addon built from other sources is refused', () => {
  runAlone(({ assert }) => {
    require('./js/webgl/addon').fingerprint = 'other';
    delete require.cache[require.resolve('./js/webgl/generated/interfaces')];
    assert.throws(() => require('./js/webgl/generated/interfaces'), /run make/);
  });
});

test('a correct program prints nothing', () => {
  const { stdout, stderr } = runAlone(({ createContext, drawTriangle, read, useProgram }) => {
    const gl = createContext(8, 8);
    useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
    drawTriangle(gl);
    read(gl);
  });
  assert.equal(stdout + stderr, '');
});
