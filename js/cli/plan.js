// Works out what `rastra render` is to read and write, and refuses names that would lose a picture.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { UsageError } = require('../page/errors');
const { expand, fieldsOf, isAmbiguous, namePages, withoutExtension } = require('./names');

/** @typedef {ReturnType<typeof planOf>} Plan */

/**
 * @typedef {object} Format
 * @property {import('../page').ImageType} [still]
 * @property {import('../film').FilmType} [film]
 * @property {true} [isLossy] Or can be.
 */

/** @type {Record<string, Format | undefined>} */
const FORMATS = {
  '.png': { still: 'png' },
  '.jpg': { still: 'jpeg', isLossy: true },
  '.jpeg': { still: 'jpeg', isLossy: true },
  '.webp': { still: 'webp', film: 'webp', isLossy: true },
  '.gif': { film: 'gif' },
  '.apng': { film: 'apng' },
  '.mp4': { film: 'mp4', isLossy: true },
  '.webm': { film: 'webm', isLossy: true },
};

/** @param {string} pattern */
const formatOf = (pattern) => FORMATS[path.extname(pattern).toLowerCase()];

/** @param {string} file */
const realPath = (file) => fs.existsSync(file) ? fs.realpathSync(file) : path.resolve(file);

/**
 * A file for each picture.
 * @param {string} pattern
 * @param {boolean} isRange
 */
function stillsOf(pattern, isRange) {
  const still = formatOf(pattern)?.still;
  if (!still) throw new UsageError(`${pattern} must end in .png, .jpg or .webp`);
  if (isRange && !fieldsOf(pattern).hasFrame) {
    const numbered = `${withoutExtension(pattern)}-%04d${path.extname(pattern)}`;
    throw new UsageError(`${pattern} holds one picture: for a range, number them as in ${numbered}`);
  }
  return { pattern, still };
}

/**
 * @param {string} pattern
 * @param {boolean} isRange
 */
function outputOf(pattern, isRange) {
  const format = formatOf(pattern);
  if (!format) throw new UsageError(`${pattern} must end in .png, .jpg, .webp, .gif, .apng, .mp4 or .webm`);
  const { still, film } = format;
  const isFilm = film && !fieldsOf(pattern).hasFrame && (isRange || !still);
  return isFilm ? { pattern, film } : stillsOf(pattern, isRange);
}

/** @param {string} pattern */
function checkForBatch(pattern) {
  if (!fieldsOf(pattern).hasPage) {
    throw new UsageError(`${pattern} is one name for many pages: put %s in it for each page's own`);
  }
  if (isAmbiguous(pattern)) throw new UsageError(`${pattern} needs a - or the like between %s and %d`);
}

/** @param {import('./arguments').RenderRequest} request */
function planOf(request) {
  const isRange = request.lastFrame !== undefined;
  const output = request.output ? outputOf(request.output, isRange) : undefined;
  const reference = request.expect ? stillsOf(request.expect, isRange) : undefined;
  // Beside the picture if that is written, and else beside the reference.
  const beside = output && 'still' in output ? output : reference;
  const diff = reference && beside &&
    stillsOf(request.diff ?? `${withoutExtension(beside.pattern)}.diff.png`, isRange);

  const pages = namePages(request.pages);
  // Many pages may well be meant to look alike, so they can share a reference.
  for (const files of pages.length > 1 ? [output, diff] : []) {
    if (files) checkForBatch(files.pattern);
  }
  /** @param {{ pattern: string } | undefined} files */
  const filesOf = (files) =>
    files ? pages.map(({ name }) => realPath(expand(files.pattern, name, request.frame ?? 1))) : [];
  const all = [...new Set(filesOf(reference)), ...filesOf(output), ...filesOf(diff)];
  if (new Set(all).size < all.length) {
    throw new UsageError('-o, --expect and --diff must name different files');
  }
  if (request.quality && ![output, reference].some((named) => named && formatOf(named.pattern)?.isLossy)) {
    throw new UsageError('--quality is for .jpg, .webp, .mp4 and .webm');
  }
  return { ...request, pages, output, expected: reference && diff && { reference, diff } };
}

module.exports = { planOf };
