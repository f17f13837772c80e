'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { expand, namePages } = require('../../js/cli/names');
const { folderOf, pixelAt, withShortTimeout } = require('../page/support');
const { rastra } = require('./support');

const pageOf = (red, script = '') => `<canvas id=c width=4 height=4></canvas><script>${script}
  const pen = c.getContext('2d');
  pen.fillStyle = 'rgb(${red}, 0, 0)';
  pen.fillRect(0, 0, 1, 1);
</script>`;

test('pages that fail do not stop the rest, and each is named', () => withShortTimeout(2, async (seconds) => {
  const folder = folderOf({
    'a b.html': pageOf(1, "console.log('hello')"),
    'throws.html': pageOf(2, "throw new Error('no')"),
    'hangs.html': pageOf(3, 'for (;;);'),
    'blocked.html': pageOf(4),
    'out/blocked.png/file': '',
    '%d.v2.html': pageOf(5),
  });
  const failing = ['throws.html', 'absent.html', 'hangs.html', 'blocked.html'];
  const options = `-o out/%s.png --timeout ${seconds} -j 2`.split(' ');
  const { status, stdout, stderr } =
    await rastra(['render', ...failing, 'a b.html', '%d.v2.html', ...options], folder);
  assert.deepEqual([status, stdout], [1, 'a b.html: hello\n']);
  assert.match(stderr, /^throws.html:1:\d+: error: Uncaught Error: no/m);
  assert.match(stderr, /^absent.html:1: error: cannot open/m);
  assert.match(stderr, /^hangs.html:1: error: timed out/m);
  assert.match(stderr, /^blocked.html:1: error: cannot write out\/blocked.png/m);
  assert.ok(stderr.endsWith(`${['rastra: 4 of 6 pages failed:', ...failing].join('\n    ')}\n`), stderr);
  assert.deepEqual(fs.readdirSync(`${folder}/out`).sort(), ['%d.v2.png', 'a b.png', 'blocked.png']);
  const redOf = (name) => pixelAt(fs.readFileSync(`${folder}/out/${name}.png`), 0, 0)[0];
  assert.deepEqual(['a b', '%d.v2'].map(redOf), [1, 5]);
}));

test('pages of one name get a folder each, for every frame of a range', async () => {
  const folder = folderOf({ 'site/a/index.html': pageOf(1), 'site/b/index.html': pageOf(2) });
  const result = await rastra(
    ['render', 'site/a/index.html', 'site/b/index.html', '--frames', '1..2', '-o', '%s-%d.png'], folder);
  assert.deepEqual(result, { status: 0, stdout: '', stderr: '' });
  const reds = ['a/index-1', 'a/index-2', 'b/index-1', 'b/index-2']
    .map((name) => pixelAt(fs.readFileSync(`${folder}/${name}.png`), 0, 0)[0]);
  assert.deepEqual(reds, [1, 1, 2, 2]);
});

test('a name keeps as little of the path as tells the pages apart', () => {
  const namesOf = (...pages) => namePages(pages).map(({ name }) => name);
  assert.deepEqual(namesOf('x/a.html', 'y/b.html', './x/a.html'), ['a', 'b']);
  assert.deepEqual(namesOf('../s/x/a.html', '../s/xy/a.html', '../s/b.html'), ['x/a', 'xy/a', 'b']);
  assert.deepEqual(namesOf('/x/a.html', '/y/a.html'), ['x/a', 'y/a']);
  assert.deepEqual(namesOf('a.html', 'a.htm'), ['a.html', 'a.htm']);
});

test('only %s, %d, %0Nd and %% mean something in a name', () => {
  assert.equal(expand('%s %d %05d %02d %% %%d my%20dog 9%.png', '$&%d', 123),
    '$&%d 123 00123 123 % %d my%20dog 9%.png');
});
