// Why nothing was ever drawn, when nothing failed: the code that would have drawn has not run.
'use strict';

const { nearest } = require('../spelling');
const { takesInput } = require('./waiting');

/** @typedef {import('../case-file').CaseFile} CaseFile */
/** @typedef {import('../evidence').Survey} Survey */

/** HTML's, with the JavaScript MIME types that are in use. */
const SCRIPT_TYPES = ['text/javascript', 'application/javascript', 'module', 'importmap'];
const DRAWING = /\.(getContext|drawArrays|drawElements|drawRangeElements)/;
const FUNCTION =
  /\bfunction +([\w$]+) *\([^(){}]*\)\s*\{|(?<![\w$.])([\w$]+) *= *(?:async *)?(?:function *)?\([^(){}]*\)\s*(?:=>\s*)?\{/g;

/** @type {(file: CaseFile, survey: Survey) => boolean} */
function blameScriptType(file, { scripts }) {
  for (const { type, frames } of scripts) {
    const meant =
      !SCRIPT_TYPES.includes(type.toLowerCase()) && (type === 'javascript' || nearest(type, SCRIPT_TYPES));
    if (!meant) continue;
    const draft = file.add(
      'warning',
      'script-type',
      `a script of type "${type}" is only data, and is not run`,
      frames,
    );
    draft.fix = meant === true ? 'leave the type out' : `did you mean "${meant}"?`;
    return true;
  }
  return false;
}

/** @type {(file: CaseFile, survey: Survey) => boolean} */
function blameHandler(file, { names }) {
  const handlers = [...names.globals, ...names.common].filter((name) => name.startsWith('on'));
  for (const {
    source,
    match: { 1: name, index },
  } of file.sources.search(/[. ](on\w+) *=(?!=)/g)) {
    // HTML's attributes ignore case.
    const spelt = source.text[index] === '.' ? name : name.toLowerCase();
    const meant = !handlers.includes(spelt) && nearest(spelt, handlers);
    if (!meant || file.sources.search(new RegExp(`\\b${name}\\b`, 'g')).length > 1) continue;
    const text = `no event has a handler named ${name}, so this is never called`;
    file.add('warning', 'unknown-handler', text, [source.placeAt(index + 1)]).fix = `did you mean ${meant}?`;
    return true;
  }
  return false;
}

/** @type {(file: CaseFile) => boolean} */
function blameUncalled(file) {
  const functions = file.sources
    .search(FUNCTION)
    .slice(0, 2000)
    .map(({ source, match }) => {
      const body = source.bracketed(match.index + match[0].length - 1);
      return {
        name: match[1] ?? match[2],
        body,
        words: body.match(/[\w$]+/g) ?? [],
        source,
        offset: match.index,
      };
    });
  // Those that draw, and those that call them.
  const drawing = new Set(functions.filter(({ body }) => DRAWING.test(body)));
  for (const { name } of drawing) {
    for (const caller of functions.filter(({ words }) => words.some((word) => word === name)))
      drawing.add(caller);
  }

  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const {
    match: [word],
  } of file.sources.search(/(?<![\w$]|void )[\w$]+/g))
    uses.set(word, (uses.get(word) ?? 0) + 1);
  // A helper script has unused functions as a rule, and comes before the script that uses it.
  const uncalled = functions.filter(
    (candidate) =>
      drawing.has(candidate) &&
      uses.get(candidate.name) === 1 + candidate.words.filter((word) => word === candidate.name).length,
  );
  const found = uncalled.find(({ source }) => source.file === file.sources.page) ?? uncalled.at(-1);
  if (!found) return false;
  const text = `nothing is drawn: ${found.name} would draw, but it is never called`;
  file.add('warning', 'never-called', text, [found.source.placeAt(found.offset)]).fix = `call ${found.name}`;
  return true;
}

/** @param {CaseFile} file */
function explainAbsence(file) {
  const {
    survey,
    evidence: { isEmpty },
  } = file;
  if (!survey || !isEmpty) return;
  const isLibrarys = (/** @type {Survey['contexts'][number]} */ { frames: [call] }) =>
    call && file.sources.get(call.file).isLibrary;
  // A library makes 2D contexts to test for features and to scale images.
  const has3d = survey.contexts.some(({ kind }) => kind.startsWith('webgl'));
  const contexts = survey.contexts.filter((one) => !has3d || one.kind !== '2d' || !isLibrarys(one));
  if (contexts.length > 0 && contexts.every(({ detached }) => detached)) {
    const { frames } = contexts.find(({ draws }) => draws > 0) ?? contexts[contexts.length - 1];
    const draft = file.add(
      'warning',
      'detached-canvas',
      'this canvas is not in the document, so it is not shown',
      frames,
    );
    draft.fix = 'add it, as with document.body.append(canvas)';
    return;
  }

  // A context that has no program is one that only clears, unless a library would make them as it draws.
  const idle = contexts.find((one) => one.draws === 0 && (one.links > 0 || (has3d && isLibrarys(one))));
  if (contexts.length > 0 && (!idle || contexts.some(({ draws }) => draws > 0))) return;
  if (blameScriptType(file, survey)) {
    for (const draft of file.from('exception')) file.fold(draft, file.drafts.at(-1));
    return;
  }
  if (file.drafts.some(({ type, incident }) => type === 'error' || !incident)) return;
  if (blameHandler(file, survey)) return;
  if (idle && takesInput(file)) return;
  if (blameUncalled(file) || !idle) return;
  const draft = file.add(
    'warning',
    'no-draw',
    'nothing is drawn: this context has had no draw call',
    idle.frames,
  );
  draft.fix = isLibrarys(idle)
    ? 'have the library render a scene, with an object added to it that its camera can see'
    : 'call drawArrays or drawElements';
  const rendering = isLibrarys(idle) ? file.sources.search(/(?<=\.)render\(/g).at(-1) : undefined;
  if (rendering) draft.place = rendering.source.placeAt(rendering.match.index);
  for (const warning of file.from('webgl')) file.fold(warning, draft);
  const [unreached] = file.sources.search(/(?<=\.)draw(?:Arrays|Elements)/g);
  if (unreached)
    draft.notes.push({
      text: 'this one has not run',
      place: unreached.source.placeAt(unreached.match.index),
    });
}

module.exports = { explainAbsence };
