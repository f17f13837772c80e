'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const path = require('node:path');
const { test } = require('node:test');
const { NODE_FLAGS, SNAPSHOT_FILE } = require('../../js/page/node-flags');
const { folderOf } = require('./support');

// Prints an expression in a Node that has started from the snapshot.
function fromSnapshot(expression) {
  const script = `const { requireFrom, snapshot } = require(process.argv[2]); console.log(${expression});`;
  const file = path.join(folderOf({ 'main.js': script }), 'main.js');
  const args = ['--snapshot-blob', SNAPSHOT_FILE, file, require.resolve('../../js/page/child/snapshot')];
  return execFileSync(process.execPath, [...NODE_FLAGS, ...args], { encoding: 'utf8', env: {} }).trim();
}

test('Node takes the built snapshot, and its jsdom is the one that is used', () => {
  const loaded = "requireFrom('js/page/child', './bundle').loadJsdom()";
  assert.equal(fromSnapshot(`${loaded} === snapshot.parts`), 'true');
});

test('a file that has changed since the snapshot is read again', () => {
  const outdate = "snapshot.files.set('js/page/errors.js', { source: 'older', run() {} })";
  const names = fromSnapshot(`(${outdate}, Object.keys(requireFrom('js/page', './errors')).join())`);
  assert.equal(names, 'PageError,UsageError');
});
