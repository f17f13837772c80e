// How a frame's cost follows its size, its triangles and draws, and the number of threads.
'use strict';

const { run } = require('../renderers/rastra');
const { USUAL_JOB, scenes } = require('../scenes');
const { judge, startTable } = require('../table');

module.exports = function measureScaling({ names, budget }) {
  const printRow = startTable('Small and large, in milliseconds',
    ['Scene', '64x64', '1280x720', '3840x2160', '10x geometry', 'One thread', 'Two threads']);
  const byPixels = [], byLoad = [];
  for (const name of names) {
    const time = (changes, threads) => run(name, budget / 4, { ...USUAL_JOB, ...changes }, threads).ms;
    const usual = time({}), large = time({ width: 3840, height: 2160 });
    const loaded = scenes[name].scales && time({ load: 10 });
    byPixels.push([name, large / usual]);
    if (loaded) byLoad.push([name, loaded / usual]);
    printRow([name, time({ width: 64, height: 64 }), usual, large, loaded || '', time({}, 1), time({}, 2)]);
  }
  return [
    judge('9 times the pixels cost at most 9 times as much', byPixels, (growth) => growth <= 9),
    judge('10 times the triangles and draws cost at most 10 times as much', byLoad, (growth) => growth <= 10),
  ];
};
