// Parses a document as a browser does, stopping at each script. jsdom by itself parses to the end before it
// runs an external script, so scripts would see elements that come after them, and miss document.write.
'use strict';

const { Parser, override } = require('./jsdom');

/**
 * Cuts markup after each end tag of a script, which are the only places where the parser may have to stop.
 * @param {string} markup
 */
function piecesOf(markup) {
  const ends = [...markup.matchAll(/<\/script(?:[\s/][^<>]*)?>/gi)].map((tag) => tag.index + tag[0].length);
  return [0, ...ends].map((start, i) => markup.slice(start, ends[i]));
}

class DocumentParser {
  /** @type {{ element: any, name: string, line: number }[]} Attributes such as onload, as they are parsed. */
  handlers = [];
  /** @type {{ text: string, written: boolean }[]} What is left to parse, the next piece last. */
  #pieces;
  /** @type {string[]} What a script has written after a script that must wait for it to end. */
  #heldBack = [];
  /** @type {any} A script element whose end tag has been parsed and which has not run. */
  #script = null;
  #tokenizer;

  /**
   * @param {string} markup
   * @param {any} options jsdom's options for parse5.
   */
  constructor(markup, options) {
    this.#pieces = piecesOf(markup).map((text) => ({ text, written: false })).reverse();
    override(options.treeAdapter, 'createElement', (createElement, ...args) => {
      const element = createElement(...args);
      if (element._poppedOffStackOfOpenElements && element.localName === 'script') {
        element._poppedOffStackOfOpenElements = () => {
          this.#script = element;
        };
      }
      return element;
    });
    // Not left to createElement, because a late <body> tag gives its attributes to the body that exists.
    override(options.treeAdapter, 'adoptAttributes', (adoptAttributes, element, attributes) => {
      adoptAttributes(element, attributes);
      for (const { name } of attributes) {
        const line = name.startsWith('on') && parser.currentToken?.location?.attrs?.[name]?.startLine;
        if (line) this.handlers.push({ element, name, line });
      }
    });
    const parser = new Parser({ ...options, sourceCodeLocationInfo: true, scriptingEnabled: true });
    this.#tokenizer = parser.tokenizer;
  }

  /** Parses up to the next script element and returns it; null at the end of the document. */
  nextScript() {
    for (const text of this.#heldBack.splice(0).reverse()) this.#pieces.push({ text, written: true });
    while (!this.#script) {
      const piece = this.#pieces.pop();
      if (!piece) {
        this.#tokenizer.write('', true);
        return null;
      }
      this.#parse(piece);
    }
    return this.#takeScript();
  }

  /**
   * document.write, from a script that the parser has stopped at.
   * @param {string} markup
   */
  write(markup) {
    for (const text of piecesOf(markup)) {
      if (this.#script) {
        this.#heldBack.push(text);
      } else {
        this.#parse({ text, written: true });
        if (this.#script && !this.#script.hasAttributeNS(null, 'src')) this.#takeScript()._eval();
      }
    }
  }

  #takeScript() {
    const script = this.#script;
    this.#script = null;
    return script;
  }

  /** @param {{ text: string, written: boolean }} piece */
  #parse({ text, written }) {
    const { preprocessor } = this.#tokenizer;
    const { line } = preprocessor;
    this.#tokenizer.write(text, false);
    // What a script writes takes up no lines of the file.
    if (written) Object.assign(preprocessor, { line, isEol: false });
  }
}

module.exports = { DocumentParser };
