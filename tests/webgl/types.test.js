// The package's TypeScript declarations, as a user's program sees them.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const ts = require('typescript');

test('a program that uses the package type-checks', () => {
  const program = ts.createProgram([path.join(__dirname, 'types.mts')], {
    strict: true,
    module: ts.ModuleKind.Node20,
    lib: ['lib.es2022.d.ts'],
    types: [],
    skipDefaultLibCheck: true,
  });
  const errors = ts.getPreEmitDiagnostics(program);
  assert.deepEqual(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')), []);
});
