// `rastra view` under Xvfb, worked with xdotool. One window serves most of the tests, each of which saves a
// page of its own into it.
'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { WITH_PROCESS, eventually, folderOf, pngOf, withShortTimeout } = require('../page/support');
const { MAIN, openDesktop } = require('./desktop');

const [WHITE, RED, GREEN, BLUE] = [[255, 255, 255], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
const FILL = `function fill(canvas, ...colour) {
  const gl = canvas.getContext('webgl');
  gl.clearColor(...colour);
  gl.clear(gl.COLOR_BUFFER_BIT);
}`;

const folder = folderOf({ 'page.html': '<title>first</title>', 'fill.js': FILL });
let desktop, viewer;
let saves = 0;

before(async () => {
  desktop = await openDesktop();
  viewer = await desktop.view(folder, ['page.html', '--viewport', '400x300']);
  await viewer.hasTitle('first');
});
after(async () => {
  await viewer.close();
  await desktop.close();
});

// As many editors do it.
function save(name, contents) {
  fs.writeFileSync(path.join(folder, 'new~'), contents);
  fs.renameSync(path.join(folder, 'new~'), path.join(folder, name));
}

async function show(html) {
  Object.assign(viewer, { stdout: '', stderr: '' });
  save('page.html', `<!DOCTYPE html><title>页 ${++saves}</title><script src=fill.js></script>\n${html}`);
  await viewer.hasTitle(`页 ${saves}`);
}

const printed = (...lines) => eventually(() => assert.deepEqual(viewer.stdout.trim().split('\n'), lines));

// A process and its descendants.
function familyOf(pid) {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return [pid, ...children.flatMap(familyOf)];
}

// How often the main threads of some processes have woken.
const wakingsOf = (pids) => pids.map((pid) =>
  /^voluntary_ctxt_switches:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]).join();

const haveEnded = (pids) => eventually(() => {
  const isRunning = (pid) =>
    fs.existsSync(`/proc/${pid}`) && !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`));
  assert.deepEqual(pids.filter(isRunning), []);
});

test('canvases are placed, stretched, clipped and blended as in a browser', async () => {
  save('dot.png', pngOf(1, 1, [0, 255, 0, 128]));
  await show(`<style>body { background: navy } .at { position: absolute; top: 150px }</style>
    <canvas id=a width=10 height=10 style="width: 200px; height: 100px; border: 4px solid lime"></canvas>
    <canvas id=b class=at width=50 height=50 style="left: 0; z-index: 1"></canvas>
    <div class=at style="left: 25px; width: 50px; height: 50px; background: #0f0"></div>
    <div class=at style="left: 100px; width: 20px; height: 20px; overflow: hidden">
      <canvas id=c></canvas></div>
    <img class=at src=dot.png width=20 style="left: 150px; transform: translateX(50px)">
    <script>fill(a, 1, 0, 0, 1); fill(b, 1, 0, 0, 0.5); fill(c, 0, 0, 1, 1)</script>`);
  await desktop.shows(
    [7, 7, 0, 0, 128], [8, 8, ...GREEN], [12, 12, ...RED], [211, 111, ...RED], [212, 111, ...GREEN],
    [10, 160, 255, 0, 64], [30, 160, 255, 127, 0], [60, 160, ...GREEN],
    [119, 169, ...BLUE], [120, 169, 0, 0, 128], [160, 160, 0, 0, 128], [210, 160, 0, 128, 64],
  );
});

test('the mouse, the wheel and the keys reach the page, which is told of a new size', async () => {
  desktop.xdotool('mousemove', 500, 500);
  await show(`<canvas id=c style="margin: 12px; width: 100px; height: 100px"></canvas><script>
    for (const type of ['click', 'dblclick', 'contextmenu', 'mouseleave']) {
      c.addEventListener(type, (e) => console.log(type, e.offsetX, e.offsetY));
    }
    c.onwheel = (e) => console.log('wheel', e.deltaY);
    onkeydown = (e) => console.log(e.key, e.code, e.keyCode, e.shiftKey, e.ctrlKey);
    onkeyup = (e) => e.code === 'ArrowLeft' && console.log('up');
    onresize = () => console.log('resize', innerWidth, innerHeight, document.body.clientWidth);
    matchMedia('(min-width: 450px)').onchange = (e) => console.log('wide', e.matches);
  </script>`);
  desktop.xdotool('mousemove', 50, 60, 'click', '--repeat', 2, '--delay', 10, 1, 'click', 3, 'click', 5);
  desktop.xdotool('key', 'w', 'shift+1', 'ctrl+a', 'Left');
  desktop.xdotool('mousemove', 500, 500);
  await viewer.says('stdout', /mouseleave/);
  desktop.xdotool('windowsize', viewer.id, 480, 320);
  await viewer.says('stdout', /wide/);
  viewer.stdout = viewer.stdout.replace(/(?<=mouseleave).*/, '');
  await printed(
    'click 30 40', 'click 30 40', 'dblclick 30 40', 'contextmenu 30 40', 'wheel 100',
    'w KeyW 87 false false', 'Shift ShiftLeft 16 true false', '! Digit1 49 true false',
    'Control ControlLeft 17 false true', 'a KeyA 65 false true', 'ArrowLeft ArrowLeft 37 false false', 'up',
    'mouseleave', 'resize 480 320 464', 'wide true',
  );
  await desktop.shows([479, 319, ...WHITE]);
});

test('a slider follows the mouse, text is written, and a still page then sleeps', async () => {
  await show(`<body style="margin: 0"><input type=range min=0 max=1 step=0.1 value=0
    style="display: block; width: 116px" onchange="console.log(value); p.textContent = 'I'">
    <div id=p style="font: 100px sans-serif; color: red"></div>`);
  desktop.xdotool('mousemove', 8, 10, 'mousedown', 1, 'mousemove', 79, 200, 'mouseup', 1);
  await printed('0.7');
  await desktop.shows([78, 4, 0, 117, 255], [8, 4, ...WHITE], [14, 80, ...RED], [40, 80, ...WHITE]);

  // The inspected run has to end first. The viewer itself goes on measuring the page's memory.
  const { pid } = viewer.child;
  for (let tries = 0, isAsleep = false; !isAsleep; tries++) {
    assert.ok(tries < 200, 'something keeps waking');
    const count = () => eventually(() => wakingsOf(familyOf(pid).filter((each) => Number(each) !== pid)));
    const earlier = await count();
    await sleep(300);
    isAsleep = await count() === earlier;
  }
});

test('a slow page gets the latest place of the mouse, not all the places on the way', async () => {
  const signal = path.join(folderOf({}), 'moved');
  await show(`${WITH_PROCESS}<script>
    let moves = 0;
    onmousemove = () => moves++;
    onmousedown = () => {
      console.log('busy');
      while (!require('fs').existsSync(${JSON.stringify(signal)}));
      moves = 0;
    };
    onmouseup = (e) => console.log(moves < 20, e.clientX);
  </script>`);
  desktop.xdotool('mousemove', 10, 10, 'mousedown', 1);
  await printed('busy');
  desktop.xdotool(...Array.from({ length: 100 }, (_, i) => ['mousemove', 11 + i, 10]), 'mouseup', 1);
  fs.writeFileSync(signal, '');
  await printed('busy', 'true 110');
});

test('a file that appears in a new folder, and then changes, reloads the page; so does F5', async () => {
  await show('<canvas id=c></canvas><script src="lib/deep/draw.js"></script>');
  await viewer.says('stderr', /page\.html:2.*cannot load lib\/deep\/draw\.js/);
  fs.mkdirSync(path.join(folder, 'lib/deep'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'lib/deep/draw.js'), 'fill(c, 0, 1, 0, 1)');
  await desktop.shows([20, 20, ...GREEN]);
  fs.writeFileSync(path.join(folder, 'lib/deep/draw.js'), 'fill(c, 0, 0, 1, 1); console.log("ran")');
  await desktop.shows([20, 20, ...BLUE]);
  assert.match(viewer.stderr, /rastra: reloading: lib\/deep\/draw\.js has changed/);
  desktop.xdotool('key', 'F5');
  await printed('ran', 'ran');
});

test("findings are explain's, and each is printed once, when it occurs", async () => {
  await show(`<canvas id=c></canvas><script>
    const gl = c.getContext('webgl');
    onclick = () => later();
    (function frame() { requestAnimationFrame(frame); gl.clear(gl.COLOUR_BUFFER_BIT); gl.enable(0); })();
  </script>`);
  await viewer.says('stderr', /COLOR_BUFFER_BIT/);
  desktop.xdotool('mousemove', 10, 10, 'click', 1);
  await viewer.says('stderr', /page\.html:4:\d+: error: Uncaught ReferenceError: later is not defined/);
  assert.equal(viewer.stderr.match(/^page.*enable/gm).length, 1);
});

test('the page is confined', async () => {
  await show(`<script>
    const process = document.createElement.constructor('return process')();
    process.getBuiltinModule('fs').promises.readFile(${JSON.stringify(__filename)})
      .catch(({ code }) => console.log(code, process.env.DISPLAY));
  </script>`);
  await printed('EACCES undefined');
});

test('closing the window ends everything', async () => {
  const family = await eventually(() => familyOf(viewer.child.pid));
  desktop.closeWindow(viewer.id);
  assert.deepEqual(await viewer.ended, [0, null]);
  await haveEnded(family);
});

test('a page that hangs or is deleted leaves the window open for the next save', () =>
  withShortTimeout(3, async (seconds) => {
    save('page.html', '');
    viewer = await desktop.view(folder, ['page.html', '--timeout', String(seconds)]);
    try {
      await show('<script>onkeydown = () => { console.log("looping"); for (;;); }</script>');
      desktop.xdotool('key', 'x');
      await printed('looping');
      await show('<body style="background: red"><script>onkeydown = () => { for (;;); }</script>');
      desktop.xdotool('key', 'x');
      const stopped = `stopped: timed out after ${seconds} s.*still running`;
      await viewer.says('stderr', new RegExp(`not responding[^]*${stopped}`));
      await viewer.hasTitle(`页 ${saves} (stopped)`);
      await desktop.shows([10, 10, 191, 64, 64]);

      fs.rmSync(path.join(folder, 'page.html'));
      await viewer.says('stderr', /stopped: cannot open page\.html/);
      await show('<body style="background: blue">');
      await desktop.shows([10, 10, ...BLUE]);
    } finally {
      desktop.closeWindow(viewer.id);
      await viewer.ended;
    }
  }));

test("the desktop's scale is the page's, the window grows for a canvas, and Ctrl-C ends all", async () => {
  const site = folderOf({
    resources: 'Xft.dpi: 144\n',
    'page.html': `<!DOCTYPE html><canvas id=c width=1230 height=150 style="width: 820px"></canvas><script>
      const context = c.getContext('2d');
      context.fillStyle = 'red';
      context.fillRect(1, 0, 1, 150);
      c.onclick = (e) => { console.log(devicePixelRatio, innerWidth, e.clientX, e.clientY); for (;;); };
    </script>`,
  });
  viewer = await desktop.view(site, ['page.html'], { XENVIRONMENT: path.join(site, 'resources') });
  await viewer.hasTitle('page.html');
  await desktop.shows([12, 20, ...WHITE], [13, 20, ...RED], [14, 20, ...WHITE], [1253, 20, ...WHITE]);
  desktop.xdotool('mousemove', 300, 60, 'click', 1);
  await printed('1.5 836 200 40');

  const family = await eventually(() => familyOf(viewer.child.pid));
  viewer.child.kill('SIGINT');
  await viewer.ended;
  await haveEnded(family);
});

test('a missing display, library or page is named', () => {
  const view = (env, ...args) =>
    spawnSync(process.execPath, [MAIN, 'view', ...args], { cwd: folder, env, encoding: 'utf8' });
  const outcomes = [
    [view({ XDG_RUNTIME_DIR: folder }, 'page.html'), 1, /there is no display/],
    [view({ LD_LIBRARY_PATH: folderOf({ 'libSDL2-2.0.so.0': '' }) }, 'page.html'), 1, /install libsdl2/],
    [view(desktop.env, 'none.html'), 2, /no such file/],
    [view(desktop.env, 'page.html', '--frames', '3'), 2, /takes no --frames/],
  ];
  for (const [{ status, stderr }, expected, pattern] of outcomes) {
    assert.match(stderr, pattern);
    assert.equal(status, expected);
  }
});
