// Small pages to PNG: one alone, one whose process is waiting, and a batch beside a Chromium that is already
// running. The pages are the examples, in turn.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { pathToFileURL } = require('node:url');
const { open } = require('rastra/page');
const { median } = require('../frames');
const { times } = require('../kit/numbers');
const { CHROMIUM, launchChromium } = require('../renderers');
const { judge, startTable } = require('../table');

const ROOT = path.join(__dirname, '../..');
const BATCH = 50, SINGLES = 6, CORES = os.availableParallelism();
/** Long enough for the next process to have started. */
const PAUSE_MS = 250;

/** Gives the batch's files. */
function writePages(folder) {
  fs.cpSync(path.join(ROOT, 'examples'), folder, { recursive: true });
  const examples = fs.readdirSync(folder).filter((name) => /^0[1-6].*\.html$/.test(name));
  return times(BATCH, (i) => {
    const file = path.join(folder, `page-${i}.html`);
    fs.copyFileSync(path.join(folder, examples[i % examples.length]), file);
    return file;
  });
}

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianOf(files, work, pause = 0) {
  const samples = [];
  for (const file of files) {
    await sleep(pause);
    samples.push(await milliseconds(() => work(file)));
  }
  return median(samples);
}

function render(files) {
  const output = path.join(path.dirname(files[0]), '%s.png');
  execFileSync(process.execPath, [path.join(ROOT, 'js/cli/main.js'), 'render', ...files, '-o', output]);
}

async function photograph(file) {
  const page = await open(file);
  await page.advance(1);
  fs.writeFileSync(`${file}.png`, await page.screenshot());
  await page.close();
}

/** Milliseconds a page, with each of the workers taking the next file when it is free. */
async function timeBatch(files, workers) {
  const waiting = files.values();
  const work = async (worker) => {
    for (const file of waiting) await worker(file);
  };
  return await milliseconds(() => Promise.all(workers.map(work))) / files.length;
}

/** Chromium's fastest way, which Rastra is held to, keeps its tabs and so lets state pass between pages. */
async function timeChromium(files, printRow) {
  const browser = await launchChromium();
  const newTab = () => browser.newPage({ viewport: { width: 800, height: 600 } });
  async function visit(tab, file) {
    await tab.goto(pathToFileURL(file).href);
    await tab.screenshot({ path: `${file}.png` });
  }
  async function visitAfresh(file) {
    const tab = await newTab();
    await visit(tab, file);
    await tab.close();
  }

  try {
    const workers = (await Promise.all(times(CORES, newTab))).map((tab) => (file) => visit(tab, file));
    await timeBatch(files.slice(0, 2 * CORES), workers);
    const one = await timeBatch(files, workers.slice(0, 1));
    printRow(['Chromium, one tab used again', one]);
    const several = await timeBatch(files, workers);
    printRow([`Chromium, ${CORES} tabs used again`, several]);
    printRow(['Chromium, a new context for each', await medianOf(files.slice(0, SINGLES), visitAfresh)]);
    return { one, best: Math.min(one, several) };
  } finally {
    await browser.close();
  }
}

module.exports = async function measurePages({ without }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-bench-'));
  const printRow = startTable(`Small pages to PNG, ${BATCH} in a batch`, ['How', 'ms a page'], 36);
  const row = (name, figure) => {
    printRow([name, figure]);
    return figure;
  };
  try {
    const files = writePages(folder), singles = files.slice(0, SINGLES);
    row('`rastra render`, one page', await medianOf(singles, (file) => render([file])));
    const command = row('`rastra render`, the batch', await milliseconds(() => render(files)) / BATCH);
    const script = row('`open`, the batch, one at a time', await timeBatch(files, [photograph]));
    const warm = row('`open`, with a process waiting', await medianOf(singles, photograph, PAUSE_MS));
    const latency = judge('a page under 100 ms when a process waits', [['median', warm]], (ms) => ms < 100);
    if (without.includes('swiftshader') || !fs.existsSync(CHROMIUM)) {
      return [latency, 'Not measured: a batch against Chromium, which is left out or not installed'];
    }
    const { one, best } = await timeChromium(files, printRow);
    const speedUps = [['command', best / command], ['one at a time', one / script]];
    return [latency, judge('a batch as fast as in a running Chromium', speedUps, (ratio) => ratio >= 1)];
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
};
