// All that the command prints passes through here, so that a page's text stays text: it cannot move the
// cursor, retitle the window, write the clipboard or reorder a line.
'use strict';

const { printable } = require('../webgl/printer');

const ERASE_LINE = '\r\x1b[K';

let isStatusShown = false;

/**
 * Replaces the terminal's last line, which the next thing printed takes away. Elsewhere it does nothing.
 * @param {string} text Empty to take it away now.
 */
function showStatus(text) {
  const { stderr } = process;
  if (!(text || isStatusShown) || !stderr.isTTY || process.env.TERM === 'dumb') return;
  // A line that wrapped could not be erased.
  stderr.write(ERASE_LINE + text.slice(0, (stderr.columns || 80) - 1));
  isStatusShown = text !== '';
}

// Node's console does not fail when its reader has gone, as after `| head`.

/** @param {string} text */
function print(text) {
  showStatus('');
  console.log('%s', printable(text));
}

/** @param {string} text */
function printError(text) {
  showStatus('');
  console.error('%s', printable(text));
}

module.exports = { print, printError, showStatus };
