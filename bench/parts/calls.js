// What the commonest calls cost, with their validation and their change of state.
'use strict';

const createContext = require('rastra');
const { quadIndices, vertexArray } = require('../kit/mesh');
const { Filter } = require('../kit/program');
const { startTable } = require('../table');

const REPEATS = 1e6;
const CALLS = [
  'uniform4f(vector, 1, 2, 3, 4)',
  'uniformMatrix4fv(matrix, false, typedArray)',
  'uniformMatrix4fv(matrix, false, array)',
  'bindTexture(gl.TEXTURE_2D, texture)',
  'drawElements(gl.TRIANGLES, 0, gl.UNSIGNED_INT, 0)',
];

module.exports = function measureCalls() {
  const gl = createContext(64, 64, { createWebGL2Context: true });
  const program = new Filter(gl, 'uniform mat4 m; uniform vec4 v; void main() { color = m * v; }');
  vertexArray(gl, quadIndices(1));
  const values = {
    gl, matrix: program.location('m'), vector: program.location('v'), texture: gl.createTexture(),
    typedArray: new Float32Array(16), array: Array(16).fill(0.5),
  };
  const printRow = startTable('Calls', ['Call', 'Nanoseconds'], 52);
  for (const call of CALLS) {
    // Each call gets a loop of its own, as it has in a real program, and is timed once V8 has optimised it.
    const loop = new Function(...Object.keys(values), `for (let i = 0; i < ${REPEATS}; i++) gl.${call};`);
    loop(...Object.values(values));
    const start = performance.now();
    loop(...Object.values(values));
    printRow([`\`${call}\``, ((1e6 * (performance.now() - start)) / REPEATS).toFixed(0)]);
  }
  gl.getExtension('STACKGL_destroy_context').destroy();
  return [];
};
