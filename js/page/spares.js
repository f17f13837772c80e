// Processes that are started ahead of their pages. A spare has run no page, and is given only one, so nothing
// can pass from one page to the next. It holds no root either: the parent serves a page its files.
'use strict';

// The globals may be a test's fakes.
const { setImmediate, setTimeout, clearTimeout } = require('node:timers');
const { isDeepStrictEqual } = require('node:util');
const { PageProcess } = require('./process');
const { kindOf } = require('./sandbox');

/** A process takes longer to start than a small page does to run, so one spare would not keep up. */
const SPARES = 2;
/** A program that has stopped opening pages gets their memory back. */
const IDLE_MS = 30_000;

/** @type {Set<PageProcess>} The oldest first. */
const spares = new Set();
/** @type {NodeJS.Timeout | undefined} */
let expiry;

function dismiss() {
  for (const spare of spares) spare.kill();
  spares.clear();
}

/** @param {import('./sandbox').Kind} kind */
function replenish(kind) {
  clearTimeout(expiry);
  expiry = setTimeout(dismiss, IDLE_MS).unref();
  try {
    while (spares.size < SPARES) {
      const spare = new PageProcess(kind);
      spare.keepAlive(false);
      spare.ended.then(() => spares.delete(spare));
      spares.add(spare);
    }
  } catch {
    // The page that needs the process will start one, and be told what is wrong.
  }
}

/**
 * A waiting process if there is one, or else a new one.
 * @param {{ sandbox: boolean, memory: number, device?: string, expectsMore: boolean }} settings
 */
function takeProcess(settings) {
  const kind = kindOf(settings);
  const spare = [...spares].find((waiting) => isDeepStrictEqual(waiting.kind, kind));
  if (spare) spares.delete(spare);
  else dismiss();
  // Not before this page has been sent on its way.
  if (settings.expectsMore) setImmediate(replenish, kind).unref();
  return spare ?? new PageProcess(kind);
}

module.exports = { takeProcess };
