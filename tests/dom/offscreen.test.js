// OffscreenCanvas, a worker's global, and what passes between realms.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { cloning } = require('../../js/dom');
const { clearTo, uploaded, viewOf, workerView } = require('./support');

const { window, canvases } = viewOf('');
const worker = workerView();
const moved = (value) => cloning.deserialize(cloning.transfer(value), worker.global);
const cloned = (value) => cloning.deserialize(cloning.serialize(value), worker.global);
const newCanvas = () => window.document.body.appendChild(window.document.createElement('canvas'));

test('an element shows what a worker has presented on the canvas that it gave away', () => {
  const element = newCanvas();
  const given = element.transferControlToOffscreen();
  const canvas = Object.assign(moved(given), { width: 2, height: 1 });
  assert.ok(canvas instanceof worker.global.OffscreenCanvas);
  const gl = canvas.getContext('webgl2');
  assert.ok(gl instanceof worker.global.WebGL2RenderingContext);
  clearTo(gl, 0, 1, 0, 1);
  assert.equal(worker.canvases.present(), true);
  clearTo(gl, 1, 0, 0, 1);

  assert.equal(canvases.find('canvas'), element);
  assert.deepEqual([...canvases.picture(element).data], [0, 255, 0, 255, 0, 255, 0, 255]);
  assert.deepEqual([element.width, element.clientHeight, given.width], [2, 1, 0]);
  const misuses = [() => element.getContext('2d'), () => (element.width = 9), () => given.getContext('2d')];
  for (const misuse of misuses) assert.throws(misuse, { name: 'InvalidStateError' });
  element.remove();
});

test('transferToImageBitmap takes the pixels and leaves the state', () => {
  const context = new window.OffscreenCanvas(1, 1).getContext('2d');
  context.fillStyle = 'red';
  context.fillRect(0, 0, 1, 1);
  context.translate(5, 5);
  const gl = new window.OffscreenCanvas(1, 1).getContext('webgl');
  clearTo(gl, 1, 0, 0, 1);
  for (const { canvas } of [context, gl]) {
    assert.deepEqual(uploaded(window, canvas.transferToImageBitmap()), [255, 0, 0, 255]);
    assert.deepEqual(uploaded(window, canvas), [0, 0, 0, 0]);
  }
  assert.deepEqual([context.fillStyle, context.getTransform().e], ['#ff0000', 5]);
});

test('a bitmaprenderer shows a bitmap from a worker, and closes it', async () => {
  const source = new worker.global.ImageData(new Uint8ClampedArray([9, 8, 7, 6]), 1);
  const made = await worker.global.createImageBitmap(source, { premultiplyAlpha: 'none' });
  const bitmap = cloning.deserialize(cloning.transfer(made), window);
  const element = newCanvas();
  element.getContext('bitmaprenderer').transferFromImageBitmap(bitmap);
  assert.deepEqual([...canvases.picture(element).data], [9, 8, 7, 6]);
  assert.deepEqual([made.width, bitmap.width], [0, 0]);
  element.remove();
});

test('a clone is a copy, of the class of the realm that gets it', () => {
  const data = new window.ImageData(1, 1);
  const record = cloning.serialize(data);
  data.data[0] = 1;
  const copy = cloning.deserialize(record, worker.global);
  assert.ok(copy.data instanceof worker.global.Uint8ClampedArray);
  assert.equal(copy.data[0], 0);
  const { DOMMatrix, DOMPointReadOnly, DOMQuad, DOMRect } = window;
  const values = [new DOMMatrix().rotate(9, 9), new DOMPointReadOnly(1), new DOMRect(1, 2),
    new DOMQuad({ x: 3 })];
  for (const value of values) {
    assert.equal(cloned(value).constructor, worker.global[value.constructor.name]);
    assert.equal(JSON.stringify(cloned(value)), JSON.stringify(value));
  }
  assert.equal(cloning.serialize(new window.Event('other')), undefined);
});

test('what cannot be cloned or transferred is refused', () => {
  const canvas = new window.OffscreenCanvas(1, 1);
  assert.throws(() => cloned(canvas), { name: 'DataCloneError' });
  canvas.getContext('2d');
  assert.throws(() => moved(canvas), { name: 'InvalidStateError' });
  const bitmap = canvas.transferToImageBitmap();
  moved(bitmap);
  assert.throws(() => moved(bitmap), { name: 'DataCloneError' });
  assert.equal(cloning.isTransferable(window.document.createElement('canvas')), false);
});

test('a 2D context takes paths, and throws the errors of its own realm', async () => {
  const { DOMMatrix, OffscreenCanvas, Path2D, TypeError } = worker.global;
  const context = new OffscreenCanvas(2, 1).getContext('2d');
  const path = new Path2D();
  path.addPath(new Path2D('M0 0h1v1h-1z'), new DOMMatrix().translate(1));
  context.fill(path);
  assert.deepEqual([...context.getImageData(0, 0, 2, 1).data], [0, 0, 0, 0, 0, 0, 0, 255]);
  assert.throws(() => context.fillRect(1), TypeError);
  assert.equal((await context.canvas.convertToBlob({ type: 'image/webp' })).type, 'image/webp');
});

test('a canvas in a shadow tree can stand for the page', () => {
  const host = window.document.body.appendChild(window.document.createElement('x-view'));
  const canvas = host.attachShadow({ mode: 'closed' }).appendChild(window.document.createElement('canvas'));
  assert.equal(canvases.find('canvas'), canvas);
});
