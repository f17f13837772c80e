'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { blame } = require('../../js/explain/blame');
const { evidenceReaders } = require('../../js/explain/evidence');
const { locate } = require('../../js/explain/location');
const { findShaderPlace } = require('../../js/explain/shader-text');
const { Sources } = require('../../js/explain/sources');
const { findLookAlike, nearest } = require('../../js/explain/spelling');
const { framesOf } = require('../../js/explain/stack');
const { folderOf } = require('../page/support');

// The first file is the page.
function sourcesOf(files) {
  const folder = folderOf(files);
  const paths = Object.keys(files).map((name) => path.join(folder, name));
  return new Sources(paths[0], new Set(paths));
}

const SHADER = ['uniform vec4 tint;', 'void main() {', '\tgl_FragColor = tint * 2; // Brighter.', '}'];
const WRITINGS = {
  'a file': SHADER.join('\r\n'),
  'a template': `const text = \`\n${SHADER.join('\n').replace('gl_FragColor', '${target}')}\`;`,
  'joined strings': SHADER.map((line) => `${JSON.stringify(`${line}\n`)} + // It's a line.\n`).join(''),
  'an array': `[${SHADER.map((line) => `'${line}', /* next */\n`).join('')}].join('\\n')`,
  'continued lines': `"${SHADER.join('\\n\\\n')}"`,
};

for (const [name, writing] of Object.entries(WRITINGS)) {
  test(`a place in a shader is found in ${name}, past a library's text and a similar shader`, () => {
    const sources = sourcesOf({ 'a.js': `'void main() { vec4 a = tint * 2; }';\n${writing}` });
    const text = ['#define WRAPPED', ...SHADER].join('\n');
    const place = findShaderPlace({ text, line: 4, column: SHADER[2].indexOf('*') + 1 }, sources.own);
    const { quote, mark } = locate(place, sources);
    assert.match(quote, /Brighter/);
    assert.equal(quote.slice(mark, mark + 3), '* 2');
  });
}

test('a shader that was computed is found nowhere', () => {
  const sources = sourcesOf({ 'a.js': 'void main() {}' });
  assert.equal(findShaderPlace({ text: SHADER.join('\n'), line: 3, column: 9 }, sources.own), undefined);
});

test('files in GBK, UTF-16, with a BOM or with CRLF give the same lines', () => {
  const gbk = (text) => Buffer.from(text.replace('中', '\xd6\xd0'), 'latin1');
  const text = '// 中\nlet a;\n';
  const sources = sourcesOf({
    'a.html': gbk('<meta charset=gbk>中'),
    'gbk.js': gbk(text),
    'bom.js': `\ufeff${text}`,
    'wide.js': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'crlf.js': text.replaceAll('\n', '\r\n'),
  });
  assert.deepEqual(sources.all.slice(1).map((source) => source.text), Array(4).fill(text));
});

test("Windows-1252's own characters are quoted, and a <meta> in a script is only text", () => {
  const script = '"<meta charset=gbk>中"';
  const sources = sourcesOf({ 'a.html': Buffer.from('<p>It is \x935 \x80\x94', 'latin1'), 'a.js': script });
  assert.deepEqual(sources.all.map((source) => source.text), ['<p>It is “5 €”', script]);
});

test('a file that the page has not loaded is not quoted', () => {
  const folder = folderOf({ '.env': 'secret' });
  const sources = new Sources(path.join(folder, 'a.html'), new Set());
  assert.equal(locate({ file: path.join(folder, '.env'), line: 1 }, sources).quote, undefined);
});

test('a long line is quoted around its column', () => {
  const sources = sourcesOf({ 'a.js': `${'a'.repeat(5000)}HERE${'b'.repeat(5000)}` });
  const { quote, mark } = locate({ file: sources.page, line: 1, column: 5001 }, sources);
  assert.ok(quote.length < 150 && quote.startsWith('HERE', mark));
});

test('blame passes libraries and helpers, but not a callback or a part of the program', () => {
  const sources = sourcesOf({
    'a.html': "<script>\nfeed(gl, 'a')\nmain()",
    'b.js': 'ready(image, 1)\ndraw(gl, scene)',
    'c.mjs': 'export function draw() {}',
    'node_modules/d.js': '',
    'e.js': 'x;'.repeat(5000),
  });
  const blamed = (...calls) => path.basename(blame(calls.map(([file, name, line = 1]) =>
    ({ file: path.join(path.dirname(sources.page), file), name, line, column: 1 })), sources).file);
  assert.equal(blamed(['node_modules/d.js'], ['e.js'], ['b.js']), 'b.js');
  assert.equal(blamed(['b.js', 'inner'], ['b.js', 'Object.feed'], ['a.html', '', 2]), 'a.html');
  assert.equal(blamed(['b.js', 'main'], ['a.html', 'onload', 3]), 'b.js');
  assert.equal(blamed(['a.html', 'show'], ['b.js']), 'a.html');
  assert.equal(blamed(['c.mjs', 'draw'], ['b.js', 'frame', 2]), 'c.mjs');
});

test("a stack gives the page's calls, with their functions", () => {
  const stack = `Error
    at run (/usr/lib/rastra/js/webgl/context.js:1:2)
    at new Mesh (http://localhost/a(1).js:3:4)
    at http://localhost/b.js:5:6
    at async load (http://localhost/c.js:7:8)`;
  assert.deepEqual(framesOf(stack), [
    { url: 'http://localhost/a(1).js', line: 3, column: 4, name: 'Mesh' },
    { url: 'http://localhost/b.js', line: 5, column: 6, name: undefined },
    { url: 'http://localhost/c.js', line: 7, column: 8, name: 'load' },
  ]);
});

test('the nearest name is near, or there is none', () => {
  const names = ['LINES', 'LINEAR', 'gl', 'canvas'];
  const guesses = ['LINERAR', 'Canvas', 'cnavas', 'GL', 'el', 'program'].map((name) => nearest(name, names));
  assert.deepEqual(guesses, ['LINEAR', 'canvas', 'canvas', 'gl', undefined, undefined]);
});

test('a look-alike is named, and other text is left alone', () => {
  assert.match(findLookAlike('中文（').advice, /U\+FF08.*full-width.*type \(/);
  assert.match(findLookAlike('c\u0430nvas').advice, /Cyrillic.*type a/);
  assert.match(findLookAlike('a\u200b').advice, /delete U\+200B/);
  assert.equal(findLookAlike('é中'), undefined);
});

test("whatever a page's process sends is read into its shape", () => {
  const read = evidenceReaders(() => undefined);
  const commands = [null, 'x', { counts: 'x', uniforms: [[]] }];
  for (const junk of [null, 7, 'text', [], { commands, names: 1 }]) {
    assert.deepEqual(read.survey(junk).names.webgl, []);
    assert.ok(read.recording(junk).commands.every(({ call, frames }) => call === '' && frames.length === 0));
  }
});
