// From what a page did to what its author should read: each finding at the author's own line, the root cause
// first and its consequences under it. The rules do the thinking; this file runs them and orders the result.
'use strict';

const { CaseFile, rootOf } = require('./case-file');
const { locate } = require('./location');
const { explainAbsence } = require('./rules/absence');
const { linkCauses } = require('./rules/causes');
const { explainExceptions, foldAftermath } = require('./rules/exceptions');
const { explainEncodings, explainFiles, explainImages } = require('./rules/files');
const { explainLookups } = require('./rules/lookups');
const { excuseWaiting } = require('./rules/waiting');
const { explainMembers, explainWebgl } = require('./rules/webgl');

/** @typedef {import('./case-file').Draft} Draft */

/** In order: a finding keeps the first cause that it is given. */
const RULES = [
  explainWebgl,
  excuseWaiting,
  explainFiles,
  explainExceptions,
  explainEncodings,
  explainMembers,
  linkCauses,
  explainLookups,
  explainImages,
  explainAbsence,
  foldAftermath,
];

/**
 * Errors come first. Then what the author surely mistyped, what the pipeline suspects, and what Rastra lacks.
 * @param {Draft} draft
 */
function rankOf({ type, incident }) {
  if (type === 'error') return 0;
  if (!incident) return 1;
  return incident.message.source === 'browser' ? 3 : 2;
}

/**
 * @param {Draft} draft
 * @param {CaseFile} file
 * @returns {import('./types').Finding}
 */
function finish({ type, kind, text, fix, count, place, notes, calls }, file) {
  const { sources } = file;
  const inner = file.innermost(calls);
  // A line that passes on the author's mistake may as well hold one itself.
  const passedOn =
    inner && inner !== place && calls.some((call) => call === place)
      ? [{ text: `it happened in ${inner.name ?? 'a function'}, here`, place: inner }]
      : [];
  return {
    type,
    kind,
    text: text.trimEnd(),
    fix,
    count,
    ...locate(place, sources),
    notes: [...notes, ...passedOn].map(({ place: at, ...note }) => ({
      ...note,
      ...(at && locate(at, sources)),
    })),
    consequences: [],
  };
}

/**
 * @param {import('./case-file').Evidence} evidence
 * @returns {import('./types').Finding[]}
 */
function diagnose(evidence) {
  const file = new CaseFile(evidence);
  for (const rule of RULES) rule(file);

  // What Rastra lacks is of no interest while the page draws without it.
  const drafts = file.drafts.filter((draft) => evidence.isEmpty || rankOf(draft) < 3 || draft.cause);
  // A cause that was inferred takes the place of the first thing that it explains.
  const roots = [...new Set(drafts.map(rootOf))].sort((a, b) => rankOf(a) - rankOf(b));
  return roots.map((root) => ({
    ...finish(root, file),
    consequences: drafts
      .filter((draft) => draft !== root && rootOf(draft) === root)
      .map((draft) => finish(draft, file)),
  }));
}

module.exports = { diagnose };
