// Where a page's pictures go: into a file each, into a film, or to be compared with references.
'use strict';

const { Backlog } = require('../film/backlog');
const { writeWhole } = require('../film/draft');
const { encodePicture } = require('../page/picture');
const { settingsFrom } = require('../page/settings');
const { expand } = require('./names');

/** @typedef {import('../page/picture').Picture} Picture */

/**
 * @typedef {object} Output
 * @property {(picture: Picture, frame: number) => Promise<void>} add Resolves when it has room again.
 * @property {() => Promise<void>} finish Once the page has given all that was wanted.
 * @property {() => Promise<void>} close In every case.
 * @property {boolean} [differs]
 */

/**
 * Each file is whole, so those of a range that ends early are kept.
 * @param {{ pattern: string, still: import('../page').ImageType }} files
 * @param {string} name
 * @param {number} [quality]
 * @returns {Output}
 */
function openStills({ pattern, still }, name, quality) {
  const backlog = new Backlog();
  return {
    add: (picture, frame) => backlog.add(encodePicture(picture, still, quality)
      .then((bytes) => writeWhole(expand(pattern, name, frame), bytes))),
    finish: () => backlog.drain(),
    close: () => backlog.settle(),
  };
}

/**
 * @param {import('./plan').Plan} plan
 * @param {string} name The page's.
 * @param {(type: 'error' | 'warning', text: string) => void} tell
 */
function openOutputs(plan, name, tell) {
  const { output, expected, quality } = plan;
  /** @type {Output[]} */
  const outputs = [];
  if (expected) outputs.push(require('./expect').openComparison(expected, { ...plan, name }, tell));
  if (output && 'still' in output) outputs.push(openStills(output, name, quality));
  if (output && 'film' in output) {
    const { Film } = require('../film');
    const options = { fps: settingsFrom(plan.options).fps, quality, warn: tell.bind(null, 'warning') };
    outputs.push(new Film(expand(output.pattern, name, 0), output.film, options));
  }
  return outputs;
}

module.exports = { openOutputs };
