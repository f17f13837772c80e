// A page's frame is the same whether the frames before it were skipped, or each had its picture taken.
/* global document, requestAnimationFrame, window */
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { open } = require('rastra/page');
const { openHtml } = require('../page/support');

const FRAMES = 24;

// The last picture, and what the page has put in `seen`.
async function outcome(opening, watchesEachFrame) {
  const page = await opening;
  try {
    for (let frame = 0; frame < FRAMES; frame++) {
      await page.advance(1);
      if (watchesEachFrame) await page.screenshot();
    }
    const png = await page.screenshot();
    return { png, seen: await page.evaluate('window.seen ?? null'), messages: page.messages };
  } finally {
    await page.close();
  }
}

async function compare(openPage) {
  const [skipped, watched] = await Promise.all([outcome(openPage(), false), outcome(openPage(), true)]);
  assert.deepEqual(skipped, watched);
  assert.deepEqual(skipped.messages, []);
  return skipped;
}

// Runs in the page. Gives a context whose draws are points, with the given body as their fragment shader.
function setUp(attributes, fragment) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.width = canvas.height = 32;
  const gl = canvas.getContext('webgl2', attributes);
  const program = gl.createProgram();
  const sources = {
    [gl.VERTEX_SHADER]: `uniform float x;
      void main() { gl_Position = vec4(x, 0, 0, 1); gl_PointSize = 9.; }`,
    [gl.FRAGMENT_SHADER]: `precision highp float; uniform float x; out vec4 color;
      void main() { ${fragment} }`,
  };
  for (const [stage, source] of Object.entries(sources)) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const draw = (x) => {
    gl.uniform1f(gl.getUniformLocation(program, 'x'), x);
    gl.drawArrays(gl.POINTS, 0, 1);
  };
  const animate = (step, frame = 1) => requestAnimationFrame(() => {
    step(frame);
    animate(step, frame + 1);
  });
  return { gl, draw, animate };
}

const openScript = (script, options) =>
  openHtml(`<body><script>${setUp}; (${script})()</script>`, {}, options);

test('shadows, bloom and trails in three.js', async () => {
  await compare(() => open(path.join(__dirname, 'pages/composer.html'), {
    root: path.join(__dirname, '../..'),
    viewport: { width: 128, height: 72 },
    initScript: "window.effects = ['trails', 'bloom', 'fxaa']",
  }));
});

test('random calls read the same from a context that skips as from one that does not', async (t) => {
  const script = fs.readFileSync(path.join(__dirname, 'pages/random.js'));
  const page = await openHtml('<body><script src=random.js></script>', { 'random.js': script });
  t.after(() => page.close());
  for (let seed = 1; seed <= 25; seed++) {
    const [skipped, watched] = await page.evaluate(`play(${seed}, ${FRAMES})`);
    assert.deepEqual(skipped, watched, `seed ${seed}`);
  }
});

test('a preserved drawing buffer accumulates, and reads, queries and data URLs see it', async () => {
  const { seen } = await compare(() => openScript(() => {
    const { gl, draw, animate } = setUp({ preserveDrawingBuffer: true }, 'color = vec4(2. / 255.);');
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    const query = gl.createQuery();
    const pixel = new Uint8Array(4);
    window.seen = {};
    animate((frame) => {
      if (frame === 5) gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
      draw(frame / 200);
      if (frame === 5) gl.endQuery(gl.ANY_SAMPLES_PASSED);
      if (frame === 7) window.seen.passed = gl.getQueryParameter(query, gl.QUERY_RESULT);
      if (frame === 12) gl.readPixels(16, 16, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      if (frame === 18) window.seen.url = gl.canvas.toDataURL();
      window.seen.red = pixel[0];
    });
  }));
  assert.equal(seen.red, 24);
  assert.equal(seen.passed, 1);
});

test('a context that is lost and restored while frames are skipped', async () => {
  const { seen } = await compare(() => openScript(() => {
    const { gl, animate } = setUp({}, 'color = vec4(1);');
    const extension = gl.getExtension('WEBGL_lose_context');
    gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    animate((frame) => {
      gl.clearColor(frame / 255, 0, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      if (frame === 8) extension.loseContext();
      if (frame === 12) extension.restoreContext();
      window.seen = gl.isContextLost();
    });
  }));
  assert.equal(seen, false);
});

// A loop that never ends would lose the context, so it shows which frames were drawn.
test('a frame that nothing depends on is not drawn, and one that is looked at is', async (t) => {
  const page = await openScript(() => {
    const { draw, animate } = setUp({}, 'color = vec4(1); while (x > 0.) color = color.yzwx * x;');
    animate((frame) => draw(frame % 10 === 0 ? 0.5 : 0));
  }, { timeout: 600_000 });
  t.after(() => page.close());
  await page.advance(15);
  await page.screenshot();
  assert.deepEqual(page.messages, []);
  await page.advance(5);
  await page.screenshot();
  assert.match(page.messages[0].text, /the WebGL context was lost/);
});
