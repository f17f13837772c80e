// `rastra explain`: runs a page as `render` does, but inspected, and says why its picture is what it is.
'use strict';

const { writeWhole } = require('../film/draft');
const explanations = require('../page/explanation');
const { Session } = require('../page/session');
const { readExplainArguments } = require('./arguments');
const { formatFindings } = require('./findings');
const { guardOwnFiles } = require('./own-files');
const { formatPixel } = require('./pixel');
const { passOnConsole, runPage } = require('./run');
const { print, printError } = require('./terminal');

/** @param {string[]} args */
async function explain(args) {
  const request = readExplainArguments(args);
  const { json, pixel, report: reportFile } = request;
  const session = new Session(request.page, request.options, {
    onConsole: json ? ({ text }) => printError(text) : passOnConsole,
    watch: { counts: Boolean(pixel || reportFile) },
  });

  try {
    const { picture, verdicts } = await runPage(session, request);
    if (reportFile) guardOwnFiles(session)(reportFile);
    const { report, ...explanation } =
      await explanations.explain(session, { pixel, report: Boolean(reportFile), verdicts });

    if (json) {
      print(JSON.stringify({ failed: !picture, ...explanation }, null, 2));
    } else {
      print(formatFindings(explanation.findings).join('\n') || 'Nothing was found wrong.');
      if (explanation.pixel) print(`\n${formatPixel(explanation.pixel)}`);
    }
    if (reportFile && report) writeWhole(reportFile, Buffer.from(report));
    return picture ? 0 : 1;
  } finally {
    session.close();
  }
}

module.exports = { explain };
