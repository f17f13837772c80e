'use strict';

const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { decodeFilm } = require('../film/support');
const { folderOf, pixelAt } = require('../page/support');
const { MAIN, rastra, render } = require('./support');

// Frame n is of the colour (10n, its time, 0), but for one white pixel. `each` runs before it is drawn.
const pageOf = (each = '') => `<canvas id=c width=32 height=32></canvas><script>
  const pen = c.getContext('2d');
  let n = 0;
  requestAnimationFrame(function frame(time) {
    n++; ${each}
    pen.fillStyle = 'rgb(' + [10 * n, time, 0] + ')';
    pen.fillRect(0, 0, c.width, c.height);
    pen.fillStyle = 'white';
    pen.fillRect(0, 0, 1, 1);
    requestAnimationFrame(frame);
  });
</script>`;
const list = (...folder) => fs.readdirSync(path.join(...folder)).sort();

test('a sequence is numbered by the frames, which are the same as when rendered alone', async () => {
  const cube = path.join(__dirname, '../../examples/06-cube.html');
  const folder = folderOf({});
  const range = await rastra(['render', cube, '--frames', '9..11', '-o', 'a b/100%%-%03d.png'], folder);
  assert.deepEqual(range, { status: 0, stdout: '', stderr: '' });
  assert.deepEqual(list(folder, 'a b'), ['100%-009.png', '100%-010.png', '100%-011.png']);
  await rastra(['render', cube, '--frames', '10', '-o', '%d.png'], folder);
  const read = (name) => fs.readFileSync(path.join(folder, name));
  assert.deepEqual(read('a b/100%-010.png'), read('10.png'));
  assert.notDeepEqual(read('a b/100%-009.png'), read('10.png'));
});

test('a picture whose frame was not named gets the number of the one that was taken', async () => {
  const { folder } = await render(pageOf(), ['--until', 'n === 3'], { output: '%s-%d.png' });
  assert.deepEqual(pixelAt(fs.readFileSync(`${folder}/page-3.png`), 9, 9), [30, 50, 0, 255]);
});

test('frames without a canvas are transparent, unless there is none in the whole range', async () => {
  const brief = pageOf('if (n === 3) document.body.append(canvas); else canvas.remove();') +
    '<script>canvas = c; Object.defineProperty(window, "c", { value: canvas })</script>';
  const { status, folder } = await render(brief, ['--frames', '1..4'], { output: '%d.png' });
  const alphas = [1, 2, 3, 4].map((n) => pixelAt(fs.readFileSync(`${folder}/${n}.png`), 31, 31)[3]);
  assert.deepEqual([status, alphas], [0, [0, 0, 255, 0]]);
  const none = await render(brief, ['--frames', '1..2'], { output: '%d.png' });
  assert.match(none.stderr, /the page has no canvas/);
  assert.deepEqual([none.status, list(none.folder)], [1, ['page.html']]);
});

for (const type of ['gif', 'apng', 'webp', 'mp4', 'webm']) {
  test(`a range is written as ${type}`, async () => {
    const { status, stderr, folder } = await render(pageOf(), ['--frames', '3..6', '--fps', '25'],
      { output: `./-a: b.${type}` });
    assert.deepEqual([status, stderr, list(folder)], [0, '', [`-a: b.${type}`, 'page.html']]);
    const { frames, delays } = await decodeFilm(path.join(folder, `-a: b.${type}`));
    assert.deepEqual(delays, [40, 40, 40, 40]);
    for (const [i, frame] of frames.entries()) {
      const [red, green] = frame.subarray(-4);
      assert.ok(Math.abs(red - 10 * (i + 3)) < 5 && Math.abs(green - 40 * (i + 3)) < 5, `${red} ${green}`);
    }
  });
}

test('a GIF plays as fast as its page runs, unless it is asked for more than it can hold', async () => {
  const output = 'a.gif';
  const { stderr, folder } = await render(pageOf(), ['--frames', '1..3'], { output });
  const { frames, delays } = await decodeFilm(path.join(folder, output));
  assert.deepEqual([stderr, delays, frames.map((frame) => frame.at(-3))], ['', [20, 20, 20], [20, 40, 60]]);
  assert.equal((await render(pageOf(), ['--frames', '3'], { output })).stderr, '');
  const fast = await render(pageOf(), ['--frames', '1..3', '--fps', '60'], { output });
  assert.match(fast.stderr, /^[^\n]*can play at most 50 frames a second[^\n]*\n$/);
});

test('a page that fails leaves an earlier film as it was, and whole pictures up to there', async () => {
  const failing = pageOf("if (n === 9) throw new Error('late');");
  for (const output of ['old.mp4', 'old.gif']) {
    const { status, stderr, folder, picture } =
      await render(failing, ['--frames', '1..20', '--fps', '50'], { output, files: { [output]: 'old' } });
    assert.match(stderr, /^page.html:5:\d+: error: Uncaught Error: late/);
    assert.deepEqual([status, String(picture), list(folder)], [1, 'old', [output, 'page.html']]);
  }
  const { status, folder } = await render(failing, ['--frames', '7..20'], { output: '%d.png' });
  assert.deepEqual([status, list(folder)], [1, ['7.png', '8.png', 'page.html']]);
});

test('a range fails for being blank after an error only if all of it is', async () => {
  const missing = '<script src=absent.js></script>';
  const until = (last) => missing + pageOf(`if (n > ${last}) return pen.clearRect(0, 0, 32, 32);`);
  const options = [['--frames', '1..3'], { output: 'a.apng' }];
  assert.equal((await render(until(1), ...options)).status, 0);
  const { status, picture } = await render(until(0), ...options);
  assert.deepEqual([status, picture], [1, undefined]);
});

/** Runs `rastra render page.html ...` in a shell, after the given commands. */
function renderInShell(before, args, files = {}) {
  const folder = folderOf({ 'page.html': pageOf(), ...files });
  const line = `${before} '${process.execPath}' '${MAIN}' render page.html ${args}`;
  return { folder, ...spawnSync('sh', ['-c', line], { cwd: folder, encoding: 'utf8' }) };
}

test('a file that cannot grow is not left behind', () => {
  for (const output of ['a.apng', 'a.mp4']) {
    const { status, stderr, folder } = renderInShell('ulimit -f 1;', `--frames 1..60 -o ${output}`);
    assert.match(stderr, new RegExp(`^rastra: cannot write ${output}: .*(too large|SIGXFSZ)`));
    assert.deepEqual([status, list(folder)], [1, ['page.html']]);
  }
});

test('an ffmpeg that is missing or fails is named, and nothing is left', () => {
  const args = '--frames 1..5000 -o a.webm';
  const missing = renderInShell('PATH=/nowhere', args);
  assert.match(missing.stderr, /^rastra: video takes the ffmpeg program, which is not on the PATH/);
  assert.deepEqual([missing.status, list(missing.folder)], [1, ['page.html']]);

  const ffmpeg = "#!/bin/sh\necho 'Unknown encoder' >&2; exit 1";
  const failed = renderInShell('chmod +x ffmpeg; PATH=$PWD', args, { ffmpeg });
  assert.equal(failed.stderr, 'rastra: cannot write a.webm: ffmpeg failed: Unknown encoder\n');
  assert.deepEqual([failed.status, list(failed.folder)], [1, ['ffmpeg', 'page.html']]);
});

for (const [signal, target] of [['SIGINT', 'group'], ['SIGTERM', 'process']]) {
  test(`${signal} to the ${target} leaves no file and no process`, async () => {
    const folder = folderOf({ 'page.html': pageOf("if (n === 30) console.log('under way');") });
    const args = 'render page.html --frames 1..999999 -o a.mp4'.split(' ');
    const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder, detached: true });
    await once(child.stdout, 'data');
    const children = fs.readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').match(/\d+/g);
    assert.ok(children.length >= 2);
    process.kill(target === 'group' ? -child.pid : child.pid, signal);
    assert.deepEqual(await once(child, 'close'), [null, signal]);
    assert.deepEqual(list(folder), ['page.html']);

    // One that has ended and is not yet reaped has no program.
    while (children.some((pid) => fs.existsSync(`/proc/${pid}/exe`))) await sleep(10);
  });
}

test('a terminal shows the progress and the time left, and is left clean', () => {
  const folder = folderOf({ 'page.html': pageOf("if (n === 3) console.log('hello');") });
  const command = `'${process.execPath}' '${MAIN}' render page.html --frames 2..9 -o a.apng`;
  const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'],
    { cwd: folder, encoding: 'utf8', env: { ...process.env, TERM: 'xterm', SHELL: '/bin/sh' } });
  const lines = stdout.split('\r\x1b[K');
  assert.ok(lines.includes('hello\r\n'), stdout);
  assert.match(lines.at(-2), /^8 of 8 frames, 100%, [\d.]+ a second, 0:00 left$/);
  assert.equal(lines.at(-1), '');
});
