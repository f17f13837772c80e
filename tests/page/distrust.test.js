// What a page's process sends is a stranger's word. These pages have Node's `process`, and change it.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const { PacketReader, encodePacket } = require('../../js/page/channel');
const { MAIN, rastra } = require('../cli/support');
const { openDesktop } = require('../view/desktop');
const { WITH_PROCESS, folderOf, openHtml, run } = require('./support');

const CONTROLS = '\x1b]0;title\x07\x9b2J\r\b\u202e';
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202e]/u;

// Adds the controls to every text that it sends, but for those which would make the parent stop listening.
const NOISY = `${WITH_PROCESS}<canvas></canvas><script>
  const controls = ${JSON.stringify(CONTROLS)};
  const json = setTimeout.constructor('return JSON')();
  const { stringify } = json;
  const isKept = (key) => ['kind', 'type', 'source', 'url', 'method'].includes(key);
  json.stringify = (head) =>
    stringify(head, (key, value) => typeof value === 'string' && !isKept(key) ? value + controls : value);
  console.log('logged');
  console.error('logged');
  fetch(encodeURIComponent(controls));
  const gl = document.querySelector('canvas').getContext('webgl');
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, 3); // ${CONTROLS.replace('\r', '')}
</script>`;

const folder = folderOf({
  'noisy.html': NOISY,
  'throws.html': `${NOISY}<script>throw new Error('thrown')</script>`,
  'dies.html': `${NOISY}<script>require('fs').writeSync(2, controls); process.exit(3)</script>`,
});

function assertPrintable(output) {
  assert.match(output, /logged\\u001b/);
  assert.doesNotMatch(output, UNPRINTABLE);
}

test('no control character of a page\'s is printed by render or explain', async () => {
  const commands = [
    'render noisy.html throws.html dies.html -o %s.png',
    'explain noisy.html --pixel 1,1',
    'explain throws.html --json',
  ];
  for (const command of commands) {
    const { stdout, stderr } = await rastra(command.split(' '), folder);
    assertPrintable(stdout + stderr);
    assert.match(stdout + stderr, /cannot load \\u001b/);
  }
});

test('nor on a terminal, between the lines of progress', () => {
  const command = `'${process.execPath}' '${MAIN}' render noisy.html --frames 1..2 -o %d.png || true`;
  const env = { ...process.env, TERM: 'xterm', SHELL: '/bin/sh' };
  const shown = String(execFileSync('script', ['-qc', command, '/dev/null'], { cwd: folder, env }));
  assert.match(shown, /2 of 2 frames/);
  assertPrintable(shown.replaceAll('\r\x1b[K', '').replaceAll('\r\n', '\n'));
});

test('nor by view', async (t) => {
  const desktop = await openDesktop();
  t.after(desktop.close);
  const viewer = await desktop.view(folder, ['throws.html']);
  await viewer.says('stderr', /thrown\\u001b/).finally(viewer.close);
  assertPrintable(viewer.stdout + viewer.stderr);
});

test('nor is one in an error, which Node prints if it is not caught', async () => {
  const page = await openHtml(WITH_PROCESS);
  const isPrintable = ({ message }) => /\\u001b/.test(message) && !UNPRINTABLE.test(message);
  await assert.rejects(run(page, (text) => Promise.reject(new Error(text)), CONTROLS), isPrintable);
  const die = (text) => process.exit(require('fs').writeSync(2, text));
  await assert.rejects(run(page, die, CONTROLS), isPrintable);
});

test("a page's exit status is not taken for the launcher's or for Node's", async () => {
  const exitWith = async (status) => run(await openHtml(WITH_PROCESS), (status, text) => {
    require('fs').writeSync(2, text);
    process.exit(status);
  }, status, CONTROLS);
  for (const status of [125, 14]) {
    await assert.rejects(exitWith(status), new RegExp(`process ended with status ${status}\\n\\\\u001b`));
  }
  // Other settings, since a process that was waiting already would prove nothing.
  const later = await openHtml(WITH_PROCESS, {}, { memory: 1024 });
  assert.ok((await later.evaluate('process.execArgv')).includes('--snapshot-blob'));
});

test('a message or a request of the wrong shape ends the page, and nothing else', async () => {
  const heads = [
    null,
    { kind: 'message', source: 'console', type: 'log', text: { toString: 0 } },
    { kind: 'request', url: 'http://localhost/', headers: 'a text, which would be spread into its letters' },
  ];
  for (const head of heads) {
    const page = await openHtml(WITH_PROCESS);
    const send = (bytes) => new Promise(() => {
      require('fs').writeSync(3, Uint8Array.from(bytes));
      for (;;);
    });
    await assert.rejects(run(page, send, [...encodePacket(head)[0]]), /^PageError: the page sent a bad/);
  }
});

test('a head that would overflow the heap is refused unparsed, and a long text is not', () => {
  function read(...parts) {
    const head = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return new PacketReader().push(Buffer.concat([Buffer.from(Uint32Array.of(head.length, 0).buffer), head]));
  }
  const arrays = Buffer.alloc(42e6, '[],');
  assert.throws(() => read('[', arrays, '0]'), /too many values/);
  assert.equal(read('"\\"', arrays, '"')[0].head.length, arrays.length + 1);
});
