/* global document, window */
'use strict';

const assert = require('node:assert/strict');
const { before, test } = require('node:test');
const sharp = require('sharp');
const { findingsOf, openHtml, pixelAt, pngOf, run } = require('../page/support');

const RED_AND_BLUE = [255, 0, 0, 255, 0, 0, 255, 255];
const GREYS = [9, 9, 9, 255, 200, 200, 200, 255];
const raw = (rgba) => sharp(Buffer.from(rgba), { raw: { width: 2, height: 1, channels: 4 } });

// One red and one blue pixel, 24 bits each, after the two headers.
const BMP = Buffer.from('424d3e000000000000003600000028000000020000000100000001001800' +
  `0000000008000000${'00'.repeat(16)}0000ffff00000000`, 'hex');

const HELPERS = `<script>
  function pen(width, height) {
    return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  }
  function read(source) {
    const context = pen(source.width, source.height);
    context.drawImage(source, 0, 0);
    return [...context.getImageData(0, 0, source.width, source.height).data];
  }
  async function load(src) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image;
  }
</script>`;
/* global pen, read, load */

let page;
before(async () => {
  page = await openHtml(`${HELPERS}<img src="two.png" onload="window.parsed = this.naturalWidth">`, {
    'two.png': pngOf(2, 1, RED_AND_BLUE),
    'two.bmp': BMP,
    'two.gif': await raw(RED_AND_BLUE).gif().toBuffer(),
    'two.webp': await raw(RED_AND_BLUE).webp({ lossless: true }).toBuffer(),
    'deep.png': await raw(RED_AND_BLUE).toColourspace('rgb16').png().toBuffer(),
    'two.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">' +
      '<rect width="2" height="1" fill="blue"/><rect width="1" height="1" fill="red"/></svg>',
    'grey.png': await raw(GREYS).removeAlpha().toColourspace('b-w').png().toBuffer(),
    'turned.jpg': await raw(RED_AND_BLUE).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    'broken.png': 'not a picture',
  });
});

test('images of every format decode to the same pixels', async () => {
  const pixelsOf = (name) => run(page, async (src) => read(await load(src)), name);
  for (const name of ['two.png', 'two.bmp', 'two.gif', 'two.webp', 'two.svg', 'deep.png']) {
    assert.deepEqual(await pixelsOf(name), RED_AND_BLUE, name);
  }
  assert.deepEqual(await pixelsOf('grey.png'), GREYS);
});

test('a photograph is turned as its EXIF says', async () => {
  assert.deepEqual(await page.evaluate('load("turned.jpg").then((i) => [i.width, i.height])'), [1, 2]);
});

test('an image in the markup has loaded before the page has', async () => {
  assert.equal(await page.evaluate('parsed'), 2);
});

test('only the last src loads, and a bad file fires error and is reported', async () => {
  const events = await run(page, () => new Promise((resolve) => {
    const seen = [];
    const image = new window.Image();
    image.src = 'never.png';
    image.src = 'two.png';
    seen.push(image.complete);
    image.onload = () => {
      seen.push(image.complete, image.width);
      image.src = 'broken.png';
    };
    image.onerror = () => resolve([...seen, image.naturalWidth]);
  }));
  assert.deepEqual(events, [false, true, 2, 0]);
  assert.match(findingsOf(page).join('\n'), /^index.html:1: cannot decode broken.png: [^\n]*$/);
});

test('a canvas comes back from toDataURL and toBlob', async () => {
  const result = await run(page, async () => {
    const context = pen(2, 1);
    context.drawImage(await load('two.png'), 0, 0);
    const { canvas } = context;
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));
    return {
      fromUrl: read(await load(canvas.toDataURL())),
      fromBlob: read(await load(URL.createObjectURL(blob))),
      types: ['image/JPEG', 'image/webp', 'image/tiff'].map((type) => canvas.toDataURL(type).split(';')[0]),
      empty: pen(0, 5).canvas.toDataURL(),
    };
  });
  assert.deepEqual(result, {
    fromUrl: RED_AND_BLUE,
    fromBlob: RED_AND_BLUE,
    types: ['data:image/jpeg', 'data:image/webp', 'data:image/png'],
    empty: 'data:,',
  });
});

test('setting a side clears the canvas and resets its context, even to the same value', async () => {
  assert.deepEqual(await run(page, () => {
    const context = pen(1, 1);
    context.fillStyle = 'red';
    context.fillRect(0, 0, 1, 1);
    context.canvas.width = 1;
    return [context.fillStyle, read(context.canvas)];
  }), ['#000000', [0, 0, 0, 0]]);
});

test('a canvas keeps the kind of its first context', async () => {
  assert.deepEqual(await run(page, () => {
    const context = pen(1, 1);
    const { canvas } = context;
    return [canvas.getContext('2d') === context, canvas.getContext('webgl'), String(context)];
  }), [true, null, '[object CanvasRenderingContext2D]']);
});

test('ImageData is the page\'s own, and checks its size', async () => {
  assert.deepEqual(await run(page, (rgba) => {
    const context = pen(2, 1);
    context.putImageData(new window.ImageData(new Uint8ClampedArray(rgba), 2), 0, 0);
    const copy = context.getImageData(1, 0, 1, 1);
    const failures = [[0, 1], [new Uint8ClampedArray(12), 2], [new Uint8ClampedArray(3), 1]].map((args) => {
      try {
        return new window.ImageData(...args);
      } catch (error) {
        return error.name;
      }
    });
    const own = copy instanceof window.ImageData && copy.data instanceof Uint8ClampedArray;
    return [own, [...copy.data], failures];
  }, RED_AND_BLUE), [true, [0, 0, 255, 255], ['IndexSizeError', 'IndexSizeError', 'InvalidStateError']]);
});

test('text is drawn with the system\'s fonts, where it has any', async (t) => {
  if (require('@napi-rs/canvas').GlobalFonts.families.length === 0) return t.skip('no font is installed');
  assert.ok(await run(page, () => {
    const context = pen(30, 30);
    context.font = '24px sans-serif';
    context.fillText('W', 2, 24);
    return read(context.canvas).includes(255);
  }));
});

test('a confined page can load the library that lays out flex containers', async () => {
  assert.equal(await run(page, () => {
    const row = document.body.appendChild(document.createElement('div'));
    row.style.cssText = 'display: flex; width: 90px';
    row.innerHTML = '<p style="flex: 2"></p><p style="flex: 1"></p>';
    return row.firstChild.clientWidth;
  }), 60);
});

test('a larger 2D canvas gives way to a displayed WebGL one only if it is not displayed', async () => {
  const two = await openHtml(`<p hidden><canvas width="9"></canvas></p><canvas width="5"></canvas><script>
    document.querySelectorAll('canvas').forEach((canvas, i) => canvas.getContext(i ? 'webgl' : '2d'));
  </script>`);
  const widthOfPicture = async () => (await two.screenshot()).readUInt32BE(16);
  assert.equal(await widthOfPicture(), 5);
  await two.evaluate('document.querySelector("p").hidden = false');
  assert.equal(await widthOfPicture(), 9);
  await two.evaluate('document.body.hidden = true');
  assert.equal(await widthOfPicture(), 9);
  await two.close();
});

test('the picture is of the largest canvas that has a context, with straight alpha', async () => {
  await run(page, () => {
    for (const [size, colour] of [[4, 'red'], [8, 'rgba(0, 255, 0, 0.2)'], [6, 'blue']]) {
      const context = pen(size, size);
      context.fillStyle = colour;
      context.fillRect(0, 0, size, size);
      document.body.append(context.canvas, document.createElement('canvas'));
    }
  });
  assert.deepEqual(pixelAt(await page.screenshot(), 7, 7), [0, 255, 0, 51]);
});
