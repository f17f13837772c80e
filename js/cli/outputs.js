// Where a page's pictures go: into a file each, into a film, or to be compared with references.
'use strict';

const { Backlog } = require('../film/backlog');
const { writeWhole } = require('../film/draft');
const { encodePicture } = require('../page/picture');
const { settingsFrom } = require('../page/settings');
const { expand } = require('./names');
const { guardOwnFiles } = require('./own-files');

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
 * @param {(frame: number) => string} fileOf
 * @param {import('../page').ImageType} type
 * @param {number} [quality]
 * @returns {Output}
 */
function openStills(fileOf, type, quality) {
  const backlog = new Backlog();
  return {
    add: (picture, frame) =>
      backlog.add(encodePicture(picture, type, quality).then((bytes) => writeWhole(fileOf(frame), bytes))),
    finish: () => backlog.drain(),
    close: () => backlog.settle(),
  };
}

/**
 * @param {() => string} fileOf Asked again at the end, when all that the page loads is known.
 * @param {import('../film').FilmType} type
 * @param {ConstructorParameters<typeof import('../film').Film>[2]} options
 * @returns {Output}
 */
function openFilm(fileOf, type, options) {
  const { Film } = require('../film');
  const film = new Film(fileOf(), type, options);
  return {
    add: (picture, frame) => film.add(picture, frame),
    finish() {
      fileOf();
      return film.finish();
    },
    close: () => film.close(),
  };
}

/**
 * @param {import('./plan').Plan} plan
 * @param {{ name: string, session: import('../page/session').Session }} page
 * @param {(type: 'error' | 'warning', text: string) => void} tell
 */
function openOutputs(plan, { name, session }, tell) {
  const { output, expected, quality } = plan;
  const guard = guardOwnFiles(session);
  /** @type {Output[]} */
  const outputs = [];
  if (expected) outputs.push(require('./expect').openComparison(expected, { ...plan, name, guard }, tell));
  if (!output) return outputs;

  const fileOf = (frame = 0) => guard(expand(output.pattern, name, frame));
  if ('still' in output) {
    outputs.push(openStills(fileOf, output.still, quality));
  } else {
    const options = { fps: settingsFrom(plan.options).fps, quality, warn: tell.bind(null, 'warning') };
    outputs.push(openFilm(fileOf, output.film, options));
  }
  return outputs;
}

module.exports = { openOutputs };
