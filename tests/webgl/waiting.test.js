// Queries and fences, which give their results only once the event loop has turned.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { setImmediate } = require('node:timers/promises');
const { drawTriangle, open, openInRealm, useProgram } = require('./support');

const open2 = () => open(4, 4, { createWebGL2Context: true });

// Draws within a query and sets a fence. Gives a function that tells which of the two are ready.
function startWork(gl) {
  const query = gl.createQuery();
  useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
  gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
  drawTriangle(gl);
  gl.endQuery(gl.ANY_SAMPLES_PASSED);
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  return () => [
    gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE),
    gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED,
  ];
}

test("results come after a turn of Node's event loop, and not after a microtask", async () => {
  const gl = open2();
  for (let round = 0; round < 2; round++) {
    const readiness = startWork(gl);
    await null;
    assert.deepEqual(readiness(), [false, false]);
    await setImmediate();
    assert.deepEqual(readiness(), [true, true]);
  }
});

test('a script that never yields gets its results from finish', () => {
  const gl = open2();
  const readiness = startWork(gl);
  gl.finish();
  assert.deepEqual(readiness(), [true, true]);
});

test("a page's results wait for the page's own next task", async () => {
  const tasks = [];
  const { gl } = openInRealm({}, { version: 2 }, (task) => tasks.push(task));
  const readiness = startWork(gl);
  gl.finish();
  await setImmediate();
  assert.deepEqual([readiness(), tasks.length], [[false, false], 1]);
  tasks.pop()();
  assert.deepEqual(readiness(), [true, true]);
});

test('a context may be lost, restored or destroyed while it waits', () => {
  const tasks = [];
  const { gl, surface } = openInRealm({}, { version: 2 }, (task) => tasks.push(task));
  const runTasks = () => tasks.splice(0).forEach((task) => task());
  startWork(gl);
  gl.getExtension('WEBGL_lose_context').loseContext();
  runTasks();
  surface.allowRestore();
  surface.restore();
  const readiness = startWork(gl);
  runTasks();
  assert.deepEqual(readiness(), [true, true]);
  startWork(gl);
  surface.destroy();
  runTasks();
  assert.equal(gl.isContextLost(), true);
});
