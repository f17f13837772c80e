// Sends the page's console to the parent. Node's console does the formatting, groups, counts and tables.
'use strict';

const { Console } = require('node:console');
const parent = require('../parent');

/** @typedef {import('../../../dom').PageWindow} PageWindow */

/** @type {Record<string, import('../../index').Message['type']>} The other methods are of type `log`. */
const TYPES = { info: 'info', debug: 'debug', warn: 'warning', error: 'error', assert: 'error' };
/** These have nothing to print. */
const FOR_DEBUGGERS = ['profile', 'profileEnd', 'timeStamp'];

/** The lines of a printed stack that are in Node's files or Rastra's, not the page's. */
const FOREIGN_CALLS = /\n {4,}at (?:.* \(|async )?(?:\/|node:)[^\n]*:\d+\)?/g;

/**
 * @param {string} type
 * @param {string} text
 */
function say(type, text) {
  parent.send({ kind: 'message', source: 'console', type, text });
}

/** @param {PageWindow} global */
function installConsole(global) {
  let type = 'log';
  const write = (/** @type {string} */ text) => say(type, text.replace(/\n$/, '').replace(FOREIGN_CALLS, ''));
  const stdout = /** @type {any} */ ({ write });
  const formatter = new Console({ stdout, ignoreErrors: false, colorMode: false });

  for (const name of [...Object.keys(formatter), ...FOR_DEBUGGERS]) {
    Reflect.set(global.console, name, (/** @type {unknown[]} */ ...args) => {
      type = TYPES[name] ?? 'log';
      Reflect.get(formatter, name)?.(...args);
    });
  }
}

/**
 * Nobody is there to answer, so each dialog is printed and dismissed.
 * @param {PageWindow} window
 */
function installDialogs(window) {
  for (const [name, answer] of Object.entries({ alert: undefined, confirm: false, prompt: null })) {
    Reflect.set(window, name, (question = '') => {
      say('warning', `${name}: ${question}`);
      return answer;
    });
  }
}

module.exports = { installConsole, installDialogs };
