'use strict';
/* global document, window, createImageBitmap, ImageData */

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { openHtml, run } = require('./support');

const LIMIT = 256;
const EXCESS = /^PageError: the page ran out of memory: its limit is 256 MiB, which --memory or `memory` raises$/;

// Each makes something that holds 16 MiB.
const HOLDERS = {
  objects: () => new Array(2 << 20).fill(0.5),
  buffers: () => new Uint8Array(16 << 20).fill(1),
  WebAssembly: () => new Uint8Array(new WebAssembly.Memory({ initial: 256 }).buffer).fill(1),
  images: () => createImageBitmap(new ImageData(new Uint8ClampedArray(16 << 20).fill(255), 2048)),
  contexts: () => {
    const gl = document.createElement('canvas').getContext('webgl');
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, window.ones ??= new Uint8Array(16 << 20).fill(1), gl.STATIC_DRAW);
    return gl;
  },
};

async function hold(page, make, count) {
  await page.evaluate('window.held ??= []; 0');
  for (let i = 0; i < count; i++) await page.evaluate(`(async () => held.push(await (${make})()))()`);
}

for (const [name, make] of Object.entries(HOLDERS)) {
  test(`${name} count towards the limit`, async () => {
    const page = await openHtml('', {}, { memory: LIMIT });
    await hold(page, make, 1);
    await assert.rejects(hold(page, make, 40), EXCESS);
    await assert.rejects(page.advance(), EXCESS);
  });
}

test('a higher limit holds the same', async () => {
  const page = await openHtml('', {}, { memory: 4 * LIMIT });
  await hold(page, HOLDERS.buffers, 16);
  assert.equal(await page.evaluate('held.length'), 16);
  await page.close();
});

test('a page is stopped in mid-script', async () => {
  const script = `const held = []; while (held.length < 40) held.push((${HOLDERS.buffers})()); for (;;);`;
  await assert.rejects(openHtml(`<script>${script}</script>`, {}, { memory: LIMIT }), EXCESS);
});

test('the kernel refuses what is far past the limit, before it is touched', async () => {
  const page = await openHtml('', {}, { memory: LIMIT });
  const gibibytes = await run(page, () => {
    const held = [];
    try {
      while (held.length < 16) held.push(new ArrayBuffer(2 ** 30));
    } catch {
      // The count tells.
    }
    return held.length;
  });
  assert.ok(gibibytes < 16);
  await page.close();
});
