/* global requestAnimationFrame, cancelAnimationFrame, window */
'use strict';

const assert = require('node:assert/strict');
const { setTimeout: sleep } = require('node:timers/promises');
const { before, test } = require('node:test');
const { seededRandom } = require('../../js/page/child/web/random');
const { TimerQueue } = require('../../js/page/child/timer-queue');
const { openHtml, pngOf, run } = require('./support');

let page;
before(async () => {
  page = await openHtml(`<script>
    const log = [];
    const note = (name) => () => log.push(name + ' ' + performance.now());
    const start = [Date.now(), new Date().getTime(), performance.now(), Math.random()];
    requestAnimationFrame(function frame(time) {
      log.push('frame ' + time);
      if (time < 60) requestAnimationFrame(frame);
    });
    setTimeout(note('late'), 40);
    setTimeout(note('early'), 5);
    setTimeout(note('at once'));
    clearTimeout(setTimeout(note('cancelled'), 1));
    const ticker = setInterval(note('tick'), 25);
    setTimeout('clearInterval(ticker)', 55);
  </script>`, { 'dot.png': pngOf(1, 1, [0, 0, 0, 0]) }, { fps: 50, seed: 7 });
});

test('the clock starts at 0, and timers and frames run in order at their times', async () => {
  assert.deepEqual(await page.evaluate('[start, log]'), [[0, 0, 0, seededRandom(7)()], ['at once 0']]);
  await page.advance(5);
  assert.deepEqual(await page.evaluate('log.slice(1)'),
    ['early 5', 'frame 20', 'tick 25', 'late 40', 'frame 40', 'tick 50', 'frame 60']);
  assert.deepEqual(await page.evaluate('[Date.now(), new Date() instanceof Date]'), [100, true]);
});

test('nested timers are held to 4 ms from the seventh on', async () => {
  assert.deepEqual(await run(page, async () => {
    const start = performance.now();
    const times = [];
    while (times.length < 8) {
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }), [0, 0, 0, 0, 0, 0, 4, 8]);
});

test('no time passes while a load, a decode or a compile is outstanding', async () => {
  assert.equal(await run(page, async () => {
    const start = performance.now();
    await Object.assign(new window.Image(), { src: 'dot.png' }).decode();
    const blob = await (await fetch('dot.png')).blob();
    await new Promise((onload) => Object.assign(new window.FileReader(), { onload }).readAsDataURL(blob));
    await WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    return performance.now() - start;
  }), 0);
});

test("WebGL's timers do not see how long drawing takes", async () => {
  const times = await run(page, () => {
    const gl = window.document.createElement('canvas').getContext('webgl');
    const { TIMESTAMP_EXT } = gl.getExtension('EXT_disjoint_timer_query');
    const start = gl.getParameter(TIMESTAMP_EXT);
    gl.clear(gl.COLOR_BUFFER_BIT);
    return [start, gl.getParameter(TIMESTAMP_EXT)];
  });
  assert.deepEqual(times, [1000, 2000]);
});

test('a page that posts to itself for ever knows the source, and still gets its frames', async () => {
  assert.equal(await run(page, async () => {
    let heard = false;
    window.onmessage = ({ source, data }) => {
      heard = source === window && data;
      window.postMessage(data, '*');
    };
    window.postMessage('again');
    await new Promise(requestAnimationFrame);
    window.onmessage = null;
    return heard;
  }), 'again');
});

test('a frame callback can cancel a later one of the same frame', async () => {
  assert.equal(await run(page, () => new Promise((resolve) => {
    requestAnimationFrame(() => cancelAnimationFrame(second));
    const second = requestAnimationFrame(() => resolve('second'));
    requestAnimationFrame(() => resolve('third'));
  })), 'third');
});

test('a script that spins on the time ends, and later frames shift by as much', async () => {
  assert.equal(await run(page, async () => {
    const before = await new Promise(requestAnimationFrame);
    const until = Date.now() + 1000;
    while (Date.now() < until);
    return await new Promise(requestAnimationFrame) - before;
  }), 1020);
});

test('waitFor runs the clock far ahead of the wall', async () => {
  await page.evaluate('setTimeout(() => window.later = { done: true }, 600_000)');
  await page.waitFor('later.done');
  await page.waitFor('performance.now() > 700_000');
});

test('waitFor gives up when nothing is left to run, and the page lives on', async () => {
  await assert.rejects(page.waitFor('absent.done'), /timed out.*nothing left to run.*absent is not defined/);
  assert.equal(await page.evaluate('1 + 1'), 2);
});

test('waitFor takes a promise for what it gives', async () => {
  await page.evaluate('void setTimeout(() => window.flag = true, 500)');
  await page.waitFor('(async () => Boolean(window.flag))()');
  assert.equal(await page.evaluate('window.flag'), true);
  await assert.rejects(page.waitFor('Promise.reject(Error("no"))'), /nothing left to run.*Error: no/);
});

test("the wall's date reaches a page by no other way", async () => {
  assert.deepEqual(await run(page, () => {
    const years = new Intl.DateTimeFormat('en', { year: 'numeric' });
    const age = Date.now() - new window.File([], '').lastModified;
    return [years.format(), years.formatToParts()[0].value, years.format(1e12), age, performance.toJSON()];
  }), ['1970', '1970', '2001', 0, { timeOrigin: 0 }]);
});

test('on the real clock a page runs between calls', async () => {
  const real = await openHtml('<script>requestAnimationFrame(() => setTimeout(console.log, 30, "ran"))' +
    '</script>', {}, { clock: 'real' });
  while (real.messages.length === 0) await sleep(10);
  const [earliest, date, latest] = [Date.now(), await real.evaluate('Date.now()'), Date.now()];
  assert.ok(date > earliest - 1000 && date < latest + 1000);
  await real.advance(2);
  assert.ok(await real.evaluate('performance.now()') > 60);
  await real.close();
});

test('random numbers are even, and differ between seeds', () => {
  const random = seededRandom(0);
  const counts = new Array(10).fill(0);
  for (let i = 0; i < 100_000; i++) counts[Math.floor(random() * 10)]++;
  assert.ok(counts.length === 10 && counts.every((count) => Math.abs(count - 10_000) < 400), String(counts));
  assert.equal(new Set([0, 1, 2, 2 ** 40].map((seed) => seededRandom(seed)())).size, 4);
});

test('timers leave their queue by time, then by order', () => {
  const random = seededRandom(1);
  const timers = [...Array(500).keys()].map((order) => ({ due: random() * 40 | 0, order, task() {} }));
  const queue = new TimerQueue();
  for (const timer of timers) queue.add(timer);
  for (const timer of timers.toSorted((a, b) => a.due - b.due)) {
    assert.equal(queue.peek(), timer);
    timer.task = null;
  }
  assert.equal(queue.peek(), undefined);
});
