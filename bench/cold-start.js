// Run in a new process: prints, as JSON, what Rastra costs from `require` to a first triangle, then for
// further contexts, and while idle.
'use strict';

const { setTimeout: sleep } = require('node:timers/promises');
const { Filter } = require('./kit/program');

const IDLE_MS = 200, FURTHER_CONTEXTS = 20;

function drawTriangle(gl) {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  new Filter(gl, 'void main() { color = vec4(uv, 0, 1); }').draw();
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4 * width * height));
}

async function main() {
  const memoryBefore = process.memoryUsage.rss(), start = performance.now();
  const open = () => require('rastra')(1280, 720, { createWebGL2Context: true });
  const gl = open();
  drawTriangle(gl);
  const firstTriangle = performance.now() - start, memory = (process.memoryUsage.rss() - memoryBefore) / 1e6;

  await sleep(50);
  const cpuBefore = process.cpuUsage();
  await sleep(IDLE_MS);
  const { user, system } = process.cpuUsage(cpuBefore), idle = (user + system) / 10 / IDLE_MS;
  gl.finish(); // Keeps the context alive until here.

  const again = performance.now();
  for (let i = 0; i < FURTHER_CONTEXTS; i++) open();
  const furtherContext = (performance.now() - again) / FURTHER_CONTEXTS;
  console.log(JSON.stringify({ firstTriangle, furtherContext, memory, idle }));
}

main();
