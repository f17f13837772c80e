// `performance`, on the loop's clock, with the marks and measures of User Timing. It has no other entries.
'use strict';

const { define } = require('../../../dom/bindings');

/** @typedef {Omit<PerformanceMeasure, 'toJSON'>} Entry */

// The members of `performance.timing`: those at the clock's start, those of no page, and those of events.
const FETCH_STEPS = ['navigationStart', 'fetchStart', 'domainLookupStart', 'domainLookupEnd', 'connectStart',
  'connectEnd', 'requestStart', 'responseStart', 'responseEnd', 'domLoading'];
const SKIPPED_STEPS = ['unloadEventStart', 'unloadEventEnd', 'redirectStart', 'redirectEnd',
  'secureConnectionStart'];
const EVENT_STEPS = {
  DOMContentLoaded: ['domInteractive', 'domContentLoadedEventStart', 'domContentLoadedEventEnd'],
  load: ['domComplete', 'loadEventStart', 'loadEventEnd'],
};

/** @param {import('../scope').Scope} scope */
function installPerformance({ global, realm, services: { loop: { clock } } }) {
  /** @type {Entry[]} In the order made. */
  let entries = [];
  /** @type {Map<string, number>} The time of the latest mark of each name. */
  const marks = new Map();

  /** @type {(name?: string, type?: string) => (entry: Entry) => boolean} */
  const matching = (name, type) => (entry) =>
    (name ?? entry.name) === entry.name && (type ?? entry.entryType) === entry.entryType;
  /** @type {(name?: string, type?: string) => Entry[]} */
  const find = (name, type) =>
    realm.Array.from(entries.filter(matching(name, type))).sort((a, b) => a.startTime - b.startTime);
  /** @type {(name: string | undefined, type: string) => void} */
  const clear = (name, type) => {
    entries = entries.filter((entry) => !matching(name, type)(entry));
  };

  /** @param {Entry} entry */
  function add(entry) {
    entries.push(entry);
    return entry;
  }

  /** @param {string | number | undefined} mark */
  function timeOf(mark) {
    if (typeof mark !== 'string') return mark;
    if (mark === 'navigationStart') return 0;
    if (!marks.has(mark)) throw new realm.DOMException(`The mark '${mark}' does not exist.`, 'SyntaxError');
    return marks.get(mark);
  }

  define(global.Performance.prototype, {
    now: () => clock.read(),
    timeOrigin: clock.epoch,
    toJSON: () => ({ timeOrigin: clock.epoch }),
    mark(/** @type {string} */ name, /** @type {PerformanceMarkOptions} */ options = {}) {
      const { startTime = clock.now, detail = null } = options;
      marks.set(name, startTime);
      return add({ name, entryType: 'mark', startTime, duration: 0, detail });
    },
    measure(/** @type {string} */ name, /** @type {any[]} */ ...[from, to]) {
      const options = typeof from === 'object' ? from ?? {} : { start: from, end: to };
      const [start, end, duration] = [timeOf(options.start), timeOf(options.end), options.duration];
      const endTime = end ?? (start !== undefined && duration !== undefined ? start + duration : clock.now);
      const startTime = start ?? (duration === undefined ? 0 : endTime - duration);
      const detail = options.detail ?? null;
      return add({ name, entryType: 'measure', startTime, duration: endTime - startTime, detail });
    },
    getEntries: () => find(),
    getEntriesByName: find,
    getEntriesByType: (/** @type {string} */ type) => find(undefined, type),
    clearMarks(/** @type {string | undefined} */ name = undefined) {
      clear(name, 'mark');
      if (name === undefined) marks.clear();
      else marks.delete(name);
    },
    clearMeasures: (/** @type {string | undefined} */ name = undefined) => clear(name, 'measure'),
  });
}

/**
 * A window's `performance.timing`, of Navigation Timing's first level. What has not happened is at 0.
 * @param {import('../scope').Scope} scope
 */
function installTiming({ global: window, services: { loop: { clock } } }) {
  const timing = Object.fromEntries([
    ...FETCH_STEPS.map((step) => [step, clock.epoch]),
    ...[...SKIPPED_STEPS, ...Object.values(EVENT_STEPS).flat()].map((step) => [step, 0]),
  ]);
  for (const [type, steps] of Object.entries(EVENT_STEPS)) {
    window.addEventListener(type, () => {
      for (const step of steps) timing[step] = Math.floor(clock.epoch + clock.now);
    }, { once: true });
  }
  define(window.Performance.prototype, { timing });
}

module.exports = { installPerformance, installTiming };
