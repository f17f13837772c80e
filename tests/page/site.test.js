'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { Site } = require('../../js/page/site');
const { folderOf } = require('./support');

const folder = folderOf({
  'secret.txt': 'secret',
  'lib/helper.js': 'helper',
  'root/index.html': 'page',
  'root/.env': 'secret',
  'root/.git/config': 'secret',
  'root/Img/Sky Box.PNG': 'sky',
  'root/cafe\u0301 100%.txt': 'coffee',
  'root/twin.txt': 'lower',
  'root/TWIN.txt': 'upper',
  'root/node_modules/.pnpm/a/a.js': 'package',
  'root/node_modules/.cache/build': 'secret',
  'root-beside/file': 'secret',
});
const at = (name) => path.join(folder, name);
fs.symlinkSync('../secret.txt', at('root/out.txt'));
fs.symlinkSync('../root-beside', at('root/beside'));
fs.symlinkSync('twin.txt', at('root/in.txt'));
fs.symlinkSync('.env', at('root/shown.txt'));
fs.symlinkSync('.pnpm/a', at('root/node_modules/a'));
execFileSync('mkfifo', [at('root/pipe')]);

const site = new Site(at('root/index.html'), undefined);
const serve = (url, ask) => site.serve({ url: new URL(url, site.pageUrl).href, ...ask });

test('files under the root are served, by any case or Unicode form that names one file', () => {
  const files = {
    '/': 'page', 'in.txt': 'lower', 'img\\sky box.png?v=2': 'sky', 'caf\u00e9 100%.txt': 'coffee',
    'TWIN.txt': 'upper', 'node_modules/a/a.js': 'package',
  };
  for (const [url, text] of Object.entries(files)) assert.equal(String(serve(url).body), text, url);
  assert.equal(serve('Img/Sky Box.PNG').headers['content-type'], 'image/png');
  assert.equal(serve('Twin.txt').status, 404);
});

test('nothing outside the root, hidden or special is served', () => {
  const urls = ['../secret.txt', '..%2fsecret.txt', '%2e%2e%2f%2e%2e/secret.txt', 'out.txt', 'OUT.txt',
    'beside/file', '..%2froot-beside/file', '.env', '%2eenv', '.git/config', 'shown.txt', 'pipe', 'a%00b',
    'node_modules/.cache/build', 'Img%2f..%2f..%2fsecret.txt', 'a/'.repeat(200_000),
    'Img%2f..%2f'.repeat(50_000) + '.env', at('secret.txt'), 'x'.repeat(5000)];
  for (const url of urls) {
    const { status, body, problem } = serve(url);
    assert.deepEqual([status, body], [404, undefined], url);
    assert.match(problem, /^cannot load /);
  }
  assert.equal(serve(`file://${at('secret.txt')}`), undefined);
  assert.equal(serve('https://example.invalid/a.js'), undefined);
});

test('a link that goes up from another link is judged by where the kernel arrives', () => {
  const top = folderOf({
    'a.txt': 'secret', 'outside/file': '',
    'root/index.html': '', 'root/a.txt': 'decoy', 'root/.git/a.txt': 'secret', 'root/.git/refs/file': '',
    'root/shown/a.txt': 'shown', 'root/shown/deep/file': '',
  });
  const linked = new Site(`${top}/root/index.html`, undefined);
  const bodies = ['../outside', '.git/refs', 'shown/deep'].map((target, i) => {
    fs.symlinkSync(target, `${top}/root/step${i}`);
    fs.symlinkSync(`step${i}/../a.txt`, `${top}/root/link${i}`);
    return linked.serve({ url: `http://localhost/link${i}` }).body?.toString();
  });
  assert.deepEqual(bodies, [undefined, undefined, 'shown']);
});

test("a root of / does not serve the parent's environment", () => {
  const whole = new Site(at('root/index.html'), '/');
  const { body, problem } = whole.serve({ url: 'http://localhost/proc/self/environ' });
  assert.equal(body, undefined);
  assert.match(problem, /not a plain file/);
});

test('one range of a file can be asked for', () => {
  const ranges = {
    'bytes=1-2': [206, 'ow', 'bytes 1-2/5'], 'bytes=3-': [206, 'er', 'bytes 3-4/5'],
    'bytes=-9': [206, 'lower', 'bytes 0-4/5'], 'bytes=4-99': [206, 'r', 'bytes 4-4/5'],
    'bytes=5-': [416, '', 'bytes */5'], 'bytes=-': [200, 'lower', undefined],
  };
  for (const [range, expected] of Object.entries(ranges)) {
    const { status, body, headers } = serve('twin.txt', { headers: { range } });
    assert.deepEqual([status, String(body), headers['content-range']], expected, range);
  }
  const { body, headers } = serve('twin.txt', { method: 'HEAD' });
  assert.deepEqual([body, headers['content-length']], [undefined, '5']);
});

test('a file above the root is pointed out with the option that would serve it', () => {
  assert.match(serve('../lib/helper.js').problem, new RegExp(`--root \\S*${path.basename(folder)}$`));
  const wider = new Site(at('root/index.html'), folder);
  assert.equal(String(wider.serve({ url: new URL('../lib/helper.js', wider.pageUrl).href }).body), 'helper');
});

test('a page that is absent, or not under its root, is refused', () => {
  assert.throws(() => new Site(at('absent.html'), undefined), /absent.html: there is no such file/);
  assert.throws(() => new Site(at('root'), undefined), /not a file/);
  assert.throws(() => new Site(at('root/index.html'), at('lib')), /not under the root/);
  assert.throws(() => new Site(at('root/index.html'), at('absent')), /not a folder/);
});
