// A file's bytes as text. A byte-order mark always decides the encoding, even where a browser would insist on
// UTF-8, so that a module or a shader which an editor saved as UTF-16 works like any other.
'use strict';

const { isUtf8 } = require('node:buffer');
const { TextDecoder } = require('node:util');

/** @type {Record<string, string | undefined>} By a file's first bytes. */
const MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
/** CSS Syntax, "determine the fallback encoding". Only this exact form counts. */
const CHARSET_RULE = /^@charset "([^"]*)";/;
/** Guessing is slow, so it reads only this many bytes on each side of the first that is not ASCII. */
const GUESS_REACH = 1 << 15;

/**
 * @param {Uint8Array} bytes
 * @param {number} length
 */
const headOf = (bytes, length) => Buffer.from(bytes.subarray(0, length));

/**
 * Undefined if they start with no byte-order mark.
 * @param {Uint8Array} bytes
 */
function markedEncoding(bytes) {
  return MARKS[headOf(bytes, 3).toString('hex')] ?? MARKS[headOf(bytes, 2).toString('hex')];
}

/**
 * For a page that declares none, as browsers guess too.
 * @param {Uint8Array} bytes
 */
function likelyEncoding(bytes) {
  if (isUtf8(bytes)) return 'UTF-8';
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, first - GUESS_REACH), first + GUESS_REACH);
  return require('chardet').detect(sample) ?? 'windows-1252';
}

/**
 * Undefined for a label that is unknown.
 * @param {string | null | undefined} label
 */
function decoderOf(label) {
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {...(string | null | undefined)} labels Without a mark, the first that is known counts, or else
 *   UTF-8. A label for UTF-16 is passed over, since files in that have a mark.
 */
function decodeText(bytes, ...labels) {
  const declared = labels.map(decoderOf).find((decoder) => decoder && !decoder.encoding.startsWith('utf-16'));
  const decoder = decoderOf(markedEncoding(bytes)) ?? declared ?? new TextDecoder();
  if (decoder.encoding !== 'windows-1252') return decoder.decode(bytes);
  // Node 20 takes this for Latin-1, which lacks its quotation marks and euro sign, unless it is a stream.
  return decoder.decode(bytes, { stream: true });
}

/**
 * @param {Uint8Array} bytes
 * @param {...(string | null | undefined)} labels For a style sheet that declares no encoding of its own.
 */
function decodeSheet(bytes, ...labels) {
  return decodeText(bytes, CHARSET_RULE.exec(headOf(bytes, 1024).toString('latin1'))?.[1], ...labels);
}

module.exports = { decodeSheet, decodeText, likelyEncoding, markedEncoding };
