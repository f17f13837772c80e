// jsdom is no boundary: a page can reach Node's `process`.
// These pages do, and then try the test's own files and server.
'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { describeExit } = require('../../js/page/sandbox');
const { folderOf, openHtml, run } = require('./support');

const ESCAPED = `<script>
  const process = setTimeout.constructor('return process')();
  const require = (name) => process.mainModule.require(name);
</script>`;

const folder = folderOf({ 'secret.txt': 'secret' });
const secret = path.join(folder, 'secret.txt');
let connections = 0;
const server = http.createServer((_, response) => response.end('reached'));
server.on('connection', () => connections++);

let page;
before(async () => {
  process.env.RASTRA_TEST_SECRET = 'secret';
  await once(server.listen(0, '127.0.0.1'), 'listening');
  page = await openHtml(ESCAPED);
});
after(() => server.close());

// The error code that a call of Node's fails with.
function attempt(module, method, ...args) {
  return run(page, (module, method, args) => {
    try {
      return require(module)[method](...args)?.error?.code ?? 'allowed';
    } catch (error) {
      return error.code;
    }
  }, module, method, args);
}

test('a page can read no file of the user\'s, nor packages that Rastra does not need', async () => {
  assert.equal(await attempt('fs', 'readFileSync', secret), 'EACCES');
  assert.equal(await attempt('fs', 'readdirSync', folder), 'EACCES');
  assert.equal(await attempt('fs', 'readFileSync', __filename), 'EACCES');
  assert.equal(await attempt('fs', 'readFileSync', require.resolve('eslint')), 'EACCES');
});

test('a page can change no file', async () => {
  const { O_RDONLY, O_TRUNC } = fs.constants;
  const changes = [
    ['writeFileSync', path.join(folder, 'new'), 'x'], ['appendFileSync', secret, 'x'], ['unlinkSync', secret],
    ['truncateSync', secret], ['openSync', secret, O_RDONLY | O_TRUNC], ['chmodSync', secret, 0o777],
    ['utimesSync', secret, 0, 0], ['renameSync', secret, `${secret}2`],
    ['mkdirSync', path.join(folder, 'new')], ['symlinkSync', secret, path.join(folder, 'link')],
  ];
  const { mode, mtimeMs } = fs.statSync(secret);
  for (const change of changes) assert.match(await attempt('fs', ...change), /EACCES|ENOSYS/, change[0]);
  assert.deepEqual(fs.readdirSync(folder), ['secret.txt']);
  assert.deepEqual([fs.readFileSync(secret, 'utf8'), fs.statSync(secret).mode, fs.statSync(secret).mtimeMs],
    ['secret', mode, mtimeMs]);
});

test('a page can start no program and signal no other process', async () => {
  const program = [process.execPath, ['--version'], { stdio: 'ignore' }];
  assert.equal(await attempt('child_process', 'spawnSync', ...program), 'ENOSYS');
  assert.equal(await attempt('process', 'kill', process.pid, 0), 'ENOSYS');
});

test('a page sees none of its parent\'s environment', async () => {
  assert.deepEqual(await page.evaluate('Object.keys(process.env).sort()'),
    ['HOME', 'RASTRA_ISA', 'RASTRA_THREADS', 'TZ']);
  assert.equal(await attempt('fs', 'readFileSync', `/proc/${process.pid}/environ`), 'EACCES');
});

test('a page reaches no server, by a socket or through its parent', async () => {
  assert.deepEqual(await run(page, async (port) => [
    (await new Promise((resolve) => require('net').connect(port, '127.0.0.1').on('error', resolve))).code,
    await fetch(`http://127.0.0.1:${port}/`).catch((error) => error.name),
    await fetch(`http://localhost:${port}/`).catch((error) => error.name),
  ], server.address().port), ['ENOSYS', 'TypeError', 'TypeError']);
  assert.equal(connections, 0);
});

test('a page that sends its parent nonsense is ended', async () => {
  await assert.rejects(page.evaluate('require("fs").writeSync(3, "not a packet")'), /bad message/);
  await assert.rejects(page.advance(), /bad message/);
});

test('without the sandbox the same page does read the file', async () => {
  page = await openHtml(ESCAPED, {}, { sandbox: false });
  assert.equal(await attempt('fs', 'readFileSync', secret), 'allowed');
});

test('a kernel that cannot confine is answered with the way around', () => {
  assert.match(describeExit(125, null, 'Landlock: Operation not supported\n'), /not supported.*--no-sandbox/);
});
