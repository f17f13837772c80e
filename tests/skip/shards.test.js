// Runs the recipes of docs/shards.md as they are written. Their files must be those of an unsharded run.
'use strict';

const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { before, test } = require('node:test');
const { promisify } = require('node:util');
const { folderOf } = require('../page/support');

const ROOT = path.join(__dirname, '../..');

// Each frame leaves a random mark on the last, so a shard is right only if all before it has had its effect.
const PAGE = `<canvas width=16 height=16></canvas><script>
  const canvas = document.querySelector('canvas');
  const gl = canvas.getContext('webgl', { alpha: false, preserveDrawingBuffer: true });
  gl.enable(gl.SCISSOR_TEST);
  requestAnimationFrame(function frame(time) {
    gl.scissor(Math.random() * 16, Math.random() * 16, 2, 2);
    gl.clearColor(Math.random(), time / 10000, 0.5, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    requestAnimationFrame(frame);
  });
</script>`;

const programs = folderOf({
  rastra: `#!/bin/sh\nexec "${process.execPath}" "${ROOT}/js/cli/main.js" "$@"\n`,
  // Each host is a home folder on this machine.
  ssh: `#!/bin/sh
    HOME=$HOME/$1 && shift
    [ "$1" != -- ] || shift
    mkdir -p "$HOME" && cd && exec sh -c "$*"`,
});
for (const name of fs.readdirSync(programs)) fs.chmodSync(path.join(programs, name), 0o755);

const blocks = fs.readFileSync(path.join(ROOT, 'docs/shards.md'), 'utf8').match(/(?<=^```sh\n)[^]*?(?=^```)/gm);
const [sharedFolder, copiedFolder, arrayScript, join] = blocks;

function newJob() {
  return folderOf({ 'site/page.html': PAGE, 'shard.sh': arrayScript, 'home/.keep': '' });
}

// With a container's bare environment, so that a recipe cannot lean on a login's.
function shell(folder, script, variables = {}) {
  const PATH = `${programs}:${process.env.PATH}`;
  const env = { PATH, HOME: path.join(folder, 'home'), ...variables };
  return promisify(execFile)('sh', ['-ec', script], { cwd: folder, env });
}

function framesIn(folder) {
  const frames = path.join(folder, 'frames');
  return fs.readdirSync(frames)
    .map((name) => `${name} ${fs.readFileSync(path.join(frames, name), 'base64')}`);
}

const whole = newJob();
before(async () => {
  await shell(whole, 'rastra render site/page.html --frames 1..240 -o frames/%05d.png');
  assert.equal(new Set(framesIn(whole).map((frame) => frame.split(' ')[1])).size, 240);
});

test('the page has no recipe that goes untested', () => assert.equal(blocks.length, 4));

test('GNU parallel in a shared folder, and the video that is joined from it', async () => {
  const job = newJob();
  await shell(job, sharedFolder + join);
  assert.deepEqual(framesIn(job), framesIn(whole));

  await shell(whole, 'rastra render site/page.html --frames 1..240 -o film.mp4');
  const [joined, direct] = [job, whole].map((folder) => fs.readFileSync(path.join(folder, 'film.mp4')));
  assert.ok(joined.equals(direct), 'the videos differ');
});

test('GNU parallel, copying the page out and the frames back', async () => {
  const job = newJob();
  await shell(job, copiedFolder);
  assert.deepEqual(framesIn(job), framesIn(whole));
  assert.equal(framesIn(path.join(job, 'home/render1/rastra-job')).length % 60, 0);
});

test("a Slurm job array's script, given each task's variables", async () => {
  const job = newJob();
  const [first, last] = /--array=(\d+)-(\d+)/.exec(arrayScript).slice(1).map(Number);
  const [, SLURM_CPUS_PER_TASK] = /--cpus-per-task=(\d+)/.exec(arrayScript);
  await Promise.all(Array.from({ length: last - first + 1 }, (_, i) =>
    shell(job, 'sh shard.sh', { SLURM_ARRAY_TASK_ID: first + i, SLURM_CPUS_PER_TASK })));
  assert.deepEqual(framesIn(job), framesIn(whole));
});
