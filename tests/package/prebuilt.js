// Reads the binaries of the tarball that RASTRA_PACKAGE names, for all platforms, without running them.
// `make test-package` runs this.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after, test } = require('node:test');

const MACHINES = { x64: /X86-64/, arm64: /AArch64/ };
const LIBRARIES = { glibc: /^(lib(c|m|dl|pthread)|ld-linux-[\w-]+)\.so\.\d$/, musl: /^libc\.so$/ };
const NEWEST_GLIBC_MINOR = 28;
const MAX_BYTES = 5e6;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-prebuilt-'));
after(() => fs.rmSync(scratch, { recursive: true }));
execFileSync('tar', ['-xzf', process.env.RASTRA_PACKAGE, '--strip-components=1', '-C', scratch]);

const readelf = (option, file) => execFileSync('readelf', ['--wide', option, file], { encoding: 'utf8' });
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const sizes = fs.readdirSync(scratch, { recursive: true })
  .map((name) => [name, fs.statSync(path.join(scratch, name))]).filter(([, stats]) => stats.isFile());

function checkBinary(file, arch, libc) {
  assert.match(readelf('--file-header', file), MACHINES[arch]);
  const needed = matches(readelf('--dynamic', file), /\(NEEDED\).*\[(.*)\]/g);
  assert.notEqual(needed.length, 0);
  for (const library of needed) assert.match(library, LIBRARIES[libc]);
  if (libc !== 'glibc') return;

  // The linker leaves a function that the oldest glibc lacks without a version.
  for (const symbol of matches(readelf('--dyn-syms', file), /GLOBAL +DEFAULT +UND (\S+)/g)) {
    const minor = /@GLIBC_2\.(\d+)/.exec(symbol)?.[1];
    assert.ok(symbol.startsWith('napi_') || Number(minor) <= NEWEST_GLIBC_MINOR, `${file} needs ${symbol}`);
  }
}

for (const arch of Object.keys(MACHINES)) {
  for (const libc of Object.keys(LIBRARIES)) {
    const folder = `build/linux-${arch}-${libc}`;

    test(`${folder} needs only its C library`, () => {
      for (const name of ['rastra.node', 'rastra-confine', 'rastra-window']) {
        const file = path.join(scratch, folder, name);
        fs.accessSync(file, fs.constants.X_OK);
        checkBinary(file, arch, libc);
      }
    });

    test(`${folder} and the files that all platforms share are under 5 MB, jsdom aside`, (t) => {
      const own = sizes.filter(([name]) => !name.startsWith('build/') || name.startsWith(folder));
      const bytes = own.reduce((sum, [, stats]) => sum + stats.size, 0);
      t.diagnostic(`${bytes} bytes`);
      assert.ok(bytes < MAX_BYTES);
    });
  }
}
