// Has Chromium draw pages of tests/libraries, and saves each canvas as NAME.png beside its page.
//
// Usage: node tools/libraries/draw-references.js NAME...
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs/promises');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const sharp = require('sharp');

const ROOT = path.join(__dirname, '../..');
const PAGES = 'tests/libraries/pages';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };
const TIMEOUT = 60_000;

// A page sets its title once it has drawn. The observer runs in that same task, while the pixels are there.
const REPORTER = `<script>
  new MutationObserver(() => {
    fetch('/', { method: 'POST', body: document.querySelector('canvas').toDataURL() });
  }).observe(document.querySelector('title'), { childList: true });
</script>`;

const server = http.createServer(async (request, response) => {
  if (request.method === 'POST') {
    server.emit('picture', Buffer.from((await text(request)).split(',')[1], 'base64'));
    response.end();
    return;
  }
  const file = path.join(ROOT, new URL(request.url, 'http://127.0.0.1').pathname);
  const bytes = await fs.readFile(file).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { 'content-type': TYPES[path.extname(file)] ?? '' });
  response.end(file.endsWith('.html') ? bytes + REPORTER : bytes);
});

async function draw(name) {
  const profile = await fs.mkdtemp(path.join(os.tmpdir(), 'reference-'));
  const browser = spawn('chromium', [
    '--headless',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    `--user-data-dir=${profile}`,
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []), // Chromium has no sandbox for root.
    `http://127.0.0.1:${server.address().port}/${PAGES}/${name}.html`,
  ], { stdio: 'ignore' });
  const closed = once(browser, 'close');
  try {
    const [png] = await once(server, 'picture', { signal: AbortSignal.timeout(TIMEOUT) });
    const file = path.join(ROOT, PAGES, `${name}.png`);
    await sharp(png).png({ compressionLevel: 9, adaptiveFiltering: true }).toFile(file);
  } finally {
    browser.kill();
    await closed;
    await fs.rm(profile, { recursive: true, maxRetries: 5 });
  }
}

server.listen(0, '127.0.0.1', async () => {
  for (const name of process.argv.slice(2)) await draw(name);
  server.close();
});
