// Links between findings that a context cannot make: it tells of an error at once and of what it suspects
// only in the end, and it knows nothing of the script.
'use strict';

/** @typedef {import('../case-file').Draft} Draft */

/**
 * Whether two findings concern one draw.
 * @type {(first: Draft, second: Draft) => boolean}
 */
function shareDraw(...drafts) {
  const [first, second] = drafts.map(({ incident, calls }) =>
    JSON.stringify(incident?.gl?.related.find(({ note }) => note === 'the draw')?.frames ?? calls));
  return first === second;
}

/** @type {[cause: RegExp, explains: (other: Draft, cause: Draft) => boolean][]} By the cause's kind. */
const CAUSES = [
  [/^(misread-buffer|shared-data)$/, (other, cause) => other.kind === 'overrun' && shareDraw(other, cause)],
  [/^overrun$/, (other, cause) => /^(degenerate|clipped)$/.test(other.kind) && shareDraw(other, cause)],
  [/^unwritten-output$/, ({ text }, cause) => /but never uses it/.test(text) && !/Size/.test(cause.text)],
  [/^wrong-lookup$/, ({ text }) => /not a WebGLUniformLocation/.test(text)],
  [/^unknown-constant$/, ({ kind }, cause) => kind === 'never-cleared' && /BUFFER|BIT/.test(cause.text)],
  [/^invalid-operation$/, (...both) => both.every(({ fix }) => fix?.startsWith('call linkProgram'))],
];

/** @param {import('../case-file').CaseFile} file */
function linkCauses(file) {
  for (const [kind, explains] of CAUSES) {
    for (const cause of file.drafts.filter((draft) => kind.test(draft.kind))) {
      for (const other of file.drafts) if (explains(other, cause)) file.fold(other, cause);
    }
  }
}

module.exports = { linkCauses };
