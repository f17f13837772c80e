// One pixel's history, out of a recorded frame.
'use strict';

const { locateCommand } = require('./location');

/**
 * @param {{ x: number, y: number }} pixel
 * @param {{ width: number, data: Uint8Array }} picture
 * @param {import('./evidence').Command[]} commands
 * @param {import('./sources').Sources} sources
 * @returns {import('./types').PixelHistory}
 */
function pixelHistory({ x, y }, { width, data }, commands, sources) {
  const steps = commands.flatMap(({ index, call, mode, frames, history }) =>
    history ? [{ index, call, mode, ...locateCommand(frames, sources), ...history }] : [],
  );
  return { x, y, color: [...data.subarray(4 * (y * width + x)).subarray(0, 4)], steps };
}

module.exports = { pixelHistory };
