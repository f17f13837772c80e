// The suite that the npm package gl is tested with, on require('rastra').
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');
const outdated = require('./outdated');

const CASES = 585;

test('gl-conformance passes, but for the checks that are outdated', () => {
  const options = { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity };
  const output = execFileSync(process.execPath, [require.resolve('./run-cases')], options);
  const results = output.trim().split('\n').map((line) => JSON.parse(line));
  assert.equal(results.length, CASES);
  const surprises = results.filter(({ name, failures }) => failures.length !== (outdated[name]?.[0] ?? 0));
  assert.deepEqual(surprises, []);
  assert.equal(results.filter(({ name }) => name in outdated).length, Object.keys(outdated).length);
});
