// Words findings as compilers do, so that an editor can jump to them. Only a finding's first line starts at
// the margin, so that nothing which a page has written can pass for another.
'use strict';

const { displayPath } = require('../page/site');

/** @typedef {import('../page').Finding} Finding */

const MOST_PRINTED = { findings: 50, consequences: 6 };
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\u3000-\u303f\uff01-\uff60]/u;

/** @param {Partial<import('../page').Location>} location */
function formatPlace({ file = '', line, column }) {
  return [displayPath(file), line, column].filter(Boolean).join(':');
}

/** @param {Partial<import('../page').Location>} location */
function quoteLines({ line, quote, mark }) {
  if (!quote) return [];
  const number = String(line).padStart(3);
  if (mark === undefined) return [`${number} | ${quote}`];
  const indent = quote.slice(0, mark).replace(/[^\t]/gu, (character) => WIDE.test(character) ? '  ' : ' ');
  return [`${number} | ${quote}`, `${' '.repeat(number.length)} | ${indent}^`];
}

/** @param {Pick<Finding, 'text' | 'count'>} finding */
function textLines({ text, count }) {
  const [first, ...rest] = text.split('\n');
  return [count > 1 ? `${first} (${count} times)` : first, ...rest];
}

/** @param {Finding} finding */
function formatFinding(finding) {
  const { type, fix, notes, consequences } = finding;
  const [first, ...rest] = textLines(finding);
  const lines = [`${formatPlace(finding)}: ${type}: ${first}`, ...rest, ...quoteLines(finding)];
  if (fix) lines.push(`fix: ${fix}`);
  for (const note of notes) {
    lines.push(`note: ${note.file ? `${formatPlace(note)}: ` : ''}${note.text}`, ...quoteLines(note));
  }
  for (const consequence of consequences.slice(0, MOST_PRINTED.consequences)) {
    lines.push(`so: ${formatPlace(consequence)}: ${textLines(consequence)[0].replace(/:$/, '')}`);
  }
  const unprinted = consequences.length - MOST_PRINTED.consequences;
  if (unprinted > 0) lines.push(`... and ${unprinted} more that follow from it`);
  return lines.join('\n').replaceAll('\n', '\n    ');
}

/**
 * Past the limit, only what ended the page is told.
 * @param {Finding[]} findings
 */
function formatFindings(findings) {
  const rest = findings.slice(MOST_PRINTED.findings);
  const fatal = rest.filter(({ kind }) => ['exception', 'context', 'page'].includes(kind)).slice(0, 1);
  const blocks = [...findings.slice(0, MOST_PRINTED.findings), ...fatal].map(formatFinding);
  if (rest.length > fatal.length) blocks.push(`... and ${rest.length - fatal.length} more`);
  return blocks;
}

module.exports = { formatFindings, formatPlace, quoteLines };
