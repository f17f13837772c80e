// `rastra view`: shows a page in a window, and prints what happens to it.
'use strict';

const { UsageError } = require('../page/errors');
const { explain } = require('../page/explanation');
const { Session } = require('../page/session');
const { Viewer } = require('../view/viewer');
const { readViewArguments } = require('./arguments');
const { formatFindings } = require('./findings');
const { passOnConsole, runPage } = require('./run');
const { printError } = require('./terminal');

/**
 * What `rastra explain` finds. Its verdicts are left out, as they are about taking one picture.
 * @param {string} page
 * @param {import('../page').OpenOptions} options
 * @param {AbortSignal} signal
 */
async function inspect(page, options, signal) {
  /** @type {Session | undefined} */
  let session;
  signal.addEventListener('abort', () => session?.close());
  try {
    session = new Session(page, options, { onConsole: () => {}, watch: {} });
    await runPage(session, { clicks: [] });
    const { findings } = await explain(session, {});
    return { findings, incidents: session.incidents };
  } catch (error) {
    // The page has just been deleted, which the viewer is about to find.
    if (error instanceof UsageError) return { findings: [], incidents: [] };
    throw error;
  } finally {
    session?.close();
  }
}

/** @param {string[]} args */
async function view(args) {
  const { page, options } = readViewArguments(args);
  const viewer = new Viewer(page, options, {
    onConsole: passOnConsole,
    onFindings: (findings) => formatFindings(findings).forEach((block) => printError(block)),
    onNews: (text) => printError(`rastra: ${text}`),
    inspect: (current, signal) => inspect(page, current, signal),
  });
  await viewer.closed;
  return 0;
}

module.exports = { view };
