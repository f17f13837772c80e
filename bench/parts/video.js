// A three.js page to MP4, from the start of the program to the finished file: by `rastra render`, and by
// Playwright with Chromium feeding the same encoder with the same settings.
'use strict';

const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { capture } = require('../capture');
const { CHROMIUM } = require('../renderers');
const { judge, startTable } = require('../table');

const ROOT = path.join(__dirname, '../..');
const JOB = { root: ROOT, page: 'bench/video.html', fps: 60, width: 1280, height: 720 };

function render({ root, page, frames, fps }, file) {
  const options = ['--root', root, '--frames', `1..${frames}`, '--fps', String(fps), '-o', file];
  execFileSync(process.execPath, ['js/cli/main.js', 'render', page, ...options], { cwd: root });
}

/** The peak signal-to-noise ratio, in decibels, of the two videos' least alike frames. */
function leastAlike(a, b) {
  const { stderr } = spawnSync('ffmpeg', ['-i', a, '-i', b, '-lavfi', 'psnr', '-f', 'null', '-']);
  return Number(/PSNR .* min:(\S+)/.exec(stderr)[1]);
}

module.exports = async function measureVideo({ without, frames }) {
  const job = { ...JOB, frames };
  if (spawnSync('ffmpeg', ['-version']).error) return ['Not measured: video, as there is no ffmpeg'];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-bench-'));
  const [own, peer] = ['rastra.mp4', 'chromium.mp4'].map((name) => path.join(folder, name));
  const printRow = startTable(`${frames} frames of three.js at ${job.width}x${job.height} to MP4`,
    ['Program', 'Seconds', 'Frames a second'], 24);
  async function time(name, record, file) {
    const start = performance.now();
    await record(job, file);
    const seconds = (performance.now() - start) / 1000;
    printRow([name, seconds, frames / seconds]);
    return seconds;
  }

  try {
    const ownSeconds = await time('rastra render', render, own);
    if (without.includes('swiftshader') || !fs.existsSync(CHROMIUM)) {
      return ['Not measured: video against Chromium, which is left out or not installed'];
    }
    const ratio = await time('Playwright with Chromium', capture, peer) / ownSeconds;
    const decibels = leastAlike(own, peer);
    console.log(`\nSpeed-up ${ratio.toFixed(2)}. The least alike frames are at ${decibels.toFixed(1)} dB.`);
    return [
      judge('video 4x as fast as Playwright with Chromium', [['speed-up', ratio]], (value) => value >= 4),
      judge("each frame like Chromium's, at 35 dB", [['least', decibels]], (value) => value >= 35),
    ];
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
};
