'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { open } = require('rastra/page');
const { play } = require('./input/script');
const { openHtml } = require('./support');

const LOGGER = `<canvas></canvas><script>log = [];
  onpointerdown = onpointerup = onwheel = onkeydown = onkeyup = (e) => {
    log.push([e.type, e.key ?? [e.offsetX, e.offsetY, e.deltaY ?? e.button], performance.now()].join());
  };
</script>`;

test("the mouse and the keyboard give the events that Playwright's do in Chromium", async () => {
  const page = await open(path.join(__dirname, 'input/index.html'));
  assert.deepEqual(await play(page), require('./input/chromium.json'));
  await page.close();
});

test('click, move and drag measure from the canvas, and the mouse from the viewport', async () => {
  const page = await openHtml(LOGGER);
  await page.drag(1, 2, 41, 82, { button: 2 });
  await page.move(5, 6);
  await page.mouse.wheel(0, 100);
  await page.mouse.click(20, 30);
  assert.deepEqual(await page.evaluate('log'), ['pointerdown,1,2,2,0', 'pointerup,41,82,2,0',
    'wheel,5,6,100,0', 'pointerdown,12,22,0,0', 'pointerup,12,22,0,0']);
  await page.close();
});

test('the wheel and the keys have short names on the page itself', async () => {
  const page = await openHtml(LOGGER);
  await page.move(5, 6);
  await page.wheel(0, 100);
  await page.keyDown('Shift');
  await page.press('KeyW');
  await page.keyUp('Shift');
  assert.deepEqual(await page.evaluate('log'),
    ['wheel,5,6,100,0', 'keydown,Shift,0', 'keydown,W,0', 'keyup,W,0', 'keyup,Shift,0']);
  await page.close();
});

test("a delay passes on the page's clock, and a call that is wrong does nothing", async () => {
  const page = await openHtml(LOGGER);
  const { keyboard, mouse } = page;
  await assert.rejects(keyboard.press('Shift+NoSuchKey'), { name: 'UsageError', message: /NoSuchKey/ });
  await assert.rejects(keyboard.press(''), /there is no key ''/);
  await assert.rejects(keyboard.type(1), /text must be a string/);
  await assert.rejects(mouse.down({ button: 'back' }), /button must be 'left'/);
  await assert.rejects(mouse.move(1, 1, { steps: 0 }), /steps must be a whole number from 1/);
  await assert.rejects(mouse.dblclick(1, 1, null), /the options must be an object/);
  await assert.rejects(mouse.click(1), /y must be a number/);
  await keyboard.press('KeyW', { delay: 60_000 });
  assert.deepEqual(await page.evaluate('log'), ['keydown,w,0', 'keyup,w,60000']);
  await page.close();
});

test("three.js's OrbitControls turn, zoom and pan", async () => {
  const page = await open(path.join(__dirname, 'input/orbit.html'), { root: path.join(__dirname, '../..') });
  const { keyboard, mouse } = page;
  async function assertNear(expression, wanted) {
    const value = await page.evaluate(expression);
    assert.ok(Math.abs(value - wanted) < 1e-6, `${expression} is ${value}, not ${wanted}`);
  }
  async function drag(distance, options) {
    await mouse.move(150, 50);
    await mouse.down(options);
    await mouse.move(150 + distance, 50, { steps: 5 });
    await mouse.up(options);
  }

  // At a distance of 10, the canvas's 100 rows span 20 units.
  await drag(10, { button: 'right' });
  await assertNear('controls.target.x', -2);
  await keyboard.down('Shift');
  await drag(-10);
  await keyboard.up('Shift');
  await assertNear('controls.target.x', 0);
  await keyboard.press('ArrowUp');
  await assertNear('controls.target.y', 7 * 0.2);

  // A drag as long as the canvas is high is a whole turn.
  const before = await page.screenshot();
  await drag(10);
  await assertNear('controls.getAzimuthalAngle()', -2 * Math.PI / 10);
  assert.ok(!before.equals(await page.screenshot()));
  await mouse.wheel(0, -100);
  await assertNear('controls.getDistance()', 9.5);
  assert.deepEqual(page.messages, []);
  await page.close();
});
