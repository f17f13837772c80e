// Sends the page's console and findings to the parent, each finding with its place in the page's own files.
'use strict';

const { Console } = require('node:console');
const { inspect } = require('node:util');
const { implOf } = require('./jsdom');
const parent = require('./parent');

/** @typedef {{ url: string, line: number, column?: number }} Place */
/** @typedef {import('../../dom').Cause} Cause */

/** @type {Record<string, import('../index').Message['type']>} The other methods are of type `log`. */
const CONSOLE_TYPES = { info: 'info', debug: 'debug', warn: 'warning', error: 'error', assert: 'error' };

/** The lines of a printed stack that are in Node's files or Rastra's, not the page's. */
const FOREIGN_CALLS = /\n {4,}at (?:.* \(|async )?(?:\/|node:)[^\n]*:\d+\)?/g;

/**
 * The innermost call that the page made, or else where the element's tag stands.
 * @param {Cause} cause
 * @returns {Place | undefined}
 */
function placeOf({ stack, element }) {
  // V8 heads a syntax error's stack with its URL and line. A call's line ends in its URL, line and column.
  const [, url, line, column] = /^(http:\S+):(\d+)\n/.exec(stack ?? '') ??
    /^ +at .*?(http:\/\/\S+?):(\d+):(\d+)(?:\)|$)/m.exec(stack ?? '') ?? [];
  if (url) return { url, line: Number(line), column: column ? Number(column) : undefined };
  const location = element && implOf(element)?.sourceCodeLocation;
  return location ? { url: element.ownerDocument.URL, line: location.startLine } : undefined;
}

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

class Reporter {
  /** Whether the page has had an uncaught exception, or lost a context unasked. */
  failed = false;
  /** @type {Element | undefined} The script element that is running, to place what has no stack. */
  script;

  /**
   * @param {import('../../dom').Finding} finding
   * @param {Cause} cause
   */
  report(finding, cause) {
    this.failed ||= finding.source === 'exception' || finding.source === 'context';
    parent.send({ kind: 'message', ...finding, place: placeOf({ element: this.script, ...cause }) });
  }

  /**
   * @param {unknown} thrown
   * @param {string} prefix
   */
  reportUncaught(thrown, prefix = 'Uncaught') {
    const { text, stack } = describeThrown(thrown);
    this.report({ type: 'error', source: 'exception', text: `${prefix} ${text}` }, { stack });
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

/**
 * Node's console does the formatting, groups, counts and tables.
 * @param {import('../../dom').PageWindow} window
 */
function installConsole(window) {
  let type = 'log';
  /** @param {string} text */
  const say = (text) => parent.send({ kind: 'message', source: 'console', type, text });
  const write = (/** @type {string} */ text) => say(text.replace(/\n$/, '').replace(FOREIGN_CALLS, ''));
  const stdout = /** @type {any} */ ({ write });
  const formatter = new Console({ stdout, ignoreErrors: false, colorMode: false });

  for (const name of Object.keys(window.console)) {
    Reflect.set(window.console, name, (/** @type {unknown[]} */ ...args) => {
      type = CONSOLE_TYPES[name] ?? 'log';
      Reflect.get(formatter, name)(...args);
    });
  }

  // Nobody is there to answer, so each dialog is printed and dismissed.
  for (const [name, answer] of Object.entries({ alert: undefined, confirm: false, prompt: null })) {
    Reflect.set(window, name, (question = '') => {
      type = 'warning';
      say(`${name}: ${question}`);
      return answer;
    });
  }
}

module.exports = { Reporter, describeThrown, installConsole, placeOf };
