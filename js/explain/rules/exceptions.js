// Uncaught exceptions: what the author probably meant, going by V8's words and the page's text.
'use strict';

const path = require('node:path');
const { blame } = require('../blame');
const { rootOf } = require('../case-file');
const { literally } = require('../sources');
const { findLookAlike, nearest } = require('../spelling');
const { adviseOnMember } = require('./webgl');

/** @typedef {import('../case-file').CaseFile} CaseFile */
/** @typedef {import('../case-file').Draft} Draft */
/** @typedef {(match: string[], draft: Draft, file: CaseFile) => string | undefined} Adviser Gives the fix. */

const DECLARATION = String.raw`\b(?:function\*?|class|const|let|var)\s+`;

/**
 * The first group of each match, the commonest first.
 * @param {import('../sources').Source[]} sources
 * @param {RegExp} pattern
 */
function wordsIn(sources, pattern) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { text } of sources) {
    for (const [, word] of text.matchAll(pattern)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

/** @param {string | undefined} name */
const didYouMean = (name) => name && `did you mean ${name}?`;

/**
 * The script that holds a place: its offset in the file, and in a page that of its tag.
 * @param {import('../sources').Source} source
 * @param {import('../sources').Place} place
 */
function scriptAround(source, place) {
  const end = source.offsetOf(place);
  const tag = source.isHtml
    ? [...source.code.slice(0, end).matchAll(/<script\b[^<>]*>/gi)].at(-1)
    : undefined;
  const start = tag ? tag.index + tag[0].length : 0;
  return { start, tag: tag?.index, code: source.code.slice(start).split(/<\/script/i, 1)[0] };
}

/** @type {Adviser} */
function adviseOnEnd(_, { place, notes }, { sources }) {
  if (!place) return undefined;
  const source = sources.get(place.file);
  const { start, code } = scriptAround(source, place);
  const open = [];
  for (const { 0: token, index } of code.matchAll(/(['"`])(?:\\[^]|(?!\1)[^\\])*\1|[()[\]{}]/g)) {
    if ('([{'.includes(token)) open.push(index);
    else if (token.length === 1) open.pop();
  }
  const last = open.at(-1);
  if (last === undefined) return undefined;
  notes.push({ text: `this ${code[last]} is still open`, place: source.placeAt(start + last) });
  return 'close it, or one inside it that has taken its partner';
}

/** @type {Adviser} */
function adviseOnSyntax(_, draft, { sources }) {
  const { place } = draft;
  if (!place) return undefined;
  const source = sources.get(place.file);
  const { tag, code } = scriptAround(source, place);
  if (tag !== undefined && /^\s*(#|(attribute|precision|uniform|varying|void) )/.test(code)) {
    draft.place = source.placeAt(tag);
    return 'this shader is run as JavaScript: give its script a type, such as type="x-shader/x-vertex"';
  }
  const line = source.line(place.line);
  // Further on, such a character is likelier to be in a string or a comment.
  const start = Math.max((place.column ?? 1) - 2, 0);
  const found =
    findLookAlike(line.slice(start, start + 3)) ?? (/Invalid or/.test(draft.text) && findLookAlike(line));
  return found ? found.advice : undefined;
}

/** @type {Adviser} */
function adviseOnVariable([, name], draft, { sources, survey }) {
  const [declared] = sources.search(new RegExp(`${DECLARATION}${literally(name)}(?![\\w$])`, 'g'));
  if (declared) {
    draft.notes.push({
      text: `${name} is declared here`,
      place: declared.source.placeAt(declared.match.index),
    });
    return 'that declaration is in another function, block or module, or in a script that has not run yet';
  }
  const variables = wordsIn(sources.own, /(?<![\w$.'"<-])([a-z_$][\w$]*)(?= *[.,;=()[\]])/gi);
  return (
    findLookAlike(name)?.advice ?? didYouMean(nearest(name, [...variables, ...(survey?.names.globals ?? [])]))
  );
}

/** @type {Adviser} */
function adviseOnMethod([, name], { calls, notes }, { sources, survey }) {
  const [context, another] = survey?.contexts ?? [];
  if (context?.kind === '2d' && !another && survey?.names.webgl2.includes(name)) {
    notes.push({ text: 'the context is made here', place: blame(context.frames, sources) });
    return `${name} is WebGL's, and this is a '2d' context: ask for getContext('webgl')`;
  }
  const miss = survey?.members.find(
    (member) => member.name === name && member.frames[0]?.line === calls[0]?.line,
  );
  if (survey && miss) return adviseOnMember(name, survey.names).fix;
  const { common = [], globals = [] } = survey?.names ?? {};
  const defined = wordsIn(sources.all, /(?<![\w$])([a-z_$][\w$]*)(?= *[(:=])/gi);
  // A name that exists is not misspelt: the object is the wrong one.
  if (common.includes(name)) return undefined;
  return findLookAlike(name)?.advice ?? didYouMean(nearest(name, [...common, ...globals, ...defined]));
}

/** @type {Adviser} */
function adviseOnOwner([, member], { place }, { sources, survey }) {
  const line = place ? sources.get(place.file).line(place.line).slice(0, 2000) : '';
  const [, owner] = new RegExp(`\\.([\\w$]+)\\.${literally(member)}(?![\\w$])`).exec(line) ?? [];
  if (!owner) return undefined;
  const members = [
    ...(survey?.names.common ?? []),
    ...wordsIn(sources.own, /(?<![\w$])([\w$]+)(?= *[:=][^=])/g),
  ];
  return members.includes(owner) ? undefined : didYouMean(nearest(owner, members));
}

/** @type {Adviser} */
function adviseOnExport([, specifier, name], _, { sources }) {
  const module = sources.all.find(({ file }) => path.basename(file) === path.basename(specifier));
  if (!module) return undefined;
  if (name === 'default') return 'name what to import in braces, or write import * as';
  const declared = new RegExp(`${DECLARATION}([\\w$]+)`, 'g');
  const names = [...wordsIn([module], declared), ...wordsIn([module], /\b(\w+)(?= *[,}])/g)];
  return names.includes(name)
    ? `write export before its declaration in ${specifier}`
    : didYouMean(nearest(name, names));
}

/** @type {Adviser} */
function adviseOnPromise(_, draft, { sources }) {
  const list = draft.place && sources.get(draft.place.file).callAt(draft.place)?.list;
  const asynchronous = wordsIn(sources.own, /\basync +function +([\w$]+)/g);
  const assignments = sources.search(/(?<![\w$])([\w$]+) *= *([\w$]+)\(/g);
  const found = assignments.find(
    ({ match: [, variable, callee] }) =>
      [...asynchronous, 'fetch'].includes(callee) && list?.split(/[^\w$]+/).includes(variable),
  );
  if (!found) return undefined;
  const [, variable, callee] = found.match;
  draft.notes.push({ text: `${variable} is a promise`, place: found.source.placeAt(found.match.index) });
  return `write await before ${callee}(…)`;
}

/** @type {Adviser} */
function adviseOnRecursion(_, draft, { sources }) {
  const found = sources
    .search(/\b(?:requestAnimationFrame|setTimeout|setInterval)\( *([\w$]+) *\(/g)
    .find(({ match }) => draft.calls.some(({ name }) => name === match[1]));
  if (!found) return undefined;
  draft.place = found.source.placeAt(found.match.index);
  return `pass ${found.match[1]} itself: with brackets after it, it is called at once, without end`;
}

/** @type {Adviser} */
function adviseOnSetter([, name, vector]) {
  return vector
    ? `${name}v takes one array: put the numbers in [brackets], or call ${name}`
    : `${name} takes each number apart; for an array, call ${name}v`;
}

/** @type {Adviser} A page that checks LINK_STATUS throws the log, which is empty before any link. */
function adviseOnLink(_, __, { survey, sources }) {
  const isUnlinked = survey?.contexts.length && survey.contexts.every(({ links }) => links === 0);
  const isChecked = sources.search(/LINK_STATUS/g).length > 0;
  return isUnlinked && isChecked ? 'no program has been linked: call linkProgram first' : undefined;
}

/**
 * The first whose pattern matches gives advice. For a wrong name the line that holds it is to blame, whoever
 * called its function.
 * @type {[pattern: RegExp, advise: Adviser, blamed?: 'own line'][]}
 */
const ADVISERS = [
  [
    /Cannot use import statement|Unexpected token 'export'|await is only valid/,
    () => 'give the script type="module"; await also works in an async function',
  ],
  [/module '(.*)' does not provide an export named '(.*)'/, adviseOnExport],
  [/SyntaxError: Unexpected end of input/, adviseOnEnd],
  [/SyntaxError/, adviseOnSyntax],
  [/getContext is not a function/, () => 'call it on a <canvas>: this is another element, or a list of them'],
  [/Invalid typed array length/, () => 'a typed array takes a length, or its numbers in [brackets]'],
  [/ReferenceError: (\S{1,200}) is not defined/, adviseOnVariable, 'own line'],
  [
    /Cannot access '(.*)' before initialization/,
    ([, name]) => `declare ${name} before this line runs`,
    'own line',
  ],
  [/([^\s.()]{1,200}) is not a (?:function|constructor)/, adviseOnMethod, 'own line'],
  [/properties of undefined \(\w+ '(.{1,200})'\)/, adviseOnOwner],
  [/Maximum call stack size/, adviseOnRecursion],
  [/\b((?:uniform|vertexAttrib)[1-4]u?[fi])(?:(v): argument 2 is not|: \d arguments required)/, adviseOnSetter],
  [/TypeError: .*\b(?:parameter|argument) \d/, adviseOnPromise],
  [/Error: *$|link/i, adviseOnLink],
];

/** @param {CaseFile} file */
function explainExceptions(file) {
  // Advice reads every file, and later exceptions seldom matter.
  for (const draft of file.from('exception').slice(0, 10)) {
    const words = draft.text.split('\n')[0].slice(0, 1000);
    const [pattern, advise, blamed] = ADVISERS.find(([test]) => test.test(words)) ?? [];
    if (blamed) draft.place = file.innermost(draft.calls);
    draft.fix = advise?.(pattern?.exec(words) ?? [], draft, file);
  }
}

/**
 * Whether one finding is the likely outcome of an error that came before it.
 * @param {Draft} later
 * @param {Draft} error
 * @param {boolean} isEmpty
 */
function followsFrom(later, error, isEmpty) {
  const { source, text } = error.incident?.message ?? {};
  const isException = later.incident?.message.source === 'exception';
  if (source === 'webgl') {
    return (
      isException && ['compile', 'link'].includes(error.kind) && /null|shader|program|ERROR: \d/i.test(later.text)
    );
  }
  // A script that did not run declares nothing.
  const isScript = /\.[cm]?js\b|SyntaxError/.test(text ?? '');
  if (isException && /is not defined/.test(later.text))
    return isScript || (source === 'exception' && !later.fix);
  if (source === 'resource' && /\.(css|ico|woff2?|ttf)\b/.test(text ?? '')) return false;
  if (isException) return source === 'resource' && !later.fix;
  if (later.type === 'error') return source === 'resource' && later.incident?.gl?.shader?.source === '';
  return later.kind !== 'unknown-constant' && (isEmpty || /texture/i.test(later.text));
}

/**
 * A page that has lost a script, a file or a shader goes wrong in other ways too.
 * @param {CaseFile} file
 */
function foldAftermath(file) {
  for (const [index, draft] of file.drafts.entries()) {
    const error = file.drafts
      .slice(0, index)
      .find(
        (earlier) =>
          earlier.incident &&
          earlier.type === 'error' &&
          rootOf(earlier) !== draft &&
          followsFrom(draft, earlier, file.evidence.isEmpty),
      );
    if (draft.incident || draft.type !== 'error') file.fold(draft, error);
  }
}

module.exports = { explainExceptions, foldAftermath };
