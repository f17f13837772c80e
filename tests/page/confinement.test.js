// jsdom is no boundary: a page can reach Node's `process`.
// These pages do, and then try the test's own files and server.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { after, before, test } = require('node:test');
const { driverEnvironment, driverGrants } = require('../../js/page/driver');
const { LAUNCHER, describeExit } = require('../../js/page/sandbox');
const { WITH_PROCESS, folderOf, openHtml, run } = require('./support');

const folder = folderOf({ 'secret.txt': 'secret' });
const secret = path.join(folder, 'secret.txt');
let connections = 0;
const server = http.createServer((_, response) => response.end('reached'));
server.on('connection', () => connections++);

let page;
before(async () => {
  process.env.RASTRA_TEST_SECRET = 'secret';
  await once(server.listen(0, '127.0.0.1'), 'listening');
  page = await openHtml(WITH_PROCESS);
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

test('links, `..` and /proc lead to none either', async () => {
  const link = path.join(folderOf({}), 'link');
  fs.symlinkSync(secret, link);
  const granted = path.dirname(require.resolve('../../js/page'));
  const held = fs.openSync(secret);
  const ways = [link, `${granted}/${path.relative(granted, secret)}`, `/proc/self/root${secret}`,
    `/proc/${process.pid}/fd/${held}`];
  for (const way of ways) {
    assert.equal(fs.readFileSync(way, 'utf8'), 'secret');
    assert.equal(await attempt('fs', 'readFileSync', way), 'EACCES', way);
  }
});

test('a page cannot open a file for ioctl alone, which Landlock would let it', async () => {
  const { O_RDWR, O_WRONLY } = fs.constants;
  assert.equal(await attempt('fs', 'openSync', secret, O_WRONLY | O_RDWR), 'ENOSYS');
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

test('a page can start no program and signal no other process', async (t) => {
  const program = [process.execPath, ['--version'], { stdio: 'ignore' }];
  assert.equal(await attempt('child_process', 'spawnSync', ...program), 'ENOSYS');
  const other = spawn('/bin/cat');
  t.after(() => other.stdin.end());
  assert.equal(await attempt('process', 'kill', other.pid, 'SIGKILL'), 'ENOSYS');
  other.stdin.write('alive');
  assert.equal(String(await once(other.stdout, 'data')), 'alive');
});

test('a page sees none of its parent\'s environment', async () => {
  assert.deepEqual(await page.evaluate('Object.keys(process.env).sort()'),
    ['HOME', 'RASTRA_ISA', 'RASTRA_THREADS', 'TZ']);
  assert.equal(await attempt('fs', 'readFileSync', `/proc/${process.pid}/environ`), 'EACCES');
});

test('the snapshot, which a page can read, holds nothing of its maker\'s environment', async () => {
  const flags = await page.evaluate('process.execArgv');
  assert.ok(flags.includes('--snapshot-blob'));
  assert.ok(!fs.readFileSync(flags[flags.indexOf('--snapshot-blob') + 1]).includes(process.env.PATH));
});

test('a page reaches no server, by a socket or through its parent', async () => {
  assert.deepEqual(await run(page, async (port) => [
    (await new Promise((resolve) => require('net').connect(port, '127.0.0.1').on('error', resolve))).code,
    await fetch(`http://127.0.0.1:${port}/`).catch((error) => error.name),
    await fetch(`http://localhost:${port}/`).catch((error) => error.name),
  ], server.address().port), ['ENOSYS', 'TypeError', 'TypeError']);
  assert.equal(connections, 0);
});

test('a page can listen on no socket, nor have its debugger do so', async () => {
  assert.deepEqual(await run(page, (file) => Promise.all([
    require('net').createServer().listen(0, '127.0.0.1'),
    require('net').createServer().listen(file),
    require('dgram').createSocket('udp4').bind(0, '127.0.0.1'),
  ].map((socket) => new Promise((resolve) => socket.on('error', ({ code }) => resolve(code))))),
  path.join(folder, 'socket')), ['ENOSYS', 'ENOSYS', 'ENOSYS']);
  await attempt('inspector', 'open', 0, '127.0.0.1');
  assert.equal(await page.evaluate('typeof require("inspector").url()'), 'undefined');
});

test('a page that sends its parent nonsense is ended', async () => {
  await assert.rejects(page.evaluate('require("fs").writeSync(3, "not a packet")'), /bad message/);
  await assert.rejects(page.advance(), /bad message/);
});

test('a page in a process that waited, or on the GPU, is confined alike', async (t) => {
  // The option comes before the variable.
  process.env.RASTRA_DEVICE = 'cpu';
  t.after(() => delete process.env.RASTRA_DEVICE);
  await (await openHtml('')).close();
  for (const device of ['cpu', 'gpu']) {
    page = await openHtml(WITH_PROCESS, {}, { device });
    const renderer = await page.evaluate(`const gl = document.createElement('canvas').getContext('webgl');
      gl.getParameter(gl.RENDERER)`);
    assert.equal(renderer.startsWith('Rastra GPU'), device === 'gpu');
    assert.equal(await attempt('fs', 'readFileSync', secret), 'EACCES');
    assert.equal(await attempt('fs', 'openSync', secret, 'r+'), 'EACCES');
    assert.equal(await attempt('child_process', 'spawnSync', process.execPath, ['--version']), 'ENOSYS');
    assert.equal(await page.evaluate('process.env.RASTRA_TEST_SECRET ?? null'), null);
    await page.close();
  }
});

test('the variables that name a GPU\'s driver open only its descriptions to a page', async (t) => {
  const vendors = folderOf({ 'vendor.json': '{}', 'notes.txt': 'secret' });
  const before = process.cwd();
  process.chdir(vendors);
  const variables = { __EGL_VENDOR_LIBRARY_DIRS: '.', __EGL_VENDOR_LIBRARY_FILENAMES: '..' };
  Object.assign(process.env, variables);
  t.after(() => {
    process.chdir(before);
    for (const name of Object.keys(variables)) delete process.env[name];
  });
  assert.equal(driverEnvironment().__EGL_VENDOR_LIBRARY_DIRS, vendors);
  const system = ['/usr', '/bin', '/lib', '/lib64'].flatMap((name) => ['--execute', name]);
  const files = [`${vendors}/vendor.json`, `${vendors}/notes.txt`, secret];
  const cat = spawn(LAUNCHER, [...system, ...driverGrants([]), '--', '/bin/cat', ...files], { cwd: '/' });
  assert.equal(await text(cat.stdout), '{}');
});

test("a library of the user's does not open its folder, though it is named like the C library", async () => {
  const project = folderOf({ 'secret.txt': 'secret', 'helper.c': 'int helper;' });
  execFileSync('cc', ['-shared', '-o', 'libc-helper.so', 'helper.c'], { cwd: project });
  const library = require('koffi').load(`${project}/libc-helper.so`);
  // Other settings than those of any process that is waiting.
  page = await openHtml(WITH_PROCESS, {}, { memory: 1024 });
  library.unload();
  assert.equal(await attempt('fs', 'readFileSync', `${project}/libc-helper.so`), 'allowed');
  assert.equal(await attempt('fs', 'readFileSync', `${project}/secret.txt`), 'EACCES');
});

test('without the sandbox the same page does read the file', async () => {
  page = await openHtml(WITH_PROCESS, {}, { sandbox: false });
  assert.equal(await attempt('fs', 'readFileSync', secret), 'allowed');
});

test('a kernel that cannot confine is answered with the way around', () => {
  assert.match(describeExit(125, null, 'Landlock: Operation not supported\n'), /not supported.*--no-sandbox/);
});
