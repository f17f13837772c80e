// `--expect`: compares each picture with its reference, and draws the difference where there is one.
'use strict';

const fs = require('node:fs');
const { compare } = require('../film/compare');
const { draftOf } = require('../film/draft');
const { decodePicture } = require('../film/pixels');
const { encodePicture } = require('../page/picture');
const { expand } = require('./names');

/** @typedef {import('../page/picture').Picture} Picture */

/** @param {string} file */
async function readReference(file) {
  if (!fs.existsSync(file)) throw new Error(`there is no ${file} to compare with: write it with -o`);
  try {
    return await decodePicture(fs.readFileSync(file));
  } catch (error) {
    throw new Error(`cannot read ${file}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/**
 * How two pictures differ by more than is allowed, in words and as a picture. Null if they do not.
 * @param {Picture} actual
 * @param {Picture} expected
 * @param {Pick<import('./plan').Plan, 'tolerance' | 'maxDiff'>} allowed
 */
function differenceOf(actual, expected, { tolerance, maxDiff }) {
  const [size, expectedSize] = [actual, expected].map(({ width, height }) => `${width}x${height}`);
  if (size === expectedSize && actual.data.equals(expected.data)) return null;
  const { count, furthest, picture } = compare(actual, expected, tolerance);
  if (size !== expectedSize) return { picture, text: `it is ${size}, not ${expectedSize}` };

  const total = actual.width * actual.height;
  const percent = 100 * count / total;
  if ((maxDiff.isPercent ? percent : count) <= maxDiff.amount) return null;
  const share = `${Number(percent.toPrecision(3))}%`;
  return { picture, text: `in ${count} of ${total} pixels (${share}), by up to ${furthest} of 255 levels` };
}

/**
 * @param {NonNullable<import('./plan').Plan['expected']>} files
 * @param {import('./plan').Plan & { name: string, writer: import('./outputs').Writer }} plan With the
 *   page's name.
 * @param {(type: 'error', text: string) => void} tell
 * @returns {import('./outputs').Output}
 */
function openComparison({ reference, diff }, plan, tell) {
  const { name, writer, quality } = plan;
  return {
    differs: false,

    async add(picture, frame) {
      const file = expand(reference.pattern, name, frame);
      const diffFile = writer.fileOf(diff.pattern, frame);
      const expected = await readReference(file).catch((error) => tell('error', error.message));
      if (!expected) {
        this.differs = true;
        return;
      }
      // A lossy reference is compared with what the same loss makes of the picture.
      const isLossy = reference.still === 'jpeg' || (reference.still === 'webp' && quality);
      const actual =
        isLossy ? await encodePicture(picture, reference.still, quality).then(decodePicture) : picture;
      const difference = differenceOf(actual, expected, plan);
      // One from an earlier run would tell of a difference that is gone.
      if (!difference) {
        writer.submit({ file: diffFile, commit: () => fs.rmSync(diffFile, { force: true }) });
        return;
      }

      this.differs = true;
      writer.submit(draftOf(diffFile, await encodePicture(difference.picture, diff.still)));
      tell('error', `the picture differs from ${file}: ${difference.text}; see ${diffFile}`);
    },

    async finish() {},
    async close() {},
  };
}

module.exports = { openComparison };
