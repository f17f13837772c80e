// The text of the files that a page has loaded, as an editor would show it. No other file is ever quoted,
// whatever place the page's process names.
'use strict';

const { isUtf8 } = require('node:buffer');
const fs = require('node:fs');
const path = require('node:path');
const { decodeText, likelyEncoding, markedEncoding } = require('../dom/text');

/** @typedef {{ file: string, line: number, column?: number }} Place */

/**
 * Bytes of all files together, since links can give one file countless names. A file may take a quarter of
 * what is left, so that scripts still fit after data. One that is no text is not kept, and costs less.
 */
const BUDGET = { total: 128 << 20, share: 1 / 4, binaryCost: 1 / 16 };
/** A file that is longer than this, or whose lines are on average, was not typed by the page's author. */
const TYPED = { length: 100_000, lineLength: 200 };
/** How far a search for a closing bracket goes. */
const LONGEST_BRACKET = 50_000;
const CLOSERS = /** @type {Record<string, string>} */ ({ '(': ')', '{': '}' });

/** Of HTML, a script or a tag in the group, or else prose. */
const MARKUP = /<!--[^]*?(?:-->|$)|(<script\b[^]*?(?:<\/script>|$)|<[^<>]*>)|[^<]+/gi;
/** The search for a comment's end stops at the next one's start, so that no text is searched twice. */
const COMMENT = /(?<![:'"])\/\/.*?(?=\\n|$)|(?<![\w'"])\/\*(?:(?!(?<![\w'"])\/\*)[^]){0,10000}?\*\//gm;

/** @param {string} text */
const blanked = (text) => ' '.repeat(text.length);

/** @typedef {{ text: string, declared?: string, isMisread?: boolean }} Contents */

/** @param {string} file */
const isHtmlFile = (file) => /\.html?$/i.test(file);

/**
 * The encoding that a page's mark or <meta> names.
 * @param {Buffer} bytes
 * @returns {string | undefined}
 */
function declaredIn(bytes) {
  // @ts-expect-error The package has no types.
  return require('html-encoding-sniffer')(bytes, { defaultEncoding: '' }) || undefined;
}

/**
 * Empty for a file that is larger, or cannot be read.
 * @param {string} file
 * @param {number} most
 */
function readUpTo(file, most) {
  try {
    return fs.statSync(file).size > most ? Buffer.alloc(0) : fs.readFileSync(file);
  } catch {
    return Buffer.alloc(0);
  }
}

/**
 * The text is empty for what is no text.
 * @param {Buffer} bytes
 * @param {boolean} isHtml
 * @param {() => string | undefined} inherited The encoding that its page declares.
 * @returns {Contents}
 */
function contentsOf(bytes, isHtml, inherited) {
  try {
    const own = isHtml ? declaredIn(bytes) : markedEncoding(bytes);
    const declared = own ?? (isUtf8(bytes) ? 'UTF-8' : inherited());
    if (!declared && bytes.includes(0)) return { text: '' };
    const text = decodeText(bytes, declared ?? likelyEncoding(bytes)).replace(/\r\n?/g, '\n');
    const isMisread = !declared || (text.includes('\ufffd') && !isUtf8(bytes));
    return { text: text.includes('\0') ? '' : text, declared, isMisread };
  } catch {
    return { text: '' };
  }
}

class Source {
  /** @type {number[]} The offset of each line. */
  #starts = [0];
  /** @type {string | undefined} */
  #code;

  /**
   * @param {string} file
   * @param {Contents} contents The text's lines end in \n.
   * @param {string} page
   */
  constructor(file, { text, declared, isMisread = false }, page) {
    this.file = file;
    this.text = text;
    this.declared = declared;
    /** Whether it is in an encoding that neither it nor its page declares. */
    this.isMisread = isMisread;
    this.isHtml = isHtmlFile(file);
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);

    const isInstalled = path.relative(page, file).split(path.sep).includes('node_modules');
    const isBuilt = text.length > TYPED.length || text.length > TYPED.lineLength * (this.#starts.length + 5);
    this.isLibrary = file !== page && (isInstalled || isBuilt);
  }

  /** The text, with spaces for its comments and for a page's prose. */
  get code() {
    const tags = () => this.text.replace(MARKUP, (text, kept) => kept ?? blanked(text));
    return (this.#code ??= (this.isHtml ? tags() : this.text).replace(COMMENT, blanked));
  }

  /** @param {number} line */
  line(line) {
    const start = this.#starts[line - 1] ?? this.text.length;
    return this.text.slice(start, (this.#starts[line] ?? Infinity) - 1);
  }

  /** @param {Place} place */
  offsetOf({ line, column = 1 }) {
    return (this.#starts[line - 1] ?? this.text.length) + column - 1;
  }

  /**
   * @param {number} offset
   * @returns {Place}
   */
  placeAt(offset) {
    const index = this.#starts.findLastIndex((start) => start <= offset);
    return { file: this.file, line: index + 1, column: offset - this.#starts[index] + 1 };
  }

  /**
   * The text from an opening bracket up to its partner. Brackets in strings count too: this serves guesses.
   * @param {number} offset
   */
  bracketed(offset) {
    const text = this.code.slice(offset, offset + LONGEST_BRACKET);
    let depth = 0;
    for (let i = 0; i < text.length; i++) {
      if (text[i] === text[0]) depth++;
      else if (text[i] === CLOSERS[text[0]] && --depth === 0) return text.slice(0, i + 1);
    }
    return text;
  }

  /**
   * The call that V8 reports at a place; undefined if none is written there.
   * @param {Place} place
   */
  callAt(place) {
    const start = this.offsetOf(place);
    const head = /^(?:await\s+)?(?:new\s+)?(?:[\w$]+\.)*([\w$]+)\s*\(/.exec(
      this.text.slice(start, start + 200),
    );
    if (!head) return undefined;
    const open = start + head[0].length - 1;
    const list = this.bracketed(open);
    return { callee: head[1], list: list.slice(1, -1), start, end: open + list.length };
  }
}

class Sources {
  /** @type {Map<string, Source>} */
  #read = new Map();
  #room = BUDGET.total;
  #files;

  /**
   * @param {string} page
   * @param {ReadonlySet<string>} files Those that were served, in order.
   */
  constructor(page, files) {
    this.page = page;
    this.#files = files;
  }

  /**
   * Empty for a file that the page has not loaded.
   * @param {string} file
   * @returns {Source}
   */
  get(file) {
    let source = this.#read.get(file);
    if (source) return source;
    const isPage = file === this.page;
    const inherited = () => isPage ? undefined : this.get(this.page).declared;
    const isHtml = isPage || isHtmlFile(file);
    const bytes = this.#files.has(file) ? readUpTo(file, this.#room * BUDGET.share) : Buffer.alloc(0);
    const contents = bytes.length > 0 ? contentsOf(bytes, isHtml, inherited) : { text: '' };
    this.#room -= bytes.length * (contents.text ? 1 : BUDGET.binaryCost);
    source = new Source(file, contents, this.page);
    this.#read.set(file, source);
    return source;
  }

  get all() {
    return [...this.#files].map((file) => this.get(file)).filter(({ text }) => text);
  }

  /** The files that the page's author wrote. */
  get own() {
    return this.all.filter(({ isLibrary }) => !isLibrary);
  }

  /**
   * Every match in the author's code.
   * @param {RegExp} pattern With the flag g.
   */
  search(pattern) {
    return this.own.flatMap((source) =>
      [...source.code.matchAll(pattern)].map((match) => ({ source, match })),
    );
  }
}

/**
 * A pattern that matches just this text.
 * @param {string} text
 */
function literally(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

module.exports = { Source, Sources, literally };
