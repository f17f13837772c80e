// Writes pages into scratch folders and opens them. A page costs a process, so tests share one if they can.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { PNG } = require('pngjs');
const { open } = require('rastra/page');

// Long enough for a slow machine under load. A test that passes does not wait it out.
const PATIENCE_MS = 60_000;

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-test-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

// Gives a page what one that had broken out of jsdom would have.
const WITH_PROCESS = `<script>
  const process = setTimeout.constructor('return process')();
  const require = (name) => process.mainModule.require(name);
</script>`;

// Returns a new folder that holds the files, which are given by relative path.
function folderOf(files) {
  const folder = fs.mkdtempSync(path.join(scratch, 'site-'));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

function openHtml(html, files = {}, options = {}) {
  return open(path.join(folderOf({ 'index.html': html, ...files }), 'index.html'), options);
}

// Calls a function in the page, with JSON arguments.
function run(page, task, ...args) {
  return page.evaluate(`(${task})(...${JSON.stringify(args)})`);
}

function pngOf(width, height, rgba) {
  return PNG.sync.write({ width, height, data: Buffer.from(rgba) });
}

function pixelAt(png, x, y) {
  const { width, data } = PNG.sync.read(png);
  return [...data.subarray((y * width + x) * 4).subarray(0, 4)];
}

// Findings as `file:line: text`.
function findingsOf(page) {
  return page.messages.filter(({ source }) => source !== 'console')
    .map(({ file, line, text }) => `${path.basename(file)}:${line}: ${text}`);
}

// Tries some assertions until they hold.
async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    try {
      return check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

// For a test that waits a page's timeout out, and so wants it short. A busy machine may take longer than that
// over the page's ordinary work, so if the assertions fail they are tried with longer ones.
async function withShortTimeout(seconds, check) {
  try {
    await check(seconds);
  } catch (error) {
    if (seconds * 4000 > PATIENCE_MS) throw error;
    await withShortTimeout(seconds * 4, check);
  }
}

module.exports = {
  WITH_PROCESS, eventually, findingsOf, folderOf, openHtml, pixelAt, pngOf, run, withShortTimeout,
};
