// An element or a context that a script asked for and did not get. The null fails later, and elsewhere.
'use strict';

const { blame, whereWritten } = require('../blame');
const { nearest } = require('../spelling');

/** @typedef {import('../evidence').Survey} Survey */
/** @typedef {Survey['lookups'][number]} Lookup */
/** @typedef {{ why: string, fix?: string }} Reason It has a fix only if the null is surely unmeant. */

const CONTEXTS = ['webgl', 'webgl2', '2d', 'bitmaprenderer'];

/** @type {(lookup: Lookup) => Reason} */
function whyNoContext({ argument, has }) {
  if (!CONTEXTS.includes(argument)) {
    const meant = nearest(argument, CONTEXTS) ?? (/webgl.*2/i.test(argument) ? 'webgl2' : 'webgl');
    return { why: 'there is no such kind of context', fix: `did you mean '${meant}'?` };
  }
  if (!has) return { why: 'the context could not be made' };
  return {
    why: `the canvas has a '${has}' context already, and keeps its first kind`,
    fix: 'use a canvas for each',
  };
}

/** @type {(lookup: Lookup, ids: string[]) => Reason} */
function whyNoElement({ call, argument, exists }, ids) {
  if (exists) {
    const fix = 'move the script below the element, or run it on DOMContentLoaded';
    return { why: 'the script ran before that element was in the document', fix };
  }
  const id = argument.replace(/^[#.]/, '');
  const meant = ids.includes(id) ? id : nearest(id, ids);
  const byId = call === 'getElementById';
  const why = byId ? 'no element has that id' : 'no element matches';
  if (meant) return { why, fix: `did you mean '${byId ? '' : '#'}${meant}'?` };
  return { why: ids.length > 0 ? `${why}; the page's ids are ${ids.slice(0, 8).join(', ')}` : why };
}

/** @param {import('../case-file').CaseFile} file */
function explainLookups(file) {
  const { survey, sources } = file;
  if (!survey) return;
  const [exception] = file.from('exception');
  const isOfNull = exception && !exception.fix && /\bnull\b|not of type/.test(exception.text);
  // A page may also test for the null, and give up.
  if (!isOfNull && !(file.evidence.isEmpty && survey.contexts.every(({ draws }) => draws === 0))) return;

  const reasons = survey.lookups
    .filter(({ call }) => isOfNull || call !== 'getContext' || survey.contexts.length === 0)
    .map((lookup) => ({
      lookup,
      ...(lookup.call === 'getContext' ? whyNoContext(lookup) : whyNoElement(lookup, survey.ids)),
    }))
    .filter(({ lookup, fix }) => isOfNull || (fix && !sources.get(lookup.frames[0]?.file ?? '').isLibrary));
  const reason = reasons.findLast(({ fix }) => fix) ?? (exception?.cause ? undefined : reasons.at(-1));
  if (!reason || (!isOfNull && survey.contexts.some(({ kind }) => kind === '2d') && reason.lookup.exists))
    return;

  const {
    lookup: { call, argument, frames, element },
    why,
    fix,
  } = reason;
  const kind = call === 'getContext' ? 'null-context' : 'null-element';
  const draft = file.add('warning', kind, `${call}('${argument}') returns null: ${why}`, frames, [argument]);
  draft.fix = fix;
  draft.place = whereWritten(argument, frames, sources) ?? blame(frames, sources);
  if (element[0]) draft.notes.push({ text: 'the element is here', place: element[0] });
  if (isOfNull) file.fold(exception, draft);
  for (const remark of file.from('browser')) {
    if (remark.text.startsWith(call)) file.fold(remark, draft);
  }
}

module.exports = { explainLookups };
