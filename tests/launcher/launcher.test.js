// The launcher by itself. tests/page/confinement.test.js tries what a page can do under it.
'use strict';

const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { LAUNCHER } = require('../../js/page/sandbox');
const { folderOf } = require('../page/support');

const SYSTEM = ['/usr', '/bin', '/lib', '/lib64'].flatMap((folder) => ['--execute', folder]);
const launch = (...args) => spawnSync(LAUNCHER, args, { encoding: 'utf8', env: {}, input: 'input' });

test('a program reads what is granted and nothing else', () => {
  const folder = folderOf({ 'one': '1', 'many/two': '2', 'other': '3' });
  const [one, many, two, other, absent] = ['one', 'many', 'many/two', 'other', 'absent']
    .map((name) => path.join(folder, name));
  const { stdout, stderr } =
    launch(...SYSTEM, '--read', one, '--read', many, '--read', absent, '--', '/bin/cat', one, two, other);
  assert.equal(stdout, '12');
  assert.match(stderr, /other.*Permission denied/);
});

test('a listed folder shows only its names, and only a GPU may be written to', () => {
  const folder = folderOf({ card: 'card', render: '' });
  const [card, render] = ['card', 'render'].map((name) => path.join(folder, name));
  const run = (...command) => launch(...SYSTEM, '--list', folder, '--gpu', render, '--', ...command).stdout;
  assert.equal(run('/bin/ls', folder), 'card\nrender\n');
  run('/usr/bin/tee', '--append', card, render);
  assert.equal(run('/bin/cat', card, render), 'input');
  assert.equal(fs.readFileSync(card, 'utf8'), 'card');
});

test('a program that may only be read is not executed', () => {
  assert.equal(launch('--read', '/', '--', '/bin/true').status, 126);
});

test('a program cannot become another, though that is one which it may execute', () => {
  const { stdout, stderr } = launch(...SYSTEM, '--', '/usr/bin/env', '/bin/echo', 'ran');
  assert.equal(stdout, '');
  assert.match(stderr, /not implemented/);
});

test('a descriptor that the caller left open is closed', () => {
  const file = path.join(folderOf({ lock: '' }), 'lock');
  const stdio = [...Array(9).fill('ignore'), fs.openSync(file, 'a')];
  for (const [mode, word] of [[SYSTEM, 'confined'], [['--unconfined'], 'free']]) {
    spawnSync(LAUNCHER, [...mode, '--', '/bin/sh', '-c', `echo ${word} >&9`], { stdio });
  }
  assert.equal(fs.readFileSync(file, 'utf8'), 'free\n');
});

test('of root\'s capabilities, only the two that pass over file modes are kept', () => {
  const { stdout } = launch(...SYSTEM, '--read', '/proc', '--', '/bin/cat', '/proc/self/status');
  assert.match(stdout, /^CapPrm:\s0+[0246]$/m);
});

test('core dumps have the one limit that a crash collector heeds too, where that may be set', () => {
  const limitOf = (text) => /^Max core file size +(\w+) +(\w+)/m.exec(text).slice(1);
  const [, hard] = limitOf(fs.readFileSync('/proc/self/limits', 'utf8'));
  const { stdout } = launch(...SYSTEM, '--read', '/proc', '--', '/bin/cat', '/proc/self/limits');
  assert.match(limitOf(stdout).join(), hard === '0' ? /^(0,0|1,1)$/ : /^1,1$/);
});

test('a limit on memory cannot be raised', () => {
  const script = 'ulimit -d; ulimit -d unlimited; ulimit -d';
  const { stdout } = launch(...SYSTEM, '--memory', '8388608', '--', '/bin/sh', '-c', script);
  assert.equal(stdout, '8192\n8192\n');
});

test('large stacks do not use a limit on memory up', () => {
  const script = `ulimit -s hard; exec "$0" --memory 8388608 --unconfined -- /bin/sh -c 'ulimit -s'`;
  assert.equal(String(spawnSync('/bin/bash', ['-c', script, LAUNCHER]).stdout), '8192\n');
});

test('where confinement fails, the program is not started', () => {
  // Under the filter, a second launcher finds what it would on a kernel without these calls.
  const inner = [LAUNCHER, '--', '/bin/echo', 'ran'];
  const { status, stdout } = launch(...SYSTEM, '--execute', LAUNCHER, '--', ...inner);
  assert.deepEqual([status, stdout], [125, '']);
});

test('wrong usage starts nothing', () => {
  assert.equal(launch().status, 2);
  assert.equal(launch('--write', '/', '--', '/bin/true').status, 2);
});

test('the program ends when its parent is killed', async () => {
  const program = `"$0" --unconfined -- /bin/sh -c 'echo started; exec sleep 600'`;
  const parent = spawn('/bin/sh', ['-c', `${program} & wait`, LAUNCHER]);
  await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  // The pipe closes only when the program has gone too.
  assert.deepEqual(await once(parent, 'close'), [null, 'SIGKILL']);
});
