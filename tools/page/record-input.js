// Writes the events that Playwright's mouse and keyboard give in Chromium, for tests/page/input.test.js.
//
// Usage: node tools/page/record-input.js
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');
const { play } = require('../../tests/page/input/script');

const FOLDER = path.resolve(__dirname, '../../tests/page/input');

async function main() {
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
  try {
    const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
    await page.goto(pathToFileURL(path.join(FOLDER, 'index.html')).href);
    fs.writeFileSync(path.join(FOLDER, 'chromium.json'), `${JSON.stringify(await play(page), null, 2)}\n`);
  } finally {
    await browser.close();
  }
}

main();
