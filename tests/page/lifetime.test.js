// What a page that stays open lets go of, in its own process and in its parent's.
'use strict';
/* global document, window, Worker */

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { History } = require('../../js/page/history');
const { WITH_PROCESS, folderOf, openHtml, run } = require('./support');

// Each makes a realm and ends it, and gives an object of that realm's.
const REALMS = {
  frames() {
    const frame = document.body.appendChild(document.createElement('iframe'));
    const { contentWindow } = frame;
    frame.remove();
    return contentWindow;
  },
  async workers() {
    const worker = new Worker('worker.js');
    await new Promise((resolve) => (worker.onmessage = resolve));
    worker.terminate();
    return window.lastWorker();
  },
};

test('the realms of removed frames and ended workers are collected', async () => {
  const worker = `setTimeout.constructor('return process')().worker = new WeakRef(self);
    new BroadcastChannel('news'); postMessage(0);`;
  const page = await openHtml(`<body>${WITH_PROCESS}<script>
    require('node:v8').setFlagsFromString('--expose-gc');
    window.gc = require('node:vm').runInNewContext('gc');
    window.lastWorker = () => process.worker.deref();
  </script>`, { 'worker.js': worker });
  for (const [kind, make] of Object.entries(REALMS)) {
    await run(page, () => (window.ended = []));
    for (let i = 0; i < 6; i++) {
      await page.evaluate(`(async () => ended.push(new WeakRef(await (({ ${make} }).${kind})())))()`);
      await page.advance();
    }
    const alive = await run(page, () => {
      window.gc();
      return window.ended.filter((reference) => reference.deref()).length;
    });
    assert.ok(alive <= 2, `${alive} ${kind} are alive`);
  }
  await page.close();
});

test('a history keeps any number of frames, and past its limit says that it has forgotten the calls', () => {
  const history = new History();
  for (let i = 0; i < 300_000; i++) {
    history.add({ name: 'advance', args: [1], activity: '' });
    history.add({ name: 'picture', args: [], activity: '' });
  }
  assert.deepEqual(history.replay(), [{ name: 'advance', args: [1], activity: '', times: 300_000 }]);
  const call = { name: 'evaluate', args: [' '.repeat(1 << 20)], activity: '' };
  for (let i = 0; i < 64; i++) history.add(call);
  assert.throws(() => history.replay(), /^PageError: .* past the limit of 64 MiB/);
});

test('pages that are closed, fail to open or time out leave no descriptor and no process', async () => {
  const { open } = require('rastra/page');
  const folder = folderOf({ 'good.html': '<canvas></canvas>', 'stuck.html': '<script>for (;;);</script>' });
  const children = () => fs.readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g) ?? [];
  async function round() {
    await (await open(`${folder}/good.html`)).close();
    await assert.rejects(open(`${folder}/missing.html`), /no such file/);
    await assert.rejects(open(`${folder}/stuck.html`, { timeout: 1 }), /timed out/);
    return [fs.readdirSync('/proc/self/fd').length, children().length];
  }
  assert.deepEqual(await round(), await round());
});
