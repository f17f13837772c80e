// What was probably meant: the nearest name to a misspelt one, and the ASCII that a character looks like.
'use strict';

/** Longer names are not typed by hand. */
const LONGEST_NAME = 200;

/** What editors and keyboards put in place of ASCII, other than what Unicode normalises to it. */
const LOOK_ALIKES = [
  ['a curly quote', '‘’“”', '\'\'""'],
  ['a dash', '‐‑–—−', '-----'],
  ['a Chinese mark', '。、【】《》', '.,[]<>'],
  ['a multiplication sign', '×', '*'],
  ['a Greek question mark', '\u037e', ';'],
  ['a Cyrillic letter', 'аеорсухіАВЕКМНОРСТХ', 'aeopcyxiABEKMHOPCTX'],
  ['a Greek letter', 'ονΑΒΕΖΗΙΚΜΝΟΡΤΥΧ', 'ovABEZHIKMNOPTYX'],
];

/**
 * Whether two names are the same but for two neighbours that have changed places.
 * @param {string} a
 * @param {string} b
 */
function isSwapped(a, b) {
  const i = [...a].findIndex((letter, index) => letter !== b[index]);
  return i >= 0 && a.slice(0, i) + a[i + 1] + a[i] + a.slice(i + 2) === b;
}

/**
 * The candidate that is fewest slips away, if they are few for the name's length. Case counts for little, and
 * of equals the first wins.
 * @param {string} name
 * @param {Iterable<string>} candidates
 */
function nearest(name, candidates) {
  if (name.length > LONGEST_NAME) return undefined;
  const { distance } = require('fastest-levenshtein');
  const lower = name.toLowerCase();
  let best;
  let least = Math.min(Math.floor(name.length / 3), 3) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > 3) continue;
    const other = candidate.toLowerCase();
    const slips = isSwapped(lower, other) ? 1 : distance(lower, other);
    if (slips < least) [best, least] = [candidate, slips];
  }
  return best;
}

/** @param {string} character */
function identify(character) {
  if (/\p{Cf}/u.test(character)) return { what: 'an invisible character', ascii: '' };
  for (const [what, characters, meant] of LOOK_ALIKES) {
    if (characters.includes(character)) return { what, ascii: meant[characters.indexOf(character)] };
  }
  const ascii = character.normalize('NFKC');
  const what = /[\uff00-\uffef]/.test(character) ? 'a full-width character' : 'a look-alike';
  return /^[!-~]$/.test(ascii) ? { what, ascii } : undefined;
}

/**
 * The first character that only looks like ASCII, in words.
 * @param {string} text
 */
function findLookAlike(text) {
  for (const { 0: character, index } of text.matchAll(/\P{ASCII}/gu)) {
    const { what, ascii } = identify(character) ?? {};
    if (!what) continue;
    const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    const advice = ascii
      ? `${character} (U+${code}) is ${what}: type ${ascii} instead`
      : `delete U+${code}, ${what}`;
    return { index, advice };
  }
  return undefined;
}

module.exports = { findLookAlike, nearest };
