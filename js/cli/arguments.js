// Reads the arguments of `rastra render` and `rastra explain`.
'use strict';

const path = require('node:path');
const { parseArgs } = require('node:util');
const { UsageError } = require('../page/errors');
const { parseHost } = require('../page/remote');

/** @type {Record<string, import('../page').ImageType | undefined>} */
const IMAGE_TYPES = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.webp': 'webp' };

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
  'allow-net': { type: 'string', multiple: true },
  device: { type: 'string' },
  'no-sandbox': { type: 'boolean' },
});

const RENDER_OPTIONS = /** @type {const} */ ({ ...PAGE_OPTIONS, output: { type: 'string', short: 'o' } });

const EXPLAIN_OPTIONS = /** @type {const} */ ({
  ...PAGE_OPTIONS,
  json: { type: 'boolean' },
  pixel: { type: 'string' },
  report: { type: 'string' },
});

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)`;
const POSITIVE = { pattern: new RegExp(`^(?=.*[1-9])(${DECIMAL})$`), wanted: 'a number above 0' };

/** The options that take numbers, each of which is a group of the pattern. */
const NUMBERS = {
  click: { pattern: new RegExp(`^(-?${DECIMAL}) *, *(-?${DECIMAL})$`), wanted: 'X,Y, such as 120,80' },
  pixel: { pattern: /^(\d+) *, *(\d+)$/, wanted: 'whole X,Y, such as 120,80' },
  viewport: { pattern: /^(\d+) *[xX×] *(\d+)$/, wanted: 'WIDTHxHEIGHT, such as 800x600' },
  frames: { pattern: /^(0*[1-9]\d*)$/, wanted: 'the number of one frame, counted from 1' },
  seed: { pattern: /^(\d+)$/, wanted: 'a whole number' },
  scale: POSITIVE,
  fps: POSITIVE,
  timeout: POSITIVE,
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
  return match.slice(1).map(Number);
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
 * @param {ReturnType<typeof parse<typeof PAGE_OPTIONS>>} parsed
 */
function readPageArguments(command, { values, positionals }) {
  const { until, root, canvas } = values;
  if (positionals.length !== 1) throw new UsageError(`${command} takes one page, not ${positionals.length}`);
  if ('frames' in values && 'until' in values) throw new UsageError('use --frames or --until, not both');
  const allowNet = values['allow-net'] ?? [];
  const notHost = allowNet.find((host) => !parseHost(host));
  if (notHost !== undefined) {
    throw new UsageError(`--allow-net takes one host, such as unpkg.com or localhost:8080, not '${notHost}'`);
  }

  /** @param {Exclude<keyof NUMBERS, 'click' | 'pixel'>} name */
  const number = (name) => numbersOf(name, values[name]).at(0);
  const seconds = number('timeout');
  const [width, height] = numbersOf('viewport', values.viewport);
  return {
    page: positionals[0],
    clicks: (values.click ?? []).map((text) => numbersOf('click', text)),
    frame: number('frames'),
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
      device: /** @type {import('../page').OpenOptions['device']} */ (values.device),
      sandbox: !values['no-sandbox'],
    },
  };
}

/** @param {string[]} args */
function readRenderArguments(args) {
  const parsed = parse(args, RENDER_OPTIONS);
  const request = readPageArguments('render', parsed);
  const { output } = parsed.values;
  if (!output) throw new UsageError('name the picture to write with -o FILE');
  const type = IMAGE_TYPES[path.extname(output).toLowerCase()];
  if (!type) throw new UsageError(`${output} must end in .png, .jpg or .webp`);
  return { ...request, output, type };
}

/** @param {string[]} args */
function readExplainArguments(args) {
  const parsed = parse(args, EXPLAIN_OPTIONS);
  const { json = false, pixel, report } = parsed.values;
  if (report !== undefined && !/\.html?$/i.test(report)) throw new UsageError(`${report} must end in .html`);
  const [x, y] = numbersOf('pixel', pixel);
  return { ...readPageArguments('explain', parsed), json, report, pixel: pixel ? { x, y } : undefined };
}

module.exports = { readExplainArguments, readRenderArguments };
