'use strict';

const { createGauge } = require('./gauge');

function pixelOf(source, x, y) {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.drawImage(source, -x, -y);
  return context.getImageData(0, 0, 1, 1).data;
}

let container;
beforeEach(() => {
  document.body.innerHTML = `<div style="display: flex; width: 300px">
    <nav style="width: 100px"></nav><main style="flex: 1; min-width: 0"></main></div>`;
  container = document.querySelector('main');
});

test('the bar is as long as its value', () => {
  const { canvas, show } = createGauge(container);
  show(0.25);
  expect(canvas.width).toBe(200);
  expect(pixelOf(canvas, 49, 10)).toEqual(Uint8ClampedArray.of(0, 255, 0, 255));
  expect(pixelOf(canvas, 50, 10)).toEqual(Uint8ClampedArray.of(0, 0, 0, 255));
});

test('its picture can be saved and loaded', async () => {
  const { canvas, show } = createGauge(container);
  show(1);
  const image = new Image();
  image.src = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  await image.decode();
  expect(pixelOf(image, 199, 0)).toEqual(Uint8ClampedArray.of(0, 255, 0, 255));
});

test('a wrong argument throws, as in a browser', () => {
  const gl = createGauge(container).canvas.getContext('webgl');
  expect(gl).toBeInstanceOf(WebGLRenderingContext);
  expect(() => gl.useProgram({})).toThrow(TypeError);
});

test('images load while timers are faked', async () => {
  jest.useFakeTimers();
  const image = Object.assign(new Image(), { src: '/tile.svg' });
  await image.decode();
  expect(image.naturalWidth).toBeGreaterThan(0);
  jest.useRealTimers();
});
