// Records a page to MP4 with Playwright and Chromium, in the fastest way that we know. Screenshots and data
// URLs would compress each frame and send it as text. Instead the page is stepped with no wait for the
// display, and posts each frame's raw pixels to this process while the next is drawn.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs/promises');
const http = require('node:http');
const path = require('node:path');
const { encoderArguments } = require('../js/film/video');
const { launchChromium } = require('./renderers');

const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };
// Chromium keeps each posted frame until it collects garbage, and fails a request when it has too many.
const FRAMES_BETWEEN_COLLECTIONS = 30;

/** In the page, before its scripts. */
function takeOverFrames() {
  const waiting = [];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  globalThis.runFrame = (time) => waiting.splice(0).forEach((callback) => callback(time));
}

/** In the page. */
async function postFrames({ first, last, fps, width, height }) {
  globalThis.canvas ??= globalThis.document.querySelector('canvas');
  const { canvas } = globalThis, gl = canvas.getContext('webgl2');
  canvas.remove(); // So that the compositor has nothing to do.
  const pixels = new Uint8Array(4 * width * height);
  let posted;
  for (let frame = first; frame <= last; frame++) {
    globalThis.runFrame(frame * 1000 / fps);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    // Playwright is told of each request, and would be sent any other kind of body as text.
    const body = new Blob([pixels]);
    await posted;
    posted = fetch('/', { method: 'POST', body });
  }
  await posted;
}

/** Serves the files under the root, and passes whatever is posted on to the encoder. */
async function serve(root, encoderInput) {
  const server = http.createServer(async (request, response) => {
    if (request.method === 'POST') {
      request.on('data', (chunk) => encoderInput.write(chunk));
      return request.on('end', () => response.end());
    }
    const file = path.join(root, new URL(request.url, 'http://127.0.0.1').pathname);
    const bytes = await fs.readFile(file).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { 'content-type': TYPES[path.extname(file)] ?? '' }).end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function capture(job, file) {
  const { root, fps, width, height } = job;
  // readPixels gives the bottom row first. ffmpeg's vflip copies nothing.
  const [filterFlag, filters, ...rest] = encoderArguments('mp4', job);
  const encoder = spawn('ffmpeg', [
    '-loglevel', 'error', '-f', 'rawvideo', '-pixel_format', 'rgba', '-video_size', `${width}x${height}`,
    '-framerate', String(fps), '-i', 'pipe:0', filterFlag, `vflip,${filters}`, ...rest, '-y', file,
  ], { stdio: ['pipe', 'ignore', 'inherit'] });
  const encoded = once(encoder, 'close');
  const server = await serve(root, encoder.stdin);
  let browser;
  try {
    browser = await launchChromium();
    const page = await browser.newPage({ viewport: { width, height } });
    await page.addInitScript(takeOverFrames);
    await page.goto(`http://127.0.0.1:${server.address().port}/${job.page}`);
    for (let first = 1; first <= job.frames; first += FRAMES_BETWEEN_COLLECTIONS) {
      const last = Math.min(first + FRAMES_BETWEEN_COLLECTIONS - 1, job.frames);
      await page.evaluate(postFrames, { ...job, first, last });
      await page.requestGC();
    }
  } finally {
    encoder.stdin.end();
    await Promise.all([encoded, browser?.close()]);
    server.close();
  }
}

module.exports = { capture };
