// Writes a file whole or not at all.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/**
 * Makes the file's folder if need be. An earlier file stays as it was unless this succeeds.
 * @param {string} file
 * @param {Uint8Array} bytes
 */
function writeWhole(file, bytes) {
  // Renaming onto a link would replace the link, not the file that it names.
  const target = fs.existsSync(file) ? fs.realpathSync(file) : file;
  const temporary = path.join(path.dirname(target), `.rastra-${crypto.randomUUID()}.tmp`);
  try {
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(temporary, bytes, { flag: 'wx' });
    fs.renameSync(temporary, target);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
    const reason = /** @type {Error} */ (error).message.replace(/^\w+: |, \w+( '.*)?$/gs, '');
    throw new Error(`cannot write ${file}: ${reason}`, { cause: error });
  }
}

module.exports = { writeWhole };
