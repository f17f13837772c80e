// All that the command prints passes through here, so that a page's text stays text: it cannot move the
// cursor, retitle the window, write the clipboard or reorder a line.
'use strict';

const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** @param {string} text */
function printable(text) {
  return text.replaceAll('\r\n', '\n')
    .replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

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
