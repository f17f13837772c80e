/* global FileReader, document, requestIdleCallback, window */
'use strict';

const assert = require('node:assert/strict');
const { before, test } = require('node:test');
const { gzipSync } = require('node:zlib');
const { findingsOf, openHtml, run } = require('./support');

// (module (import "m" "f" (func)) (start 0))
const WASM = Buffer.from('0061736d01000000010401600000020701016d01660000080100', 'hex');

let page;
before(async () => {
  page = await openHtml('', { 'a.txt': 'é text', 'a.gz': gzipSync('packed'), 'a.wasm': WASM });
});

test('a Request takes a relative URL, another request, and any kind of body', async () => {
  assert.deepEqual(await run(page, async () => {
    const body = new URLSearchParams('a=1');
    const first = new Request('a.txt', { method: 'post', body, headers: { X: '1' } });
    const second = new Request(first, { credentials: 'omit' });
    const form = new FormData();
    form.set('name', 'value');
    return [
      second.url, second.method, second.credentials, [...second.headers], first.bodyUsed, await second.text(),
      await new Response(new Uint16Array([0x6261, 0x6463]).subarray(1)).text(),
      (await new Response(form).text()).includes('name="name"\r\n\r\nvalue'),
      await Response.json({ a: 1 }).json(),
    ];
  }), ['http://localhost/a.txt', 'POST', 'omit',
    [['content-type', 'application/x-www-form-urlencoded;charset=UTF-8'], ['x', '1']],
    true, 'a=1', 'cd', true, { a: 1 }]);
});

test('a body is read once, unless it is cloned, and a fetch can be aborted', async () => {
  assert.deepEqual(await run(page, async () => {
    const response = await fetch(new Request('a.txt#part'));
    const copy = response.clone();
    const controller = new AbortController();
    const aborted = fetch('a.txt', { signal: controller.signal }).catch((error) => error.name);
    controller.abort();
    return [
      response instanceof Response, response.url, response.redirected, await response.text(),
      await response.text().catch((error) => error instanceof TypeError), await copy.text(), await aborted,
      await (await fetch('a.txt', { headers: { Range: 'bytes=3-' } })).text(),
      await (await fetch('data:text/plain;base64,YWI=')).text(),
      await (await fetch('data:;base64,Y W I')).text(),
    ];
  }), [true, 'http://localhost/a.txt', false, 'é text', true, 'é text', 'AbortError', 'text', 'ab', 'ab']);
});

test('streams carry bytes of the page\'s realm, and take no time', async () => {
  assert.deepEqual(await run(page, async () => {
    const start = performance.now();
    const response = await fetch('a.txt');
    const { value } = await response.body.getReader().read();
    const halves = new ReadableStream({
      start(controller) {
        for (const half of ['\ud83d', '\ude00']) controller.enqueue(half);
        controller.close();
      },
    });
    const text = (stream, ...steps) => new Response(steps.reduce((a, b) => a.pipeThrough(b), stream)).text();
    return [
      value instanceof Uint8Array && value.buffer instanceof ArrayBuffer, response.bodyUsed,
      await text((await fetch('a.gz')).body, new DecompressionStream('gzip')),
      await text(halves, new TextEncoderStream(), new CompressionStream('deflate'),
        new DecompressionStream('deflate')),
      await text(new Blob(['plain']).stream(), new DecompressionStream('gzip')).catch(({ name }) => name),
      (await new Blob(['é']).stream().pipeThrough(new TextDecoderStream()).getReader().read()).value,
      await new Promise((resolve) => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result);
        reader.readAsText(new Blob(['r']));
      }),
      performance.now() - start,
    ];
  }), [true, true, 'packed', '😀', 'TypeError', 'é', 'r', 0]);
});

test('WebAssembly compiles from bytes and from responses while the clock stands', async () => {
  assert.deepEqual(await run(page, async () => {
    const start = performance.now();
    let started = 0;
    const imports = { m: { f: () => started++ } };
    const { module, instance } = await WebAssembly.instantiateStreaming(fetch('a.wasm'), imports);
    const failures = [WebAssembly.compileStreaming(fetch('a.txt')), WebAssembly.compile(new Uint8Array(1))];
    return [
      await Promise.all(failures.map((failure) => failure.catch((error) => error.name))),
      [instance, await WebAssembly.instantiate(module, imports)]
        .map((made) => made instanceof WebAssembly.Instance),
      started, performance.now() - start,
    ];
  }), [['TypeError', 'CompileError'], [true, true], 2, 0]);
});

test('idle callbacks, marks and storage work, and the page is visible', async () => {
  assert.deepEqual(await run(page, async () => {
    performance.mark('start');
    const deadline = await new Promise(requestIdleCallback);
    let turns = 0;
    while (deadline.timeRemaining() > 0) turns++;
    performance.measure('idle', 'start');
    localStorage.key1 = 1;
    const [{ duration }] = performance.getEntriesByName('idle');
    return [turns, duration, localStorage.getItem('key1'), document.hidden];
  }), [50, 1, '1', false]);
});

test('the user agent is Chromium\'s, and names Rastra', async () => {
  assert.match(await page.evaluate('navigator.userAgent'), / Chrome\/\S+ Safari\/\S+ Rastra\/\S+$/);
});

test('crypto\'s random numbers follow the seed', async () => {
  const draw = '[...crypto.getRandomValues(new Uint32Array(2)), crypto.randomUUID()]';
  const [first, again] = [await page.evaluate(draw), await (await openHtml('')).evaluate(draw)];
  assert.deepEqual(again, first);
  assert.notDeepEqual(await page.evaluate(draw), first);
  assert.match(first[2], /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});

test('jsdom\'s classes keep their names in the bundle', async () => {
  assert.deepEqual(await run(page, () => Object.getOwnPropertyNames(window).filter((name) =>
    /^(HTML|CSS|XML|URL|Event|Blob|Headers|Text|DOME)/.test(name) && name !== 'HTMLDocument' &&
    typeof window[name] === 'function' && window[name].name !== name)), []);
});

test('a page that dies for lack of a browser API is told its name, and no other page is', async () => {
  const scripts = [
    'new AudioContext()',
    'const Socket = window.WebSocket || window.MozWebSocket; new Socket("ws://localhost")',
    'navigator.gpu.requestAdapter()',
    'if (!("indexedDB" in window)) throw new Error("too old")',
    'typeof AudioContext; myHelper()',
    '\n\n\n\n\nnull.x',
  ];
  const dying = await openHtml(scripts.map((script) => `<script>${script}</script>`).join('\n'));
  assert.deepEqual(findingsOf(dying).map((text) => /looked for (\S+), a browser API/.exec(text)?.[1]),
    ['AudioContext', 'WebSocket', 'navigator.gpu', 'indexedDB', undefined, undefined]);
});

test('a page has the focus, and may scroll and play sounds to no effect', async () => {
  const game = await openHtml(`<body><script>
    focus(); scrollTo(0, 1); document.body.scrollBy(0, 1); document.body.scrollIntoView();
    new Audio().play().then(() => window.state = [document.hasFocus(), scrollY]);
  </script>`);
  assert.deepEqual([await game.evaluate('state'), findingsOf(game)], [[true, 0], []]);
});

test('a page that would take touches in place of the mouse gets its clicks', async () => {
  const game = await openHtml(`<canvas id=c></canvas><script>
    const hasTouch = [window, document, c].some((owner) => 'ontouchstart' in owner);
    c.addEventListener(hasTouch ? 'touchstart' : 'mousedown', () => window.hit = true);
  </script>`);
  await game.click(1, 1);
  assert.equal(await game.evaluate('window.hit'), true);
});

test("performance.timing counts from the clock's start", async () => {
  const timed = await openHtml('<script>early = performance.timing.loadEventStart</script>', {},
    { clock: 'real' });
  assert.deepEqual(await run(timed, () => {
    const { navigationStart, domInteractive, loadEventStart } = performance.timing;
    const times = [navigationStart, domInteractive, loadEventStart, Date.now()];
    return [window.early, navigationStart - performance.timeOrigin, times.toSorted().join() === times.join()];
  }), [0, 0, true]);
  await timed.close();
});
