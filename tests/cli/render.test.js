'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const sharp = require('sharp');
const { version } = require('../../package.json');
const { folderOf, pixelAt } = require('../page/support');
const { rastra, render } = require('./support');

// `mark` writes numbers into the picture's first pixel. The script starts on line 2.
const pageOf = (script) => `<canvas id=c width=16 height=16></canvas><script>pen = c.getContext('2d');
  ${script}
  function mark(...rgb) {
    pen.fillStyle = 'rgb(' + [...rgb, 0, 0].slice(0, 3) + ')';
    pen.fillRect(0, 0, 1, 1);
  }
</script>`;
const COUNTER = pageOf(`let n = 0;
  requestAnimationFrame(function frame(time) { mark(++n, time); requestAnimationFrame(frame); });`);

async function markOf(html, ...args) {
  const { status, stderr, picture } = await render(html, args);
  assert.deepEqual([status, stderr], [0, '']);
  return pixelAt(picture, 0, 0).slice(0, 3);
}

test('the default is frame 1, and --frames and --fps choose another', async () => {
  assert.deepEqual(await markOf(COUNTER), [1, 17, 0]);
  assert.deepEqual(await markOf(COUNTER, '--frames', '5', '--fps', '25'), [5, 200, 0]);
});

test('--until takes the frame in which it came true, or else the next', async () => {
  assert.deepEqual(await markOf(COUNTER, '--until', 'n === 3'), [3, 50, 0]);
  const timed = `${COUNTER}<script>setTimeout(() => document.title = 'done', 60)</script>`;
  assert.deepEqual(await markOf(timed, '--until', 'document.title === "done"'), [4, 67, 0]);
});

test('the default waits past a cleared canvas for a drawing, and else takes the first clear', async () => {
  assert.deepEqual(await markOf(pageOf('pen.fillRect(0, 0, 16, 16); setTimeout(mark, 2000, 9);')), [9, 0, 0]);
  const flashing = pageOf(`let n = 0;
    setInterval(() => { pen.fillStyle = 'rgb(0, 0, ' + ++n + ')'; pen.fillRect(0, 0, 16, 16); }, 100);`);
  assert.deepEqual(await markOf(flashing), [0, 0, 1]);
});

test('clicks, viewport, scale, canvas and root reach the page', async () => {
  const folder = folderOf({
    'lib/size.js': 'size = innerWidth * devicePixelRatio',
    'pages/a page.HTML': `<script src="../lib/size.js"></script>
      ${pageOf('let sum = 0; c.onclick = (e) => mark(sum += e.offsetX, e.offsetY, size);')}
      <canvas id="large"></canvas><script>large.getContext('2d')</script>`,
  });
  const options = '--root . --canvas #c --click 3,4 --click 5,6 --viewport 100x400 --scale 1.5'.split(' ');
  const { status } = await rastra(['render', 'pages/a page.HTML', '-o', 'new/a.PNG', ...options], folder);
  assert.equal(status, 0);
  assert.deepEqual(pixelAt(fs.readFileSync(`${folder}/new/a.PNG`), 0, 0), [8, 6, 150, 255]);
  assert.deepEqual(fs.readdirSync(`${folder}/new`), ['a.PNG']);
});

test('JPEG lies on white and WebP is lossless', async () => {
  const html = pageOf('mark(200, 100, 50);');
  const [jpeg, webp] = await Promise.all(['a.jpg', 'a.webp'].map((output) => render(html, [], { output })));
  assert.equal((await sharp(jpeg.picture).metadata()).format, 'jpeg');
  assert.deepEqual([...(await sharp(jpeg.picture).raw().toBuffer()).subarray(-3)], [255, 255, 255]);
  assert.equal((await sharp(webp.picture).metadata()).format, 'webp');
  assert.deepEqual([...(await sharp(webp.picture).raw().toBuffer()).subarray(0, 4)], [200, 100, 50, 255]);
});

test('an uncaught exception fails at its line, and leaves an earlier picture alone', async () => {
  const files = { 'out.png': 'old' };
  const { status, stderr, picture } = await render(pageOf('mark(1); oops();'), [], { files });
  assert.deepEqual([status, String(picture)], [1, 'old']);
  assert.equal(stderr, `page.html:2:12: error: Uncaught ReferenceError: oops is not defined
      2 |   mark(1); oops();
        |            ^
`);
});

test('an unhandled rejection fails a page that is still being waited for', async () => {
  const html = pageOf('setInterval(() => {}, 5); setTimeout(async () => oops(), 99);');
  const { status, stderr } = await render(html, ['--until', 'false']);
  assert.equal(status, 1);
  assert.match(stderr, /^page.html:2:\d+: error: Uncaught \(in promise\) ReferenceError: oops is not defined\n/);
});

test('a missing image fails only a picture that is blank', async () => {
  const missing = `page.html:2:19: error: cannot load a.png: there is no such file
      2 |   new Image().src = "a.png";
        |                   ^
`;
  const blank = await render(pageOf('new Image().src = "a.png";'));
  assert.deepEqual([blank.status, blank.picture], [1, undefined]);
  assert.equal(blank.stderr, `${missing}page.html:1: error: the picture is blank\n`);
  const drawn = await render(pageOf('new Image().src = "a.png";\nmark(1);'));
  assert.deepEqual([drawn.status, drawn.stderr], [0, missing]);
});

test('a page with no context fails, and is told of the one that it asked for', async () => {
  const { status, stderr } = await render('<canvas id="c"></canvas>\n<script>c.getContext("WebGL")</script>');
  assert.equal(status, 1);
  assert.match(stderr, /^page.html:2:\d+: warning: getContext\('WebGL'\) returns null[^]*no canvas has a context/);
});

test('an endless script times out', async () => {
  const { status, stderr, picture } = await render(pageOf('mark(1); for (;;);'), ['--timeout', '0.5']);
  assert.deepEqual([status, picture], [1, undefined]);
  assert.match(stderr, /^page.html:1: error: timed out after 0.5 s loading the page/);
});

test('the console is passed on, but no control character of the page\'s', async () => {
  const { stdout, stderr } = await render(pageOf(String.raw`console.log('a\x1b[2J\rb\tc');
    console.error('\x9b'); throw new Error('\x07\nother.js:1: error: forged')`));
  assert.equal(stdout, 'a\\u001b[2J\\u000db\tc\n');
  assert.match(stderr, /^\\u009b\npage.html:3:\d+: error: Uncaught Error: \\u0007\n {4}other.js:1: error: forged\n( {4}.*\n)*$/);
});

test('a picture that cannot be written fails, and leaves nothing behind', async () => {
  const folder = folderOf({ 'page.html': pageOf('mark(1);'), 'out.png/file': '' });
  const { status, stderr } = await rastra(['render', 'page.html', '-o', 'out.png', '--no-sandbox'], folder);
  assert.equal(status, 1);
  assert.match(stderr, /^rastra: cannot write out.png: .*directory\n$/);
  assert.deepEqual(fs.readdirSync(folder), ['out.png', 'page.html']);
});

test('wrong usage exits with 2 and names the mistake', async () => {
  const folder = folderOf({ 'page.html': '' });
  const valid = 'render page.html -o a.png';
  const mistakes = {
    'draw': /not draw/,
    'render -o a.png': /at least one page/,
    'render page.html': /-o FILE/,
    'render page.html -o a.bmp': /must end in/,
    'explain page.html -o a.png': /-o/,
    'explain page.html --pixel 1.5,2': /--pixel takes whole X,Y/,
    'explain page.html --report a.png': /must end in .html/,
    'explain page.html --report page.html': /one of the page's own files/,
    'render absent.html -o a.png': /absent.html: there is no such file/,
    'render http://localhost/page.html -o a.png': /a page must be a file/,
    [`${valid} --colour red`]: /--colour/,
    [`${valid} --click 5`]: /--click takes X,Y/,
    [`${valid} --frames 0`]: /--frames takes/,
    [`${valid} --frames 5..4`]: /ends before it starts/,
    [`${valid} --frames 1..4`]: /a.png holds one picture.*a-%04d.png/,
    'explain page.html --frames 1..4': /not a range/,
    [`${valid} other.html`]: /put %s in it/,
    'render page.html other.html -o %s%d.png': /between %s and %d/,
    [`${valid} --expect ./a.png`]: /must name different files/,
    'render page.html -o %s.png --expect page.png': /must name different files/,
    'render page.html page.diff.html --expect %s.png': /must name different files/,
    [`${valid} --tolerance 3`]: /goes with --expect/,
    [`${valid} --quality 50`]: /--quality is for/,
    [`${valid} --timeout 0.0`]: /--timeout takes a number above 0/,
    [`${valid} --viewport 0x5`]: /viewport must be/,
    [`${valid} --frames 1 --until x`]: /not both/,
    [`${valid} --canvas ##`]: /not a valid selector/,
  };
  for (const [line, message] of Object.entries(mistakes)) {
    const { status, stderr } = await rastra(line.split(' '), folder);
    assert.equal(status, 2, line);
    assert.match(stderr, message);
  }
});

test('--help and --version print and succeed', async () => {
  assert.match((await rastra(['render', '--help'])).stdout, /^Usage: rastra render/);
  assert.deepEqual(await rastra(['--version']), { status: 0, stdout: `${version}\n`, stderr: '' });
});

test('a picture with nothing in it comes with a warning', async () => {
  const { status, stderr } = await render(pageOf('setTimeout(mark, 12_000, 1);'));
  assert.equal(status, 0);
  assert.match(stderr, /^page.html:1: warning: the picture is wholly transparent.*--frames/);
});

test('--until waits for a promise', async () => {
  const html = `${COUNTER}<script>ready = new Promise((resolve) => setTimeout(resolve, 60))</script>`;
  assert.deepEqual(await markOf(html, '--until', 'ready'), [4, 67, 0]);
});

test('a page whose canvas is in a frame is told so', async () => {
  const files = { 'a.html': COUNTER };
  const { status, stderr } = await render('<iframe src="a.html"></iframe>', [], { files });
  assert.equal(status, 1);
  assert.match(stderr, /no canvas of its own: for one in a frame/);
});
