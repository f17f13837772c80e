// All that the command prints passes through here, so that a page's text stays text: it cannot move the
// cursor, retitle the window, write the clipboard or reorder a line.
'use strict';

const { printable } = require('../webgl/printer');

// Node's console does not fail when its reader has gone, as after `| head`.

/** @param {string} text */
function print(text) {
  console.log('%s', printable(text));
}

/** @param {string} text */
function printError(text) {
  console.error('%s', printable(text));
}

module.exports = { print, printError };
