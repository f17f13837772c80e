'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { JSDOM } = require('jsdom');
const { install } = require('rastra/dom');
const layouts = require('./layouts');

function windowOf(html, viewport = { width: 800, height: 600, scale: 1 }) {
  const { window } = new JSDOM(html);
  install(window, { viewport, scale: viewport.scale });
  return window;
}

for (const [name, [html, expected]] of Object.entries(layouts)) {
  test(`a canvas is placed as in a browser: ${name}`, () => {
    const { x, y, width, height } = windowOf(html).document.querySelector('canvas').getBoundingClientRect();
    assert.deepEqual([x, y, width, height].map(Math.round), expected);
  });
}

test('client, offset and computed sizes follow changes to the document and its sheets', () => {
  const window = windowOf('<!DOCTYPE html><style></style><div style="position: relative; padding: 3px">' +
    '<canvas style="border: 2px solid; padding: 1px"></canvas></div>');
  const { document } = window;
  const canvas = document.querySelector('canvas');
  assert.deepEqual([canvas.clientWidth, canvas.offsetWidth, canvas.clientLeft], [302, 306, 2]);
  assert.deepEqual([canvas.offsetLeft, canvas.offsetParent.localName], [3, 'div']);
  assert.equal(document.documentElement.clientHeight, 600);

  canvas.width = 100;
  assert.equal(canvas.clientWidth, 102);
  document.styleSheets[0].insertRule('canvas { width: 50% }');
  assert.equal(window.getComputedStyle(canvas).width, '389px');
  canvas.remove();
  assert.equal(canvas.clientWidth, 0);
});

test('the topmost element that takes the pointer is found at a point', () => {
  const { document } = windowOf(`<style>div { position: absolute; top: 0; height: 50px }</style>
    <div id=over style="width: 50px"></div>
    <div id=under style="width: 200px; z-index: -1"></div>
    <canvas id=canvas></canvas>
    <div id=clear style="width: 300px; pointer-events: none"></div>`);
  const at = (x, y) => document.elementFromPoint(x, y).id;
  assert.deepEqual([at(20, 20), at(100, 20), at(250, 20)], ['over', 'canvas', 'canvas']);
});

test('a canvas that overflows its container lies over the next block', () => {
  const { document } = windowOf('<div style="height: 9px"><canvas></canvas></div><div>Caption</div>');
  assert.equal(document.elementFromPoint(200, 20).localName, 'canvas');
});

test('boxes that shrink to fit can be nested deeply', () => {
  const { document } = windowOf(`<!DOCTYPE html>${'<span>'.repeat(60)}<canvas></canvas>`);
  assert.equal(document.querySelector('span').offsetWidth, 300);
});

test('the window has the viewport\'s size and scale', () => {
  const window = windowOf('', { width: 320, height: 480, scale: 2 });
  assert.deepEqual([window.innerWidth, window.screen.height, window.devicePixelRatio], [320, 480, 2]);
  const matches = (query) => window.matchMedia(query).matches;
  assert.ok(matches('screen and (orientation: portrait) and (min-resolution: 2dppx)'));
  assert.ok(matches('print, not (min-width: 321px)'));
  assert.ok(!matches('(prefers-color-scheme: dark)'));
});
