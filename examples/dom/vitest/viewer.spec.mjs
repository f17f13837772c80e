import { beforeEach, expect, test, vi } from 'vitest';
import { createViewer } from './viewer.mjs';

function pixelOf(canvas, x, y) {
  const gl = canvas.getContext('webgl2');
  const pixel = new Uint8Array(4);
  gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return [...pixel];
}

let container;
let viewer;
beforeEach(async () => {
  document.body.innerHTML = '<div style="width: 80px; height: 60px"></div>';
  container = document.body.firstChild;
  viewer = createViewer(container);
  await vi.waitUntil(() => viewer.canvas.width === 80);
});

test('the square is drawn in the middle', () => {
  expect(pixelOf(viewer.canvas, 40, 30)).toEqual([255, 0, 0, 255]);
  expect(pixelOf(viewer.canvas, 5, 5)).toEqual([0, 0, 0, 255]);
});

test('the view follows its container', async () => {
  container.style.width = '200px';
  await vi.waitUntil(() => viewer.canvas.width === 200);
  expect(pixelOf(viewer.canvas, 140, 30)).toEqual([255, 0, 0, 255]);
});

test('a picture becomes the texture of the square', async () => {
  const context = document.createElement('canvas').getContext('2d');
  context.fillStyle = 'rgb(0, 128, 255)';
  context.fillRect(0, 0, 300, 150);
  const blob = await new Promise((resolve) => context.canvas.toBlob(resolve));
  await viewer.setPicture(URL.createObjectURL(blob));
  expect(pixelOf(viewer.canvas, 40, 30)).toEqual([0, 128, 255, 255]);
});
