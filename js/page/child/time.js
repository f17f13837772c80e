// Puts all that tells a page the time on the loop's clock, and seeds its random numbers.
'use strict';

const { define, defineInterface } = require('../../dom/bindings');

/** @typedef {import('../../dom').PageWindow} PageWindow */
/** @typedef {import('./loop').EventLoop} EventLoop */

/**
 * @param {PageWindow} window
 * @param {EventLoop} loop
 * @param {(error: unknown) => void} reportException
 */
function installTimers(window, loop, reportException) {
  const { eval: evaluate } = window;
  /** @type {Map<number, import('./timer-queue').Timer>} */
  const timers = new Map();
  let lastHandle = 0;

  /** @type {(repeats: boolean) => (handler: unknown, delay?: number, ...args: unknown[]) => number} */
  const setter = (repeats) => (handler, delay = 0, ...args) => {
    const handle = ++lastHandle;
    const callback = typeof handler === 'function' ? handler : () => evaluate(String(handler));
    const start = () => timers.set(handle, loop.setTimer(fire, delay | 0));

    function fire() {
      // The window of a frame that was removed has no document.
      if (!window.document) return;
      try {
        callback.apply(window, args);
      } catch (error) {
        reportException(error);
      }
      if (repeats && timers.has(handle)) start();
      else timers.delete(handle);
    }
    start();
    return handle;
  };

  function clear(handle = 0) {
    const timer = timers.get(handle | 0);
    if (timer) timer.task = null;
    timers.delete(handle | 0);
  }

  define(window, { setTimeout: setter(false), clearTimeout: clear });
  define(window, { setInterval: setter(true), clearInterval: clear });
}

/**
 * Pages post to themselves as a quicker timer, and check the source, which jsdom leaves out. It is a timer
 * here, so that a page which does so for ever does not stop the clock.
 * @param {PageWindow} window
 * @param {EventLoop} loop
 */
function installPostMessage(window, loop) {
  const { MessageEvent, origin } = window;
  define(window, {
    postMessage(/** @type {unknown} */ data, /** @type {any} */ target = '/') {
      const wanted = typeof target === 'object' ? target?.targetOrigin ?? '/' : target;
      if (wanted !== '*' && URL.parse(wanted, origin)?.origin !== origin) return;
      const event = new MessageEvent('message', { data, origin, source: window });
      loop.setTimer(() => window.dispatchEvent(event), 0);
    },
  });
}

/**
 * @param {PageWindow} window
 * @param {import('./clock').Clock} clock
 */
function installClock(window, clock) {
  const now = () => Math.floor(clock.epoch + clock.read());
  const { Date: PlainDate } = window;
  const ClockDate = new Proxy(PlainDate, {
    apply: () => new PlainDate(now()).toString(),
    construct: (_, args, type) => Reflect.construct(PlainDate, args.length > 0 ? args : [now()], type),
  });
  PlainDate.now = now;
  PlainDate.prototype.constructor = ClockDate;
  defineInterface(window, 'Date', ClockDate);

  define(window.Performance.prototype, { now: () => clock.read(), timeOrigin: clock.epoch });

  /** @type {WeakMap<Event, number>} */
  const stamps = new WeakMap();
  define(window.Event.prototype, {
    get timeStamp() {
      if (!stamps.has(this)) stamps.set(this, clock.now);
      return stamps.get(this);
    },
  });
}

/**
 * Makes the work that jsdom puts off into tasks and timers of the page's loop, so that the clock waits
 * for it. jsdom uses Node's global timers for FileReader and the like; Rastra's own code in this process
 * takes its timers from node:timers.
 * @param {EventLoop} loop
 */
function adoptGlobalTimers(loop) {
  Object.assign(globalThis, {
    setImmediate: (/** @type {() => void} */ task) => loop.queue(task),
    setTimeout: (/** @type {Function} */ task, delay = 0, /** @type {unknown[]} */ ...args) =>
      loop.setTimer(() => task(...args), delay),
    clearTimeout(/** @type {import('./timer-queue').Timer | undefined} */ timer) {
      if (timer) timer.task = null;
    },
  });
}

/**
 * V8 compiles WebAssembly on other threads. The loop must wait for that as for any other load.
 * @param {PageWindow} window
 * @param {EventLoop} loop
 */
function awaitCompiles({ Promise: PagePromise, WebAssembly }, loop) {
  for (const name of ['compile', 'instantiate']) {
    const original = Reflect.get(WebAssembly, name);
    Reflect.set(WebAssembly, name, (/** @type {unknown[]} */ ...args) => new PagePromise((resolve) => {
      const result = original(...args);
      loop.queue(() => resolve(result), Promise.allSettled([result]));
    }));
  }
}

/**
 * A Weyl sequence, mixed by MurmurHash3's finaliser. Two outputs make one number of 53 bits.
 * @param {number} seed
 */
function seededRandom(seed) {
  let state = (seed ^ Math.floor(seed / 2 ** 32)) | 0;
  function next() {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return bits ^ (bits >>> 16);
  }
  return function random() {
    return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  };
}

/**
 * @param {PageWindow} window
 * @param {EventLoop} loop
 * @param {(error: unknown) => void} reportException
 */
function installTime(window, loop, reportException) {
  installClock(window, loop.clock);
  installTimers(window, loop, reportException);
  installPostMessage(window, loop);
  awaitCompiles(window, loop);
}

module.exports = { adoptGlobalTimers, installTime, seededRandom };
