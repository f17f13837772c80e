// Each test is a program of its own, since what is tested is which processes a program has.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { eventually, folderOf } = require('./support');

const pageOf = (name) => path.join(folderOf({ 'index.html': '', [name]: name }), 'index.html');

// Gives what the function returns. It gets `open`, a list of its children, and two pages in two roots.
function inProgram(task, preamble = '') {
  const script = `${preamble};
    const children = () => fs.readFileSync('/proc/thread-self/children', 'utf8').match(/\\d+/g) ?? [];
    (${task})(require('rastra/page').open, children, ...process.argv.slice(1))
      .then((result) => console.log(JSON.stringify(result)));`;
  const args = ['-e', script, pageOf('a.txt'), pageOf('b.txt')];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: __dirname, timeout: 300_000 }));
}

test('one page starts no other process, and a third takes one that is waiting', () => {
  const [afterOne, waiting, afterThree] = inProgram(async (open, children, file) => {
    const lists = [];
    for (let i = 0; i < 3; i++) {
      await (await open(file)).close();
      lists.push(children());
    }
    return lists;
  });
  assert.deepEqual(afterOne, []);
  assert.equal(waiting.filter((id) => !afterThree.includes(id)).length, 1);
  assert.equal(afterThree.length, waiting.length);
});

test('waiting processes neither hold their parent nor outlive it', async () => {
  const waiting = inProgram(async (open, children, file) => {
    await open(file);
    await open(file);
    await require('node:events').once(process, 'beforeExit');
    return children();
  });
  const isRunning = (id) => {
    try {
      return !/\) Z /.test(fs.readFileSync(`/proc/${id}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };
  assert.ok(waiting.length > 2);
  await eventually(() => assert.deepEqual(waiting.filter(isRunning), []));
});

test('a page finds nothing of those before it, and has only its own root', () => {
  const seen = inProgram(async (open, _, a, b) => {
    const results = [];
    for (const file of [a, a, b, a]) {
      const page = await open(file);
      results.push(await page.evaluate(`(async () => {
        const traces = [window.trace, localStorage.trace, document.cookie, console.log.constructor.trace];
        window.trace = localStorage.trace = document.cookie = console.log.constructor.trace = 'a=1';
        return [traces.join(''), (await fetch('a.txt')).status, (await fetch('b.txt')).status].join();
      })()`));
      await page.close();
    }
    return results;
  });
  assert.deepEqual(seen, [',200,404', ',200,404', ',404,200', ',200,404']);
});

test('a process that waits unconfined is never given to a confined page', () => {
  const addedFilters = inProgram(async (open, children, file) => {
    const filtersOf = (id) => /Seccomp_filters:\s+(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`))[1];
    for (let i = 0; i < 2; i++) await (await open(file, { sandbox: false })).close();
    const waiting = children();
    const page = await open(file);
    // Those that were waiting end, and the page lives on.
    while (children().some((id) => waiting.includes(id))) await page.advance();
    return filtersOf(children()[0]) - filtersOf('self');
  });
  assert.ok(addedFilters > 0);
});

test('a waiting process that has died is replaced', () => {
  assert.equal(inProgram(async (open, children, file) => {
    for (let i = 0; i < 2; i++) await (await open(file)).close();
    for (const id of children()) process.kill(Number(id), 'SIGKILL');
    return (await open(file)).evaluate('1 + 1');
  }), 2);
});

test('a page runs although Node refuses the snapshot', () => {
  const flags = JSON.stringify(require.resolve('../../js/page/node-flags'));
  const otherFlags = `require(${flags}).NODE_FLAGS.push('--no-lazy-feedback-allocation')`;
  assert.equal(inProgram(async (open, _, file) => (await open(file)).evaluate('1 + 1'), otherFlags), 2);
});
