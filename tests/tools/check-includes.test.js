'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');

const CLEAN_TREE = {
  'CMakeLists.txt': 'rastra_module(base)\nrastra_module(ir)\nrastra_module(jit ir)\n',
  'src/jit/x86/encode.c': '#include <stdio.h>\n#include "base/arena.h"\n#include "ir/builder.h"\n',
  'js/dom/canvas.js': "require('../webgl');\nrequire('./image');\nrequire('../../package.json');\n",
};

function check(t, changes) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'includes-'));
  t.after(() => fs.rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries({ ...CLEAN_TREE, ...changes })) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  const script = require.resolve('../../tools/check-includes');
  const { status, stderr } = spawnSync(process.execPath, [script, root], { encoding: 'utf8' });
  return [status, stderr.trim()];
}

test('a tree whose folders depend one way passes', (t) => {
  assert.deepEqual(check(t, {}), [0, '']);
});

for (const [file, text, fault] of [
  ['src/ir/a.h', '\n#include "jit/jit.h"', 'src/ir/a.h:2: src/ir may not include "jit/jit.h"'],
  ['src/ir/a.c', '#include "../jit/jit.h"', 'src/ir/a.c:1: write "../jit/jit.h" as a path from src/'],
  ['js/webgl/a.js', "require('../dom/a');", "js/webgl/a.js:1: js/webgl may not require '../dom/a'"],
  [
    'CMakeLists.txt',
    'rastra_module(base)\nrastra_module(ir jit)\nrastra_module(jit ir)',
    'CMakeLists.txt: ir depends on jit, which must be listed before it',
  ],
]) {
  test(`it reports ${fault}`, (t) => assert.deepEqual(check(t, { [file]: text }), [1, fault]));
}
