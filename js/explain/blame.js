// Picks, among the calls that led to a finding, the one that its reader should change. Libraries and helper
// scripts are told by their shape and by how they are called, never by their names.
'use strict';

const { literally } = require('./sources');

/** @typedef {import('./sources').Place} Place */
/** @typedef {import('./sources').Sources} Sources */
/** @typedef {Place & { name?: string }} Call The name is that of the function in which it stands. */

const LITERAL = /['"`[]|(?<![\w$])\d/;

/**
 * Whether a function of another file is a helper that does as this call says. It is not if it is a callback,
 * which is called by another name than its own, or a part of the program, which is told nothing in
 * particular.
 * @param {Call} caller
 * @param {Call} inside The last call within the other file.
 * @param {Sources} sources
 */
function instructs(caller, inside, sources) {
  const call = sources.get(caller.file).callAt(caller);
  if (!call || !inside.name?.split(/[^\w$]+/).includes(call.callee)) return false;
  if (LITERAL.test(call.list)) return true;
  // A program that is split into modules passes its state around, so there variables alone prove nothing.
  const isModule = /^\s*export\s/m.test(sources.get(inside.file).text);
  return call.list.includes(',') && (caller.file === sources.page || !isModule);
}

/**
 * The calls that the author wrote; or, in a page that is all one bundle, every call.
 * @param {Call[]} calls
 * @param {Sources} sources
 */
function ownCalls(calls, sources) {
  const own = calls.filter(({ file }) => !sources.get(file).isLibrary);
  return own.length > 0 ? own : calls;
}

/**
 * @param {Call[]} calls The innermost first.
 * @param {Sources} sources
 * @param {string[]} [names] What the finding is about. A call that spells one out is to blame.
 * @returns {Call | undefined}
 */
function blame(calls, sources, names = []) {
  const own = ownCalls(calls, sources);
  const naming = own.find((call) => {
    const list = sources.get(call.file).callAt(call)?.list;
    return names.some((name) => list?.includes(`'${name}'`) || list?.includes(`"${name}"`));
  });
  if (naming) return naming;

  let blamed = own[0];
  for (let i = 1; i < own.length; i++) {
    if (own[i].file === blamed.file) continue;
    if (!instructs(own[i], own[i - 1], sources)) break;
    blamed = own[i];
  }
  return blamed;
}

/**
 * Where a string that went through variables was written: on the line of one of the calls, or else in just
 * one place.
 * @param {string} ending The string, or its last part after a slash.
 * @param {Call[]} calls
 * @param {Sources} sources
 * @returns {Place | undefined}
 */
function whereWritten(ending, calls, sources) {
  const pattern = new RegExp(`(?<=['"\`/])${literally(ending)}(?=['"\`?])`, 'g');
  const places = sources
    .search(pattern)
    .slice(0, 100)
    .map(({ source, match }) => source.placeAt(match.index));
  const onCall = calls.find((call) =>
    places.some(({ file, line }) => file === call.file && line === call.line),
  );
  return onCall ?? (places.length === 1 ? places[0] : undefined);
}

module.exports = { blame, ownCalls, whereWritten };
