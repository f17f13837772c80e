// Keeps the command from writing over the page or a file that it has loaded, as `-o %s.png` would over the
// cat.png of a cat.html.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { UsageError } = require('../page/errors');

/** @param {string} file */
const realPath = (file) => fs.existsSync(file) ? fs.realpathSync(file) : path.resolve(file);

/**
 * Gives a function that takes a file about to be written or removed, and returns it or else throws.
 * @param {{ file: string, served: Set<string> }} page More may be served between calls.
 */
function guardOwnFiles({ file: page, served }) {
  const own = new Set([realPath(page)]);
  let known = 0;
  return (/** @type {string} */ file) => {
    if (known < served.size) for (const added of [...served].slice(known)) own.add(realPath(added));
    known = served.size;
    if (own.has(realPath(file))) throw new UsageError(`${file} is one of the page's own files: name another`);
    return file;
  };
}

module.exports = { guardOwnFiles, realPath };
