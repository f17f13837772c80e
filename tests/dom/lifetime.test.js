// What rastra/dom frees, even within one turn of the event loop, and what it must keep.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { runAlone } = require('../webgl/support');

// Each is given the module, and returns a step that drops at least 4 MB.
const LOOPS = {
  '2D canvases': ({ createCanvas }) => () => {
    const context = createCanvas(1024, 1024).getContext('2d');
    context.fillRect(0, 0, 1024, 1024);
    context.getImageData(0, 0, 1, 1);
  },
  'the pixels of a 2D canvas': ({ createCanvas }) => {
    const [context, gl] = ['2d', 'webgl'].map((kind) => createCanvas(1024, 1024).getContext(kind));
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    return () => {
      context.fillRect(0, 0, 1024, 1024);
      context.getImageData(0, 0, 1024, 1024);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, context.canvas);
    };
  },
  'copies of a WebGL canvas': ({ createCanvas }) => {
    const [context, gl] = ['2d', 'webgl'].map((kind) => createCanvas(1024, 1024).getContext(kind));
    return () => {
      context.drawImage(gl.canvas, 0, 0);
      context.getImageData(0, 0, 1, 1);
    };
  },
};

for (const [what, start] of Object.entries(LOOPS)) {
  test(`${what} do not pile up`, () => {
    const { stdout } = runAlone(`() => {
      const step = (${start})(require('rastra/dom'));
      const [early, late] = [20, 60].map((steps) => {
        for (let i = 0; i < steps; i++) {
          if (i % 5 === 0) gc();
          step();
        }
        return process.memoryUsage.rss();
      });
      console.log((late - early) >> 20);
    }`);
    assert.ok(Number(stdout) < 100, `240 MB were dropped, and the process grew by ${stdout} MB`);
  });
}

test('WebGL canvases are collected, with or without an element', () => {
  runAlone(({ assert }) => {
    const { createCanvas, install } = require('rastra/dom');
    const { window } = new (require('jsdom').JSDOM)();
    install(window);
    for (const create of [() => createCanvas(4, 4), () => window.document.createElement('canvas')]) {
      for (let i = 0; i < 20; i++) {
        const gl = create().getContext('webgl');
        gl.clear(gl.COLOR_BUFFER_BIT);
      }
    }
    globalThis.gc();
    assert.ok(require('./js/webgl/addon').livingOwners().length <= 2);
  });
});

test('a dropped canvas stays in the patterns and pictures that were made of it', () => {
  runAlone(({ assert }) => {
    const { createCanvas } = require('rastra/dom');
    const green = () => {
      const context = Object.assign(createCanvas(8, 8).getContext('2d'), { fillStyle: '#0f0' });
      context.fillRect(4, 4, 4, 4);
      return context.canvas;
    };
    const context = createCanvas(16, 8).getContext('2d');
    context.fillStyle = context.createPattern(green(), 'repeat');
    context.drawImage(green(), 0, 0);
    globalThis.gc();
    for (let i = 0; i < 4; i++) green();
    context.fillRect(8, 0, 8, 8);
    for (const x of [6, 14]) assert.deepEqual([...context.getImageData(x, 6, 1, 1).data], [0, 255, 0, 255]);
  });
});

test('pixels are right however many are read', () => {
  runAlone(({ assert }) => {
    const context = require('rastra/dom').createCanvas(1024, 1024).getContext('2d');
    for (let blue = 0; blue < 20; blue++) {
      context.fillStyle = `rgb(1, 2, ${blue})`;
      context.fillRect(0, 0, 1024, 1024);
      const { data } = context.getImageData(0, 0, 1024, 1024);
      assert.ok(Buffer.alloc(data.length, Uint8Array.of(1, 2, blue, 255)).equals(Buffer.from(data.buffer)));
    }
  });
});

test('windows that bring the same font share one copy of it, while any of them has it', () => {
  runAlone(({ assert }) => {
    const { FontFace, createCanvas, fonts } = require('rastra/dom');
    const file = require.resolve('@fontsource/roboto-mono/files/roboto-mono-latin-400-normal.woff2');
    const bytes = require('node:fs').readFileSync(file);
    const { GlobalFonts } = require('@napi-rs/canvas');
    const register = require('node:test').mock.method(GlobalFonts, 'register');
    const isDrawn = () => {
      const context = Object.assign(createCanvas(1, 1).getContext('2d'), { font: '100px Shared' });
      return Math.round(context.measureText('iiii').width) === 240;
    };
    const faces = Array.from({ length: 20 }, () => new FontFace('Shared', bytes));
    register.mock.resetCalls();
    for (const face of faces) fonts.add(face);
    assert.equal(register.mock.callCount(), 1);
    assert.deepEqual(faces.map((face) => fonts.delete(face) && isDrawn()), [...Array(19).fill(true), false]);
  });
});

test('the bytes of an image may go while it is decoded', async () => {
  const { createCanvas, loadImage } = require('rastra/dom');
  const file = createCanvas(3, 2).toBuffer();
  const bytes = new Uint8Array(new ArrayBuffer(file.length, { maxByteLength: file.length }));
  bytes.set(file);
  const loading = loadImage(bytes);
  bytes.buffer.resize(0);
  assert.equal((await loading).width, 3);
});
