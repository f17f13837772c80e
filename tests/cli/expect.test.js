'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const sharp = require('sharp');
const { folderOf, pixelAt, pngOf } = require('../page/support');
const { rastra } = require('./support');

// Four pixels in a row: red, green, green and transparent. The first turns blue in frame 3.
const PAGE = `<canvas id=c width=4 height=1></canvas><script>
  const pen = c.getContext('2d');
  function paint(colour, x, width) { pen.fillStyle = colour; pen.fillRect(x, 0, width, 1); }
  paint('#f00', 0, 1);
  paint('#0f0', 1, 2);
  setTimeout(paint, 40, '#00f', 0, 1);
</script>`;
const [RED, GREEN, NONE] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 0]];
const rowOf = (...pixels) => pngOf(pixels.length, 1, pixels.flat());
const SAME = rowOf(RED, GREEN, GREEN, NONE);

function siteOf(files) {
  const folder = folderOf({ 'page.html': PAGE, ...files });
  return {
    run: (line) => rastra(['render', 'page.html', ...line.split(' ')], folder),
    list: () => fs.readdirSync(folder).filter((name) => name !== 'page.html').sort(),
    read: (name) => fs.readFileSync(`${folder}/${name}`),
  };
}

test('an equal picture passes however it is saved, and an old difference is removed', async () => {
  const hidden = rowOf(RED, GREEN, GREEN, [9, 9, 9, 0]);
  const { run, list } = siteOf({
    'hidden.png': hidden,
    'hidden.diff.png': 'old',
    'deep.PNG': await sharp(SAME).toColourspace('rgb16').png().toBuffer(),
    'palette.png': await sharp(SAME).png({ palette: true }).toBuffer(),
  });
  await run('-o own.jpg');
  const references = ['deep.PNG', 'hidden.png', 'own.jpg', 'palette.png'];
  for (const name of references) {
    assert.deepEqual(await run(`--expect ${name}`), { status: 0, stdout: '', stderr: '' });
  }
  assert.deepEqual(list(), references);
});

test('one level is a difference, which is drawn, unless it is allowed', async () => {
  const reference = rowOf([254, 0, 0, 255], GREEN, [0, 245, 0, 255], NONE);
  const { run, read } = siteOf({ 'ref.png': reference });
  const { status, stderr } = await run('--expect ref.png -o out.png');
  assert.equal(status, 1);
  assert.equal(stderr, 'page.html:1: error: the picture differs from ref.png: in 2 of 4 pixels (50%), ' +
    'by up to 10 of 255 levels; see out.diff.png\n');
  assert.deepEqual([0, 1, 2, 3].map((x) => String(pixelAt(read('out.diff.png'), x, 0)) === String(RED)),
    [true, false, true, false]);
  assert.deepEqual([pixelAt(read('out.png'), 0, 0), read('ref.png')], [RED, reference]);

  const statuses = {
    '--tolerance 10': 0,
    '--tolerance 9 --max-diff 24.9%': 1,
    '--max-diff 50%': 0,
    '--tolerance 1 --max-diff 1': 0,
  };
  for (const [line, wanted] of Object.entries(statuses)) {
    assert.equal((await run(`--expect ref.png ${line}`)).status, wanted, line);
  }
});

test('another size always differs, and a missing or damaged reference is named', async () => {
  const { run, read } = siteOf({ 'short.png': rowOf(RED, GREEN, GREEN), 'bad.png': 'text' });
  const short = await run('--expect short.png --max-diff 100% --diff d/a.png');
  assert.match(short.stderr, /it is 4x1, not 3x1; see d\/a.png/);
  assert.deepEqual([short.status, pixelAt(read('d/a.png'), 3, 0)], [1, RED]);
  const absent = await run('--expect absent.png -o new.png');
  assert.match(absent.stderr, /there is no absent.png to compare with/);
  assert.deepEqual([absent.status, pixelAt(read('new.png'), 0, 0)], [1, RED]);
  assert.match((await run('--expect bad.png')).stderr, /cannot read bad.png/);
});

test('no frame of a range is written over a reference', async () => {
  const { run, list } = siteOf({ '09.png': SAME, '10.png': SAME });
  for (const names of ['--expect %02d.png -o %d.png', '--expect %02d.png --diff %d.png']) {
    const { status, stderr } = await run(`--frames 9..10 ${names}`);
    assert.match(stderr, /must name different files/);
    assert.deepEqual([status, list()], [2, ['09.png', '10.png']]);
  }
});

test('each frame of a range is compared with its own reference', async () => {
  const { run, list } = siteOf({ 'page-2.png': SAME, 'page-3.png': SAME });
  const { status, stderr } = await run('--frames 2..3 --expect %s-%d.png');
  assert.match(stderr, /^[^\n]*differs from page-3.png[^\n]*\n$/);
  assert.deepEqual([status, list()], [1, ['page-2.png', 'page-3.diff.png', 'page-3.png']]);
});
