// Prints findings to standard error, for a script that has asked for nothing else.
'use strict';

/** @typedef {import('./context').Finding} Finding */

// Of each context, standard error gets this many findings in all, and this many with one message.
const MAX_PRINTED = 32;
const MAX_REPEATS = 3;

/** @param {Finding} finding */
function print({ severity, message, stack }) {
  const place = /^\s*at (?:.*? \()?(?:file:\/\/)?(.+?:\d+:\d+)\)?$/m.exec(stack)?.[1] ?? 'rastra';
  // A message may quote a shader, whose text is not to drive the terminal.
  const line = `${place}: ${severity}: ${message}`.trimEnd().replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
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
    print({ severity, message: message.trimEnd() + note, stack: finding.stack });
  };
}

module.exports = { makeCappedPrinter, print };
