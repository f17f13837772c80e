/* global XMLHttpRequest */
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { before, test } = require('node:test');
const { open } = require('rastra/page');
const { findingsOf, folderOf, openHtml, pngOf, run } = require('./support');

const gbk = (text) => Buffer.from(text.replaceAll('画', '\xbb\xad').replaceAll('布', '\xb2\xbc'), 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

let page;
before(async () => {
  const root = folderOf({
    'my pages/a #1.html': `<!DOCTYPE html>
      <link rel="stylesheet" href="../sheet.css">
      <script src="/lib.js"></script>
      <script defer src="../say.js?deferred"></script>
      <script>log.push('inline');
        document.addEventListener('DOMContentLoaded', () => log.push('parsed'))</script>
      <body onload="log.push('load ' + document.readyState)">
      <script>
        document.write('<canvas id="written"></canvas>');
        log.push('written ' + written.clientWidth);
        document.write('<script src="../say.js?written"><\\/script><p id="after">');
        log.push('after ' + !!window.after);
      </script>
      <img src="../dot.png" onload="log.push(tagName)">
      <script id="shader" type="x-shader/x-vertex">a < b</script>
      <iframe src="../frame.html"></iframe>`,
    'lib.js': 'log.push("library, body " + document.body);' +
      'Promise.resolve().then(() => log.push("microtask"))',
    'say.js': 'log.push(document.currentScript.src.split("?")[1] + " script")',
    'frame.html': '<canvas id="c"></canvas>' +
      '<script>onload = () => parent.log.push("frame " + c.clientWidth)</script>',
    'sheet.css': 'canvas { width: 77px }',
    'dot.png': pngOf(1, 1, [0, 0, 0, 0]),
    'shader.glsl': '\ufeffvoid main() {} // é',
    'data.json': '{ "list": [1] }',
  });
  page = await open(path.join(root, 'my pages/a #1.html'), { root, query: 'a=1 2', initScript: 'log = []' });
});

test('a document loads in a browser\'s order', async () => {
  assert.deepEqual(await page.evaluate('log'), [
    'library, body null', 'microtask', 'inline', 'written 77', 'after false', 'written script',
    'deferred script', 'parsed', 'IMG', 'frame 300', 'load complete',
  ]);
  assert.deepEqual(page.messages, []);
});

test('the page has an http: origin and a query, and is its own parent', async () => {
  assert.deepEqual(await page.evaluate('[location.href, parent === window, shader.innerText]'),
    ['http://localhost/my%20pages/a%20%231.html?a=1%202', true, 'a < b']);
});

test('XMLHttpRequest reads files, synchronously too', async () => {
  assert.deepEqual(await run(page, async () => {
    const send = (url, async, responseType) => new Promise((resolve) => {
      const request = new XMLHttpRequest();
      request.open('GET', url, async);
      if (responseType) request.responseType = responseType;
      request.onloadend = () => resolve(request);
      request.send();
      if (!async) resolve(request.readyState === 4 && request);
    });
    const text = await send('../shader.glsl', false);
    return [
      [text.status, text.responseText, text.getResponseHeader('Content-Length')],
      (await send('../shader.glsl', true)).responseText,
      (await send('/data.json', true, 'json')).response,
      (await send('/data.json', true, 'json')).response.list instanceof Array,
      (await send('../shader.glsl', true, 'json')).response,
      (await send('data:,abc', true, 'arraybuffer')).response instanceof ArrayBuffer,
      (await send('absent', false)).status,
      (await send('absent', true)).status,
    ];
  }), [[200, 'void main() {} // é', '23'], 'void main() {} // é', { list: [1] }, true, null, true, 404, 404]);
});

test('fetch gives values of the page\'s realm', async () => {
  assert.deepEqual(await run(page, async () => [
    await (await fetch('/shader.glsl')).text(),
    (await (await fetch('/data.json')).json()).list instanceof Array,
    await (await fetch('/dot.png')).arrayBuffer() instanceof ArrayBuffer,
    (await (await fetch('/dot.png')).blob()).type,
    (await fetch('/absent')).ok,
  ]), ['void main() {} // é', true, true, 'image/png', false]);
});

test('frames that are removed while they load do not hold the page back', async () => {
  const html = `<iframe src="leaves.html"></iframe><iframe id="early" src="leaves.html"></iframe>
    <iframe src="absent.html"></iframe><script>early.remove()</script>`;
  const files = { 'leaves.html': '<script>frameElement.remove()</script><script>never()</script>' };
  const framed = await openHtml(html, files);
  assert.deepEqual(await framed.evaluate('[document.readyState, frames.length]'), ['complete', 1]);
  assert.deepEqual(framed.messages.map(({ source }) => source), ['resource']);
});

test('a logged error shows only the page\'s own calls', async () => {
  const logging = await openHtml('<script>console.log(new Error("logged"))</script>');
  assert.equal(logging.messages[0].text, 'Error: logged\n    at http://localhost/index.html:1:21');
});

test('evaluate gives JSON values, and rejects with what an expression throws', async () => {
  assert.deepEqual(await page.evaluate('{ a: [1, undefined], b: new Date(0) }'),
    { a: [1, null], b: '1970-01-01T00:00:00.000Z' });
  assert.equal(await page.evaluate('undefined'), undefined);
  assert.equal(await page.evaluate('var x = 2; x * 3;'), 6);
  await assert.rejects(page.evaluate('null.x'), /threw TypeError: Cannot read/);
  await assert.rejects(page.evaluate('1 +'), /SyntaxError/);
  await assert.rejects(page.screenshot(), /no canvas has a context/);
});

test('every failure is a message at its file and line, and none rejects a call', async () => {
  const faulty = await openHtml([
    '<script>document.write("<p>\\n\\n"); console.log("%s!", "hi", { a: 1 }); console.warn("care")</script>',
    '<script src="absent.js"></script>',
    '<script src="bad.js"></script>',
    '<script>',
    '  let a = 1；',
    '</script><script type="module">null.y</script>',
    '<body',
    '  onload="main()">',
    '<script>',
    '  new Image().src = "absent.png";',
    '  setInterval(() => { throw new RangeError("again") }, 10);',
    '  (async () => { await 0; null.x })();',
    '  const late = Promise.reject(new Error("handled later")); setTimeout(() => late.catch(() => {}));',
    '  throw "a string";',
    '</script>',
  ].join('\r\n'), { 'bad.js': '\n\nundefinedFunction();' });
  await faulty.advance(3);
  assert.deepEqual(findingsOf(faulty).map((line) => line.replace(/load \S*\//, 'load ')), [
    'index.html:2: cannot load absent.js: there is no such file',
    'bad.js:3: Uncaught ReferenceError: undefinedFunction is not defined',
    'index.html:5: Uncaught SyntaxError: Invalid or unexpected token',
    'index.html:9: Uncaught a string',
    'index.html:10: cannot load absent.png: there is no such file',
    'index.html:6: Uncaught TypeError: Cannot read properties of null (reading \'y\')',
    'index.html:8: Uncaught ReferenceError: main is not defined',
    'index.html:12: Uncaught (in promise) TypeError: Cannot read properties of null (reading \'x\')',
    'index.html:11: Uncaught RangeError: again',
  ]);
  assert.equal(faulty.messages.at(-1).count, 5);
  assert.deepEqual(faulty.messages.slice(0, 2).map(({ type, text }) => [type, text]),
    [['log', 'hi! { a: 1 }'], ['warning', 'care']]);
});

test('pages and their scripts are read in the encoding that they were saved in', async () => {
  const markup = '<script src="a.js"></script><script>text += "画"</script>';
  const script = 'text = "布"';
  const saved = [
    [markup, script],
    [`<meta charset="GB2312">${markup}`, script].map(gbk),
    [markup, script].map(utf16),
    [utf16(markup), script],
    [markup, utf16(script).swap16()],
  ];
  for (const [html, js] of saved) {
    assert.equal(await (await openHtml(html, { 'a.js': js })).evaluate('text'), '布画');
  }
});

test('a page that declares no encoding is read in the likeliest, and so are its scripts', async () => {
  const saved = {
    '绘制一个三角形，并且在画布上旋转':
      'bbe6d6c6d2bbb8f6c8fdbdc7d0cea3acb2a2c7d2d4dabbadb2bcc9cfd0fdd7aa',
    '三角形を描画して、シェーダを初期化する':
      '8e4f8a708c6082f0956089e682b582c4814183568346815b835f82f08f898afa89bb82b782e9',
    'Größe ändern für den Würfel – 90°':
      '4772f6df6520e46e6465726e2066fc722064656e2057fc7266656c2096203930b0',
  };
  const library = `<script>${'var unused;\n'.repeat(10_000)}</script>`;
  for (const [text, hex] of Object.entries(saved)) {
    const around = (before, after) =>
      Buffer.concat([Buffer.from(before), Buffer.from(hex, 'hex'), Buffer.from(after)]);
    const page = await openHtml(around(`${library}<title>`, '</title><script src=a.js></script>'),
      { 'a.js': around('text = "', '"') });
    assert.deepEqual(await page.evaluate('[document.title, text]'), [text, text]);
  }
});

test('modules, workers, and fetched text and JSON may be in UTF-16', async () => {
  const wide = await openHtml('<script type="module" src="main.js"></script>', {
    'main.js': utf16(`import imported from './a.json' with { type: 'json' };
      const request = new XMLHttpRequest();
      request.responseType = 'json';
      request.open('GET', 'a.json');
      request.send();
      window.texts = Promise.all([
        imported,
        fetch('a.json').then((response) => response.json()),
        fetch('a.frag').then((response) => response.text()),
        new Promise((resolve) => request.onload = () => resolve(request.response)),
        new Promise((resolve) => new Worker('worker.js').onmessage = ({ data }) => resolve(data)),
      ]);`),
    'a.json': utf16('"画"'),
    'a.frag': utf16('画').swap16(),
    'worker.js': utf16('postMessage("画")'),
  });
  assert.deepEqual(await wide.evaluate('texts'), Array(5).fill('画'));
});

test("a sheet and its fonts are read by its mark, its @charset, or else its page's encoding", async () => {
  const sheet = '.画 { width: 7px } @font-face { font-family: 布; src: url(a.ttf) }';
  const markup = '<link rel="stylesheet" href="a.css"><p id="p" class="画">';
  const saved = [
    [markup, utf16(sheet)],
    [markup, gbk(`@charset "gbk"; ${sheet}`)],
    [markup, `@charset "unheard-of"; ${sheet}`],
    [gbk(`<meta charset="gbk">${markup}`), gbk(sheet)],
    [gbk(`<meta charset="gbk">${markup}`), `@charset "UTF-8"; ${sheet}`],
  ];
  for (const [html, css] of saved) {
    const styled = await openHtml(html, { 'a.css': css });
    assert.deepEqual(await styled.evaluate('[p.clientWidth, [...document.fonts][0].family]'), [7, '布']);
  }
});

test('a mistake in a file of JSON is put at its line there', async () => {
  const broken = await openHtml(`<script type="module">import './a.json' with { type: 'json' };</script>
    <script>fetch('b.json').then((response) => response.json());</script>`,
  { 'a.json': '{\r\n  "a": 1,\r\n}', 'b.json': '[\n1 2]' });
  await broken.advance();
  assert.deepEqual(findingsOf(broken).map((finding) => finding.split(' ')[0]), ['a.json:3:', 'b.json:2:']);
});

test('a preload fires load or error, and may then become a sheet', async () => {
  const preloading = await openHtml(`<script>log = []</script><canvas id="c"></canvas>
    <link rel="preload" as="style" href="a.css" onload="log.push(rel); rel = 'stylesheet'">
    <link rel="modulepreload" href="a.js" onload="log.push(rel)">
    <link rel="preload" as="image" href="absent.png" onerror="log.push('error')">
    <link rel="preload" as="font" href="unheeded.woff">
    <link rel="preload" href="a.js" onload="log.push('without as')">`,
  { 'a.css': 'canvas { width: 77px }', 'a.js': 'log.push("ran")' });
  assert.deepEqual(await preloading.evaluate('[c.clientWidth, ...log]'),
    [77, 'preload', 'modulepreload', 'error', 'stylesheet']);
  assert.match(findingsOf(preloading).join('\n'), /^index.html:4: cannot load \S*absent.png[^\n]*$/);
});
