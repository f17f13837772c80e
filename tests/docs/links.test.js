'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');

const ROOT = path.join(__dirname, '../..');
const PAGES = ['.', 'docs', 'examples'].flatMap((folder) => fs.readdirSync(path.join(ROOT, folder))
  .filter((name) => name.endsWith('.md')).map((name) => path.join(ROOT, folder, name)));

const proseOf = (file) => fs.readFileSync(file, 'utf8').replace(/^```[^]*?^```/gm, '');

// As GitHub makes them from headings.
const anchorsOf = (file) => [...proseOf(file).matchAll(/^#+ (.*)/gm)]
  .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-'));

function leadsSomewhere(page, link) {
  const [name, anchor] = link.split('#');
  const file = name ? path.join(path.dirname(page), name) : page;
  return fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
}

test('every link within the manual leads to a file and a heading that exist', () => {
  const links = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/(?:\]\(|<img src=")(?!https:)([^)"]+)/g)].map(([, link]) => [page, link]));
  assert.ok(links.length > PAGES.length);
  assert.deepEqual(links.filter(([page, link]) => !leadsSomewhere(page, link)), []);
});
