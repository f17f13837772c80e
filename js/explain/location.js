// A place with its source quoted.
'use strict';

const { blame, ownCalls } = require('./blame');

/** Of a line that is longer than both together, so much is kept before and after the column. */
const QUOTED = { before: 50, after: 90 };

/**
 * @param {string} line
 * @param {number} [column]
 * @returns {{ quote?: string, mark?: number }}
 */
function quoteLine(line, column) {
  const text = line.trimEnd();
  if (!text) return {};
  const index = Math.min((column ?? 1) - 1, text.length);
  const start = text.length > QUOTED.before + QUOTED.after ? Math.max(index - QUOTED.before, 0) : 0;
  const end = start + QUOTED.before + QUOTED.after;
  const lead = start > 0 ? '…' : '';
  const quote = `${lead}${text.slice(start, end)}${end < text.length ? '…' : ''}`.toWellFormed();
  return { quote, mark: column && index - start + lead.length };
}

/**
 * @param {import('./sources').Place | undefined} place None for the whole page.
 * @param {import('./sources').Sources} sources
 * @returns {import('./types').Location}
 */
function locate(place, sources) {
  if (!place) return { file: sources.page, line: 1 };
  const { file, line, column } = place;
  return { file, line, column, ...quoteLine(sources.get(file).line(line), column) };
}

/**
 * Where a clear or a draw was asked for. One line often draws many things, so its caller is given too.
 * @param {import('./blame').Call[]} calls
 * @param {import('./sources').Sources} sources
 * @returns {import('./types').CommandLocation}
 */
function locateCommand(calls, sources) {
  const own = ownCalls(calls, sources);
  const blamed = blame(calls, sources);
  const caller = blamed && own.at(own.indexOf(blamed) + 1);
  return { ...locate(blamed, sources), caller: caller && locate(caller, sources) };
}

module.exports = { locate, locateCommand, quoteLine };
