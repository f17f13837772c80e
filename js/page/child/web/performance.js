// `performance`, on the loop's clock, with the marks and measures of User Timing. It has no other entries.
'use strict';

const { define } = require('../../../dom/bindings');

/** @typedef {Omit<PerformanceMeasure, 'toJSON'>} Entry */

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

module.exports = { installPerformance };
