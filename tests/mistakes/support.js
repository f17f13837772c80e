// Makes a site of the right pages, or of those with one mistake.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { folderOf, pngOf } = require('../page/support');

const PAGES = path.join(__dirname, 'pages');
const THREE = path.dirname(require.resolve('three'));

const read = (folder, names) =>
  Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
const FILES = {
  ...read(PAGES, fs.readdirSync(PAGES)),
  'images/bricks.png': pngOf(
    2,
    2,
    Array.from({ length: 16 }, (_, i) => i * 17),
  ),
};

// `files` replace those of the same names.
function siteOf(page, files = {}) {
  const library = FILES[page].includes('three.module')
    ? read(THREE, ['three.module.js', 'three.core.js'])
    : {};
  return folderOf({ ...FILES, ...library, ...files });
}

// A file with one edit, and the number of the first line that differs.
function edit(file, from, to) {
  const text = FILES[file].replace(from, to);
  assert.notEqual(text, FILES[file], 'the edit changes nothing');
  const before = FILES[file].split('\n');
  return { text, line: text.split('\n').findIndex((line, i) => line !== before[i]) + 1 };
}

module.exports = { FILES, edit, siteOf };
