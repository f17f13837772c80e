// Bitmaps, SVG images and colour profiles.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const sharp = require('sharp');
const { folderOf, pngOf } = require('../page/support');
const { clearTo, uploaded, windowOf } = require('./support');

const window = windowOf();
const { Blob, ImageData, OffscreenCanvas, createImageBitmap } = window;

const [UNSEEN, FAINT, HALF, BLUE] = [[200, 100, 50, 0], [201, 99, 7, 3], [10, 20, 30, 128], [0, 0, 255, 255]];
const [CLEAR, RED] = [[0, 0, 0, 0], [255, 0, 0, 255]];
const SQUARE = [UNSEEN, FAINT, HALF, BLUE].flat();
const STRAIGHT = { premultiplyAlpha: 'none' };

const square = () => new ImageData(new Uint8ClampedArray(SQUARE), 2);
const bitmapPixels = async (...args) => uploaded(window, await createImageBitmap(...args));

async function imageOf(contents) {
  const image = new window.Image();
  image.src = window.URL.createObjectURL(new Blob([contents]));
  window.URL.revokeObjectURL(image.src);
  await image.decode();
  return image;
}

const svgOf = (attributes) => imageOf(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>
  <rect width="1" height="1" fill="red"/></svg>`);

test('a bitmap keeps straight alpha exactly, from every source that has it', async () => {
  const png = pngOf(2, 2, SQUARE);
  const bitmap = await createImageBitmap(square(), STRAIGHT);
  for (const source of [square(), new Blob([png]), new globalThis.Blob([png]), await imageOf(png), bitmap]) {
    assert.deepEqual(await bitmapPixels(source, STRAIGHT), SQUARE, String(source));
  }
});

test('a bitmap is premultiplied unless told not to be, and an upload leaves it as it is', async () => {
  const pixels = uploaded(window, await createImageBitmap(square()), (gl) => {
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  });
  assert.deepEqual(pixels, [CLEAR, [2, 1, 0, 3], [5, 10, 15, 128], BLUE].flat());
});

test('a bitmap is cropped, flipped and resized', async () => {
  assert.deepEqual(await bitmapPixels(square(), 2, 2, -3, -1, STRAIGHT), [CLEAR, HALF, BLUE].flat());
  assert.deepEqual(await bitmapPixels(square(), { ...STRAIGHT, imageOrientation: 'flipY' }),
    [HALF, BLUE, UNSEEN, FAINT].flat());
  const doubled = [UNSEEN, UNSEEN, FAINT, FAINT].flat();
  const options = { ...STRAIGHT, resizeWidth: 4, resizeQuality: 'pixelated' };
  assert.deepEqual(await bitmapPixels(square(), 0, 0, 2, 1, options), [...doubled, ...doubled]);
});

test('a bitmap is of its source as it was at the call', async () => {
  const data = square();
  const gl = new OffscreenCanvas(1, 1).getContext('webgl');
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  const paint = (colour) => Object.assign(context, { fillStyle: colour }).fillRect(0, 0, 1, 1);
  clearTo(gl, 1, 0, 0, 1);
  paint('red');
  const pending = [data, gl.canvas, context.canvas].map((source) => bitmapPixels(source, STRAIGHT));
  pending.push(bitmapPixels(context.canvas));
  data.data.fill(0);
  clearTo(gl, 0, 0, 0, 0);
  paint('blue');
  context.getImageData(0, 0, 1, 1);
  assert.deepEqual(await Promise.all(pending), [SQUARE, RED, RED, RED]);
});

test('a bad request for a bitmap is rejected, with the error that a browser gives', async () => {
  const closed = await createImageBitmap(square());
  closed.close();
  for (const [name, ...args] of [
    ['TypeError', {}],
    ['TypeError', square(), { premultiplyAlpha: 'yes' }],
    ['RangeError', square(), 0, 0, 0, 1],
    ['InvalidStateError', square(), { resizeWidth: 0 }],
    ['InvalidStateError', square(), 0, 0, 1e6, 1e6],
    ['InvalidStateError', new Blob(['text'])],
    ['InvalidStateError', new window.Image()],
    ['InvalidStateError', closed],
  ]) {
    await assert.rejects(createImageBitmap(...args), (error) => error.name === name, name);
  }
});

test('an SVG image has the size that a browser gives it', async () => {
  for (const [attributes, size] of [
    ['', [300, 150]],
    ['viewBox="0 0 1 2"', [75, 150]],
    ['width="10" viewBox="0 0 2 1"', [10, 5]],
  ]) {
    const { width, height } = await svgOf(attributes);
    assert.deepEqual([width, height], size, attributes);
  }
});

test('an SVG image is drawn sharp at the size of its element, its bitmap or its place', async () => {
  const image = await svgOf('width="2" height="1"');
  const expected = [RED, RED, CLEAR, CLEAR, RED, RED, CLEAR, CLEAR].flat();
  assert.deepEqual(await bitmapPixels(image, { resizeWidth: 4 }), expected);
  const context = new OffscreenCanvas(4, 2).getContext('2d');
  context.drawImage(image, 0, 0, 4, 2);
  assert.deepEqual([...context.getImageData(0, 0, 4, 2).data], expected);
  assert.deepEqual(uploaded(window, Object.assign(image, { width: 4, height: 2 })), expected);
});

test('an SVG image with no size makes an empty texture, and says so, until its element has one', async () => {
  const image = await svgOf('viewBox="0 0 1 1"');
  assert.ok(uploaded(window, image).every((byte) => byte === 0));
  assert.match(window.findings.join(), /SVG image with no size/);
  assert.deepEqual(uploaded(window, Object.assign(image, { width: 1, height: 1 })), RED);
});

test('an SVG image reads no other file', async () => {
  const file = `${folderOf({ 'red.png': pngOf(1, 1, RED) })}/red.png`;
  const links = [file, `file://${file}`].map((href) => `<image width="1" height="1" href="${href}"/>`);
  const image = await imageOf(`<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">${links}</svg>`);
  assert.notDeepEqual(uploaded(window, image), RED);
});

test('a colour profile is applied unless the page says not to', async () => {
  const colour = [200, 60, 30];
  const png = await sharp(Buffer.from(colour), { raw: { width: 1, height: 1, channels: 3 } })
    .withIccProfile('p3').png().toBuffer();
  const stored = [...await sharp(png, { ignoreIcc: true }).ensureAlpha().raw().toBuffer()];
  const image = await imageOf(png);
  assert.ok(stored[0] < 190);
  assert.ok(colour.every((value, i) => Math.abs(uploaded(window, image)[i] - value) <= 1));
  assert.deepEqual(await bitmapPixels(image, { colorSpaceConversion: 'none' }), stored);
  const unconverted = (gl) => gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  assert.deepEqual(uploaded(window, image, unconverted), stored);
});
