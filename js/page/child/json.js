// Parses a file of JSON for a page. V8 tells of a mistake in one without naming the file, so the error is
// given a stack that does, in the form that a script's syntax error has.
'use strict';

const { decodeText } = require('../../dom/text');

/**
 * @param {{ JSON: JSON }} realm
 * @param {Uint8Array} bytes
 * @param {string} [url] None for what is no file.
 * @returns {unknown}
 */
function parseJson(realm, bytes, url) {
  const text = decodeText(bytes);
  try {
    return realm.JSON.parse(text);
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    if (url) {
      // Some of V8's messages quote the text in place of a position.
      const [, position = 0] = / at position (\d+)/.exec(error.message) ?? [];
      const line = text.slice(0, Number(position)).split(/\r\n?|\n/).length;
      error.stack = `${url}:${line}\n${error}`;
    }
    throw error;
  }
}

module.exports = { parseJson };
