// Each scene's time on Rastra and on its peers, and how far their pictures differ.
'use strict';

const fs = require('node:fs');
const { chart } = require('../chart');
const { renderers } = require('../renderers');
const { judge, startTable } = require('../table');

/**
 * The percentage of pixels with a channel over 12 levels apart.
 * @param {Uint8Array} a @param {Uint8Array} b
 */
function percentDiffering(a, b) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) {
    if ([0, 1, 2, 3].some((i) => Math.abs(a[at + i] - b[at + i]) > 12)) count++;
  }
  return (400 * count) / a.length;
}

module.exports = async function comparePeers({ names, budget, without, chartFile }) {
  const chosen = renderers.filter(({ name }, i) => i === 0 || !without.includes(name));
  if (!chosen.some(({ isPeer }) => isPeer)) return ['Not measured: speed against peers, as there is none'];
  const running = await Promise.all(chosen.map(({ start }) => start())), ratios = [], differences = [];
  const printRow = startTable('Milliseconds for a 1280x720 frame',
    ['Scene', ...chosen.map(({ name }) => name), 'Speed-up', '% of pixels unlike the nearest peer']);
  try {
    for (const name of names) {
      const results = [];
      for (const { run } of running) results.push(await run(name, budget));
      const [own] = results, peers = results.filter((_, i) => chosen[i].isPeer);
      const ratio = Math.min(...peers.map(({ ms }) => ms)) / own.ms;
      const difference = Math.min(...peers.map(({ pixels }) => percentDiffering(own.pixels, pixels)));
      ratios.push([name, ratio]);
      differences.push([name, difference]);
      printRow([name, ...results.map(({ ms }) => ms), ratio, difference]);
    }
  } finally {
    for (const { stop } of running) await stop?.();
  }
  const mean = ratios.reduce((product, [, ratio]) => product * ratio, 1) ** (1 / ratios.length);
  printRow(['Geom. mean', ...chosen.map(() => ''), mean, '']);
  if (chartFile) fs.writeFileSync(chartFile, chart(ratios));
  return [
    judge('a geometric mean of 3x the fastest peer', [['mean', mean]], (ratio) => ratio >= 3),
    judge('no scene under 2x', ratios, (ratio) => ratio >= 2),
    judge("at most 2% of pixels unlike a peer's", differences, (percent) => percent <= 2),
  ];
};
