/* global Worker, document, ImageData, OffscreenCanvas, requestAnimationFrame, window, spawn, next */
'use strict';

const assert = require('node:assert/strict');
const { before, test } = require('node:test');
const { findingsOf, openHtml, pixelAt, run } = require('./support');

let page;
before(async () => {
  page = await openHtml(`<canvas width="2" height="2"></canvas><iframe src="frame.html"></iframe><script>
    function spawn(code) {
      const url = URL.createObjectURL(new Blob([code]));
      try { return new Worker(url); } finally { URL.revokeObjectURL(url); }
    }
    const next = (target, type = 'message') =>
      new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  </script>`, {
    'frame.html': '<script>onmessage = (e) => e.source.postMessage(e.data instanceof Array)</script>',
    'w/classic.js': `importScripts('lib.js');
      const xhr = new XMLHttpRequest(); xhr.open('GET', 'lib.js', false); xhr.send();
      addEventListener('message', async ({ data }) => postMessage([data, fromLib, name, location.pathname,
        xhr.responseText === await (await fetch('lib.js')).text(), (await import('./value.js')).default,
        typeof window, typeof document, self instanceof WorkerGlobalScope]));`,
    'w/lib.js': 'var fromLib = 1',
    'w/module.js': 'import value from "./value.js"; onmessage = ({ data }) => postMessage(data + value)',
    'w/value.js': 'export default 7',
    'w/throws.js': '\nsetTimeout(() => { throw new RangeError("inside") })',
  });
});

test('classic and module workers load files by their own URL, and get early messages', async () => {
  assert.deepEqual(await run(page, async () => {
    const workers = [
      new Worker('w/classic.js', { name: 'n' }),
      new Worker('w/module.js', { type: 'module' }),
    ];
    for (const worker of workers) worker.postMessage(1);
    return (await Promise.all(workers.map((worker) => next(worker)))).map(({ data }) => data);
  }), [[1, 1, 'n', '/w/classic.js', true, 7, 'undefined', 'undefined', true], 8]);
});

test('a message arrives as values of the receiver\'s realm, with its cycles and shared buffers', async () => {
  assert.deepEqual(await run(page, async () => {
    const worker = spawn(`onmessage = ({ data: d }) => postMessage({ d, failed: [
      d instanceof Object, d.self === d, d.list instanceof Array, !(1 in d.list),
      d.bytes instanceof Uint8Array, d.bytes.buffer instanceof ArrayBuffer, d.view.buffer === d.bytes.buffer,
      d.view.getUint8(0) === 2, d.map.get(d) instanceof Set, d.date instanceof Date, d.pattern.test('A'),
      d.error instanceof RangeError, d.file instanceof File && d.file.name === 'f', d.big === 1n,
      d.image instanceof ImageData, d.module instanceof WebAssembly.Module,
      Object.hasOwn(d.odd, '__proto__'), d.plain.constructor === Object,
    ].flatMap((ok, i) => ok ? [] : [i]) })`);
    const bytes = new Uint8Array([1, 2, 3]);
    const sent = {
      bytes, view: new DataView(bytes.buffer, 1), list: Object.assign([], { 0: 1, 2: 3 }), big: 1n,
      date: new Date(5), pattern: /a/i, error: new RangeError('e'), file: new File(['x'], 'f'),
      image: new ImageData(1, 1),
      module: new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])),
      odd: JSON.parse('{ "__proto__": 1 }'), plain: new class {}(),
    };
    Object.assign(sent, { self: sent, map: new Map([[sent, new Set()]]) });
    worker.postMessage(sent, [bytes.buffer]);
    const { data: { d, failed } } = await next(worker);
    return [failed, bytes.length, [...d.bytes], d.bytes.buffer instanceof ArrayBuffer, await d.file.text()];
  }), [[], 0, [1, 2, 3], true, 'x']);
});

test('what cannot be cloned is refused before anything is detached, and depth is no limit', async () => {
  assert.deepEqual(await run(page, () => {
    const buffer = new ArrayBuffer(1);
    const attempt = (value, transfer) => {
      try {
        return structuredClone(value, { transfer });
      } catch (error) {
        return error instanceof DOMException && error.name;
      }
    };
    const refused = [
      () => {}, Symbol(), document.body, window, new WeakMap(), Promise.resolve(), new Request(''),
      new MessageChannel().port1, new OffscreenCanvas(1, 1), new Proxy([], {}),
    ].map((value) => attempt({ value }, [buffer]));
    refused.push(attempt(0, [buffer, buffer]), attempt(0, [new Uint8Array(1)]));
    let list = null;
    for (let i = 0; i < 50000; i++) list = { list };
    return [[...new Set(refused)], buffer.byteLength, 'list' in structuredClone(list)];
  }), [['DataCloneError'], 1, true]);
});

test('a port keeps its messages in order while it is transferred', async () => {
  assert.deepEqual(await run(page, async () => {
    const { port1, port2 } = new MessageChannel();
    port1.postMessage(1);
    spawn('onmessage = ({ ports: [port] }) => port.onmessage = ({ data }) => port.postMessage([data])')
      .postMessage(null, [port2]);
    port1.postMessage(undefined);
    port1.start();
    return [(await next(port1)).data, (await next(port1)).data.map(String)];
  }), [[1], ['undefined']]);
});

test('windows post to each other, and broadcasts reach workers', async () => {
  assert.deepEqual(await run(page, async () => {
    window.frames[0].postMessage([], '*');
    const { data, source } = await next(window);
    const worker = spawn('new BroadcastChannel("c").onmessage = (e) => postMessage(e.data); postMessage(0)');
    await next(worker);
    new BroadcastChannel('c').postMessage('all');
    return [data, source === window.frames[0], (await next(worker)).data];
  }), [true, true, 'all']);
});

test('a worker\'s work takes no time, and its timers and frames are on the page\'s clock', async () => {
  assert.deepEqual(await run(page, async () => {
    const start = await new Promise(requestAnimationFrame);
    const worker = spawn('postMessage(0); setTimeout(postMessage, 5, 0); requestAnimationFrame(postMessage)');
    const times = [];
    while (times.length < 3) times.push(await next(worker).then(() => Math.round(performance.now() - start)));
    return times;
  }), [0, 5, 17]);
});

test('endless messages do not stop the clock, and an ended worker does nothing more', async () => {
  assert.deepEqual(await run(page, async () => {
    const worker = spawn('onmessage = () => postMessage(0); setInterval(postMessage, 1, 0)');
    const closing = spawn('postMessage("last"); close(); setTimeout(postMessage, 1, "late")');
    const heard = [];
    let count = 0;
    closing.onmessage = ({ data }) => heard.push(data);
    worker.onmessage = () => worker.postMessage(count++);
    await new Promise((resolve) => setTimeout(resolve, 20));
    worker.terminate();
    const atEnd = count;
    await new Promise((resolve) => setTimeout(resolve, 20));
    return [atEnd > 100, count - atEnd, heard];
  }), [true, 0, ['last']]);
});

test('a worker draws with WebGL on a canvas of the page', async () => {
  await run(page, () => {
    const canvas = document.querySelector('canvas').transferControlToOffscreen();
    spawn(`onmessage = ({ data }) => requestAnimationFrame(() => {
      const gl = data.getContext('webgl2');
      gl.clearColor(0, 1, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
    })`).postMessage(canvas, [canvas]);
  });
  await page.advance(1);
  assert.deepEqual(pixelAt(await page.screenshot(), 1, 1), [0, 255, 0, 255]);
  assert.deepEqual(page.messages, []);
});

test('an exception goes to the worker, then its Worker, and then is the page\'s', async () => {
  assert.deepEqual(await run(page, async () => {
    const handled = await next(spawn('onerror = (text) => (postMessage(text), true); throw Error("a")'));
    const cancelled = spawn('onmessage = () => null.x');
    cancelled.onerror = () => false;
    cancelled.postMessage(0);
    const { message, lineno } = await next(new Worker('w/throws.js'), 'error');
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => window.absent();
    port2.postMessage(0);
    return [handled.data, message, lineno, (await next(new Worker('absent.js'), 'error')).type];
  }), ['a', 'Uncaught RangeError: inside', 2, 'error']);
  assert.deepEqual(findingsOf(page).map((line) => line.replace(/load \S*\//, 'load ')), [
    'throws.js:2: Uncaught RangeError: inside',
    'index.html:1: cannot load absent.js: there is no such file',
    'index.html:1: Uncaught TypeError: window.absent is not a function',
  ]);
});
