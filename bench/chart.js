// An SVG bar chart of speed-ups. Its colours read on light and dark backgrounds alike.
'use strict';

const WIDTH = 720, LEFT = 110, TOP = 40, ROW = 20, INK = '#7d8590', BAR = '#2f81f7';

/** @param {[string, number][]} ratios */
function chart(ratios) {
  const sorted = ratios.toSorted((a, b) => b[1] - a[1]), most = Math.ceil(sorted[0][1]);
  const unit = (WIDTH - LEFT - 50) / most, bottom = TOP + ROW * sorted.length;
  const bars = sorted.map(([name, ratio], i) => {
    const y = TOP + ROW * i, length = Math.round(ratio * unit);
    return `<text x="${LEFT - 8}" y="${y + 14}" text-anchor="end">${name}</text>
<rect x="${LEFT}" y="${y + 3}" width="${length}" height="14" rx="2" fill="${BAR}"/>
<text x="${LEFT + length + 6}" y="${y + 14}">${ratio.toFixed(1)}x</text>`;
  });
  const peer = Math.round(LEFT + unit);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}"
  font-family="sans-serif" font-size="13" fill="${INK}">
<text x="${LEFT}" y="22" font-size="15" font-weight="bold">Rastra's speed against the fastest peer</text>
${bars.join('\n')}
<path d="M${peer} ${TOP}V${bottom + 6}" stroke="${INK}" stroke-dasharray="3 3"/>
<text x="${peer}" y="${bottom + 21}" text-anchor="middle">the peer</text>
</svg>
`;
}

module.exports = { chart };
