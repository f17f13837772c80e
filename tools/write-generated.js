// How every generator writes its output. With --check on the command line it only says what is out of date.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/**
 * Leaves a current file alone, so that nothing is rebuilt for it.
 * @param {string} name From the project's root.
 * @param {string[]} lines
 */
function writeGenerated(name, lines) {
  const file = path.join(__dirname, '..', name);
  const text = `${lines.join('\n')}\n`;
  if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') === text) return;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date: run make generate`);
    process.exitCode = 1;
  } else {
    fs.writeFileSync(file, text);
  }
}

module.exports = { writeGenerated };
