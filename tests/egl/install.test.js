// Installs the C library, and builds and runs examples/c against that copy in each way that the manual gives.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after, before, test } = require('node:test');

const ROOT = path.join(__dirname, '../..');
const EXAMPLE = path.join(ROOT, 'examples/c');
const SOURCE = path.join(EXAMPLE, 'triangle.c');
const SIZE = 256;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-install-'));
const prefix = path.join(scratch, 'moved');
const run = (command, args, env) =>
  execFileSync(command, args, { cwd: scratch, encoding: 'utf8', env: { ...process.env, ...env } });
const installed = (name) =>
  path.join(prefix, fs.readdirSync(prefix, { recursive: true }).find((file) => path.basename(file) === name));

before(() => {
  run('cmake', ['--install', path.join(ROOT, 'build'), '--prefix', path.join(scratch, 'first')]);
  fs.renameSync(path.join(scratch, 'first'), prefix);
});
after(() => fs.rmSync(scratch, { recursive: true }));

function assertDraws(program, env) {
  const options = { env: { ...process.env, ...env } };
  const { status, stdout, stderr } = spawnSync(path.join(scratch, program), options);
  assert.match(String(stderr), /^Rastra CPU .*\n$/);
  assert.equal(status, 0);
  const pixels = stdout.subarray(-SIZE * SIZE * 3);
  const at = (x, y) => [...pixels.subarray((y * SIZE + x) * 3).subarray(0, 3)];
  assert.deepEqual(at(0, 0), [255, 255, 255]);
  assert.deepEqual(at(128, 128), [63, 65, 127]);
}

for (const name of ['rastra', 'rastra-static']) {
  test(`pkg-config's ${name} links the example`, () => {
    const folder = path.dirname(installed(`${name}.pc`));
    const flags = run('pkg-config', ['--libs', name], { PKG_CONFIG_PATH: folder });
    run('cc', [SOURCE, ...flags.trim().split(' '), '-o', name]);
    assertDraws(name);
  });
}

test('find_package links the example', () => {
  run('cmake', ['-S', EXAMPLE, '-B', 'example', `-DCMAKE_PREFIX_PATH=${prefix}`]);
  run('cmake', ['--build', 'example']);
  assertDraws('example/triangle');
  assertDraws('example/triangle-static');
});

test("a program that was linked to the system's libraries runs on Rastra", () => {
  run('cc', [SOURCE, '-lEGL', '-lGLESv2', '-o', 'plain']);
  for (const libraries of [path.join(ROOT, 'build/lib'), path.dirname(installed('libEGL.so.1'))]) {
    assertDraws('plain', { LD_LIBRARY_PATH: libraries });
  }
  const built = path.join(ROOT, 'build/share/glvnd/egl_vendor.d/50_rastra.json');
  for (const vendor of [built, installed('50_rastra.json')]) {
    assertDraws('plain', { __EGL_VENDOR_LIBRARY_FILENAMES: vendor });
  }
});

test('only standard symbols are exported', () => {
  const symbols = (name, flag) => run('nm', [flag, '--defined-only', installed(name)]).match(/(?<= \w )\w+$/gm).sort();
  const declared = (header) => fs.readFileSync(header, 'utf8').match(/(?<=APIENTRY )\w+(?= \()/g).sort();
  assert.deepEqual(symbols('libEGL.so.1', '-D'), declared('/usr/include/EGL/egl.h'));
  assert.deepEqual(symbols('libGLESv2.so.2', '-D'), declared('/usr/include/GLES3/gl3.h'));
  assert.deepEqual(symbols('libEGL_rastra.so.0', '-D'), ['__egl_Main']);
  assert.deepEqual(symbols('librastra.a', '-g').filter((name) => !/^e?gl[A-Z]/.test(name)), []);
});
