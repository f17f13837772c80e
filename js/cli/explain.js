// `rastra explain`: runs a page as `render` does, but inspected, and says why its picture is what it is.
'use strict';

const { draftOf } = require('../film/draft');
const explanations = require('../page/explanation');
const { Session } = require('../page/session');
const { readExplainArguments } = require('./arguments');
const { formatFindings } = require('./findings');
const { OwnFiles } = require('./own-files');
const { formatPixel } = require('./pixel');
const { passOnConsole, runPage } = require('./run');
const { print, printError } = require('./terminal');

/** @param {string[]} args */
async function explain(args) {
  const request = readExplainArguments(args);
  const { json, pixel, report: reportFile } = request;
  const ownFiles = new OwnFiles([request.page]);
  const session = new Session(request.page, request.options, {
    onFile: ownFiles.onFile,
    onConsole: json ? ({ text }) => printError(text) : passOnConsole,
    watch: { counts: Boolean(pixel || reportFile) },
  });

  try {
    const { picture, verdicts } = await runPage(session, request);
    if (reportFile) ownFiles.guard(reportFile);
    const { report, ...explanation } =
      await explanations.explain(session, { pixel, report: Boolean(reportFile), verdicts });

    if (json) {
      print(JSON.stringify({ failed: !picture, ...explanation }, null, 2));
    } else {
      print(formatFindings(explanation.findings).join('\n') || 'Nothing was found wrong.');
      if (explanation.pixel) print(`\n${formatPixel(explanation.pixel)}`);
    }
    if (reportFile && report) draftOf(reportFile, Buffer.from(report)).commit();
    return picture ? 0 : 1;
  } finally {
    session.close();
  }
}

module.exports = { explain };
