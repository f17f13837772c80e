'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { Sources } = require('../../js/explain/sources');
const { folderOf } = require('../page/support');

test("a file that is loaded by many names does not fill the parent's heap, nor keep a script out", () => {
  const folder = folderOf({ 'a.html': '<p>', 'data.txt': 'x'.repeat(8 << 20), 'late.js': 'late()' });
  const links = Array.from({ length: 40 }, (_, i) => `${folder}/link${i}`);
  for (const link of links) fs.symlinkSync('data.txt', link);
  const page = `${folder}/a.html`;
  const { all } = new Sources(page, new Set([page, ...links, `${folder}/late.js`]));
  assert.ok(all.reduce((sum, { text }) => sum + text.length, 0) <= 128 << 20);
  assert.deepEqual([all[1].text.length, all.at(-1).text], [8 << 20, 'late()']);
});
