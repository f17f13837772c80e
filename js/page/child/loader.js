// Takes a document from its markup to its load event, in HTML's order: scripts as the parser meets them,
// deferred scripts, DOMContentLoaded, whatever delays the load, and then `load`. It stands in for jsdom's own
// resource loader, so scripts, style sheets and frames come to it for their files.
'use strict';

const vm = require('node:vm');
const { currentStack } = require('../../dom/bindings');
const { Parser, ScriptImpl, dispatchException, fireEvent, implOf, override, wrapperOf } = require('./jsdom');
const { DocumentParser } = require('./parser');

/**
 * @typedef {object} Services
 * @property {import('./loop').EventLoop} loop
 * @property {import('./network').Network} network
 * @property {import('./reporter').Reporter} reporter
 */

const ONERROR_PARAMETERS = ['event', 'source', 'lineno', 'colno', 'error'];

class DocumentLoader {
  /** Whether the load event has been fired. */
  loaded = false;
  /** What keeps the load event back: the parser, and each file that is on its way. */
  #holds = 1;
  /** @type {(() => void)[]} */
  #deferred = [];
  #started = false;
  #onLoaded = () => {};
  #window;
  #document;
  #services;

  /**
   * @param {import('../../dom').PageWindow} window
   * @param {Services} services
   */
  constructor(window, services) {
    this.#window = window;
    this.#document = implOf(window.document);
    this.#services = services;
    this.#document._resourceLoader = this;
  }

  /** Whether this is a frame that has been removed, or given another `src`. */
  get #isClosed() {
    return !this.#window.document;
  }

  /** Delays the load event until the result is called. */
  holdLoad() {
    this.#holds++;
    return () => this.#release();
  }

  /**
   * Returns false for markup that jsdom must parse itself: it needs an empty frame's document at once.
   * @param {string} markup
   * @param {object} options
   */
  parse(markup, options) {
    const document = this.#document;
    if (this.#started || document.URL === 'about:blank') return false;
    this.#started = true;

    const { loop } = this.#services;
    const parser = new DocumentParser(markup, options);
    document.close = () => {}; // jsdom calls this next, to fire the events that are fired here.
    const step = () => {
      const script = this.#isClosed ? null : parser.nextScript();
      for (const handler of parser.handlers.splice(0)) this.#compileHandler(handler);
      loop.queueUrgent(script ? step : () => this.#finishParsing());
      if (!script) return;

      document.write = (/** @type {string[]} */ ...texts) => parser.write(texts.join(''));
      this.#prepareScript(script);
      delete document.write;
    };
    loop.queueUrgent(step);
    return true;
  }

  /**
   * jsdom's call for an element's file.
   * @param {string} url
   * @param {{ element: any, onLoad: (body: Uint8Array, response: object) => void }} request
   */
  fetch(url, { element, onLoad }) {
    const { loop, network } = this.#services;
    const { status, type, body } = network.load(url, { stack: currentStack(), element: wrapperOf(element) });
    const response = { ok: true, status, url, headers: new Map([['content-type', type ?? '']]) };
    const release = this.holdLoad();
    const announce = () => {
      fireEvent(status === 200 ? 'load' : 'error', element);
      release();
    };
    const use = () => status === 200 ? onLoad(body, response) : undefined;
    const useAndAnnounce = () => {
      use();
      announce();
    };

    if (element.localName === 'link' || element.localName === 'style') {
      use(); // At once, since the scripts that follow a sheet wait for it.
      loop.queue(announce);
    } else if (element.localName !== 'script') {
      /** @type {DocumentLoader} */
      const frame = element._contentDocument._resourceLoader;
      loop.queue(() => {
        if (frame.#isClosed) return release();
        use();
        // The frame's element has loaded when its document has.
        if (frame.#started) frame.#onLoaded = announce;
        else announce();
      });
    } else if (!element._parserInserted || element.hasAttribute('async')) {
      loop.queue(useAndAnnounce);
    } else if (element.hasAttribute('defer')) {
      this.#deferred.push(useAndAnnounce);
    } else {
      useAndAnnounce();
    }
  }

  /**
   * jsdom's call to run a script element's code.
   * @param {any} script
   * @param {string} code
   * @param {string} filename
   */
  runScript(script, code, filename) {
    const { reporter } = this.#services;
    const document = this.#document;
    const startTag = script.hasAttribute('src') ? undefined : script.sourceCodeLocation?.startTag;
    const offsets = { lineOffset: (startTag?.endLine ?? 1) - 1, columnOffset: (startTag?.endCol ?? 1) - 1 };

    const outer = { currentScript: document._currentScript, script: reporter.script };
    document._currentScript = script;
    reporter.script = wrapperOf(script);
    try {
      new vm.Script(code, { filename, ...offsets }).runInContext(this.#window, { displayErrors: false });
    } catch (error) {
      dispatchException(this.#window, error, filename);
    } finally {
      document._currentScript = outer.currentScript;
      reporter.script = outer.script;
    }
  }

  /** @param {any} script */
  #prepareScript(script) {
    if (script._getTypeString()?.toLowerCase() === 'module') {
      const text = 'this script was not run: Rastra runs classic scripts, not modules';
      const { reporter } = this.#services;
      reporter.report({ type: 'error', source: 'browser', text }, { element: wrapperOf(script) });
    }
    script._eval();
  }

  /**
   * Compiles an attribute such as onload="main()" anew, so that its errors name its line in the page.
   * @param {DocumentParser['handlers'][number]} handler
   */
  #compileHandler({ element, name, line }) {
    const wrapper = wrapperOf(element);
    if (!(name in wrapper) || !wrapper.isConnected) return;
    // The handlers on <body> are the window's, which have no scopes of their own.
    const isBody = element.localName === 'body';
    const scopes = isBody ? [] : [this.#window.document, wrapper.form, wrapper].filter(Boolean);
    const parameters = isBody && name === 'onerror' ? ONERROR_PARAMETERS : ['event'];
    try {
      wrapper[name] = vm.compileFunction(wrapper.getAttribute(name), parameters, {
        filename: this.#document.URL,
        lineOffset: line - 1,
        parsingContext: this.#window,
        contextExtensions: scopes,
      });
    } catch (error) {
      // A browser compiles a handler, and finds the mistake, only when its event comes.
      wrapper[name] = () => dispatchException(this.#window, error);
    }
  }

  #finishParsing() {
    const { loop } = this.#services;
    this.#document.readyState = 'interactive';
    for (const runDeferred of this.#deferred) loop.queueUrgent(runDeferred);
    loop.queueUrgent(() => {
      fireEvent('DOMContentLoaded', this.#document, undefined, { bubbles: true });
      this.#release();
    });
  }

  #release() {
    if (--this.#holds > 0) return;
    this.#services.loop.queueUrgent(() => {
      if (this.#holds > 0 || this.loaded) return;
      this.loaded = true;
      this.#document.readyState = 'complete';
      // jsdom passes this on to the window.
      fireEvent('load', this.#document);
      this.#onLoaded();
    });
  }
}

/** Has jsdom leave parsing and scripts to a document's loader, where it has one. */
function enableDocumentLoaders() {
  override(Parser, 'parse', (parse, markup, options) => {
    const loader = options.treeAdapter.createDocument()._resourceLoader;
    if (!(loader instanceof DocumentLoader && loader.parse(markup, options))) parse(markup, options);
  });
  override(ScriptImpl.prototype, '_innerEval', function (_, code, filename) {
    this._ownerDocument._resourceLoader.runScript(this, code, filename);
  });
}

module.exports = { DocumentLoader, enableDocumentLoaders };
