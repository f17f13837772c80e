// How a page's process is started on systems other than the one that runs the tests.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { confineDecoder, describeExit } = require('../../js/page/sandbox');

for (const musl of ['/lib/ld-musl-x86_64.so.1', '/usr/lib/x86_64-linux-musl/libc.so']) {
  test(`a confined program can be loaded by ${musl}`, (t) => {
    t.mock.method(fs, 'readFileSync', () => `7f00-7f10 r-xp 00000000 08:01 42    ${musl}\n`);
    const args = confineDecoder({ sandbox: true, memory: 2 ** 30 }, '/nowhere/bin/ffmpeg', '/a.mp4');
    const granted = (option) => args.filter((_, i) => args[i - 1] === option);
    assert.deepEqual(granted('--execute'), ['/nowhere/bin/ffmpeg', musl]);
    assert.ok(granted('--read').includes(path.dirname(musl)));
    assert.ok(granted('--read').includes('/etc/ld-musl-x86_64.path'));
  });
}

test("the C library's folder is granted, but not that of a library with a like name", (t) => {
  t.mock.method(fs, 'readFileSync', () => '/old/libc-2.28.so\n/new/libc.so.6\n/project/libc-helper.so\n');
  const args = confineDecoder({ sandbox: true, memory: 2 ** 30 }, '/nowhere/bin/ffmpeg', '/a.mp4');
  assert.deepEqual(['/old', '/new', '/project'].filter((folder) => args.includes(folder)), ['/old', '/new']);
});

test("a page under Yarn's Plug'n'Play names the setting that it needs", (t) => {
  const describe = () => describeExit(1, null, "Error: Cannot find module 'a'\n  code: 'MODULE_NOT_FOUND'");
  assert.match(describe(), /Cannot find module 'a'/);
  process.versions.pnp = '3';
  t.after(() => delete process.versions.pnp);
  assert.match(describe(), /nodeLinker node-modules/);
});
