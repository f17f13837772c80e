// Prints findings to standard error, for a script that has asked for nothing else.
'use strict';

/** @typedef {Pick<import('./inspection').Finding, 'severity' | 'message' | 'stack' | 'fix'>} Finding */

// Of each context, standard error gets this many findings in all, and this many with one message.
const MAX_PRINTED = 32;
const MAX_REPEATS = 3;

const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** @param {string} text */
function printable(text) {
  return text.replaceAll('\r\n', '\n')
    .replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** @param {Finding} finding */
function print({ severity, message, stack, fix }) {
  const place = /^\s*at (?:.*? \()?(?:file:\/\/)?(.+?:\d+:\d+)\)?$/m.exec(stack)?.[1] ?? 'rastra';
  // A message may quote a shader, whose text is not to drive the terminal.
  const line = printable(`${place}: ${severity}: ${message}`.trimEnd() + (fix ? `\n  fix: ${fix}` : ''));
  process.stderr.write(`${line}\n`);
}

/** @returns {(finding: Finding) => void} */
function makeCappedPrinter() {
  /** @type {Map<string, number>} */
  const repeats = new Map();
  let printed = 0;
  return (finding) => {
    const { severity, message } = finding;
    const count = (repeats.get(message) ?? 0) + 1;
    if (count > MAX_REPEATS || printed === MAX_PRINTED) return;
    repeats.set(message, count);
    printed++;
    let note = '';
    if (printed === MAX_PRINTED) note = " (no more of this context's findings are shown; onFinding gets all)";
    else if (count === MAX_REPEATS) note = ' (further repeats are not shown)';
    print({ severity, message: message.trimEnd() + note, stack: finding.stack, fix: finding.fix });
  };
}

module.exports = { makeCappedPrinter, print, printable };
