// Names of files that stand for many: %s is the page's name, %d or %04d the frame's number, and %% a percent
// sign. Any other percent sign is itself.
'use strict';

const path = require('node:path');

const FIELD = /%(%|s|d|0\d{1,2}d)/g;

/** @param {string} pattern */
function fieldsOf(pattern) {
  const fields = [...pattern.matchAll(FIELD)].map(([, field]) => field);
  return { hasPage: fields.includes('s'), hasFrame: fields.some((field) => field.endsWith('d')) };
}

/**
 * Whether page a1's frame 1 would get the name of page a's frame 11.
 * @param {string} pattern
 */
function isAmbiguous(pattern) {
  return /%s\d*%d|%d\d*%s/.test(pattern.replaceAll('%%', ' '));
}

/**
 * @param {string} pattern
 * @param {string} name
 * @param {number} frame
 */
function expand(pattern, name, frame) {
  return pattern.replace(FIELD, (_, /** @type {string} */ field) => {
    if (field === '%') return '%';
    return field === 's' ? name : String(frame).padStart(parseInt(field, 10) || 0, '0');
  });
}

/** @param {string} file */
function withoutExtension(file) {
  return file.slice(0, file.length - path.extname(file).length);
}

/** @param {string[]} files Absolute. */
function commonFolder(files) {
  let folder = path.dirname(files[0]);
  while (!files.every((file) => file.startsWith(path.join(folder, path.sep)))) folder = path.dirname(folder);
  return folder;
}

/**
 * Gives each page a name of its own, and drops any that is listed twice. The name is the file's, less its
 * extension. If two would share one, all keep their folders below the one that they have in common, and if
 * that is not enough, their extensions too.
 * @param {string[]} pages
 */
function namePages(pages) {
  const byFile = new Map(pages.map((page) => [path.resolve(page), page]));
  const files = [...byFile.keys()];
  const folder = commonFolder(files);
  const paths = files.map((file) => path.relative(folder, file));
  const stems = paths.map(withoutExtension);
  const names = [stems.map((stem) => path.basename(stem)), stems]
    .find((list) => new Set(list).size === list.length) ?? paths;
  return [...byFile.values()].map((page, i) => ({ page, name: names[i] }));
}

module.exports = { expand, fieldsOf, isAmbiguous, namePages, withoutExtension };
