'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { rastra, render } = require('../cli/support');
const { folderOf, openHtml } = require('../page/support');
const { files, squares } = require('./support');

const explain = (html, ...args) =>
  rastra(['explain', 'page.html', ...args], folderOf({ 'page.html': html, ...files }));

test("a pixel's history has each clear and fragment, and the test that rejected one", async () => {
  const { status, stdout } = await explain(squares(), '--pixel', '35,30');
  assert.equal(status, 0);
  assert.match(stdout, /^Nothing was found wrong.\n\nPixel 35,30 is rgba\(255, 0, 0, 255\)/);
  assert.match(stdout, /^page.html:16:4: clear\n.*\n {4}the pixel is then \(0, 0, 1, 1\)$/m);
  assert.match(stdout, /at depth 0.5: drawn\n +uv = \(0.2188, 0.09375\)/);
  assert.match(stdout, /at depth 0.75: rejected by the depth test\n/);
  assert.deepEqual(stdout.match(/called from .*/g),
    ['called from page.html:17:1', 'called from page.html:18:1']);
});

test('an encoding that is not declared is named where its letters break the page', async () => {
  // Shift-JIS for 表, whose second byte is a backslash.
  const html = Buffer.from(`<script>title = "\x95\x5c";</script>
    <img src="\x95\x5c.png">
    <script>missing(); // \x95\x5c</script>`, 'latin1');
  const misread = async (page) => JSON.parse((await explain(page, '--json')).stdout).findings
    .flatMap((finding) => [finding, ...finding.consequences])
    .filter(({ notes }) => notes.some(({ text }) => /may be misread/.test(text)))
    .map(({ line }) => line).sort();
  assert.deepEqual(await misread(html), [1, 2]);
  assert.deepEqual(await misread(Buffer.concat([Buffer.from('<meta charset=utf-8>'), html])), [1, 2]);
  assert.deepEqual(await misread(Buffer.concat([Buffer.from('<meta charset=sjis>'), html])), []);
});

test('a pixel outside the picture is wrong usage', async () => {
  const { status, stderr } = await explain(squares(), '--pixel', '64,0');
  assert.equal(status, 2);
  assert.match(stderr, /outside the 64x64 picture/);
});

test('an error in every frame is one finding, and the console stays out of the JSON', async () => {
  const html = squares(`console.log('hello'); let first = 5;
    function frame() { gl.drawArrays(gl.LINES, -first++, 2); requestAnimationFrame(frame); }
    requestAnimationFrame(frame);`);
  const { stdout, stderr } = await explain(html, '--json', '--frames', '7');
  const { failed, findings } = JSON.parse(stdout);
  assert.deepEqual([failed, stderr], [false, 'hello\n']);
  assert.deepEqual(findings.map(({ line, count }) => [line, count]), [[20, 7]]);
});

test('render explains a blank picture, and passes the console on once', async () => {
  const html = squares("console.log('once')")
    .replace('gl.enable(gl.DEPTH_TEST)', 'gl.enable(gl.CULL_FACE); gl.cullFace(gl.FRONT)');
  const { status, stdout, stderr } = await render(html, [], { files });
  assert.deepEqual([status, stdout], [0, 'once\n']);
  assert.match(stderr, /^page.html:1[24]:\d+: warning: .*cull/);
});

test('a page that waits for a click, or uploads an image until it has loaded, has no finding', async () => {
  const html = squares(`const image = new Image();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    const upload = () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    upload();
    image.onload = upload;
    image.src = c.toDataURL();
    c.onclick = () => square([0, 0, 0], [1, 1, 1]);
    if (gl.HALF_FLOAT) gl.depthMask(gl.FALSE);`).replace(/^square.*/gm, '');
  assert.equal((await explain(html)).stdout, 'Nothing was found wrong.\n');
});

test('a script explains its page after the calls that it has made, and the page goes on', async () => {
  const html = squares('c.onclick = () => { gl.enable(gl.BLENDS); square([-1, -1, 0], [1, 1, 0]); };');
  const page = await openHtml(html, files);
  await page.click(1, 1);
  const { findings, pixel } = await page.explain({ pixel: { x: 2, y: 60 } });
  assert.deepEqual(findings.map(({ kind, fix, consequences }) => [kind, fix, consequences.length]),
    [['unknown-constant', 'did you mean BLEND?', 1]]);
  assert.deepEqual([pixel.color, pixel.steps.map(({ call }) => call)], [[255, 255, 0, 255], ['drawArrays']]);
  assert.equal(await page.evaluate('c.width'), 64);
  await assert.rejects(page.explain({ pixel: [1, 2] }), /pixel must be/);
  await page.close();
});
