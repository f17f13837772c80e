// Sends the page's findings to the parent, each with its place in the page's own files.
'use strict';

const { inspect } = require('node:util');
const { AbsentApis } = require('./absent');
const parent = require('./parent');
const { placeOf, traceOf } = require('./place');

/** @typedef {import('../../dom').Cause} Cause */

/**
 * A page may throw anything, even what throws when it is looked at.
 * @param {any} thrown
 * @returns {{ text: string, stack?: string }}
 */
function describeThrown(thrown) {
  try {
    if (typeof thrown === 'string') return { text: thrown };
    if (typeof thrown?.message !== 'string') return { text: inspect(thrown) };
    return { text: `${thrown.name ?? 'Error'}: ${thrown.message}`, stack: String(thrown.stack) };
  } catch {
    return { text: 'exception' };
  }
}

/** @param {import('../../webgl/inspection').Finding} finding */
function detailsOf({ kind, fix, id, cause, shader, related = [] }) {
  const calls = related.map(({ note, stack }) => ({ note, frames: traceOf({ stack }) }));
  return { kind, fix, id, cause, shader, related: calls };
}

class Reporter {
  /** Whether the page has had an uncaught exception, or lost a context unasked. */
  failed = false;
  /** @type {Element | undefined} The script element that is running, to place what has no stack. */
  script;
  absentApis = new AbsentApis();

  /**
   * @param {import('../../dom').Finding} finding
   * @param {Cause} cause
   */
  report(finding, cause) {
    this.failed ||= finding.source === 'exception' || finding.source === 'context';
    const frames = traceOf({ element: this.script, ...cause });
    parent.send({ kind: 'message', ...finding, frames, gl: cause.gl && detailsOf(cause.gl) });
  }

  /**
   * @param {unknown} thrown
   * @param {string} prefix
   */
  reportUncaught(thrown, prefix = 'Uncaught') {
    const { text, stack } = describeThrown(thrown);
    const absent = this.absentApis.blame(text, placeOf({ stack }));
    const note = absent ? `\nThe page looked for ${absent}, a browser API that Rastra does not have.` : '';
    this.report({ type: 'error', source: 'exception', text: `${prefix} ${text}${note}` }, { stack });
  }

  /**
   * Hears of what jsdom could not do, and of the exceptions that no handler of the page's took.
   * @param {Error & { type?: string }} error
   */
  reportFromJsdom(error) {
    if (error.type === 'unhandled-exception') this.reportUncaught(error.cause);
    else this.report({ type: 'warning', source: 'browser', text: error.message }, { stack: error.stack });
  }
}

module.exports = { Reporter, describeThrown };
