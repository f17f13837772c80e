// The scopes of one page: its top window, its frames' and its workers, each with js/dom's canvases and this
// folder's clock, files and console.
'use strict';

const dom = require('../../dom');
const { dispatchTrusted } = require('../../dom/bindings');
const { likelyEncoding } = require('../../dom/text');
const { PageError } = require('../errors');
const { RealClock, VirtualClock } = require('./clock');
const { JSDOM, VirtualConsole, override, sniffEncoding, windows } = require('./jsdom');
const { installLinks } = require('./links');
const { DocumentLoader, enableDocumentLoaders } = require('./loader');
const { EventLoop } = require('./loop');
const { Network } = require('./network');
const { askDecoder } = require('./parent');
const { Reporter } = require('./reporter');
const { Scope } = require('./scope');
const { adoptJsdom, installShared, installWindowOnly } = require('./web');
const { seededRandom } = require('./web/random');

/** @typedef {import('../../dom').PageWindow} PageWindow */
/** @typedef {{ scope: Scope } & Pick<ReturnType<typeof dom.installWorker>, 'frames' | 'canvases'>} View */
/** @typedef {{ scope: Scope, loader: DocumentLoader } & ReturnType<typeof dom.install>} WindowView */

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
  /** @type {import('./scope').Services} */
  #services;

  /**
   * @param {import('../settings').Settings} settings
   * @param {import('../../explain/evidence').Watch} [watch]
   */
  constructor(settings, watch) {
    this.#settings = settings;
    this.witness = watch && new (require('./witness').Witness)(this.reporter, watch);
    const Clock = settings.clock === 'real' ? RealClock : VirtualClock;
    this.loop = new EventLoop(new Clock(settings.fps), {
      onFrame: (time) => this.#runFrame(time),
      onException: (error) => this.top.scope.reportException(error),
    });
    const { loop, reporter } = this;
    this.#services = { loop, reporter, network: new Network(reporter), random: seededRandom(settings.seed) };

    adoptJsdom(this.#services);
    enableDocumentLoaders();
    override(windows, 'createWindow', (createWindow, options) => this.#furnishWindow(createWindow(options)));
    process.on('unhandledRejection', (reason, promise) => this.#onRejection(reason, promise));
    process.on('rejectionHandled', (promise) => this.#rejections.delete(promise));
    process.on('uncaughtException', (error) => this.reporter.reportUncaught(error));
  }

  get top() {
    return /** @type {WindowView} */ (this.#views[0]);
  }

  get wantsFrame() {
    return this.#views.some(({ scope, frames }) => !scope.closed && frames.requested);
  }

  /** Whether anything will ever run again without input. */
  get scheduled() {
    return this.wantsFrame || this.loop.hasTasks || this.loop.hasTimers;
  }

  /**
   * Makes the top window. Its document is parsed as the loop runs.
   * @param {string} url
   */
  open(url) {
    const { reporter } = this;
    const { status, body } = this.#services.network.load({ url }, {});
    if (status !== 200) throw new PageError('the page cannot be read');
    const charset = sniffEncoding(body, { defaultEncoding: '' }) || likelyEncoding(body);
    new JSDOM(body, {
      url,
      contentType: `text/html; charset=${charset}`,
      runScripts: 'dangerously',
      virtualConsole: new VirtualConsole().on('jsdomError', reporter.reportFromJsdom.bind(reporter)),
      beforeParse: (/** @type {PageWindow} */ window) => {
        this.#furnishWindow(window);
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
  #furnishWindow(window) {
    const { document } = window;
    const scope = new Scope(window, this.#services, () => document.baseURI);
    const loader = new DocumentLoader(scope);
    installShared(scope, (worker) => this.#furnishWorker(worker));
    installWindowOnly(scope);
    installLinks(scope, loader);
    const parts = dom.install(window, {
      ...this.#hostOf(scope),
      viewport: { ...this.#settings.viewport, scale: this.#settings.scale },
      askDecoder,
      holdLoad: () => loader.holdLoad(),
      // A frame that is removed must still release the loads that it holds.
      queueTask: (task, after) => this.loop.queue(task, after),
    });
    this.reporter.absentApis.watch(window, 'browser');
    this.witness?.watchLookups(window);
    this.#views.push(/** @type {WindowView} */ ({ scope, loader, ...parts }));
    return window;
  }

  /** @param {Scope} scope */
  #furnishWorker(scope) {
    installShared(scope, (worker) => this.#furnishWorker(worker));
    const parts = dom.installWorker(scope.global, { ...this.#hostOf(scope), baseUrl: scope.baseUrl() });
    this.reporter.absentApis.watch(scope.global, 'worker');
    this.#views.push({ scope, ...parts });
  }

  /**
   * @param {Scope} scope
   * @returns {Pick<import('../../dom').Host, 'request' | 'queueTask' | 'report' | 'reportException' |
   *   'virtualTime' | 'witness'>}
   */
  #hostOf(scope) {
    return {
      request: (url, cause) => {
        const { status, headers, body } = this.#services.network.load({ url }, cause);
        return { status, type: headers['content-type'], body };
      },
      queueTask: (task, after) => scope.queueTask(task, after),
      report: (finding, cause) => this.reporter.report(finding, cause),
      reportException: (error) => scope.reportException(error),
      virtualTime: this.#settings.clock !== 'real',
      witness: this.witness,
    };
  }

  /** @param {number} time */
  *#runFrame(time) {
    // What a worker drew before it ended is still shown.
    for (const { scope, canvases } of this.#views) {
      if (scope.closed) this.drew = canvases.present() || this.drew;
    }
    this.#views = this.#views.filter(({ scope }) => !scope.closed);
    for (const { scope, frames } of [...this.#views]) {
      this.#services.entered = scope;
      if (!scope.closed) yield* frames.run(time);
    }
    this.present();
    for (const { canvases } of this.#views) canvases.endFrame();
    this.reportRejections();
  }

  /**
   * @param {unknown} reason
   * @param {Promise<unknown>} promise
   */
  #onRejection(reason, promise) {
    const { scope } = this.#views.find((view) => promise instanceof view.scope.realm.Promise) ?? this.top;
    const init = { promise, reason, cancelable: true };
    const event = new scope.realm.PromiseRejectionEvent('unhandledrejection', init);
    if (dispatchTrusted(scope.global, event)) this.#rejections.set(promise, reason);
  }
}

module.exports = { Browser };
