// A page that waits for its user may rightly have nothing to draw yet, and leave unset what an event sets.
'use strict';

/** @typedef {import('../case-file').CaseFile} CaseFile */

const INPUT =
  /(?:\bon|['"])(?:click|dblclick|mouse|pointer|key|touch|wheel|change|input|drop)\w*['"]? *[=,]/g;
const VARIABLE = /(?<![\w$.])(?!gl\.)[a-z_$]/i;

/** @param {CaseFile} file */
function takesInput(file) {
  return file.sources.search(INPUT).length > 0;
}

/**
 * A count of 0 that is in a variable, or a uniform whose location is at hand and whose zeros do no harm.
 * @param {import('../case-file').Draft} draft
 * @param {CaseFile} file
 */
function mayAwaitInput({ kind, text, place, incident }, { sources }) {
  if (kind === 'unset-uniform') return /zeros?$/.test(text) && Boolean(incident?.gl?.related.length);
  if (kind !== 'empty' || !/\bis 0\b.*drawn$/.test(text) || !place) return false;
  return VARIABLE.test(sources.get(place.file).callAt(place)?.list.split(',').slice(1).join() ?? '');
}

/** @param {CaseFile} file */
function excuseWaiting(file) {
  const others = file.drafts.filter((draft) => draft.cause || !mayAwaitInput(draft, file));
  if (others.length < file.drafts.length && takesInput(file)) file.drafts = others;
}

module.exports = { excuseWaiting, takesInput };
