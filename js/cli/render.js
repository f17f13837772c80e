// `rastra render`: runs each page to the wanted frames, and hands its pictures to the outputs.
'use strict';

const { discardDrafts } = require('../film/draft');
const { loadEncoder } = require('../page/picture');
const { Session } = require('../page/session');
const { settingsFrom } = require('../page/settings');
const { info } = require('../webgl');
const { readRenderArguments } = require('./arguments');
const { formatFindings } = require('./findings');
const { openOutputs } = require('./outputs');
const { OwnFiles } = require('./own-files');
const { planOf } = require('./plan');
const { Progress } = require('./progress');
const { passOnConsole, runPage, verdictOn } = require('./run');
const { printError, showStatus } = require('./terminal');

/** @typedef {import('./plan').Plan} Plan */
/** @typedef {{ plan: Plan, progress: Progress, ownFiles: OwnFiles }} Run What its pages share. */

/** @param {Plan} plan */
const framesOf = ({ frame = 1, lastFrame = frame }) => lastFrame - frame + 1;

/**
 * A page that shows nothing is run again under inspection. Of one that draws, only the errors are told.
 * @param {Session} session
 * @param {Awaited<ReturnType<typeof runPage>>} outcome
 */
async function findingsToTell(session, { isEmpty, hasErrors, timedOut }) {
  if (!isEmpty && !hasErrors) return [];
  const { explain, findingsOf } = require('../page/explanation');
  if (isEmpty && !timedOut && !session.hasWritten) return (await explain(session, {})).findings;
  return findingsOf(session, { isEmpty }).filter(({ type }) => isEmpty || type === 'error');
}

/** @param {import('../page').Finding[]} findings */
function printFindings(findings) {
  for (const block of formatFindings(findings)) printError(block);
}

/**
 * Returns whether all went well.
 * @param {Plan['pages'][number]} entry
 * @param {Run} run
 */
async function renderPage(entry, { plan, progress, ownFiles }) {
  const { page, name } = entry;
  const prefix = plan.pages.length > 1 ? `${page}: ` : '';
  /** @type {import('./outputs').Output[]} */
  let outputs = [];
  /** @type {Session | undefined} */
  let opened;
  let framesLeft = framesOf(plan);
  /** @type {NonNullable<import('./run').Audience['onPicture']>} */
  async function onPicture(picture, frame) {
    for (const output of outputs) await output.add(picture, frame);
    framesLeft--;
    progress.advance(1);
  }

  try {
    const session = opened = new Session(page, plan.options, {
      onConsole: ({ type, text }) => passOnConsole({ type, text: prefix + text }),
      onFile: ownFiles.onFile,
      expectsMore: entry !== plan.pages.at(-1),
    });
    outputs = openOutputs(plan, { page, name, ownFiles },
      (type, text) => printFindings([verdictOn(session, type, text)]));
    /** @param {number} frame */
    const onFrame = (frame) => progress.prepare(`frame ${frame}, on the way to ${plan.frame}`);
    const outcome = await runPage(session, plan, { onFrame, onPicture });
    printFindings([...await findingsToTell(session, outcome), ...outcome.verdicts]);
    session.close();
    if (!outcome.picture) return false;

    if (!plan.lastFrame) await onPicture(outcome.picture, session.frame);
    for (const output of outputs) await output.finish();
    return !outputs.some(({ differs }) => differs);
  } finally {
    opened?.close();
    for (const output of outputs) await output.close();
    if (framesLeft > 0) progress.advance(framesLeft);
  }
}

/**
 * Several at a time. Whatever goes wrong with one page is told, and the rest go on.
 * @param {Run} run
 */
async function renderBatch(run) {
  const { plan, ownFiles } = run;
  const { pages } = plan;
  settingsFrom(plan.options); // A bad option is one mistake, not one for each page.
  const jobs = Math.min(plan.jobs ?? info(plan.options).threads, pages.length);
  const waiting = pages.values();
  const failed = new Set();

  /** @type {(page: string, error: Error) => void} */
  function fail(page, error) {
    printFindings([verdictOn({ file: page }, 'error', error.message)]);
    failed.add(page);
  }
  async function work() {
    for (const entry of waiting) {
      const isGood = await renderPage(entry, run).catch((error) => fail(entry.page, error));
      if (!isGood) failed.add(entry.page);
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  ownFiles.settle(fail);

  const list = pages.filter(({ page }) => failed.has(page)).map(({ page }) => `\n    ${page}`);
  if (list.length > 0) printError(`rastra: ${list.length} of ${pages.length} pages failed:${list.join('')}`);
  return list.length === 0;
}

/** The process still dies of the signal, as a shell's loop needs it to, and its children die with it. */
function tidyUpOnSignals() {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT']) {
    process.once(signal, () => {
      discardDrafts();
      if (signal !== 'SIGHUP') showStatus('');
      process.kill(process.pid, signal);
    });
  }
}

/** @param {string[]} args */
async function render(args) {
  const plan = planOf(readRenderArguments(args));
  const { pages } = plan;
  const progress = new Progress(pages.length * framesOf(plan), plan.lastFrame ? 'frames' : 'pages');
  const run = { plan, progress, ownFiles: new OwnFiles(pages.map(({ page }) => page)) };
  tidyUpOnSignals();
  // A page's process takes a while to start, and this one would only wait.
  setImmediate(loadEncoder);
  try {
    return await (pages.length > 1 ? renderBatch(run) : renderPage(pages[0], run)) ? 0 : 1;
  } finally {
    showStatus('');
  }
}

module.exports = { render };
