// A parent that is killed has no chance to tidy up, and must leave nothing running all the same.
'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { test } = require('node:test');
const { Worker } = require('node:worker_threads');
const { MAIN } = require('../cli/support');
const { videosOf } = require('../dom/videos');
const { openDesktop } = require('../view/desktop');
const { eventually, folderOf } = require('./support');

const NODE = nameOf(process.pid);

// Undefined for a process that has ended.
function nameOf(id) {
  try {
    return /\((.*)\) [^Z]/.exec(fs.readFileSync(`/proc/${id}/stat`, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}

const childrenOf = (id) => fs.readdirSync(`/proc/${id}/task`)
  .flatMap((task) => fs.readFileSync(`/proc/${id}/task/${task}/children`, 'utf8').match(/\d+/g) ?? []);

// Waits for the parent to have children of these names, ends it, and waits for them to end.
async function assertEndWith(id, names, end) {
  const children = await eventually(() => {
    const ids = childrenOf(id).filter(nameOf);
    assert.deepEqual(ids.map(nameOf).sort(), names.toSorted());
    return ids;
  });
  await end();
  await eventually(() => assert.deepEqual(children.filter(nameOf), []));
}

test('a stuck page, waiting processes, a decoder and an encoder end with a killed batch', async (t) => {
  const page = `<canvas></canvas><video src="long.mp4" autoplay muted></video><script>
    let frames = 0;
    requestAnimationFrame(function draw() {
      document.querySelector('canvas').getContext('2d').drawImage(document.querySelector('video'), 9, 9);
      if (++frames === 3) for (console.log('stuck'); ;);
      requestAnimationFrame(draw);
    });
  </script>`;
  const videos = videosOf({ 'long.mp4': ['color=s=320x240:d=2', '-c:v libx264 -preset ultrafast'] });
  const cwd = folderOf({ 'a.html': page, 'b.html': '', ...videos });
  const args = 'render a.html b.html -j 1 --frames 1..9 --timeout 600 -o %s.mp4'.split(' ');
  const parent = spawn(process.execPath, [MAIN, ...args], { cwd });
  t.after(() => parent.kill());
  await once(parent.stdout, 'data');
  await assertEndWith(parent.pid, ['ffmpeg', 'ffmpeg', NODE, NODE, NODE], () => parent.kill('SIGKILL'));
});

test('the window ends with a killed viewer', async (t) => {
  const desktop = await openDesktop();
  t.after(desktop.close);
  const site = folderOf({ 'a.html': '<script>for (;;);</script>' });
  const { child } = await desktop.view(site, ['a.html', '--timeout', '600']);
  t.after(() => child.kill());
  await assertEndWith(child.pid, [NODE, NODE, NODE, 'rastra-window'], () => child.kill('SIGKILL'));
});

test('a page that is stuck ends with the worker that opened it', async () => {
  const file = `${folderOf({ 'a.html': '' })}/a.html`;
  const worker = new Worker(`require(${JSON.stringify(require.resolve('rastra/page'))})
    .open(${JSON.stringify(file)}).then((page) => {
      page.evaluate('for (;;);');
      setImmediate(() => require('worker_threads').parentPort.postMessage(0));
    })`, { eval: true });
  await once(worker, 'message');
  await assertEndWith(process.pid, [NODE], () => worker.terminate());
});
