// The browser's APIs that have to do with time, files and messages, and that jsdom lacks or would put on
// Node's own clock and network. Those that draw or lay out are js/dom's.
'use strict';

const { version } = require('../../../../package.json');
const { define } = require('../../../dom/bindings');
const { implOf, interfaceOf } = require('../jsdom');
const { installConsole, installDialogs } = require('./console');
const { reportAllListeners } = require('./events');
const { installFetch } = require('./fetch');
const { installMessaging, installWindowMessages } = require('./messaging');
const { installPerformance, installTiming } = require('./performance');
const { installRandom } = require('./random');
const { installStreams } = require('./streams');
const { adoptGlobalTimers, installDates, installIdleCallbacks, installTimers } = require('./time');
const { installWebAssembly } = require('./wasm');
const { installWorkers } = require('./worker');
const { adoptXhr } = require('./xhr');

/** @typedef {import('../scope').Scope} Scope */

/** Libraries choose defaults and work-arounds by this. Rastra follows Chromium, and says so as its kin do. */
const APP_VERSION = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 ' +
  `Safari/537.36 Rastra/${version}`;

/** The same on every machine, since pages draw by what they find here. */
const NAVIGATOR = {
  userAgent: `Mozilla/${APP_VERSION}`,
  appVersion: APP_VERSION,
  platform: 'Linux x86_64',
  vendor: 'Google Inc.',
  // Workers share one thread, so a larger pool of them would only load its script more often.
  hardwareConcurrency: 2,
  maxTouchPoints: 0,
};

/**
 * Takes over what jsdom has once for all its windows.
 * @param {import('../scope').Services} services
 */
function adoptJsdom(services) {
  const { clock } = services.loop;
  Date.now = () => Math.floor(clock.epoch + clock.now); // jsdom dates a new File by this.
  adoptGlobalTimers(services.loop);
  adoptXhr(services);
  reportAllListeners();
}

/** @param {Scope} scope */
function installBlobUrls({ global, realm, services: { loop, network } }) {
  const { origin } = global;
  define(global.URL, {
    createObjectURL(/** @type {Blob} */ blob) {
      if (!interfaceOf('Blob').is(blob)) throw new realm.TypeError('createObjectURL takes a Blob.');
      const { type, _bytes: bytes } = implOf(blob);
      return network.createBlobUrl(origin, { type, bytes });
    },
    // Not before the loads that the script has already begun.
    revokeObjectURL: (/** @type {string} */ url) => loop.queue(() => network.blobs.delete(url)),
  });
}

/**
 * What windows and workers have alike.
 * @param {Scope} scope
 * @param {(scope: Scope) => void} furnishWorker
 */
function installShared(scope, furnishWorker) {
  const { global } = scope;
  global.Error.stackTraceLimit = Error.stackTraceLimit;
  // As in a browser's page that is not isolated. A worker that waited on shared memory would wait for ever.
  Reflect.deleteProperty(global, 'SharedArrayBuffer');
  define(global, {
    crossOriginIsolated: false,
    isSecureContext: true,
    reportError: (/** @type {unknown} */ error) => scope.reportException(error),
  });

  installConsole(global);
  installDates(scope);
  installPerformance(scope);
  installTimers(scope);
  installRandom(scope);
  installBlobUrls(scope);
  installFetch(scope);
  installStreams(scope);
  installWebAssembly(scope);
  installMessaging(scope);
  installWorkers(scope, furnishWorker);
}

/**
 * What a window has besides.
 * @param {Scope} scope
 */
function installWindowOnly(scope) {
  const { global: window } = scope;
  const { Document, HTMLElement, SVGElement } = window;
  // Or else document.hidden is true, on which pages stop drawing.
  Reflect.set(window, '_pretendToBeVisual', true);
  // jsdom would keep the window of every frame that there ever was, to tell it of changes to the storage.
  const origin = Reflect.get(window, '_currentOriginData');
  origin.windowsInSameOrigin = origin.windowsInSameOrigin.filter((/** @type {any} */ peer) => peer._document);
  // The window has the focus from the start, and keeps it. Games pause without it.
  define(Document.prototype, { hasFocus: () => true });
  define(window, { focus() {}, blur() {} });
  // A file's date differs between copies of a page.
  define(Document.prototype, { lastModified: '01/01/1970 00:00:00' });
  // Nothing is heard. jsdom's gives no promise, on which `music.play().catch(...)` dies.
  define(window.HTMLAudioElement.prototype, { play: () => scope.realm.Promise.resolve() });
  Reflect.deleteProperty(window, 'WebSocket');
  // Pages that find these listen for touches in place of the mouse. A desktop's browser has none.
  for (const owner of [window, Document.prototype, HTMLElement.prototype, SVGElement.prototype]) {
    for (const phase of ['start', 'move', 'end', 'cancel']) Reflect.deleteProperty(owner, `ontouch${phase}`);
  }
  define(window.Navigator.prototype, NAVIGATOR);
  installDialogs(window);
  installIdleCallbacks(scope);
  installTiming(scope);
  installWindowMessages(scope);
}

module.exports = { adoptJsdom, installShared, installWindowOnly };
