'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const sharp = require('sharp');
const { inColorSpace } = require('../../js/webgl');
const { clearTo, uploaded, windowOf, workerView } = require('./support');

const useP3 = (gl) => Object.assign(gl, { unpackColorSpace: 'display-p3' });

test('an upload is converted to unpackColorSpace, unless conversion is off', () => {
  const { global } = workerView();
  const bytes = [255, 0, 0, 255, 0, 255, 0, 9];
  const source = new global.ImageData(new Uint8ClampedArray(bytes), 2);
  assert.deepEqual(uploaded(global, source, useP3), [234, 51, 35, 255, 117, 251, 76, 9]);
  const turnOff = (gl) => useP3(gl).pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  assert.deepEqual(uploaded(global, source, turnOff), bytes);
});

test('greys keep their values, and premultiplied colours their alpha', () => {
  for (const greys of [new Uint8Array(4 << 8), new Uint16Array(4 << 16)]) {
    const data = greys.map((_, i) => i >> 2);
    assert.deepEqual(inColorSpace({ data }, 'display-p3').data, data);
    assert.deepEqual(inColorSpace({ data, colorSpace: 'display-p3' }, 'srgb').data, data);
  }
  const faintRed = { data: Uint8Array.of(85, 0, 0, 85), premultiplied: true };
  assert.deepEqual([...inColorSpace(faintRed, 'display-p3').data], [78, 17, 12, 85]);
});

test('a drawing buffer in Display P3 is converted for all but a texture in Display P3', () => {
  const { global } = workerView();
  const canvas = new global.OffscreenCanvas(1, 1);
  const gl = canvas.getContext('webgl');
  gl.drawingBufferColorSpace = 'display-p3';
  clearTo(gl, 200 / 255, 100 / 255, 0, 1);
  assert.deepEqual(uploaded(global, canvas, useP3), [200, 100, 0, 255]);
  assert.deepEqual(uploaded(global, canvas), [215, 93, 0, 255]);
  const flat = new global.OffscreenCanvas(1, 1).getContext('2d');
  flat.drawImage(canvas, 0, 0);
  assert.deepEqual([...flat.getImageData(0, 0, 1, 1).data], [215, 93, 0, 255]);
});

test('only a change of drawingBufferColorSpace clears the drawing buffer', () => {
  const { global } = workerView();
  const canvas = new global.OffscreenCanvas(1, 1);
  const gl = canvas.getContext('webgl');
  clearTo(gl, 1, 1, 1, 1);
  for (const space of ['srgb', 'no-such-space']) gl.drawingBufferColorSpace = space;
  assert.deepEqual([gl.drawingBufferColorSpace, uploaded(global, canvas)], ['srgb', [255, 255, 255, 255]]);
  gl.drawingBufferColorSpace = 'display-p3';
  assert.deepEqual([gl.drawingBufferColorSpace, uploaded(global, canvas)], ['display-p3', [0, 0, 0, 0]]);
});

test("drawingBufferStorage's size lasts until the canvas's is set", () => {
  const canvas = new (workerView().global.OffscreenCanvas)(1, 1);
  const gl = canvas.getContext('webgl2');
  gl.drawingBufferStorage(gl.SRGB8_ALPHA8, 3, 2);
  gl.drawingBufferColorSpace = 'display-p3';
  assert.deepEqual([canvas.transferToImageBitmap().width, gl.drawingBufferWidth], [3, 3]);
  canvas.width = 1;
  assert.deepEqual([gl.drawingBufferWidth, gl.drawingBufferFormat], [1, gl.SRGB8_ALPHA8]);
});

test('ImageData has a colour space', () => {
  const { global } = workerView();
  const colorSpace = 'display-p3';
  const source = new global.ImageData(Uint8ClampedArray.of(200, 100, 0, 255), 1, 1, { colorSpace });
  assert.equal(new global.ImageData(1, 1, { colorSpace }).colorSpace, colorSpace);
  assert.deepEqual(uploaded(global, source, useP3), [200, 100, 0, 255]);
  assert.deepEqual(uploaded(global, source), [215, 93, 0, 255]);
  assert.throws(() => new global.ImageData(1, 1, { colorSpace: 'cmyk' }), /must be one of srgb, display-p3/);
});

// The first pixel of a float texture made from a PNG file of 16 bits, out of 65535.
async function uploadDeep(picture, prepare = () => {}) {
  const window = windowOf();
  const image = new window.Image();
  image.src = `data:image/png;base64,${(await picture.png().toBuffer()).toString('base64')}`;
  await image.decode();
  const gl = new window.OffscreenCanvas(1, 1).getContext('webgl2');
  gl.getExtension('EXT_color_buffer_float');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  prepare(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, gl.RGBA, gl.FLOAT, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixel = new Float32Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
  return [...pixel].map((channel) => Math.round(channel * 65535));
}

test('an image of 16 bits keeps them all in a texture', async () => {
  const data = Uint16Array.of(50001, 10002, 3003, 65535, 3, 6, 9, 21845);
  const picture = () => sharp(data, { raw: { width: 1, height: 2, channels: 4 } }).toColourspace('rgb16');
  assert.deepEqual(await uploadDeep(picture()), [50001, 10002, 3003, 65535]);
  assert.deepEqual(await uploadDeep(picture(), (gl) => {
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }), [1, 2, 3, 21845]);
});

test('an image of 16 bits is converted by its profile, unless conversion is off', async () => {
  const create = { width: 1, height: 1, channels: 3, background: { r: 200, g: 40, b: 12 } };
  const picture = () => sharp({ create }).toColourspace('rgb16').withIccProfile('p3');
  const asBytes = (pixel) => pixel.map((channel) => Math.round(channel / 257));
  const turnOff = (gl) => gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  assert.deepEqual(asBytes(await uploadDeep(picture())), [199, 40, 12, 255]);
  assert.deepEqual(asBytes(await uploadDeep(picture(), turnOff)), [183, 56, 32, 255]);
});
