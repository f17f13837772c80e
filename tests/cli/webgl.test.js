'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { PNG } = require('pngjs');
const { folderOf, pixelAt } = require('../page/support');
const { rastra, render } = require('./support');

const EXAMPLES = path.join(__dirname, '../../examples');
const example = (name) => fs.readFileSync(path.join(EXAMPLES, name), 'utf8');
const files = { 'program.js': example('program.js') };

// Renders an example, and returns the PNG.
async function pictureOf(name, ...args) {
  const output = path.join(folderOf({}), 'out.png');
  const result = await rastra(['render', path.join(EXAMPLES, name), '-o', output, ...args]);
  assert.deepEqual(result, { status: 0, stdout: '', stderr: '' });
  return fs.readFileSync(output);
}

for (const name of fs.readdirSync(EXAMPLES).filter((file) => file.endsWith('.html'))) {
  test(`the example ${name} draws something, without a finding`, async () => {
    const { data } = PNG.sync.read(await pictureOf(name));
    assert.ok(data.some((byte, i) => byte !== data[i % 4]));
    const { stdout } = await rastra(['explain', path.join(EXAMPLES, name)]);
    assert.equal(stdout, 'Nothing was found wrong.\n');
  });
}

test('a click lands where it is aimed', async () => {
  const picture = await pictureOf('03-clicks.html', '--click', '80,320');
  assert.deepEqual(pixelAt(picture, 80, 320), [51, 51, 255, 255]);
});

test('a shader that does not compile fails the page, with the compiler\'s words', async () => {
  const { status, stderr } = await render(example('01-point.html').replace('40.0;', 'size;'));
  assert.equal(status, 1);
  assert.match(stderr, /^page.html:\d+:\d+: error: [^]*size[^]*page.html:1: error: the picture is blank\n$/);
});

test('a context that is lost unasked fails the page', async () => {
  const endless = example('02-triangle.html').replace('gl_FragColor = vec4(blend, 1.0);',
    'for (float x = 0.0; x < 1.0; x += 0.0) gl_FragColor += vec4(blend, x);');
  const { status, stderr, picture } = await render(endless, ['--timeout', '600'], { files });
  assert.deepEqual([status, picture], [1, undefined]);
  assert.match(stderr, /^page.html:\d+(:\d+)?: error: the WebGL context was lost: .*loop/);
});

test('info names the device, its threads, limits and extensions', async () => {
  const { status, stdout } = await rastra(['info']);
  assert.equal(status, 0);
  assert.match(stdout, /^Rastra \d[^]*Device: cpu[^]*Threads: \d[^]*MAX_TEXTURE_SIZE +\d+[^]*WEBGL_lose_context/);
  assert.match(stdout, /EXT_sRGB \(WebGL 1\)\n[^]*WEBGL_multi_draw\n[^]*OVR_multiview2 \(WebGL 2\)\n/);
});
