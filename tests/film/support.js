// Reads films back, with decoders that share no code with what wrapped their frames.
'use strict';

const { execFileSync } = require('node:child_process');
const sharp = require('sharp');

function probe(file, entries) {
  return JSON.parse(execFileSync('ffprobe', ['-v', 'error', '-show_entries', entries, '-of', 'json', file]));
}

async function readWithSharp(file) {
  const image = sharp(file, { animated: true });
  const { width, height, pageHeight = height, delay } = await image.metadata();
  return { width, height: pageHeight, delays: delay, data: await image.ensureAlpha().raw().toBuffer() };
}

function readWithFfmpeg(file) {
  const { streams: [{ width, height }], packets } = probe(file, 'stream=width,height:packet=duration_time');
  const data = execFileSync('ffmpeg', [
    '-v', 'error', '-xerror', ...file.endsWith('.webm') ? ['-c:v', 'libvpx-vp9'] : [], '-i', file,
    '-sws_flags', 'accurate_rnd+full_chroma_int', '-fps_mode', 'passthrough',
    '-pix_fmt', 'rgba', '-f', 'rawvideo', '-',
  ], { maxBuffer: Infinity });
  return { width, height, delays: packets.map((packet) => Math.round(packet.duration_time * 1000)), data };
}

// `frames` are RGBA, and `delays` milliseconds.
async function decodeFilm(file) {
  const { data, ...film } = await (/\.(gif|webp)$/.test(file) ? readWithSharp : readWithFfmpeg)(file);
  const size = 4 * film.width * film.height;
  const frames = [];
  for (let at = 0; at < data.length; at += size) frames.push(data.subarray(at, at + size));
  return { ...film, frames };
}

module.exports = { decodeFilm, probe };
