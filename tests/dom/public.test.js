// rastra/dom, as a script and as test runners use it.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { PNG } = require('pngjs');
const rastra = require('rastra/dom');
const sharp = require('sharp');
const ts = require('typescript');
const { folderOf, pixelAt, pngOf } = require('../page/support');
const { clearTo, uploaded, windowOf } = require('./support');

const { createCanvas, install, loadImage } = rastra;
const ROOT = path.join(__dirname, '../..');
const PIXEL = [9, 80, 200, 255];
const FILE = pngOf(1, 1, PIXEL);
const folder = folderOf({ 'site/a b.png': FILE, 'outside.png': FILE, 'bad.png': 'text' });
// Jest's and Vitest's own 5 s are too few for a busy machine.
const PATIENCE = '--testTimeout=120000';
const node = (...args) => execFileSync(process.execPath, args, { cwd: ROOT, stdio: 'pipe' });

test('a canvas encodes itself, and keeps its pixels between turns', async () => {
  const canvas = createCanvas(16, 8);
  clearTo(canvas.getContext('webgl2'), 1, 0, 0, 1);
  await new Promise(setImmediate);
  for (const format of ['png', 'jpeg', 'webp']) {
    const file = canvas.toBuffer(`image/${format}`);
    assert.equal((await sharp(file).metadata()).format, format);
    const [red, green] = await sharp(file).raw().toBuffer();
    assert.ok(red > 250 && green < 5, format);
  }
  assert.throws(() => canvas.toBuffer('image/tiff'), /image\/png, image\/jpeg, image\/webp/);
});

test('loadImage takes a path, a URL or bytes, and names what it cannot read', async () => {
  const file = path.join(folder, 'site/a b.png');
  for (const source of [file, pathToFileURL(file), FILE, `data:;base64,${FILE.toString('base64')}`]) {
    const context = createCanvas(1, 1).getContext('2d');
    context.drawImage(await loadImage(source), 0, 0);
    assert.deepEqual(pixelAt(context.canvas.toBuffer(), 0, 0), PIXEL);
  }
  await assert.rejects(loadImage(path.join(folder, 'bad.png')), /cannot decode .*bad.png/);
  await assert.rejects(loadImage(Buffer.alloc(0)), /cannot decode the image/);
  await assert.rejects(loadImage(path.join(folder, 'none.png')), { code: 'ENOENT' });
});

test("its images, canvases and bitmaps are textures for require('rastra') too", async () => {
  class OffscreenCanvas {
    getContext = () => require('rastra')(1, 1);
  }
  const canvas = createCanvas(1, 1);
  clearTo(canvas.getContext('webgl'), 1, 0, 0, 1);
  assert.deepEqual(uploaded({ OffscreenCanvas }, await loadImage(FILE)), PIXEL);
  assert.deepEqual(uploaded({ OffscreenCanvas }, canvas), [255, 0, 0, 255]);
  assert.deepEqual(uploaded({ OffscreenCanvas }, await rastra.createImageBitmap(canvas)), [255, 0, 0, 255]);
});

test('import gives what require does, and neither defines a global', async () => {
  const { default: _, ...named } = await import('rastra/dom');
  for (const [name, value] of Object.entries(rastra)) assert.equal(named[name], value, name);
  assert.equal(globalThis.OffscreenCanvas, undefined);
});

test('a window reads the files of its origin from its root alone', async () => {
  const window = windowOf('', { root: path.join(folder, 'site') });
  const load = async (src) => {
    const image = Object.assign(new window.Image(), { src });
    await image.decode();
    return image;
  };
  assert.deepEqual(uploaded(window, await load('a b.png?v=1')), PIXEL);
  fs.copyFileSync(path.join(folder, 'site/a b.png'), path.join(folder, 'site/é #1 50%.png'));
  assert.deepEqual(uploaded(window, await load('é %231 50%.png')), PIXEL);
  await assert.rejects(load('..%2foutside.png'));
  await assert.rejects(load('http://images.invalid/a.png'));
  assert.match(window.findings.join('\n'), /is outside .*\n.*does not use the network/);
});

test('frames run by themselves, each on a cleared buffer, until the window is closed', async () => {
  const window = windowOf();
  install(window);
  const canvas = Object.assign(window.document.createElement('canvas'), { width: 1, height: 1 });
  window.document.body.append(canvas);
  const nextFrame = () => new Promise(window.requestAnimationFrame);
  await nextFrame();
  clearTo(canvas.getContext('webgl'), 1, 0, 0, 1);
  await new Promise(setImmediate);
  assert.deepEqual(uploaded(window, canvas), [255, 0, 0, 255]);
  await nextFrame();
  assert.deepEqual(uploaded(window, canvas), [0, 0, 0, 0]);

  // This test's process would never end if the loop outlived the window.
  (function loop() {
    window.requestAnimationFrame(loop);
  })();
  window.close();
});

test('GL errors are reported, and what is no window is refused', () => {
  const window = windowOf();
  window.document.createElement('canvas').getContext('webgl').enable(1);
  assert.match(window.findings.join(), /enable/);
  assert.throws(() => install(globalThis), /takes a jsdom window/);
});

test('a program that uses it type-checks', () => {
  const program = ts.createProgram([path.join(__dirname, 'types.mts')], {
    strict: true,
    module: ts.ModuleKind.Node20,
    lib: ['lib.es2022.d.ts'],
    types: [],
    skipLibCheck: true,
  });
  const errors = ts.getPreEmitDiagnostics(program);
  assert.deepEqual(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')), []);
});

test('the three.js example draws a textured knot', () => {
  const file = path.join(folder, 'knot.png');
  node('examples/dom/three.mjs', file);
  const { data } = PNG.sync.read(fs.readFileSync(file));
  const colours = new Set(Array.from({ length: data.length / 4 }, (_, i) => data.readUInt32BE(i * 4)));
  assert.equal(data.readUInt32BE(0), 0x203040ff);
  assert.ok(colours.size > 10000);
});

test('the Jest example passes', () => {
  const output = node('node_modules/jest/bin/jest.js', '-c', 'examples/dom/jest/jest.config.js', '--json',
    PATIENCE);
  assert.equal(JSON.parse(output).numPassedTests, 4);
});

test('the Vitest example passes', () => {
  const output = node('node_modules/vitest/vitest.mjs', 'run', '--root', 'examples/dom/vitest',
    '--reporter', 'json', PATIENCE);
  assert.equal(JSON.parse(output).numPassedTests, 3);
});
