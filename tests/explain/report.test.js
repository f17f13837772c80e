'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');
const { rastra } = require('../cli/support');
const { folderOf } = require('../page/support');
const { files, squares } = require('./support');

let browser;
before(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
});
after(() => browser.close());

// `troubles` gathers the report's errors, dialogs and requests.
async function openReport(html, ...args) {
  const folder = folderOf({ '<b>.html': html, ...files });
  await rastra(['explain', '<b>.html', '--report', 'report.html', ...args], folder);
  const file = path.join(folder, 'report.html');
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href, { waitUntil: 'commit' });
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('dialog', (dialog) => troubles.push(dialog.message()));
  page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
  page.on('request', (request) => request.url().startsWith('data:') || troubles.push(request.url()));
  await page.waitForSelector('#caption:not(:empty)');
  return { page, troubles, bytes: fs.statSync(file).size, folder };
}

// The colour that the viewer shows at a pixel of the 64x64 target, once it shows that command.
async function colorAt(page, command, x, y) {
  await page.waitForSelector(`#caption:text("after command ${command}")`);
  return page.evaluate(([left, top]) => {
    const canvas = document.getElementById('picture');
    const scale = 0.94 * Math.min(canvas.width, canvas.height) / 64;
    const at = [canvas.width / 2 + (left - 31.5) * scale, canvas.height / 2 + (top - 31.5) * scale];
    return [...canvas.getContext('2d').getImageData(...at, 1, 1).data.subarray(0, 3)];
  }, [x, y]);
}

test('the keys step through a frame, its pictures and its panels', async () => {
  const { page, troubles } = await openReport(squares(), '--pixel', '40,20');
  const panel = async (key) => {
    await page.keyboard.press(key);
    return page.innerText('#panel');
  };
  assert.equal(await page.locator('[role=option]').count(), 3);
  await page.keyboard.press('Home');
  assert.deepEqual(await colorAt(page, 1, 35, 29), [0, 0, 255]);
  assert.match(await panel('ArrowDown'), /4 vertices · 256 pixels changed[^]*passed\s+256/);
  assert.deepEqual(await colorAt(page, 2, 35, 29), [255, 0, 0]);
  assert.match(await panel('n'), /fails the depth test[^]*depth test\s+−256/);
  assert.match(await panel('2'), /corner[^]*paint vec3\s+0, 1, 0/);
  assert.match(await panel('3'), /gl_Position[^]*\/\/ <img src=x onerror=alert\(1\)>/);
  assert.match(await panel('5'), /Pixel 40,20[^]*rejected: depth/i);
  assert.deepEqual(troubles, []);
});

test("a page that fails has a report of its findings, in which the page's text stays text", async () => {
  const attack = '</script><img src=x onerror=alert(1)>{{script}}';
  const html = `<script>throw new Error(${JSON.stringify(attack).replace('/', '\\/')})</script>`;
  const { page, troubles, folder } = await openReport(html);
  const text = await page.innerText('body');
  assert.ok(text.includes(`Uncaught Error: ${attack}`));
  assert.ok(text.includes('<b>.html:1') && !text.includes(folder));
  assert.equal(await page.locator('img, b').count(), 0);
  assert.deepEqual(troubles, []);
});

test('the report on thousands of draws is small, and ends with the last picture', async () => {
  const { page, troubles, bytes } = await openReport(squares(`gl.disable(gl.DEPTH_TEST);
    for (let i = 0; i < 4000; i++) square([Math.random() - 1, Math.random() - 1, 0], [Math.random(), 0, 1]);
    square([0, 0, 0], [1, 1, 0]);`));
  assert.ok(bytes < 2 << 20, `${bytes} bytes`);
  assert.match(await page.innerText('#summary'), /^4,003 draws/);
  assert.deepEqual(await colorAt(page, 4004, 35, 29), [255, 255, 0]);
  assert.deepEqual(troubles, []);
});
