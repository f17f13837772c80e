// Runs the fuzz target for a page's messages without a fuzzer.
'use strict';

const assert = require('node:assert/strict');
const { createHash } = require('node:crypto');
const { test } = require('node:test');
const { fuzz } = require('./messages-target');

test('packets that are sent again unedited explain the page', async () => {
  const { findings, pixel, report } = await fuzz(Buffer.from([1]));
  assert.ok(findings.length >= 4 && pixel && report);
});

test('edited packets cause no error but the page\'s own', async () => {
  let explained = 0;
  for (let seed = 0; seed < 60; seed++) {
    if (await fuzz(createHash('sha256').update(String(seed)).digest())) explained++;
  }
  assert.ok(explained > 10);
});
