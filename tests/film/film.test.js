'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const sharp = require('sharp');
const { Film } = require('../../js/film');
const { Backlog } = require('../../js/film/backlog');
const { folderOf } = require('../page/support');
const { decodeFilm, probe } = require('./support');

const [RED, GREEN, BLUE, NONE] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]];

function pictureOf(width, height, colourAt) {
  const pixels = Array.from({ length: width * height }, (_, i) => colourAt(i % width, Math.floor(i / width)));
  return { width, height, data: Buffer.from(pixels.flat()) };
}

async function write(type, pictures, options = {}) {
  const file = path.join(folderOf({}), `film.${type}`);
  const warnings = [];
  const film = new Film(file, type, { fps: 25, warn: (text) => warnings.push(text), ...options });
  for (const [i, picture] of pictures.entries()) await film.add(picture, i + 1);
  (await film.finish()).commit();
  await film.close();
  return { file, warnings, ...await decodeFilm(file) };
}

// What is wholly transparent has no colour.
const visible = (data) => data.map((value, i) => data[i | 3] === 0 ? 0 : value);

function assertNear({ width, frames }, [frame, x, y], colour, levels = 3) {
  const found = [...visible(frames[frame].subarray(4 * (y * width + x)).subarray(0, 4))];
  assert.ok(found.every((value, i) => Math.abs(value - colour[i]) <= levels), `${found} is not ${colour}`);
}

// Random boxes, some transparent, are painted one over another. Some frames change nothing.
function randomPictures(colours) {
  let seed = 1;
  const below = (limit) => (seed = seed * 48271 % 0x7fffffff) % limit;
  const boxes = [];
  return Array.from({ length: 40 }, () => {
    const [left, top] = [below(23), below(17)];
    const [right, bottom] = [left + below(12), top + below(12)];
    boxes.unshift({ left, top, right, bottom, colour: below(colours.length) });
    return pictureOf(23, 17, (x, y) => colours[
      boxes.find((box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom)?.colour ?? 0]);
  });
}

for (const type of ['apng', 'webp', 'gif']) {
  test(`${type} gives back every frame exactly, at an odd size and with alpha`, async () => {
    for (const ground of [NONE, BLUE]) {
      const pictures = randomPictures([ground, RED, GREEN, NONE, ...type === 'gif' ? [] : [[9, 80, 7, 100]]]);
      const { frames } = await write(type, pictures);
      assert.deepEqual(frames.map(visible), pictures.map(({ data }) => data));
    }
  });

  test(`${type} may have one frame`, async () => {
    const picture = pictureOf(3, 1, (x) => x ? RED : GREEN);
    const { file } = await write(type, [picture]);
    assert.deepEqual(await sharp(file).ensureAlpha().raw().toBuffer(), picture.data);
  });
}

test('what moves in a GIF leaves no trail', async () => {
  // Below, every pixel changes in every frame. Above, a dot crosses a ground that stands still.
  const ground = (x) => [20, 30 + x / 8 | 0, 60, 255];
  const pictures = [0, 1, 2, 3, 4, 5, 6, 7].map((frame) => pictureOf(64, 64, (x, y) => {
    if (y >= 32) return [4 * x, 8 * y - 256, (x * y + 40 * frame) % 256, 255];
    return y === 8 && x === 8 * frame ? RED : ground(x);
  }));
  const film = await write('gif', pictures);
  for (let x = 0; x < 56; x += 8) assertNear(film, [7, x, 8], ground(x), 6);
});

test('rounded delays add up to the true time, and are never too short for browsers', async () => {
  const pictures = randomPictures([RED, GREEN]).slice(0, 6);
  assert.deepEqual((await write('gif', pictures, { fps: 30 })).delays, [30, 40, 30, 30, 40, 30]);
  assert.deepEqual((await write('webp', pictures, { fps: 60 })).delays, [17, 16, 17, 17, 16, 17]);
  assert.deepEqual((await write('apng', pictures, { fps: 12.5 })).delays, Array(6).fill(80));
  const fast = await write('gif', pictures, { fps: 60 });
  assert.deepEqual(fast.delays, Array(6).fill(20));
  assert.match(fast.warnings.join(), /at most 50 frames a second/);
});

test('the first picture that is not blank sets the size, and others are scaled to fit', async () => {
  const [square, wide] = [pictureOf(16, 16, () => BLUE), pictureOf(8, 4, (x) => x ? RED : GREEN)];
  const { frames, warnings } = await write('apng', [square, wide, square, square]);
  const boxed = pictureOf(8, 4, (x) => x >= 2 && x < 6 ? BLUE : NONE);
  assert.deepEqual(frames, [pictureOf(8, 4, () => BLUE), wide, boxed, boxed].map(({ data }) => data));
  assert.match(warnings.join('\n'), /^the canvas is 16x16 in frame 3, and is scaled to fit the 8x4 .*$/);
});

const BANDS = [RED, GREEN, [40, 90, 200, 255], [128, 128, 128, 255], [255, 0, 0, 128], NONE, BLUE];
const bands = pictureOf(32 * BANDS.length - 1, 33, (x) => BANDS[x >> 5]);

test('video is tagged with the colours that it has', async () => {
  for (const type of ['mp4', 'webm']) {
    const film = await write(type, [bands, bands], { fps: 29.97 });
    for (const i of [0, 1, 2, 3]) assertNear(film, [1, 32 * i + 16, 16], BANDS[i]);
    const entries = 'stream=pix_fmt,color_range,color_space,color_transfer,color_primaries';
    assert.deepEqual(probe(film.file, entries).streams, [{
      pix_fmt: 'yuv420p',
      color_range: 'tv',
      color_space: 'bt709',
      color_transfer: 'iec61966-2-1',
      color_primaries: 'bt709',
    }]);
  }
});

test('MP4 lies on white, and repeats the last line of an odd side', async () => {
  const film = await write('mp4', [pictureOf(bands.width, 33, () => RED), bands]);
  assert.deepEqual([film.width, film.height], [224, 34]);
  assertNear(film, [1, 144, 16], [255, 127, 127, 255]);
  assertNear(film, [1, 176, 16], [255, 255, 255, 255]);
  assertNear(film, [1, 223, 33], BLUE, 8);
});

test('WebM keeps an odd size, and alpha even after an opaque start', async () => {
  const film = await write('webm', [pictureOf(bands.width, 33, () => RED), bands]);
  assert.deepEqual([film.width, film.height], [223, 33]);
  assertNear(film, [0, 144, 16], RED);
  assertNear(film, [1, 144, 16], [255, 0, 0, 128]);
  assertNear(film, [1, 176, 16], NONE);
  assertNear(film, [1, 222, 32], BLUE, 8);
});

test('video may be a single pixel', async () => {
  const dot = pictureOf(1, 1, () => RED);
  for (const type of ['mp4', 'webm']) assertNear(await write(type, [dot]), [0, 0, 0], RED, 8);
});

test('a lower quality gives a smaller file', async () => {
  const noise = [1, 2].map((n) => pictureOf(64, 64, (x, y) => [x * y * n * 37 % 256, x * 4, y * 4, 255]));
  for (const type of ['webp', 'mp4', 'webm']) {
    const [low, high] = await Promise.all([10, 100].map((quality) => write(type, noise, { quality })));
    assert.ok(2 * fs.statSync(low.file).size < fs.statSync(high.file).size, type);
  }
});

test('a lossy WebP keeps no trace of what has moved away', async () => {
  const dotAt = (place) => pictureOf(48, 48, (x, y) => x >> 2 === place && y >> 2 === place ? RED : BLUE);
  const [moved, fresh] = await Promise.all([[2, 5, 9], [9, 9]].map((places) =>
    write('webp', places.map(dotAt), { quality: 30 })));
  assert.deepEqual(moved.frames[2], fresh.frames[0]);
});

test('a backlog holds its caller back, and keeps the order of the jobs', async () => {
  const [taken, finishers] = [[], []];
  const backlog = new Backlog((result) => taken.push(result));
  const adding = (async () => {
    for (let i = 0; i < 5; i++) await backlog.add(new Promise((resolve) => finishers.push(() => resolve(i))));
    await backlog.drain();
  })();
  await new Promise(setImmediate);
  assert.equal(finishers.length, 4);
  for (const finish of finishers.toReversed()) finish();
  await new Promise(setImmediate);
  finishers[4]();
  await adding;
  assert.deepEqual(taken, [0, 1, 2, 3, 4]);
});
