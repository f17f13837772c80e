'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { viewOf } = require('./support');

function setUp(html) {
  const { window, frames } = viewOf(`<!DOCTYPE html>${html}`);
  const seen = [];
  const runFrame = () => {
    Array.from(frames.run(0));
    return seen.splice(0);
  };
  return { window, frames, seen, runFrame, target: window.document.getElementById('target') };
}

test('a ResizeObserver is told of the first size and of each change, once a frame', () => {
  const { window, frames, seen, runFrame, target } = setUp('<div id=target style="height:9px; padding:2px">');
  const observer = new window.ResizeObserver(([{ contentRect, borderBoxSize }]) =>
    seen.push([contentRect.x, contentRect.width, borderBoxSize[0].blockSize]));
  observer.observe(target);
  assert.deepEqual([frames.requested, runFrame(), frames.requested], [true, [[2, 780, 13]], false]);

  target.title = 'no change of size';
  assert.deepEqual(runFrame(), []);
  window.document.body.style.width = '50px';
  window.document.body.style.width = '104px';
  assert.deepEqual([frames.requested, runFrame()], [true, [[2, 100, 13]]]);
  target.remove();
  assert.deepEqual(runFrame(), [[0, 0, 0]]);

  observer.disconnect();
  window.document.body.append(target);
  assert.deepEqual([frames.requested, runFrame()], [false, []]);
});

test('an IntersectionObserver is told when a threshold is crossed', () => {
  const { window, seen, runFrame, target } = setUp(`<div style="position: relative; height: 100px;
    overflow: hidden"><div id=target style="position: absolute; top: 200px; width: 9px; height: 40px">`);
  new window.IntersectionObserver(([entry]) => seen.push([entry.isIntersecting, entry.intersectionRatio]),
    { threshold: [0, 1] }).observe(target);
  const at = (top) => {
    target.style.top = `${top}px`;
    return runFrame();
  };
  assert.deepEqual([200, 90, 80, 0].map(at), [[[false, 0]], [[true, 0.25]], [], [[true, 1]]]);
});

test('rootMargin widens the viewport', () => {
  const { window, seen, runFrame, target } = setUp('<div id=target style="margin-top: 700px; height: 9px">');
  const { IntersectionObserver } = window;
  for (const rootMargin of ['0px', '25% 0px']) {
    new IntersectionObserver(([entry]) => seen.push(entry.isIntersecting), { rootMargin }).observe(target);
  }
  assert.deepEqual(runFrame(), [false, true]);
  assert.throws(() => new IntersectionObserver(() => {}, { rootMargin: '1em' }), { name: 'SyntaxError' });
});
