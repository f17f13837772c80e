// Pages on unmodified libraries, against the pictures that Chromium draws of them.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { PNG } = require('pngjs');
const { open } = require('rastra/page');

const ROOT = path.join(__dirname, '../..');
const PAGES = path.join(__dirname, 'pages');

// Two right renderers round, filter and place edges a little differently.
const LEVELS = 12;
const ALLOWED_SHARE = 0.02;

async function draw(name) {
  const page = await open(path.join(PAGES, `${name}.html`), { root: ROOT });
  try {
    await page.waitFor('document.title === "done"');
    assert.deepEqual(page.messages.filter(({ type }) => type === 'error'), []);
    return await page.screenshot();
  } finally {
    await page.close();
  }
}

// The pixels that differ, as a share of those that are not the reference's background.
function differingShare(actual, reference) {
  const isApart = (i, k) => Math.abs(actual[i + k] - reference[i + k]) > LEVELS;
  let differing = 0;
  let drawn = 0;
  for (let i = 0; i < reference.length; i += 4) {
    if ([0, 1, 2, 3].some((k) => isApart(i, k))) differing++;
    if (reference.readUInt32LE(i) !== reference.readUInt32LE(0)) drawn++;
  }
  return differing / drawn;
}

for (const file of fs.readdirSync(PAGES).filter((entry) => entry.endsWith('.html'))) {
  const name = path.basename(file, '.html');
  test(`${name} looks as it does in Chromium`, async (t) => {
    const actual = PNG.sync.read(await draw(name));
    const reference = PNG.sync.read(fs.readFileSync(path.join(PAGES, `${name}.png`)));
    assert.deepEqual([actual.width, actual.height], [reference.width, reference.height]);
    const share = differingShare(actual.data, reference.data);
    t.diagnostic(`${(100 * share).toFixed(2)}% of the drawing differs`);
    assert.ok(share <= ALLOWED_SHARE);
  });
}

test('a page with workers gives the same bytes on every run', async () => {
  assert.ok((await draw('three-loaders')).equals(await draw('three-loaders')));
});
