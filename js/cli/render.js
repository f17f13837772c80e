// `rastra render`: runs a page to the wanted frame, and writes its picture unless the page has failed.
'use strict';

const { encodePicture, loadEncoder } = require('../page/picture');
const { Session } = require('../page/session');
const { readRenderArguments } = require('./arguments');
const { formatFindings } = require('./findings');
const { writeWhole } = require('./output');
const { passOnConsole, runPage } = require('./run');
const { printError } = require('./terminal');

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

/** @param {string[]} args */
async function render(args) {
  const request = readRenderArguments(args);
  const session = new Session(request.page, request.options, { onConsole: passOnConsole });
  // The page's process takes a while to start, and this one would only wait.
  setImmediate(loadEncoder);

  let outcome;
  try {
    outcome = await runPage(session, request);
    const findings = await findingsToTell(session, outcome);
    for (const block of formatFindings([...findings, ...outcome.verdicts])) printError(block);
  } finally {
    session.close();
  }
  if (!outcome.picture) return 1;

  writeWhole(request.output, await encodePicture(outcome.picture, request.type));
  return 0;
}

module.exports = { render };
