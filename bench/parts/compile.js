// How the time from a shader's source to its first pixel follows the shader's size.
'use strict';

const createContext = require('rastra');
const { Filter } = require('../kit/program');
const { shapes } = require('../shapes');
const { judge, startTable } = require('../table');

const SIZES = [500, 2000, 8000];
const ROUNDS = 3;
/** The largest take fresh memory and outgrow the caches. A quadratic step would come near 16. */
const MOST_GROWTH = 4;

/** In microseconds. @param {WebGL2RenderingContext} gl @param {string} source */
function timeToPixel(gl, source) {
  const start = performance.now();
  const filter = new Filter(gl, source);
  filter.draw();
  gl.finish();
  const time = 1000 * (performance.now() - start);
  gl.deleteProgram(filter.handle);
  return time;
}

module.exports = function measureCompile() {
  const printRow = startTable('Compiling, in microseconds for each', ['Thing', ...SIZES.map(String)], 30);
  /** @type {[string, number][]} */
  const growths = Object.entries(shapes).map(([name, shape]) => {
    const gl = createContext(1, 1, { createWebGL2Context: true });
    // No two rounds have the same size, so that nothing compiled can be used again.
    const costs = SIZES.map((size) =>
      Math.min(...Array.from({ length: ROUNDS }, (_, i) => timeToPixel(gl, shape(size + i)) / size)));
    gl.getExtension('STACKGL_destroy_context').destroy();
    printRow([name, ...costs]);
    return [name, costs[costs.length - 1] / costs[0]];
  });
  const target = `In a shader 16 times as large, each thing costs at most ${MOST_GROWTH} times as much`;
  return [judge(target, growths, (growth) => growth <= MOST_GROWTH)];
};
