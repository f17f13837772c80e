// Prints what the bindings cost, in CPU time: loading them, making a context, and the commonest calls.
//
// Usage: node tools/webgl/time-calls.js [--webgl2]
'use strict';

function report(label, repeats, action) {
  const start = process.cpuUsage();
  action(repeats);
  const { user, system } = process.cpuUsage(start);
  console.log(`${((1000 * (user + system)) / repeats).toFixed(0).padStart(9)} ns  ${label}`);
}

report('require', 1, () => require('rastra'));
const { createContext, drawTriangle, useProgram } = require('../../tests/webgl/support');

const attributes = { createWebGL2Context: process.argv.includes('--webgl2') };
let gl;
report('the first context', 1, () => (gl = createContext(64, 64, attributes)));
const program = useProgram(gl, 'uniform mat4 m; uniform vec4 v; void main() { gl_FragColor = m * v; }');
drawTriangle(gl);
gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
gl.finish();

const names = {
  gl,
  matrix: gl.getUniformLocation(program, 'm'),
  vector: gl.getUniformLocation(program, 'v'),
  typedArray: new Float32Array(16),
  array: Array(16).fill(0.5),
  texture: gl.createTexture(),
};

for (const call of [
  'gl.uniform4f(vector, 1, 2, 3, 4)',
  'gl.uniformMatrix4fv(matrix, false, typedArray)',
  'gl.uniformMatrix4fv(matrix, false, array)',
  'gl.bindTexture(gl.TEXTURE_2D, texture)',
  'gl.drawElements(gl.TRIANGLES, 0, gl.UNSIGNED_SHORT, 0)',
]) {
  // Each call gets a loop of its own, as it has in a real program, and is timed once V8 has optimised it.
  const loop = new Function(...Object.keys(names), 'repeats', `while (repeats--) ${call};`);
  const run = (repeats) => loop(...Object.values(names), repeats);
  run(1e6);
  report(call, 2e6, run);
}

report('a further 64x64 context', 1000, (repeats) => {
  while (repeats--) createContext(64, 64, attributes);
});
