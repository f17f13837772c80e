/* global document, window, context, load, pixel, uploaded */
'use strict';

const assert = require('node:assert/strict');
const { before, test } = require('node:test');
const { PNG } = require('pngjs');
const { findingsOf, openHtml, pixelAt, pngOf, run } = require('../page/support');

const FAINT = [255, 192, 128, 1];
const RED = [255, 0, 0, 255];
const NOTHING = [0, 0, 0, 0];

const HELPERS = `<script>
  function context(attributes, ...colour) {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
    const gl = canvas.getContext('experimental-webgl', attributes);
    gl.clearColor(...colour);
    gl.clear(gl.COLOR_BUFFER_BIT);
    return gl;
  }
  function pixel(gl) {
    const rgba = new Uint8Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    return [...rgba];
  }
  function uploaded(source) {
    const gl = context({}, 0, 0, 0, 0);
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return pixel(gl);
  }
  async function load(src) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image;
  }
</script><body>`;

let page;
before(async () => {
  page = await openHtml(HELPERS, { 'faint.png': pngOf(1, 1, FAINT) });
});

test('a frame clears the drawing buffer unless it is preserved, but the picture stays', async () => {
  assert.deepEqual(await run(page, async () => {
    const [plain, kept] = [false, true].map((keep) => context({ preserveDrawingBuffer: keep }, 1, 0, 0, 1));
    document.body.replaceChildren(plain.canvas, kept.canvas);
    const before = pixel(plain);
    await new Promise((resolve) => setTimeout(resolve, 20));
    return [before, pixel(plain), pixel(kept)];
  }), [RED, NOTHING, RED]);
  assert.deepEqual(pixelAt(await page.screenshot(), 1, 1), RED);
});

test('a canvas outside the document keeps its buffer, through setting its own size too, until it is shown',
  async () => {
    assert.deepEqual(await run(page, async () => {
      const gl = context({}, 1, 0, 0, 1);
      gl.canvas.width = 2;
      await new Promise((resolve) => setTimeout(resolve, 20));
      document.body.replaceChildren(gl.canvas);
      return pixel(gl);
    }), RED);
    assert.deepEqual(pixelAt(await page.screenshot(), 1, 1), RED);
  });

test('the picture has straight alpha and the size of the resized canvas', async () => {
  await run(page, () => {
    const gl = context({}, 0, 0.2, 0, 0.2);
    gl.canvas.setAttribute('width', '5');
    gl.clear(gl.COLOR_BUFFER_BIT);
    const overlay = Object.assign(document.createElement('canvas'), { width: 5, height: 2 });
    overlay.getContext('2d');
    document.body.replaceChildren(overlay, gl.canvas);
  });
  const png = await page.screenshot();
  assert.deepEqual([PNG.sync.read(png).width, pixelAt(png, 4, 1)], [5, [0, 255, 0, 51]]);
});

test('every kind of source is a texture, and keeps the colour of faint pixels', async () => {
  assert.deepEqual(await run(page, async (faint) => {
    const straight = context({ premultipliedAlpha: false }, ...faint.map((byte) => byte / 255)).canvas;
    const pen = document.createElement('canvas').getContext('2d');
    pen.drawImage(context({}, 1, 0, 0, 1).canvas, 0, 0);
    return [
      uploaded(straight),
      uploaded(await load(straight.toDataURL())),
      uploaded(await load('faint.png')),
      uploaded(new window.ImageData(new Uint8ClampedArray(faint), 1)),
      uploaded(pen.canvas),
      uploaded(document.createElement('canvas')),
    ];
  }, FAINT), [FAINT, FAINT, FAINT, FAINT, RED, NOTHING]);
});

test('a context is lost and restored by events, and that is no failure', async () => {
  assert.deepEqual(await run(page, async () => {
    const gl = context({}, 1, 0, 0, 1);
    const extension = gl.getExtension('WEBGL_lose_context');
    const next = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, resolve));
    gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    extension.loseContext();
    const event = await next('webglcontextlost');
    const whileLost = [event instanceof window.WebGLContextEvent, gl.isContextLost(), uploaded(gl.canvas)];
    setTimeout(() => extension.restoreContext());
    await next('webglcontextrestored');
    return [...whileLost, gl.isContextLost()];
  }), [true, true, NOTHING, false]);
  assert.deepEqual(page.messages, []);
});

test('a GL error is a message at the line of its call', async () => {
  await page.evaluate('uploaded(new ImageData(20000, 1))');
  assert.match(findingsOf(page)[0], /^index.html:18: .*texImage2D.*20000/);
});
