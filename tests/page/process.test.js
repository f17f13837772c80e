'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { open } = require('rastra/page');
const { PacketReader, encodePacket } = require('../../js/page/channel');
const { MessageLog } = require('../../js/page/messages');
const { folderOf, openHtml, withShortTimeout } = require('./support');

test('a page that only waits survives its timeout, and one that is stuck does not', () =>
  withShortTimeout(1, async (seconds) => {
    const timeout = seconds * 1000;
    const page = await openHtml('<script>setInterval(() => {}, 1000)</script>', {}, { timeout });
    const message = `timed out after ${seconds} s waiting for false`;
    await assert.rejects(page.waitFor('false'), { name: 'PageError', message });
    await assert.rejects(page.evaluate('console.log("last words"); for (;;);'), /timed out.*still running/);
    assert.equal(page.messages[0].text, 'last words');
    await assert.rejects(page.advance(), /timed out/);
    await page.close();
  }));

test('calls run in turn, and closing rejects those that are left', async () => {
  const page = await openHtml('');
  const [, now] = await Promise.all([page.advance(3), page.evaluate('performance.now()')]);
  assert.equal(now, 50);
  await assert.rejects(page.click(0, 0), /no canvas/);
  await assert.rejects(page.advance(-1), /frames must be a whole number/);
  const stuck = assert.rejects(page.evaluate('for (;;);'), /closed/);
  await page.close();
  await stuck;
  await page.close();
});

test('bad options are refused by name', async () => {
  await assert.rejects(openHtml('', {}, { clock: 'fast' }), /clock must be 'virtual' or 'real', not 'fast'/);
  await assert.rejects(openHtml('', {}, { viewport: { width: 0, height: 1 } }), /viewport must be/);
  await assert.rejects(openHtml('', {}, { sandbox: 0 }), /sandbox must be true or false/);
  await assert.rejects(openHtml('', {}, { timeOut: 1 }), /timeOut is none of the options/);
  await assert.rejects(openHtml('', {}, null), /UsageError: the options must be an object, not null/);
  await assert.rejects(open(), /UsageError: the page must be a path or a file: URL, not undefined/);
});

test('a URL that names no file is refused', async () => {
  for (const url of ['ftp://localhost/a', 'data:,a', 'file://other/a', 'file:///a%2Fb', 'file:///%']) {
    await assert.rejects(open(new URL(url)), { name: 'UsageError', message: /^cannot open / });
  }
});

test('a file: URL may be a string, but not one whose query would be lost', async () => {
  const name = 'é #1 5%.html';
  const { href } = pathToFileURL(path.join(folderOf({ [name]: '<title>hello</title>' }), name));
  assert.equal(await (await open(href)).evaluate('document.title'), 'hello');
  await assert.rejects(open(`${href}?a=1`), /UsageError: .*leave out its query or fragment/);
});

test('a page that is not confined writes what the profiling variables ask for', async (t) => {
  const folder = folderOf({});
  process.env.RASTRA_POOL_LOG = path.relative('.', path.join(folder, 'pool.log'));
  t.after(() => delete process.env.RASTRA_POOL_LOG);
  await openHtml('<canvas id=c></canvas><script>c.getContext("webgl")</script>', {}, { sandbox: false });
  assert.deepEqual(fs.readdirSync(folder), ['pool.log']);
});

test('a module can import open, and exits even if it leaves its page open', () => {
  const file = path.join(folderOf({ 'index.html': '<title>hello</title>' }), 'index.html');
  const script = `import { open } from 'rastra/page';
    console.log(await (await open(process.argv[1], { clock: 'real' })).evaluate('document.title'));`;
  const args = ['--input-type=module', '-e', script, file];
  assert.equal(String(execFileSync(process.execPath, args, { cwd: __dirname })), 'hello\n');
});

test('packets survive being cut anywhere', () => {
  const packets = [[{ text: '画' }, Buffer.from('body')], [{}, Buffer.alloc(0)], [[1], Buffer.alloc(20, 7)]];
  const bytes = Buffer.concat(packets.flatMap(([head, body]) => encodePacket(head, body)));
  for (let size = 1; size <= bytes.length; size++) {
    const reader = new PacketReader();
    const read = [];
    for (let at = 0; at < bytes.length; at += size) read.push(...reader.push(bytes.subarray(at, at + size)));
    assert.deepEqual(read.map(({ head, body }) => [head, body]), packets);
  }
});

test('a flood of messages is bounded, and hides no exception', () => {
  const log = new MessageLog();
  for (let i = 0; i < 100; i++) {
    const text = i + 'x'.repeat(1 << 20);
    for (const source of ['console', 'webgl']) log.add({ type: 'error', source, text });
  }
  log.add({ type: 'error', source: 'exception', text: 'Uncaught' });
  assert.equal(log.messages.length, 33);
  assert.equal(log.messages.at(-1).text, 'Uncaught');
});

test('without descriptors to start a page, open rejects and the process lives', () => {
  const script = `const { open } = require(${JSON.stringify(require.resolve('../../js/page'))});
    const file = ${JSON.stringify(require.resolve('../../examples/01-point.html'))};
    open(file).then((page) => page.close()).then(() => {
      const held = [];
      try { for (;;) held.push(fs.openSync('/dev/null')); } catch {}
      held.splice(0, 3).forEach((descriptor) => fs.closeSync(descriptor));
      return open(file);
    }).catch((error) => fs.writeSync(1, error.message));`;
  const said = execFileSync('sh', ['-c', 'ulimit -n 64 && exec "$@"', 'sh', process.execPath, '-e', script]);
  assert.match(String(said), /the page cannot start: too many files are open/);
});
