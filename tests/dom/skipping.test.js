'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { skia } = require('../../js/dom/image/skia');
const { viewOf } = require('./support');

test('a 2D canvas that nobody reads is painted every 16 of its frames, and an idle one never', (t) => {
  const { window, canvases } = viewOf('<canvas></canvas><canvas></canvas>', { virtualTime: true });
  const [busy, idle] = [...window.document.querySelectorAll('canvas')].map((each) => each.getContext('2d'));
  const skiaContext = Object.getPrototypeOf(skia().createCanvas(1, 1).getContext('2d'));
  const { mock } = t.mock.method(skiaContext, 'getImageData');
  idle.fillRect(0, 0, 1, 1);
  for (let frame = 1; frame <= 40; frame++) {
    busy.fillRect(frame, 0, 1, 1);
    canvases.endFrame();
    assert.equal(mock.callCount(), Math.floor(frame / 16));
  }
});
