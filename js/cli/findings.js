// Prints findings as compilers do, so that an editor can jump to them. They stay in the order in which they
// arose, because the first thing to go wrong is the likeliest cause of the rest.
'use strict';

const { displayPath } = require('../page/site');
const { printError } = require('./terminal');

const MOST_PRINTED = 50;

/** @param {Omit<import('../page').Message, 'source'>} finding */
function printFinding({ file = '', line, column, type, text, count }) {
  const place = [displayPath(file), line, column].filter(Boolean).join(':');
  const [first, ...rest] = text.trimEnd().split('\n');
  const repeats = count > 1 ? ` (${count} times)` : '';
  // Further lines are indented, so that none can pass for a finding of its own.
  printError([`${place}: ${type}: ${first}${repeats}`, ...rest].join('\n    '));
}

/**
 * Past the limit, only what ended the page is printed.
 * @param {import('../page').Message[]} findings
 */
function printFindings(findings) {
  const rest = findings.slice(MOST_PRINTED);
  const fatal = rest.filter(isFatal).slice(0, 1);
  for (const finding of [...findings.slice(0, MOST_PRINTED), ...fatal]) printFinding(finding);
  if (rest.length > fatal.length) printError(`... and ${rest.length - fatal.length} more`);
}

/** @param {import('../page').Message} finding */
function isFatal({ source }) {
  return source === 'exception' || source === 'context';
}

module.exports = { isFatal, printFinding, printFindings };
