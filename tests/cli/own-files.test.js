'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { folderOf, pngOf } = require('../page/support');
const { rastra } = require('./support');

const RED = pngOf(1, 1, [255, 0, 0, 255]);
const PAGE = `<img src=link.png><canvas id=c width=1 height=1></canvas><script>
  Object.assign(c.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 1, 1);
  setTimeout(() => fetch('late.webm'), 40);
</script>`;

test('a file that the page has loaded is neither written over nor removed', async () => {
  const files = { 'cat.html': PAGE, 'cat.png': RED, 'ref.png': RED, 'late.webm': Buffer.from('film') };
  const folder = folderOf(files);
  fs.symlinkSync('cat.png', `${folder}/link.png`);
  for (const line of ['-o %s.png', '--expect ref.png --diff link.png', '--frames 1..4 -o late.webm']) {
    const { status, stderr } = await rastra(['render', 'cat.html', ...line.split(' ')], folder);
    assert.match(stderr, /is one of the page's own files/, line);
    assert.equal(status, 2);
  }
  assert.deepEqual(fs.readdirSync(folder).sort(), [...Object.keys(files), 'link.png'].sort());
  for (const name of ['link.png', 'late.webm']) {
    assert.deepEqual(fs.readFileSync(`${folder}/${name}`), files[name] ?? RED);
  }
});

test('a batch spares what any of its pages loads, earlier or later, and replaces the rest', async () => {
  const square = (html) => `${html}<canvas id=c width=2 height=1></canvas>
    <script>Object.assign(c.getContext('2d'), { fillStyle: 'blue' }).fillRect(0, 0, 1, 1)</script>`;
  for (const type of ['png', 'gif']) {
    const folder = folderOf({
      'a.html': square(''),
      'b.html': square(`<img src=a.${type}><img src=c.${type}><img src=d.${type}>`),
      'c.html': square(''),
      'd.html': square(''),
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.${type}`, RED])),
    });
    const line = `render a.html b.html c.html d.html -j 1 -o %s.${type}`;
    const { status, stderr } = await rastra(line.split(' '), folder);
    assert.match(stderr, /a\.\w+ is one of a page's own files[^]*2 of 4 pages failed:\s+a\.html\s+c\.html\n$/);
    assert.equal(status, 1);
    const isKept = (name) => fs.readFileSync(`${folder}/${name}.${type}`).equals(RED);
    assert.deepEqual(['a', 'b', 'c', 'd'].map(isKept), [true, false, true, false]);
    assert.equal(fs.readdirSync(folder).length, 8);
  }
});

test('a file that is replaced keeps its permissions', async () => {
  const folder = folderOf({ 'cat.html': PAGE, 'link.png': RED, 'late.webm': '', 'private.png': 'old' });
  fs.chmodSync(`${folder}/private.png`, 0o600);
  assert.equal((await rastra(['render', 'cat.html', '-o', 'private.png'], folder)).status, 0);
  assert.equal(fs.statSync(`${folder}/private.png`).mode & 0o777, 0o600);
});
