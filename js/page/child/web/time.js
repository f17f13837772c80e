// Puts all that tells a script the time, or calls it back later, on the page's loop and its clock.
'use strict';

const { define, defineInterface } = require('../../../dom/bindings');

/** @typedef {import('../scope').Scope} Scope */

/** The longest that a browser lets an idle callback take. */
const IDLE_PERIOD_MS = 50;

/** @param {Scope} scope */
function installTimers(scope) {
  const { global, services: { loop } } = scope;
  /** @type {Map<number, import('../timer-queue').Timer>} */
  const timers = new Map();
  let lastHandle = 0;

  /** @type {(repeats: boolean) => (handler: unknown, delay?: number, ...args: unknown[]) => number} */
  const setter = (repeats) => (handler, delay = 0, ...args) => {
    const handle = ++lastHandle;
    const run = scope.guard(typeof handler === 'function'
      ? () => handler.apply(global, args)
      : () => scope.run(String(handler), { filename: 'timer' }));
    const start = () => timers.set(handle, loop.setTimer(fire, delay | 0));

    function fire() {
      run();
      if (repeats && timers.has(handle) && !scope.closed) start();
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

  define(global, { setTimeout: setter(false), clearTimeout: clear });
  define(global, { setInterval: setter(true), clearInterval: clear });
  define(global, {
    queueMicrotask(/** @type {unknown} */ callback) {
      if (typeof callback !== 'function') throw new scope.realm.TypeError('queueMicrotask takes a function.');
      scope.realm.Promise.resolve().then(scope.guard(() => callback()));
    },
  });
}

/**
 * Work takes no virtual time, so a page is idle as soon as its tasks are done. A callback that works while
 * time remains would then never stop, so each look at the deadline uses a millisecond of it.
 * @param {Scope} scope A window's.
 */
function installIdleCallbacks({ global, realm, services: { loop: { clock } } }) {
  const { setTimeout, clearTimeout } = global;
  define(global, {
    requestIdleCallback(/** @type {unknown} */ callback) {
      if (typeof callback !== 'function') throw new realm.TypeError('requestIdleCallback takes a function.');
      return setTimeout(() => {
        let end = clock.now + IDLE_PERIOD_MS;
        callback({ didTimeout: false, timeRemaining: () => Math.max(end-- - clock.now, 0) });
      }, 1);
    },
    cancelIdleCallback: (/** @type {number} */ handle) => clearTimeout(handle),
  });
}

/** @param {Scope} scope */
function installDates({ global, services: { loop: { clock } } }) {
  const now = () => Math.floor(clock.epoch + clock.read());
  const { Date: PlainDate } = global;
  const ClockDate = new Proxy(PlainDate, {
    apply: () => new PlainDate(now()).toString(),
    construct: (_, args, type) => Reflect.construct(PlainDate, args.length > 0 ? args : [now()], type),
  });
  PlainDate.now = now;
  PlainDate.prototype.constructor = ClockDate;
  defineInterface(global, 'Date', ClockDate);

  // Given no date, these would take the wall's.
  const formats = global.Intl.DateTimeFormat.prototype;
  const { get: formatterOf } = Object.getOwnPropertyDescriptor(formats, 'format') ?? {};
  const { formatToParts } = formats;
  Object.defineProperty(formats, 'format', {
    get() {
      const format = formatterOf?.call(this);
      return (date = now()) => format(date);
    },
  });
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };

  /** @type {WeakMap<Event, number>} */
  const stamps = new WeakMap();
  define(global.Event.prototype, {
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
 * @param {import('../loop').EventLoop} loop
 */
function adoptGlobalTimers(loop) {
  Object.assign(globalThis, {
    setImmediate: (/** @type {() => void} */ task) => loop.queue(task),
    setTimeout: (/** @type {Function} */ task, delay = 0, /** @type {unknown[]} */ ...args) =>
      loop.setTimer(() => task(...args), delay),
    clearTimeout(/** @type {import('../timer-queue').Timer | undefined} */ timer) {
      if (timer) timer.task = null;
    },
  });
}

module.exports = { adoptGlobalTimers, installDates, installIdleCallbacks, installTimers };
