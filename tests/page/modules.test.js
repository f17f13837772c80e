'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { ImportMap } = require('../../js/page/child/import-map');
const { findingsOf, openHtml } = require('./support');

test('modules run once each, after parsing and in order, with import maps, import() and await', async () => {
  const page = await openHtml(`<script>log = []; onload = () => log.push('load')</script>
    <script type="importmap">{ "imports": { "lib": "./lib/a.js", "lib/": "./lib/" } }</script>
    <script type="module">
      import { a } from 'lib';
      import data from './data.json' with { type: 'json' };
      log.push(['inline', a(), data.list instanceof Array, !!last, document.currentScript].join());
    </script>
    <script defer src="deferred.js"></script>
    <script type="module" src="lib/slow.js" onload="log.push('element')"></script>
    <script nomodule>log.push('nomodule')</script>
    <script src="lib/classic.js"></script>
    <p id="last">`, {
    'lib/a.js': 'import { b } from "lib/b.js"; log.push(import.meta.url); export const a = () => b;',
    'lib/b.js': '\ufeffimport "./a.js"; export const b = import.meta.resolve("lib/é");',
    'lib/slow.js': 'import "lib"; await new Promise((go) => setTimeout(go, 50)); export let at = Date.now();',
    'lib/classic.js': 'later = () => import("./slow.js")',
    'deferred.js': 'log.push("deferred")',
    'data.json': '{ "list": [] }',
  });
  assert.deepEqual(await page.evaluate('log'), ['http://localhost/lib/a.js',
    'inline,http://localhost/lib/%C3%A9,true,true,', 'deferred', 'element', 'load']);
  assert.equal(await page.evaluate('later().then(({ at }) => at)'), 50);
  assert.deepEqual(await page.evaluate(`Promise.all([
    import('data:text/javascript,export default 1'),
    import(URL.createObjectURL(new Blob(['export { a as default } from "lib"']))),
    new Function('return import("lib")')(),
  ]).then(([data, blob, lib]) => [data.default, blob.default === lib.a])`), [1, true]);
  assert.equal(await page.evaluate(`new Promise((resolve) => {
    const script = document.head.appendChild(document.createElement('script'));
    Object.assign(script, { type: 'module', onload: () => resolve(log.at(-1)), src: 'deferred.js' });
  })`), 'deferred');
  assert.deepEqual(page.messages, []);
});

test('a module that cannot run is reported at its cause, and none of its graph runs', async () => {
  const page = await openHtml([
    '<script type="importmap">{ "imports": [] }</script>',
    '<script type="module" src="syntax.js"></script>',
    '<script type="module">import "./ran.js";',
    '  import "three";</script>',
    '<script type="module" src="missing.js" onerror="failed = true"></script>',
    '<script type="module">import "./ran.js";',
    '  import { absent } from "./ran.js";</script>',
    '<script type="module">import "./throws.js"</script>',
    '<script type="module">await 0;',
    '  throw new RangeError("late")</script>',
  ].join('\n'), {
    'syntax.js': 'import "./ran.js";\nlet let;',
    'missing.js': 'import "./ran.js";\nimport "https://cdn.invalid/x.js";',
    'ran.js': 'ran = true',
    'throws.js': '\nthrow new Error("thrown")',
  });
  const findings = findingsOf(page);
  const expected = [
    /^index.html:1: cannot use the import map: "imports" must be/,
    /^missing.js:2: cannot load https:\/\/cdn.invalid\/x.js: .*--allow-net cdn.invalid,/,
    /^syntax.js:2: Uncaught SyntaxError/,
    /^index.html:4: Uncaught TypeError: Failed to resolve module specifier "three": .*import map/,
    /^index.html:7: Uncaught SyntaxError: .*export named 'absent'/,
    /^throws.js:2: Uncaught Error: thrown/,
    /^index.html:10: Uncaught RangeError: late/,
  ];
  expected.forEach((pattern, i) => assert.match(findings[i], pattern));
  assert.equal(findings.length, expected.length);
  assert.deepEqual(await page.evaluate('[window.ran, failed]'), [null, true]);
  assert.deepEqual(await page.evaluate(`Promise.all(['./throws.js', './none.js', 'bare', './syntax.js']
    .map((url) => import(url).catch((error) => error instanceof Error && error.name)))`),
  ['Error', 'TypeError', 'TypeError', 'SyntaxError']);
});

test('an import map takes the narrowest scope and the longest prefix, and its first rule stands', () => {
  const map = new ImportMap();
  map.add(JSON.stringify({
    imports: {
      a: '/a.js', 'a/': '/a/', 'a/b/': '/b/', './old.js': './new.js', bad: 'bare', 'open/': '/open',
    },
    scopes: { '/in/': { a: '/in.js' }, '/in/deep/': { a: '/deep.js' } },
  }), 'http://localhost/');
  map.add('{ "imports": { "a": "/second.js", "c": "/c.js" } }', 'http://localhost/');
  const resolve = (name, from = '') => new URL(map.resolve(name, `http://localhost/${from}`)).pathname;
  assert.deepEqual(['a', 'a/x.js', 'a/b/x.js', '/old.js', 'c', './plain.js'].map((name) => resolve(name)),
    ['/a.js', '/a/x.js', '/b/x.js', '/new.js', '/c.js', '/plain.js']);
  assert.deepEqual([resolve('a', 'in/x.js'), resolve('a', 'in/deep/x.js'), resolve('c', 'in/x.js')],
    ['/in.js', '/deep.js', '/c.js']);
  for (const name of ['bad', 'open/x', 'a/../x', 'unknown']) assert.throws(() => resolve(name), TypeError);
});
