// Reads the arguments of `rastra render`, `explain` and `view`.
'use strict';

const { parseArgs } = require('node:util');
const { UsageError } = require('../page/errors');
const { parseHost } = require('../page/remote');
const { pathOfPage } = require('../page/site');

/** @typedef {ReturnType<typeof readRenderArguments>} RenderRequest */

/** Those that say how to run the page. */
const PAGE_OPTIONS = /** @type {const} */ ({
  click: { type: 'string', multiple: true },
  frames: { type: 'string' },
  until: { type: 'string' },
  canvas: { type: 'string' },
  viewport: { type: 'string' },
  scale: { type: 'string' },
  fps: { type: 'string' },
  seed: { type: 'string' },
  root: { type: 'string' },
  timeout: { type: 'string' },
  memory: { type: 'string' },
  'allow-net': { type: 'string', multiple: true },
  device: { type: 'string' },
  'no-sandbox': { type: 'boolean' },
});

const RENDER_OPTIONS = /** @type {const} */ ({
  ...PAGE_OPTIONS,
  output: { type: 'string', short: 'o' },
  quality: { type: 'string' },
  expect: { type: 'string' },
  diff: { type: 'string' },
  tolerance: { type: 'string' },
  'max-diff': { type: 'string' },
  jobs: { type: 'string', short: 'j' },
});

const EXPLAIN_OPTIONS = /** @type {const} */ ({
  ...PAGE_OPTIONS,
  json: { type: 'boolean' },
  pixel: { type: 'string' },
  report: { type: 'string' },
});

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)`;
const COUNT = String.raw`(0*[1-9]\d{0,14})`;
const POSITIVE = { pattern: new RegExp(`^(?=.*[1-9])(${DECIMAL})$`), wanted: 'a number above 0' };

/** The options that take numbers, each of which is a group of the pattern. */
const NUMBERS = {
  click: { pattern: new RegExp(`^(-?${DECIMAL}) *, *(-?${DECIMAL})$`), wanted: 'X,Y, such as 120,80' },
  pixel: { pattern: /^(\d+) *, *(\d+)$/, wanted: 'whole X,Y, such as 120,80' },
  viewport: { pattern: /^(\d+) *[xX×] *(\d+)$/, wanted: 'WIDTHxHEIGHT, such as 800x600' },
  frames: {
    pattern: new RegExp(String.raw`^${COUNT}(?:\.\.${COUNT})?$`),
    wanted: 'a frame, counted from 1, or a range such as 1..60',
  },
  jobs: { pattern: new RegExp(`^${COUNT}$`), wanted: 'a whole number above 0' },
  quality: { pattern: /^([1-9]\d?|100)$/, wanted: 'a whole number from 1 to 100' },
  tolerance: { pattern: /^(1?\d?\d|2[0-4]\d|25[0-5])$/, wanted: 'a number of levels from 0 to 255' },
  'max-diff': {
    pattern: new RegExp(String.raw`^(\d+|${DECIMAL}(?=%))%?$`),
    wanted: 'a number of pixels, or a share such as 0.5%',
  },
  seed: { pattern: /^(\d+)$/, wanted: 'a whole number' },
  scale: POSITIVE,
  fps: POSITIVE,
  timeout: POSITIVE,
  memory: POSITIVE,
};

/**
 * None if the option was not given.
 * @param {keyof NUMBERS} name
 * @param {string | undefined} text
 * @returns {number[]}
 */
function numbersOf(name, text) {
  if (text === undefined) return [];
  const { pattern, wanted } = NUMBERS[name];
  const match = pattern.exec(text.trim());
  if (!match) throw new UsageError(`--${name} takes ${wanted}, not '${text}'`);
  return match.slice(1).filter(Boolean).map(Number);
}

/**
 * @template {typeof PAGE_OPTIONS} Options
 * @param {string[]} args
 * @param {Options} options
 */
function parse(args, options) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message.replace(/\. To specify a positional.*/s, ''));
  }
}

/**
 * @param {string} command
 * @param {{ positionals: string[] }} parsed
 */
function onlyPage(command, { positionals }) {
  if (positionals.length !== 1) throw new UsageError(`${command} takes one page, not ${positionals.length}`);
  return pathOfPage(positionals[0]);
}

/**
 * `frame` is the one that is wanted, or the first of a range that ends with `lastFrame`.
 * @param {ReturnType<typeof parse<typeof PAGE_OPTIONS>>} parsed
 */
function readPageArguments({ values }) {
  const { until, root, canvas } = values;
  if ('frames' in values && 'until' in values) throw new UsageError('use --frames or --until, not both');
  const allowNet = values['allow-net'] ?? [];
  const notHost = allowNet.find((host) => !parseHost(host));
  if (notHost !== undefined) {
    throw new UsageError(`--allow-net takes one host, such as unpkg.com or localhost:8080, not '${notHost}'`);
  }

  /** @param {'timeout' | 'memory' | 'scale' | 'fps' | 'seed'} name */
  const number = (name) => numbersOf(name, values[name]).at(0);
  const seconds = number('timeout');
  const [width, height] = numbersOf('viewport', values.viewport);
  const frames = numbersOf('frames', values.frames);
  if (frames[1] < frames[0]) throw new UsageError(`--frames ${values.frames} ends before it starts`);
  return {
    clicks: (values.click ?? []).map((text) => numbersOf('click', text)),
    frame: frames.at(0),
    lastFrame: frames.at(1),
    until,
    /** @type {import('../page').OpenOptions} */
    options: {
      root,
      canvas,
      allowNet,
      scale: number('scale'),
      fps: number('fps'),
      seed: number('seed'),
      viewport: width === undefined ? undefined : { width, height },
      timeout: seconds && seconds * 1000,
      memory: number('memory'),
      device: /** @type {import('../page').OpenOptions['device']} */ (values.device),
      sandbox: !values['no-sandbox'],
    },
  };
}

/** @param {string[]} args */
function readRenderArguments(args) {
  const parsed = parse(args, RENDER_OPTIONS);
  const { values } = parsed;
  const pages = parsed.positionals.map(pathOfPage);
  const { output, expect, diff, 'max-diff': maxDiff } = values;
  if (pages.length === 0) throw new UsageError('render takes at least one page');
  if (!output && !expect) throw new UsageError('name the picture to write with -o FILE');
  const idle = ['diff', 'tolerance', 'max-diff'].find((name) => name in values);
  if (idle && !expect) throw new UsageError(`--${idle} goes with --expect`);

  /** @param {'quality' | 'jobs' | 'tolerance' | 'max-diff'} name */
  const number = (name) => numbersOf(name, values[name]).at(0);
  return {
    ...readPageArguments(parsed),
    pages,
    output,
    expect,
    diff,
    quality: number('quality'),
    jobs: number('jobs'),
    tolerance: number('tolerance') ?? 0,
    maxDiff: { amount: number('max-diff') ?? 0, isPercent: Boolean(maxDiff?.includes('%')) },
  };
}

/** @param {string[]} args */
function readExplainArguments(args) {
  const parsed = parse(args, EXPLAIN_OPTIONS);
  const { json = false, pixel, report } = parsed.values;
  if (report !== undefined && !/\.html?$/i.test(report)) throw new UsageError(`${report} must end in .html`);
  const [x, y] = numbersOf('pixel', pixel);
  const request = readPageArguments(parsed);
  if (request.lastFrame) throw new UsageError('explain takes one frame, not a range');
  return { ...request, page: onlyPage('explain', parsed), json, report, pixel: pixel ? { x, y } : undefined };
}

/** @param {string[]} args */
function readViewArguments(args) {
  const parsed = parse(args, PAGE_OPTIONS);
  const needless = ['click', 'frames', 'until', 'canvas'].find((name) => name in parsed.values);
  if (needless) throw new UsageError(`view shows the whole page as it runs, so it takes no --${needless}`);
  return { ...readPageArguments(parsed), page: onlyPage('view', parsed) };
}

module.exports = { readExplainArguments, readRenderArguments, readViewArguments };
