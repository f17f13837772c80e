// The options of a page: their defaults, and what each may be.
'use strict';

const { inspect } = require('node:util');
const { UsageError } = require('./errors');
const { parseHost } = require('./remote');

/** @typedef {Required<Omit<import('./index').OpenOptions, 'root' | 'device'>>
 *   & Pick<import('./index').OpenOptions, 'root' | 'device'>} Settings */
/** @typedef {{ test: (value: any) => boolean, wanted: string }} Rule */

const MAX_VIEWPORT = 16384;

/** @type {Rule} */
const TEXT = { test: (value) => typeof value === 'string', wanted: 'a string' };
/** @type {Rule} */
const BOOLEAN = { test: (value) => typeof value === 'boolean', wanted: 'true or false' };
/** @type {Rule} */
const FINITE = { test: Number.isFinite, wanted: 'a number' };
/** @type {Rule} */
const POSITIVE = { test: (value) => Number.isFinite(value) && value > 0, wanted: 'a number above 0' };
/** @type {Rule} */
const WHOLE = { test: (value) => Number.isSafeInteger(value) && value >= 0, wanted: 'a whole number' };

/** @type {Rule} */
const OBJECT = { test: (value) => typeof value === 'object' && value !== null, wanted: 'an object' };
/** @type {Rule} */
const FILE = {
  test: (value) => typeof value === 'string' || value instanceof URL,
  wanted: 'a path or a file: URL',
};

/** @param {any} side */
const isViewportSide = (side) => Number.isInteger(side) && side >= 1 && side <= MAX_VIEWPORT;

/** @type {Record<keyof Settings, Rule & { fallback: unknown }>} */
const OPTIONS = {
  root: { ...TEXT, fallback: undefined },
  query: { ...TEXT, fallback: '' },
  initScript: { ...TEXT, fallback: '' },
  viewport: {
    test: (value) => isViewportSide(value?.width) && isViewportSide(value?.height),
    wanted: `a width and a height from 1 to ${MAX_VIEWPORT}`,
    fallback: { width: 800, height: 600 },
  },
  scale: { ...POSITIVE, fallback: 1 },
  clock: {
    test: (value) => value === 'virtual' || value === 'real',
    wanted: "'virtual' or 'real'",
    fallback: 'virtual',
  },
  fps: { ...POSITIVE, fallback: 60 },
  seed: { ...WHOLE, fallback: 0 },
  canvas: { ...TEXT, fallback: 'canvas' },
  timeout: { ...POSITIVE, fallback: 30_000 },
  memory: { ...POSITIVE, fallback: 4096 },
  allowNet: {
    test: (value) => Array.isArray(value) && value.every(parseHost),
    wanted: "a list of hosts, such as ['unpkg.com', 'localhost:8080']",
    fallback: [],
  },
  device: {
    test: (value) => ['cpu', 'gpu', 'auto'].includes(value),
    wanted: 'cpu, gpu or auto',
    fallback: undefined,
  },
  sandbox: { ...BOOLEAN, fallback: true },
};

/**
 * @template T
 * @param {string} name
 * @param {T} value
 * @param {Rule} rule
 */
function check(name, value, { test, wanted }) {
  if (!test(value)) throw new UsageError(`${name} must be ${wanted}, not ${inspect(value)}`);
  return value;
}

/**
 * @param {import('./index').OpenOptions} options
 * @returns {Settings}
 */
function settingsFrom(options) {
  check('the options', options, OBJECT);
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(OPTIONS, name));
  if (unknown) throw new UsageError(`${unknown} is none of the options ${Object.keys(OPTIONS).join(', ')}`);
  const entries = Object.entries(OPTIONS).map(([name, rule]) => {
    const value = Reflect.get(options, name);
    return [name, value === undefined ? rule.fallback : check(name, value, rule)];
  });
  return Object.fromEntries(entries);
}

module.exports = { BOOLEAN, FILE, FINITE, OBJECT, POSITIVE, TEXT, WHOLE, check, settingsFrom };
