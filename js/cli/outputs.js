// Where a page's pictures go: into a file each, into a film, or to be compared with references.
'use strict';

const { Backlog } = require('../film/backlog');
const { draftOf } = require('../film/draft');
const { encodePicture } = require('../page/picture');
const { settingsFrom } = require('../page/settings');
const { expand } = require('./names');

/** @typedef {import('../page/picture').Picture} Picture */

/**
 * What a page's outputs write through.
 * @typedef {object} Writer
 * @property {(pattern: string, frame?: number) => string} fileOf Throws if the file may not be written.
 * @property {(change: import('./own-files').Change) => void} submit
 */

/**
 * @typedef {object} Output
 * @property {(picture: Picture, frame: number) => Promise<void>} add Resolves when it has room again.
 * @property {() => Promise<void>} finish Once the page has given all that was wanted.
 * @property {() => Promise<void>} close In every case.
 * @property {boolean} [differs]
 */

/**
 * Each file is whole, so those of a range that ends early are kept.
 * @param {{ pattern: string, still: import('../page').ImageType }} output
 * @param {Writer} writer
 * @param {number} [quality]
 * @returns {Output}
 */
function openStills({ pattern, still }, { fileOf, submit }, quality) {
  const backlog = new Backlog();
  return {
    add: (picture, frame) => backlog.add(encodePicture(picture, still, quality)
      .then((bytes) => submit(draftOf(fileOf(pattern, frame), bytes)))),
    finish: () => backlog.drain(),
    close: () => backlog.settle(),
  };
}

/**
 * @param {{ pattern: string, film: import('../film').FilmType }} output
 * @param {Writer} writer
 * @param {ConstructorParameters<typeof import('../film').Film>[2]} options
 * @returns {Output}
 */
function openFilm({ pattern, film: type }, { fileOf, submit }, options) {
  const { Film } = require('../film');
  const film = new Film(fileOf(pattern), type, options);
  return {
    add: (picture, frame) => film.add(picture, frame),
    finish: async () => submit(await film.finish()),
    close: () => film.close(),
  };
}

/**
 * @param {import('./plan').Plan} plan
 * @param {{ page: string, name: string, ownFiles: import('./own-files').OwnFiles }} source
 * @param {(type: 'error' | 'warning', text: string) => void} tell
 */
function openOutputs(plan, { page, name, ownFiles }, tell) {
  const { output, expected, quality } = plan;
  /** @type {Writer} */
  const writer = {
    fileOf: (pattern, frame = 0) => ownFiles.guard(expand(pattern, name, frame)),
    submit: (change) => ownFiles.submit(page, change),
  };
  /** @type {Output[]} */
  const outputs = [];
  if (expected) outputs.push(require('./expect').openComparison(expected, { ...plan, name, writer }, tell));
  if (!output) return outputs;

  if ('still' in output) {
    outputs.push(openStills(output, writer, quality));
  } else {
    const options = { fps: settingsFrom(plan.options).fps, quality, warn: tell.bind(null, 'warning') };
    outputs.push(openFilm(output, writer, options));
  }
  return outputs;
}

module.exports = { openOutputs };
