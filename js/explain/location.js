// A place with its source quoted.
'use strict';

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

module.exports = { locate, quoteLine };
