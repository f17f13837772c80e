// The share of a frame that more cores cannot shorten. On one thread, the pool's log gives the time in work
// that can be shared out. The same frames on a destroyed context, whose calls return at once, give the time
// in JavaScript. What remains is serial.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { median, medianLength, prepare, timeFrames } = require('../frames');
const { open } = require('../renderers/rastra');
const { USUAL_JOB } = require('../scenes');
const { judge, startTable } = require('../table');

const poolClock = () => Number(process.hrtime.bigint()) / 1e6;

/** @param {string} name @param {number} budget @param {string} log */
function splitFrame(name, budget, log) {
  fs.writeFileSync(log, '');
  const { gl, close } = open(name, USUAL_JOB, 1), { frame } = prepare(gl, name, USUAL_JOB);
  const spans = timeFrames(frame, budget, poolClock);
  close();
  const script = medianLength(timeFrames(frame, budget / 10));
  const shared = fs.readFileSync(log, 'utf8').trim().split('\n').map((line) => line.split(' ').map(Number))
    .filter(([, , tasks]) => tasks > 1).map(([start, end]) => ({ start: start / 1e6, end: end / 1e6 }));
  const outside = median(spans.map(({ start, end }) => shared
    .filter((call) => call.start >= start && call.end <= end)
    .reduce((left, call) => left - (call.end - call.start), end - start)));
  return { whole: medianLength(spans), script, serial: Math.max(outside - script, 0) };
}

module.exports = function measureSerialShares({ names, budget }) {
  const printRow = startTable('Milliseconds on one thread',
    ['Scene', 'Frame', 'Script', 'Serial', '% serial']);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-bench-')), log = path.join(folder, 'pool');
  process.env.RASTRA_POOL_LOG = log;
  const shares = names.map((name) => {
    const { whole, script, serial } = splitFrame(name, budget / 2, log);
    const percent = (100 * serial) / (whole - script);
    printRow([name, whole, script, serial, percent]);
    return [name, percent];
  });
  delete process.env.RASTRA_POOL_LOG;
  fs.rmSync(folder, { recursive: true });
  return [judge('a serial share under 5%', shares, (percent) => percent < 5)];
};
