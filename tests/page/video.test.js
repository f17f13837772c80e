'use strict';
/* global window, document, videoOf, once, frameOf, eventsOf, requestAnimationFrame, createImageBitmap */

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { after, before, test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { confineDecoder } = require('../../js/page/sandbox');
const { counter, videosOf } = require('../dom/videos');
const { findingsOf, folderOf, openHtml, run } = require('./support');

const HTML = `<video id="first" autoplay muted>
  <source src="count.mp4" type="video/x-unknown"><source src="count.mp4" media="(max-width: 1px)">
  <source src="count.mp4?third">
</video>
<script>
  onload = () => window.stateAtLoad = first.readyState;
  const videoOf = (members) => Object.assign(document.createElement('video'), members);
  const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
  const context = document.createElement('canvas').getContext('2d');
  function frameOf(source) {
    context.drawImage(source, 0, 0);
    return context.getImageData(0, 0, 1, 1).data[0] / 2;
  }
  function eventsOf(video) {
    const events = [];
    const types = 'loadstart durationchange loadedmetadata loadeddata canplay canplaythrough play playing ' +
      'waiting pause ended seeking seeked abort emptied error';
    for (const type of types.split(' ')) video.addEventListener(type, () => events.push(type));
    return events;
  }
</script>`;

const files = videosOf({
  // Its frames are stored out of order, and its index is at its end.
  'count.mp4': [counter(10), '-c:v libx264rgb -qp 1 -g 20 -bf 2 -b_strategy 0'],
  'long.mp4': ['color=s=320x240:d=2', '-c:v libx264 -preset ultrafast'],
});

let page;
before(async () => (page = await openHtml(HTML, { ...files, 'text.mp4': 'no video' })));
after(() => page.close());

test('the first <source> that fits is loaded before the load event, and plays by itself', async () => {
  const state = await run(page, () => {
    const { currentSrc, paused, muted, duration, videoWidth, clientHeight } = window.first;
    return [window.stateAtLoad >= 2, currentSrc, paused, muted, duration, videoWidth, clientHeight];
  });
  assert.deepEqual(state, [true, 'http://localhost/count.mp4?third', false, true, 10, 16, 8]);
});

test("events come in HTML's order, from loading to the end", async () => {
  const result = await run(page, async () => {
    const video = videoOf({ src: 'count.mp4', playbackRate: 4 });
    const events = eventsOf(video);
    await video.play();
    const start = performance.now();
    await once(video, 'ended');
    return [events.join(' '), Math.round(performance.now() - start), video.ended, video.played.end(0)];
  });
  assert.deepEqual(result, ['play waiting loadstart durationchange loadedmetadata loadeddata canplay ' +
    'playing canplaythrough pause ended', 2500, true, 10]);
});

test('seeking shows the frame of that time, also as a bitmap', async () => {
  const frames = await run(page, async () => {
    const video = videoOf({ src: 'count.mp4', currentTime: 8.35 });
    const seen = [];
    for (const next of [4, 3.99, 99, 0]) {
      await once(video, 'seeked');
      seen.push(frameOf(await createImageBitmap(video)));
      video.currentTime = next;
    }
    return seen;
  });
  assert.deepEqual(frames.map(Math.round), [83, 40, 39, 99]);
});

test('frame callbacks run once for each frame, around a loop, and stop with a pause', async () => {
  const seen = await run(page, async () => {
    const video = videoOf({ src: 'count.mp4', loop: true, currentTime: 9.8 });
    await video.play();
    const frames = [];
    const next = () => video.requestVideoFrameCallback((_, { mediaTime }) => {
      frames.push([Math.round(mediaTime * 10), Math.round(frameOf(video))]);
      if (frames.length === 4) video.pause();
      next();
    });
    next();
    video.cancelVideoFrameCallback(video.requestVideoFrameCallback(() => frames.push('cancelled')));
    for (let i = 0; i < 60; i++) await new Promise(requestAnimationFrame);
    return frames;
  });
  assert.deepEqual(seen, [[98, 98], [99, 99], [0, 0], [1, 1]]);
});

test('a new source aborts a play(), and leaving the document pauses', async () => {
  const result = await run(page, async () => {
    const video = document.body.appendChild(videoOf({ src: 'count.mp4' }));
    const aborted = video.play().catch(({ name }) => name);
    video.src = 'count.mp4';
    await video.play();
    video.remove();
    await once(video, 'pause');
    return aborted;
  });
  assert.equal(result, 'AbortError');
});

test('what cannot be played fires error, rejects play() and is reported', async () => {
  const result = await run(page, async () => {
    const video = videoOf({ src: 'text.mp4' });
    const events = eventsOf(video);
    const name = await video.play().catch((error) => error.name);
    return [name, events.at(-1), video.error.code, video.networkState];
  });
  assert.deepEqual(result, ['NotSupportedError', 'error', 4, 3]);
  assert.match(findingsOf(page).join('\n'), /^index.html:\d+: cannot play text.mp4: .*Invalid data[^\n]*$/);
});

test('a decoder reads its input and no other file', () => {
  const folder = folderOf({ input: 'input', other: 'other' });
  const [command, ...args] =
    confineDecoder({ sandbox: true, memory: 256 }, '/bin/cat', '/proc/self/fd/0');
  const stdio = [fs.openSync(`${folder}/input`)];
  const { stdout, stderr } = spawnSync(command, [...args, '/proc/self/fd/0', `${folder}/other`], { stdio });
  assert.equal(String(stdout), 'input');
  assert.match(String(stderr), /other: Permission denied/);
});

test('ffmpeg is confined, and ends with the page', async () => {
  await run(page, () => videoOf({ src: 'long.mp4' }).play());
  const decoders = () => fs.readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g)
    ?.map((id) => fs.readFileSync(`/proc/${id}/status`, 'utf8')).filter((text) => /^Name:\sffmpeg/.test(text));
  assert.ok(decoders().length > 0);
  for (const status of decoders()) assert.match(status, /^NoNewPrivs:\s1\nSeccomp:\s2/m);
  await page.close();
  while (decoders()?.length > 0) await sleep(10);
});
