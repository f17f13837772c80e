// Small videos, made by ffmpeg.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

// Ten frames a second for so many seconds, in which frame n has a red of 2n.
const counter = (seconds) => `color=s=16x8:r=10:d=${seconds},format=rgb24,geq=r=2*N:g=0:b=0`;

// Runs ffmpeg once for all the files. Each is a filter graph and the options of its output, by name.
function videosOf(recipes) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-test-'));
  const entries = Object.entries(recipes);
  try {
    execFileSync('ffmpeg', [
      '-v', 'error',
      ...entries.flatMap(([, [graph]]) => ['-f', 'lavfi', '-i', graph]),
      ...entries.flatMap(([name, [, options]], i) => ['-map', i, ...options.split(' '), name]),
    ], { cwd: folder });
    return Object.fromEntries(entries.map(([name]) => [name, fs.readFileSync(path.join(folder, name))]));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

// A copy of an MP4 file whose track is to be shown a quarter turn clockwise.
function turned(mp4) {
  const copy = Buffer.from(mp4);
  const matrix = copy.indexOf('tkhd') + 44;
  [0, 1, 0, -1, 0].forEach((value, i) => copy.writeInt32BE(value << 16, matrix + 4 * i));
  return copy;
}

module.exports = { counter, turned, videosOf };
