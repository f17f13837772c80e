// What the contexts have found, put in the page's own text; and the members that a script wrongly expected of
// a context, which JavaScript reads as undefined without a word.
'use strict';

const { blame } = require('../blame');
const { quoteLine } = require('../location');
const { findShaderPlace } = require('../shader-text');
const { nearest } = require('../spelling');

/** @typedef {import('../case-file').CaseFile} CaseFile */
/** @typedef {import('../case-file').Draft} Draft */
/** @typedef {import('../evidence').Survey} Survey */

const CONSTANT = /^[A-Z][A-Z\d_]+$/;
const OF_AN_EXTENSION = /_(ANGLE|EXT|KHR|OES|OVR|WEBGL)$/;
/** Of C's OpenGL. As undefined they still mean what they should. */
const HARMLESS = ['FALSE', 'NULL'];
/** What stands before and after a member that a script only tests for. */
const TEST = { before: /(if *\(|!|typeof|&&|\|\||[!=]==?) *[\w$.]*$/, after: /^ *(\?|&&|\|\||[!=]=)/ };

/**
 * @param {Draft} draft
 * @param {{ stage: string, source: string, line: number, column: number }} shader
 * @param {import('../sources').Sources} sources
 */
function placeInShader(draft, { stage, source, line, column: codePoint }, sources) {
  const text = source.split(/\r\n?|\n/)[line - 1] ?? '';
  const column = [...text].slice(0, Math.max(codePoint - 1, 0)).join('').length + 1;
  const wanted = { text: source, line, column };
  const place = findShaderPlace(wanted, sources.own);
  // The log's first line is the news, and its line number is not the file's.
  draft.text = draft.text.replace(/:\nERROR: \d+:\d+: /, ': ');
  if (!place) {
    draft.notes.push({ text: `in the ${stage} shader`, line, ...quoteLine(text, codePoint && column) });
  } else if (draft.kind === 'unwritten-output') {
    draft.notes.push({ text: `the ${stage} shader's main`, place });
  } else {
    const role = draft.kind === 'compile' ? `it is compiled as a ${stage} shader here` : 'the draw';
    if (draft.place && draft.kind !== 'link') draft.notes.push({ text: role, place: draft.place });
    draft.place = place;
  }
}

/** @param {CaseFile} file */
function explainWebgl(file) {
  /** @type {Map<number, Draft>} */
  const byId = new Map();
  for (const draft of file.from('webgl')) {
    const { gl, ids = [] } = draft.incident ?? {};
    if (!gl) continue;
    file.fold(draft, byId.get(gl.cause));
    for (const id of ids) byId.set(id, draft);
    if (gl.shader) placeInShader(draft, gl.shader, file.sources);
    for (const { note, frames } of gl.related) {
      const place = blame(frames, file.sources);
      const isElsewhere = place?.file !== draft.place?.file || place?.line !== draft.place?.line;
      if (place && isElsewhere) draft.notes.push({ text: note, place });
    }
  }
}

/**
 * What to write in place of a name that a context lacks, and whether another context or an extension has it.
 * @param {string} name
 * @param {Survey['names']} names
 */
function adviseOnMember(name, { webgl, webgl2, zeros }) {
  if (webgl2.includes(name) && !webgl.includes(name)) {
    return { isElsewhere: true, fix: `${name} is WebGL 2's: ask for getContext('webgl2')` };
  }
  if (OF_AN_EXTENSION.test(name)) {
    return { isElsewhere: true, fix: 'read it from the object that getExtension returns' };
  }
  if (name === 'TRUE') return { fix: 'write true' };
  const bare = name.replace(/^GL_|^gl(?=[A-Z])/, '');
  const meant = webgl2.includes(bare) ? bare : nearest(bare, webgl2);
  return {
    fix: meant && `did you mean ${meant}?`,
    isHarmless: zeros.includes(meant ?? '') || HARMLESS.includes(bare),
  };
}

/**
 * The findings of a call that has something among its arguments.
 * @param {import('../sources').Place} place
 * @param {CaseFile} file
 */
function findingsAround(place, file) {
  const source = file.sources.get(place.file);
  const offset = source.offsetOf(place);
  return [...file.from('webgl'), ...file.from('exception')].filter(({ calls }) =>
    calls.some((at) => {
      const call = at.file === place.file && at.line <= place.line ? source.callAt(at) : undefined;
      return call && call.start < offset && offset < call.end;
    }),
  );
}

/** @param {CaseFile} file */
function explainMembers(file) {
  const { survey, sources } = file;
  const seen = new Set();
  for (const {
    name,
    frames: [place],
  } of survey?.members ?? []) {
    const key = JSON.stringify([name, place]);
    if (!survey || !place || seen.has(key) || sources.get(place.file).isLibrary) continue;
    seen.add(key);
    const line = sources.get(place.file).line(place.line);
    const index = (place.column ?? 1) - 1;
    if (
      TEST.before.test(line.slice(0, index).slice(-200)) ||
      TEST.after.test(line.slice(index + name.length))
    )
      continue;

    const { fix, isElsewhere, isHarmless } = adviseOnMember(name, survey.names);
    const affected = findingsAround(place, file);
    if (!CONSTANT.test(name) && !(fix && /^[A-Z]/.test(name))) {
      const text = `the context has no ${name}, so this is undefined${fix ? `; ${fix}` : ''}`;
      affected.at(0)?.notes.push({ text, place });
    } else if (!isHarmless && (affected.length > 0 || !isElsewhere)) {
      const text = `the context has no constant ${name}: it is undefined, which WebGL takes as 0`;
      const draft = Object.assign(file.add('warning', 'unknown-constant', text, [place]), { fix });
      for (const consequence of affected) file.fold(consequence, draft);
    }
  }
}

module.exports = { adviseOnMember, explainMembers, explainWebgl };
