// Works out what `rastra render` is to read and write, and refuses names that would lose a picture.
'use strict';

const path = require('node:path');
const { UsageError } = require('../page/errors');
const { expand, fieldsOf, isAmbiguous, namePages, withoutExtension } = require('./names');
const { realPath } = require('./own-files');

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

/** A GIF counts time in hundredths of a second, and browsers will not play a frame of only one. */
const GIF_FPS = 50;

/** How many frames of a range, besides its last, are checked for names that clash. */
const MOST_CHECKED_FRAMES = 10_000;

/** @param {string} pattern */
const formatOf = (pattern) => FORMATS[path.extname(pattern).toLowerCase()];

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

/**
 * Patterns that differ at first may meet later, as %d and %02d do in frame 10.
 * @param {{ name: string }[]} pages
 * @param {{ frame?: number, lastFrame?: number }} range
 * @param {string[]} patterns
 */
function refuseClashes(pages, { frame = 1, lastFrame = frame }, patterns) {
  const length = Math.min(lastFrame - frame, MOST_CHECKED_FRAMES);
  const frames = [...Array.from({ length }, (_, i) => frame + i), lastFrame];
  /** @param {string} pattern */
  const namesOf = (pattern) => pages.flatMap(({ name }) => frames.map((each) => expand(pattern, name, each)));
  const files = patterns.flatMap((pattern) => [...new Set(namesOf(pattern).map(realPath))]);
  if (new Set(files).size < files.length) {
    throw new UsageError('-o, --expect and --diff must name different files');
  }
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
  const patterns = [reference, output, diff].flatMap((files) => files?.pattern ?? []);
  if (reference) refuseClashes(pages, request, patterns);
  if (request.quality && ![output, reference].some((named) => named && formatOf(named.pattern)?.isLossy)) {
    throw new UsageError('--quality is for .jpg, .webp, .mp4 and .webm');
  }
  const isMovingGif = isRange && output && 'film' in output && output.film === 'gif';
  const options = { ...request.options, fps: request.options.fps ?? (isMovingGif ? GIF_FPS : undefined) };
  return { ...request, options, pages, output, expected: reference && diff && { reference, diff } };
}

module.exports = { planOf };
