// The file that a page probably meant when it asked for one that is not there.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { nearest } = require('./spelling');

const MOST_LISTED = 5000;

/**
 * The files under a folder, the shallowest first, without hidden ones and installed packages.
 * @param {string} root
 */
function listFiles(root) {
  /** @type {string[]} */
  const files = [];
  const folders = [root];
  for (const folder of folders) {
    if (files.length + folders.length > MOST_LISTED) break;
    for (const entry of entriesOf(folder)) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      (entry.isDirectory() ? folders : files).push(path.join(folder, entry.name));
    }
  }
  return files;
}

/** @param {string} folder */
function entriesOf(folder) {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/**
 * The same name in another folder, another extension in the same folder, or else a similar name anywhere.
 * @param {string} missing
 * @param {string[]} files
 */
function similarFile(missing, files) {
  const { dir, base, name } = path.parse(missing);
  const beside = files.filter((file) => path.dirname(file) === dir);
  const named = (/** @type {string[]} */ list, /** @type {string | undefined} */ wanted) =>
    list.find((file) => path.basename(file) === wanted);
  const near = (/** @type {string[]} */ list) =>
    named(
      list,
      nearest(
        base,
        list.map((file) => path.basename(file)),
      ),
    );
  const sameStem = beside.filter((file) => path.parse(file).name === name);
  return named(files, base) ?? near(sameStem) ?? sameStem.at(0) ?? near(beside) ?? near(files);
}

module.exports = { listFiles, similarFile };
