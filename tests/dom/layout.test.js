'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const layouts = require('./layouts');
const { windowOf } = require('./support');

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

test('a size may be the least, the greatest or the middle of several', () => {
  const { document } = windowOf(`<style>canvas { width: min(50% - 2px, 100px) }</style>
    <canvas style="height: clamp(10px, 4vw + 8px, 90px)"></canvas>`);
  const canvas = document.querySelector('canvas');
  assert.deepEqual([canvas.clientWidth, canvas.clientHeight], [100, 40]);
  canvas.style.width = 'max(1em, calc(10vh + 1px))';
  assert.equal(canvas.clientWidth, 61);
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

test('flex and grid containers can be nested deeply', () => {
  const levels = ['flex', 'grid', 'flex; flex-flow: column'].map((kind) => `<div style="display:${kind}">`);
  const { document } = windowOf(`<!DOCTYPE html>${levels.join('').repeat(10)}<span><canvas></canvas></span>`);
  assert.equal(document.querySelector('canvas').offsetWidth, 300);
});

test('a shadow tree is laid out, by its own sheets', () => {
  const { document } = windowOf('<style>canvas { height: 9px }</style><x-view><p></p></x-view>');
  const root = document.querySelector('x-view').attachShadow({ mode: 'open' });
  root.innerHTML = `<style>:host { display: block; width: 200px } canvas { width: 50% }</style>
    <slot></slot><canvas></canvas>`;
  const canvas = root.querySelector('canvas');
  assert.deepEqual([canvas.clientWidth, canvas.clientHeight], [100, 50]);
  assert.equal(document.querySelector('p').clientWidth, 200);
  canvas.style.width = '20px';
  assert.equal(canvas.clientWidth, 20);
});

test('getComputedStyle agrees with the layout and the cascade, at any depth', () => {
  const { document, getComputedStyle } = windowOf(`<!DOCTYPE html><style>
    body { color: red; font-size: 20px } div { margin-top: 0; padding-left: 0 }
    p { width: 50%; height: 2em; margin: 0 auto; background: #123; overflow: hidden; transform: scale(2) }
    @media (min-width: 700px) { i { display: none } }</style>${'<div>'.repeat(40)}<p></p><i></i>`);
  const style = getComputedStyle(document.querySelector('p'));
  const expected = {
    width: '392px',
    height: '40px',
    marginLeft: '196px',
    position: 'static',
    overflow: 'hidden',
    transform: 'matrix(2, 0, 0, 2, 0, 0)',
    fontSize: '20px',
    color: 'rgb(255, 0, 0)',
    backgroundColor: 'rgb(17, 34, 51)',
    opacity: '1',
  };
  for (const [name, value] of Object.entries(expected)) assert.equal(style[name], value, name);
  document.body.style.color = 'blue';
  assert.equal(style.getPropertyValue('color'), 'rgb(0, 0, 255)');
  assert.equal(getComputedStyle(document.querySelector('i')).display, 'none');
});

test('CSS.supports and CSS.escape answer as a browser does', () => {
  const { CSS } = windowOf();
  assert.deepEqual([CSS.supports('display', 'grid'), CSS.supports('(color: nope)')], [true, false]);
  assert.equal(CSS.escape('1a.b'), '\\31 a\\.b');
});

test('the window has the viewport\'s size and scale', () => {
  const window = windowOf('', { viewport: { width: 320, height: 480 }, scale: 2 });
  assert.deepEqual([window.innerWidth, window.screen.height, window.devicePixelRatio], [320, 480, 2]);
  const matches = (query) => window.matchMedia(query).matches;
  assert.ok(matches('screen and (orientation: portrait) and (min-resolution: 2dppx)'));
  assert.ok(matches('print, not (min-width: 321px)'));
  assert.ok(matches('(hover) and (300px < width <= 320px) and ((max-aspect-ratio: 2/3) or (unknown))'));
  assert.ok(!matches('(prefers-color-scheme: dark), (prefers-reduced-motion), (color-gamut: p3)'));
});
