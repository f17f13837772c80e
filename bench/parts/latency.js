// Latency, memory and idleness: the medians of five cold starts.
'use strict';

const { execFileSync } = require('node:child_process');
const { median } = require('../frames');
const { times } = require('../kit/numbers');
const { judge, startTable } = require('../table');

const FIGURES = [
  { key: 'firstTriangle', label: '`require` to a first 1280x720 frame', limit: 20, unit: 'ms' },
  { key: 'furtherContext', label: 'A further context', limit: 1, unit: 'ms' },
  { key: 'memory', label: "Memory beyond Node's own", limit: 30, unit: 'MB' },
  { key: 'idle', label: 'CPU of the idle process', limit: 1, unit: '%' },
];

module.exports = function measureLatency() {
  const runs = times(5, () => JSON.parse(execFileSync(process.execPath, [require.resolve('../cold-start')])));
  const printRow = startTable('Latency and memory', ['What', 'Median', 'Unit'], 36);
  return FIGURES.map(({ key, label, limit, unit }) => {
    const figure = median(runs.map((run) => run[key]));
    printRow([label, figure, unit]);
    return judge(`${label}, under ${limit} ${unit}`, [['median', figure]], (value) => value < limit);
  });
};
