'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { openHtml } = require('../page/support');
const { windowOf } = require('./support');

// Its letters are all 0.6 em wide, which the narrow ones of the default font are not.
const FOLDER = path.dirname(require.resolve('@fontsource/roboto-mono/package.json'));
const LATIN = 'files/roboto-mono-latin-400-normal.woff2';
const BYTES = fs.readFileSync(path.join(FOLDER, LATIN));

function isDrawnIn(window, family, text = 'iiii') {
  const context = new window.OffscreenCanvas(1, 1).getContext('2d');
  context.font = `100px ${family}`;
  return Math.round(context.measureText(text).width) === 60 * text.length;
}

test('a face is used while it is loaded and in the set', async () => {
  const window = windowOf('', { root: FOLDER });
  const { fonts } = window.document;
  const face = new window.FontFace('By URL', `url(old.eot?), url("${LATIN}") format("woff2")`);
  assert.equal(face.status, 'unloaded');
  assert.equal(await face.load(), face);
  assert.equal(isDrawnIn(window, '"By URL"'), false);
  fonts.add(face);
  assert.equal(isDrawnIn(window, '"by url", serif'), true);

  // The same file under another name comes and goes by itself.
  fonts.add(new window.FontFace('Bytes', BYTES)).delete(face);
  assert.deepEqual([isDrawnIn(window, '"By URL"'), isDrawnIn(window, 'Bytes')], [false, true]);
  assert.deepEqual(window.findings, []);
});

test('an @font-face rule is loaded when a canvas first names it', async () => {
  const sheet = `<style>@font-face { font-family: "Rule"; src: url(${LATIN}) }</style>`;
  const window = windowOf(sheet, { root: FOLDER });
  const { fonts } = window.document;
  const done = new Promise((resolve) => (fonts.onloadingdone = resolve));
  assert.deepEqual([fonts.size, fonts.check('bold 9px/2 Rule')], [1, false]);
  assert.equal(isDrawnIn(window, 'Rule'), false);
  assert.equal(fonts.status, 'loading');
  assert.equal(await fonts.ready, fonts);
  assert.deepEqual([fonts.check('9px Rule'), isDrawnIn(window, 'Rule')], [true, true]);
  assert.equal((await done).fontfaces[0].family, 'Rule');
});

test('a family that is split by ranges of characters draws them all', async () => {
  const window = windowOf(`<style>${fs.readFileSync(`${FOLDER}/400.css`, 'utf8')}</style>`, { root: FOLDER });
  await window.document.fonts.load('9px "Roboto Mono"', 'iж');
  assert.ok(isDrawnIn(window, '"Roboto Mono"', 'iiжж'));
});

test('light text is about as heavy as dark text', () => {
  const window = windowOf();
  window.document.fonts.add(new window.FontFace('Weighed', BYTES));
  const [light, dark] = ['white', 'black'].map((fillStyle) => {
    const context = new window.OffscreenCanvas(80, 20).getContext('2d');
    Object.assign(context, { fillStyle, font: '13px Weighed' }).fillText('Score 120', 2, 15);
    return context.getImageData(0, 0, 80, 20).data.filter((_, i) => i % 4 === 3).reduce((a, b) => a + b);
  });
  assert.ok(light / dark < 1.2, `${light} against ${dark}`);
});

test('a file that is missing or is no font rejects, and is reported', async () => {
  const window = windowOf('', { root: FOLDER });
  const { FontFace } = window;
  await assert.rejects(new FontFace('a', 'url(none.ttf)').load(), { name: 'NetworkError' });
  await assert.rejects(new FontFace('b', 'url(package.json)').load(), { name: 'NetworkError' });
  await assert.rejects(new FontFace('c', new Uint8Array(9)).loaded, { name: 'SyntaxError' });
  await assert.rejects(window.document.fonts.load('Sizeless'), { name: 'SyntaxError' });
  assert.match(window.findings.join('\n'), /none.ttf.*\n.*font b is no TrueType/);
});

test('a font that a linked sheet gives to some text has loaded before the page has', async () => {
  const page = await openHtml(`<link rel="stylesheet" href="css/fonts.css"><p>Text</p>
    <script>onload = () => { window.ready = (${isDrawnIn})(window, 'Linked'); }</script>`, {
    'css/fonts.css': '@font-face { font-family: Linked; src: url(../a.woff2) } p { font: 9px Linked }',
    'a.woff2': BYTES,
  });
  assert.equal(await page.evaluate('ready'), true);
  await page.close();
});
