'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { test } = require('node:test');
const { Decoders } = require('../../js/dom/ffmpeg');
const { Recent } = require('../../js/dom/ffmpeg/recent');
const { Clip } = require('../../js/dom/video/clip');
const { canPlayType } = require('../../js/dom/video/types');
const { askDecoder } = require('../../js/dom/process/decoder');
const { eventually } = require('../page/support');
const { uploaded, windowOf } = require('./support');
const { counter, turned, videosOf } = require('./videos');

const colour = (size, conversion) =>
  `color=0xc83214:s=${size}:d=0.04,format=rgb24,scale=${conversion},format=yuv420p`;
const H264 = '-c:v libx264 -preset ultrafast -qp 0 -pix_fmt yuv420p';

const files = videosOf({
  'count.webm': [counter(10), '-c:v libvpx-vp9 -lossless 1 -g 25 -deadline realtime -pix_fmt gbrp'],
  '709.mp4': [colour('16x16', 'out_color_matrix=bt709'), `${H264} -colorspace bt709`],
  'full.mp4': [colour('16x16', 'out_range=pc'), `${H264} -color_range pc`],
  'large.mp4': [colour('16x720', 'out_color_matrix=bt709'), H264],
  'large.webm': [colour('16x720', 'out_color_matrix=bt601'), '-c:v libvpx-vp9 -lossless 1'],
  'alpha.webm': ['color=0xc83214@0.5:s=16x16:d=0.04,format=yuva420p', '-c:v libvpx -auto-alt-ref 0'],
  'wide.mp4': ['color=red:s=8x8:d=0.04,pad=16:8:0:0:blue,setsar=2', H264],
  'long.mp4': ['color=s=320x240:d=2', H264],
  'sound.webm': ['sine=d=0.1', '-c:a libopus'],
});

function assertNear(actual, expected, name) {
  assert.ok(expected.every((value, i) => Math.abs(actual[i] - value) <= 3), `${name}: ${actual.slice(0, 4)}`);
}

// Those that this process has open.
function namelessFiles() {
  return fs.readdirSync('/proc/self/fd')
    .map((descriptor) => fs.statSync(`/proc/self/fd/${descriptor}`, { throwIfNoEntry: false }))
    .filter((status) => status?.isFile() && status.nlink === 0);
}

test('colours follow the matrix and range of the file, or the matrix usual for its size', () => {
  for (const name of ['709.mp4', 'full.mp4', 'large.mp4', 'large.webm']) {
    assertNear(new Clip(files[name], askDecoder).pixels.data, [200, 50, 20, 255], name);
  }
});

test('a turned video with wide pixels comes upright, with square ones', () => {
  const { width, height, data } = new Clip(turned(files['wide.mp4']), askDecoder).pixels;
  assert.deepEqual([width, height], [8, 32]);
  assertNear(data, [255, 0, 0], 'top');
  assertNear(data.subarray(-4), [0, 0, 255], 'bottom');
});

test('frames are right in any order, and after the decoder has dropped the file', () => {
  let dropped = false;
  const clip = new Clip(files['count.webm'], (request, body) => {
    if (request.ask === 'open') dropped = false;
    return askDecoder(dropped ? { ...request, id: 'dropped' } : request, body);
  });
  assert.equal(clip.duration, 10);
  for (const frame of [1, 99, 50, 51, 70, 0]) {
    dropped = frame === 70;
    clip.read(frame / 10 + 0.05);
    assert.equal(clip.pixels.data[0], 2 * frame);
  }
});

test('a file that was cut short holds its last frame', () => {
  const clip = new Clip(files['count.webm'].subarray(0, files['count.webm'].length >> 1), askDecoder);
  clip.read(10);
  assert.ok(clip.times.length > 10 && clip.times.length < 100);
  assert.equal(clip.pixels.data[0], 2 * (clip.times.length - 1));
});

test('what is no video is refused with a reason', () => {
  assert.throws(() => new Clip(files['sound.webm'], askDecoder), /no video track/);
  assert.throws(() => new Clip(Buffer.from('ffconcat version 1.0\nfile a.mp4\n'), askDecoder), /not MP4/);
  assert.throws(() => new Clip(new Uint8Array(), askDecoder), /Invalid data/);
});

test('without ffmpeg the answer says what to install', async (t) => {
  const { PATH } = process.env;
  t.after(() => (process.env.PATH = PATH));
  process.env.PATH = '';
  const { head } = await new Decoders((program) => [program]).answer({ ask: 'open' }, files['709.mp4']);
  assert.match(head.problem, /apt install ffmpeg/);
});

test('without descriptors to start ffmpeg the answer says so, and the process lives', () => {
  const script = `const { Decoders } = require(${JSON.stringify(require.resolve('../../js/dom/ffmpeg'))});
    const held = [];
    try { for (;;) held.push(fs.openSync('/dev/null')); } catch {}
    held.splice(0, 3).forEach((descriptor) => fs.closeSync(descriptor));
    new Decoders((program) => [program]).answer({ ask: 'open' }, Buffer.alloc(1))
      .then(({ head }) => fs.writeSync(1, head.problem));`;
  const said = execFileSync('sh', ['-c', 'ulimit -n 64 && exec "$@"', 'sh', process.execPath, '-e', script]);
  assert.match(String(said), /too many files are open/);
});

test('no more copies lie on the disk than are kept, and none that a running ffmpeg holds', async (t) => {
  const probe = ['/bin/sh', '-c', 'printf "#tb 0: 1/1\\n#dimensions 0: 1x1\\n0, 0, 0, 1\\n"'];
  let isFaked = false;
  const copies = new Set();
  const decoders = new Decoders((program) => {
    copies.add(namelessFiles().length);
    return isFaked ? probe : [program];
  });
  const alive = setInterval(() => {}, 1000);
  t.after(() => clearInterval(alive));
  t.after(() => decoders.close());

  const { head: { id } } = await decoders.answer({ ask: 'open' }, files['long.mp4']);
  await decoders.answer({ ask: 'frame', id, index: 0, reader: 0 });
  const children = () => fs.readFileSync('/proc/thread-self/children', 'utf8').match(/\d+/g) ?? [];
  await eventually(() => assert.equal(children().length, 1));
  isFaked = true;
  for (let i = 0; i < 64; i++) assert.ok((await decoders.answer({ ask: 'open' }, Buffer.of(i))).head.id);
  assert.equal(Math.max(...copies) - Math.min(...copies) + 1, 64);
  await eventually(() => assert.deepEqual(children(), []));
});

test('what was used longest ago is dropped first', () => {
  const dropped = [];
  const recent = new Recent(3, (value) => dropped.push(value));
  for (const key of 'abc') recent.set(key, key);
  recent.get('a');
  recent.set('d', 'd', 2);
  assert.deepEqual(dropped, ['b', 'c']);
});

test('canPlayType knows containers and their codecs', () => {
  const types = ['video/webm', 'Video/MP4; codecs="avc1.42E01E, mp4a.40.2"', 'video/webm;codecs=avc1', 'mp4'];
  assert.deepEqual(types.map(canPlayType), ['maybe', 'probably', '', '']);
});

test('rastra/dom plays a blob, and its alpha reaches a texture', async () => {
  const window = windowOf('<video width="16" height="16"></video>');
  const video = window.document.querySelector('video');
  video.src = window.URL.createObjectURL(new window.Blob([files['alpha.webm']]));
  await video.play();
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  assertNear(uploaded(window, video), [200, 50, 20, 127], 'alpha');
  assert.deepEqual(window.findings, []);
  window.close();
});
