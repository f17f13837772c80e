// The windows of one page, the top one and its frames', each with jsdom's DOM, js/dom's canvases, and this
// folder's clock, files and console.
'use strict';

const { isUtf8 } = require('node:buffer');
const { install } = require('../../dom');
const { PageError } = require('../errors');
const { RealClock, VirtualClock } = require('./clock');
const { JSDOM, VirtualConsole, dispatchException, override, sniffEncoding, windows } = require('./jsdom');
const { DocumentLoader, enableDocumentLoaders } = require('./loader');
const { EventLoop } = require('./loop');
const { Network } = require('./network');
const { Reporter, installConsole } = require('./reporter');
const { adoptGlobalTimers, installTime, seededRandom } = require('./time');

/** @typedef {import('../../dom').PageWindow} PageWindow */
/** @typedef {{ window: PageWindow, loader: DocumentLoader } & ReturnType<typeof install>} View */

/** A process has one, since it takes over jsdom's hooks and Node's timers. */
class Browser {
  reporter = new Reporter();
  /** Whether a canvas has been presented since this was last set to false. */
  drew = false;
  /** @type {View[]} The top window's first. */
  #views = [];
  /** @type {Map<Promise<unknown>, unknown>} Rejections that the page may yet handle. */
  #rejections = new Map();
  #settings;
  #network;
  #random;

  /** @param {import('../settings').Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#random = seededRandom(settings.seed);
    const Clock = settings.clock === 'real' ? RealClock : VirtualClock;
    this.loop = new EventLoop(new Clock(settings.fps), {
      onFrame: (time) => this.#runFrame(time),
      onException: (error) => dispatchException(this.top.window, error),
    });
    this.#network = new Network(this.loop, this.reporter);

    adoptGlobalTimers(this.loop);
    enableDocumentLoaders();
    override(windows, 'createWindow', (createWindow, options) => this.#furnish(createWindow(options)));
    process.on('unhandledRejection', (reason, promise) => this.#onRejection(reason, promise));
    process.on('rejectionHandled', (promise) => this.#rejections.delete(promise));
    process.on('uncaughtException', (error) => this.reporter.reportUncaught(error));
  }

  get top() {
    return this.#views[0];
  }

  /** Whether anything will ever run again without input. */
  get scheduled() {
    return this.loop.hasTasks || this.loop.hasTimers || this.#views.some(({ frames }) => frames.requested);
  }

  /**
   * Makes the top window. Its document is parsed as the loop runs.
   * @param {string} url
   */
  open(url) {
    const { reporter } = this;
    const { status, body } = this.#network.load(url, {});
    if (status !== 200) throw new PageError('the page cannot be read');
    const charset = sniffEncoding(body, { defaultEncoding: isUtf8(body) ? 'UTF-8' : 'windows-1252' });
    new JSDOM(body, {
      url,
      contentType: `text/html; charset=${charset}`,
      runScripts: 'dangerously',
      virtualConsole: new VirtualConsole().on('jsdomError', reporter.reportFromJsdom.bind(reporter)),
      beforeParse: (/** @type {PageWindow} */ window) => {
        this.#furnish(window);
        // Only a script that opened a window may close it.
        window.close = () => {};
      },
    });
  }

  present() {
    for (const { canvases } of this.#views) this.drew = canvases.present() || this.drew;
  }

  /** Reports the rejections that are still unhandled, having given later tasks the time to handle them. */
  reportRejections() {
    this.#rejections.forEach((reason) => this.reporter.reportUncaught(reason, 'Uncaught (in promise)'));
    this.#rejections.clear();
  }

  /** @param {PageWindow} window */
  #furnish(window) {
    const { loop, reporter } = this;
    const network = this.#network;
    const loader = new DocumentLoader(window, { loop, network, reporter });
    const reportException = (/** @type {unknown} */ error) => dispatchException(window, error);

    window.Error.stackTraceLimit = Error.stackTraceLimit;
    window.Math.random = this.#random;
    installConsole(window);
    installTime(window, loop, reportException);
    network.install(window);
    const parts = install(window, {
      viewport: { ...this.#settings.viewport, scale: this.#settings.scale },
      request: (url, cause) => network.load(url, cause),
      queueTask: (task, after) => loop.queue(task, after),
      holdLoad: () => loader.holdLoad(),
      report: (finding, cause) => reporter.report(finding, cause),
      reportException,
    });
    this.#views.push({ window, loader, ...parts });
    return window;
  }

  /** @param {number} time */
  *#runFrame(time) {
    // The window of a frame that was removed has no document.
    this.#views = this.#views.filter(({ window }) => window.document);
    for (const { frames } of [...this.#views]) yield* frames.run(time);
    this.present();
    this.reportRejections();
  }

  /**
   * @param {unknown} reason
   * @param {Promise<unknown>} promise
   */
  #onRejection(reason, promise) {
    const { window } = this.top;
    const init = { promise, reason, cancelable: true };
    const event = new window.PromiseRejectionEvent('unhandledrejection', init);
    if (window.dispatchEvent(event)) this.#rejections.set(promise, reason);
  }
}

module.exports = { Browser };
