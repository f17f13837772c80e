'use strict';

const assert = require('node:assert/strict');
const { before, test } = require('node:test');
const { openHtml } = require('../page/support');

let page;
before(async () => {
  page = await openHtml(`<!DOCTYPE html>
    <canvas id="canvas" style="margin-left: 30px; border: 2px solid"></canvas>
    <button id="button" style="position: absolute; left: 200px; top: 8px; width: 50px; height: 50px"></button>
    <script>
      const seen = [];
      for (const type of 'pointermove mousemove pointerdown mousedown pointerup mouseup click'.split(' ')) {
        addEventListener(type, (event) => seen.push(event));
      }
      const taken = (describe) => seen.splice(0).map(describe);
    </script>`);
});

test('a click is a move, a press and a release at a point of the canvas', async () => {
  await page.click(12, 22);
  const describe = `(e) => [e.type, e.target.id, e.clientX, e.pageY, e.offsetX, e.offsetY, e.buttons]
    .join(' ')`;
  assert.deepEqual(await page.evaluate(`taken(${describe})`), [
    'pointermove canvas 50 30 10 20 0',
    'mousemove canvas 50 30 10 20 0',
    'pointerdown canvas 50 30 10 20 1',
    'mousedown canvas 50 30 10 20 1',
    'pointerup canvas 50 30 10 20 0',
    'mouseup canvas 50 30 10 20 0',
    'click canvas 50 30 10 20 0',
  ]);
});

test('an element that covers the canvas takes the click and the focus', async () => {
  await page.click(180, 20);
  assert.deepEqual(new Set(await page.evaluate('taken((e) => e.target.id)')), new Set(['button']));
  assert.equal(await page.evaluate('document.activeElement.id'), 'button');
});

test('cancelling pointerdown holds back the mouse events but not the click', async () => {
  await page.evaluate('canvas.onpointerdown = (event) => event.preventDefault()');
  await page.click(5, 5);
  const types = await page.evaluate('taken((e) => e.type)');
  assert.deepEqual(types.slice(2), ['pointerdown', 'pointerup', 'click']);
});
