// Runs the cases of the npm package gl-conformance on require('rastra'), and writes a line of JSON for each.
// It is a program of its own because the cases log, set globals and throw from timers.
//   node tests/gl-conformance/run-cases.js [PATTERN]
'use strict';

const { once } = require('node:events');
const { writeSync } = require('node:fs');
const declareCases = require('gl-conformance');
const createContext = require('rastra');

// The package's canvases call these two methods if a context has them.
function openContext(width, height, attributes) {
  const gl = createContext(width, height, { ...attributes, onFinding() {} });
  return gl && Object.assign(gl, {
    destroy: gl.getExtension('STACKGL_destroy_context').destroy,
    resize: gl.getExtension('STACKGL_resize_drawingbuffer').resize,
  });
}

// A case is over when it has no timer left, so that nothing it does is laid at the door of the next.
async function runCase(body) {
  const result = { passed: 0, failures: [] };
  let hasEnded = false;
  const fail = (reason) => result.failures.push(String(reason));
  process.on('uncaughtException', fail);
  setImmediate(body, { pass: () => result.passed++, fail, end: () => hasEnded = true });
  await once(process, 'beforeExit');
  process.off('uncaughtException', fail);
  if (!hasEnded && result.failures.length === 0) fail('it never ended');
  return result;
}

async function main(pattern) {
  const cases = new Map();
  const tape = (name, body) => cases.set(name, body);
  declareCases({ tape, createContext: openContext, filter: (name) => pattern.test(name) });
  console.log = () => {};
  Object.assign(globalThis, createContext); // The cases expect WebGL's classes there.
  for (const [name, body] of cases) writeSync(1, `${JSON.stringify({ name, ...await runCase(body) })}\n`);
}

main(new RegExp(process.argv[2] ?? ''));
