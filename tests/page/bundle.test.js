'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { execFileSync } = require('node:child_process');
const { PARTS, installedVersion, readBundle } = require('../../js/page/child/bundle');
const { NODE_FLAGS } = require('../../js/page/node-flags');
const { folderOf } = require('./support');

test('the built bundle is fresh, and V8 takes its compiled code', () => {
  const script = `const { BUNDLE_FILE, readBundle, runBundle } = require(process.argv[1]);
    runBundle(readBundle(BUNDLE_FILE)).script.cachedDataRejected`;
  const args = [...NODE_FLAGS, '--print', script, require.resolve('../../js/page/child/bundle')];
  assert.equal(String(execFileSync(process.execPath, args)), 'false\n');
});

test('a bundle of other parts or other versions is not used', () => {
  const versions = { 'node_modules/jsdom': installedVersion('node_modules/jsdom') };
  const read = (changes) => {
    const header = JSON.stringify({ parts: PARTS, versions, scriptBytes: 1, ...changes });
    return readBundle(path.join(folderOf({ bundle: `${header}\n1` }), 'bundle'))?.source;
  };
  assert.equal(read({}), '1');
  assert.equal(read({ parts: { ...PARTS, api: './other.js' } }), undefined);
  assert.equal(read({ versions: { 'node_modules/jsdom': '1.0.0' } }), undefined);
  assert.equal(read({ versions: { 'node_modules/removed': '1.0.0' } }), undefined);
});
