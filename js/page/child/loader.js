// Takes a document from its markup to its load event, in HTML's order: scripts as the parser meets them,
// deferred scripts, DOMContentLoaded, whatever delays the load, and then `load`. It stands in for jsdom's own
// resource loader, so scripts, style sheets and frames come to it for their files.
'use strict';

const vm = require('node:vm');
const { currentStack, define } = require('../../dom/bindings');
const { decodeSheet } = require('../../dom/text');
const { Parser, ScriptImpl, dispatchException, fireEvent, implOf, override, wrapperOf } = require('./jsdom');
const { DocumentParser } = require('./parser');
const { isOk } = require('./resource');

const ONERROR_PARAMETERS = ['event', 'source', 'lineno', 'colno', 'error'];
const SCRIPT_KINDS = ['classic', 'module', 'importmap'];

/**
 * Where in its document the text of an inline script begins.
 * @param {any} script
 */
function offsetsOf(script) {
  const startTag = script.sourceCodeLocation?.startTag;
  return { lineOffset: (startTag?.endLine ?? 1) - 1, columnOffset: (startTag?.endCol ?? 1) - 1 };
}

class DocumentLoader {
  /** Whether the load event has been fired. */
  loaded = false;
  /** What keeps the load event back: the parser, and each file that is on its way. */
  #holds = 1;
  /** @type {(() => void)[]} */
  #deferred = [];
  #started = false;
  #onLoaded = () => {};
  #scope;
  #window;
  #document;
  #services;

  /** @param {import('./scope').Scope} scope A window's. */
  constructor(scope) {
    this.#scope = scope;
    this.#window = scope.global;
    this.#document = implOf(scope.global.document);
    this.#services = scope.services;
    this.#document._resourceLoader = this;

    const { HTMLScriptElement } = scope.global;
    define(HTMLScriptElement, { supports: (/** @type {string} */ type) => SCRIPT_KINDS.includes(type) });
    for (const name of ['async', 'noModule']) {
      define(HTMLScriptElement.prototype, {
        get [name]() {
          return this.hasAttribute(name);
        },
        set [name](/** @type {unknown} */ value) {
          this.toggleAttribute(name, Boolean(value));
        },
      });
    }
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
    // Its scripts would be read as UTF-16 too, though any that are have a mark of their own.
    if (document._encoding.startsWith('UTF-16')) document._encoding = 'UTF-8';

    const { loop } = this.#services;
    const parser = new DocumentParser(markup, options);
    document.close = () => {}; // jsdom calls this next, to fire the events that are fired here.
    const step = () => {
      const script = this.#scope.closed ? null : parser.nextScript();
      for (const handler of parser.handlers.splice(0)) this.#compileHandler(handler);
      loop.queueUrgent(script ? step : () => this.#finishParsing());
      if (!script) return;

      document.write = (/** @type {string[]} */ ...texts) => parser.write(texts.join(''));
      script._eval();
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
    const resource = network.load({ url }, { stack: currentStack(), element: wrapperOf(element) });
    const ok = isOk(resource);
    const headers = new Map(Object.entries({ 'content-type': '', ...resource.headers }));
    const response = { ...resource, ok, headers };
    const release = this.holdLoad();
    const announce = () => {
      fireEvent(ok ? 'load' : 'error', element);
      release();
    };
    const use = () => ok ? onLoad(resource.body, response) : undefined;
    const useAndAnnounce = () => {
      use();
      announce();
    };

    if (element.localName === 'link' || element.localName === 'style') {
      // At once, since the scripts that follow a sheet wait for it. jsdom heeds a mark, but not @charset.
      const text = decodeSheet(resource.body, element.getAttribute('charset'), this.#document._encoding);
      if (ok) onLoad(Buffer.from(`\ufeff${text}`), response);
      loop.queue(announce);
    } else if (element.localName !== 'script') {
      /** @type {DocumentLoader} */
      const frame = element._contentDocument._resourceLoader;
      loop.queue(() => {
        if (frame.#scope.closed) return release();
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
    const origin = script.hasAttribute('src') ? { baseUrl: filename } : offsetsOf(script);

    const outer = { currentScript: document._currentScript, script: reporter.script };
    document._currentScript = script;
    reporter.script = wrapperOf(script);
    try {
      this.#scope.run(code, { filename, ...origin });
    } catch (error) {
      dispatchException(this.#window, error, filename);
    } finally {
      document._currentScript = outer.currentScript;
      reporter.script = outer.script;
    }
  }

  /**
   * A module script waits for the end of parsing, unless it is async or another script added it.
   * @param {any} script
   */
  prepareModule(script) {
    const scope = this.#scope;
    const { loop, reporter } = this.#services;
    const element = wrapperOf(script);
    const external = script.hasAttribute('src');
    const root = external
      ? { url: element.src, cause: { stack: currentStack(), element } }
      : { source: script.text, url: this.#document.URL, baseUrl: scope.baseUrl(), ...offsetsOf(script) };

    /** @type {(() => void) | null} */
    let evaluate = null;
    const prepared = scope.modules.prepare(root).then((result) => {
      evaluate = result;
    });
    const release = this.holdLoad();
    const run = () => {
      reporter.script = element;
      scope.guard(() => evaluate?.())();
      reporter.script = undefined;
      if (external || !evaluate) fireEvent(evaluate ? 'load' : 'error', script);
      release();
    };
    const waitsForParser = script._parserInserted && this.#document.readyState === 'loading' && this.#started;
    // Preparing takes only microtasks, so it is done before the parser's next step.
    if (waitsForParser && !script.hasAttribute('async')) this.#deferred.push(run);
    else loop.queue(run, prepared);
  }

  /** @param {any} script */
  addImportMap(script) {
    try {
      if (script.hasAttribute('src')) throw new TypeError('it must be written in the page, not named by src');
      this.#scope.modules.importMap.add(script.text, this.#scope.baseUrl());
    } catch (error) {
      const text = `cannot use the import map: ${/** @type {Error} */ (error).message}`;
      const { reporter } = this.#services;
      reporter.report({ type: 'error', source: 'exception', text }, { element: wrapperOf(script) });
    }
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
        ...this.#scope.scriptOptions(),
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
  override(ScriptImpl.prototype, '_eval', function (prepareClassic) {
    const type = this._getTypeString()?.toLowerCase();
    if (type !== 'module' && type !== 'importmap') return this.hasAttribute('nomodule') || prepareClassic();

    const isEmpty = !this.hasAttribute('src') && this.text === '';
    if (this._alreadyStarted || isEmpty || !this._attached || !this._canRunScript()) return undefined;
    this._alreadyStarted = true;
    const loader = this._ownerDocument._resourceLoader;
    return type === 'module' ? loader.prepareModule(this) : loader.addImportMap(this);
  });
  // jsdom comes straight here when a script in the document gets its first src, whatever its type.
  override(ScriptImpl.prototype, '_fetchExternalScript', function (fetchClassic) {
    return this._alreadyStarted ? fetchClassic() : this._eval();
  });
  override(ScriptImpl.prototype, '_innerEval', function (_, code, filename) {
    this._ownerDocument._resourceLoader.runScript(this, code, filename);
  });
}

module.exports = { DocumentLoader, enableDocumentLoaders };
