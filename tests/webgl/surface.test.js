// What the owner of a canvas does with its context: presenting, snapshots, loss and restoration.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { BLANK, GREEN, RED, fill, openInRealm, read } = require('./support');

const firstPixel = (surface, options) => [...surface.snapshot(options).data.subarray(0, 4)];

test("a page gets a browser's defaults, and no say over the device", () => {
  const canvas = {};
  const { gl } = openInRealm({ threads: -1, device: 'gpu', depth: 0 }, { canvas });
  assert.equal(gl.canvas, canvas);
  const { antialias, depth } = gl.getContextAttributes();
  assert.deepEqual([antialias, depth], [true, false]);
  assert.equal(gl.getExtension('STACKGL_destroy_context'), null);
  assert.throws(() => openInRealm({}, { device: 'tpu' }), /must be cpu, gpu or auto/);
});

test('a snapshot has the top row first, with straight or premultiplied alpha', () => {
  const { gl, surface } = openInRealm();
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 3, 4, 1);
  fill(gl, [128, 0, 0, 128]);
  const { width, height, data } = surface.snapshot({ premultiplied: true });
  assert.deepEqual([width, height, data.length], [4, 4, 64]);
  assert.deepEqual([...data.subarray(12, 20)], [128, 0, 0, 128, ...BLANK]);
  assert.deepEqual(firstPixel(surface), [255, 0, 0, 128]);
});

test('presenting keeps the picture and clears the buffer, unless it is preserved', () => {
  for (const [preserveDrawingBuffer, left] of [[false, BLANK], [true, RED]]) {
    const { gl, surface } = openInRealm({ preserveDrawingBuffer });
    fill(gl, RED);
    surface.present();
    assert.deepEqual(read(gl), left);
    fill(gl, GREEN);
    assert.deepEqual([firstPixel(surface, { presented: true }), firstPixel(surface)], [RED, GREEN]);
  }
});

test('onDraw tells of the first change after each present', (t) => {
  const onDraw = t.mock.fn();
  const { gl, surface } = openInRealm({}, { onDraw });
  fill(gl, RED);
  fill(gl, GREEN);
  assert.equal(onDraw.mock.callCount(), 1);
  surface.present();
  fill(gl, RED);
  assert.equal(onDraw.mock.callCount(), 2);
});

test('resizing gives a blank buffer of at least one pixel', () => {
  const { gl, surface } = openInRealm();
  fill(gl, RED);
  surface.resize(2, 0);
  const blank = { width: 2, height: 1, data: new Uint8ClampedArray(8), colorSpace: 'srgb' };
  assert.deepEqual(surface.snapshot(), blank);
});

test('a lost context is restored only when its owner allows', (t) => {
  const [onLost, onRestoreRequest] = [t.mock.fn(), t.mock.fn()];
  const { gl, surface } = openInRealm({}, { onLost, onRestoreRequest });
  const control = gl.getExtension('WEBGL_lose_context');
  const buffer = gl.createBuffer();
  control.loseContext();
  assert.equal(onLost.mock.calls[0].arguments[0].requested, true);
  assert.equal(surface.snapshot().data.length, 0);
  const stillborn = gl.createBuffer();

  control.restoreContext();
  assert.equal(onRestoreRequest.mock.callCount(), 0);
  surface.allowRestore();
  control.restoreContext();
  assert.equal(onRestoreRequest.mock.callCount(), 1);
  assert.deepEqual([surface.restore(), surface.restore()], [true, false]);

  fill(gl, GREEN);
  assert.deepEqual(read(gl), GREEN);
  assert.equal(gl.getExtension('WEBGL_lose_context'), control);
  for (const old of [buffer, stillborn]) {
    gl.bindBuffer(gl.ARRAY_BUFFER, old);
    assert.equal(gl.getError(), gl.INVALID_OPERATION);
  }
});

test('other extensions stay lost after the context is restored', () => {
  const { gl, surface } = openInRealm();
  const old = gl.getExtension('OES_vertex_array_object');
  gl.getExtension('WEBGL_lose_context').loseContext();
  surface.allowRestore();
  surface.restore();
  const fresh = gl.getExtension('OES_vertex_array_object');
  assert.notEqual(fresh, old);
  const array = fresh.createVertexArrayOES();
  old.bindVertexArrayOES(array);
  assert.equal(gl.getParameter(fresh.VERTEX_ARRAY_BINDING_OES), null);
  fresh.bindVertexArrayOES(array);
  assert.equal(gl.getParameter(fresh.VERTEX_ARRAY_BINDING_OES), array);
});

test('a destroyed surface is safe to use, and stays lost', () => {
  const { gl, surface } = openInRealm();
  surface.destroy();
  surface.resize(8, 8);
  surface.present();
  surface.allowRestore();
  assert.equal(surface.restore(), false);
  assert.equal(surface.snapshot({ presented: true }).width, 0);
  assert.equal(gl.isContextLost(), true);
});
