// What an inspected surface finds and records. Each mistake is one change to a right drawing.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const createContext = require('rastra');
const { bindWebGL } = require('../../js/webgl');

const { createSurface } = bindWebGL(globalThis, { pixelsOf: () => undefined });

const VERTEX = `attribute vec3 place;
uniform mat4 model;
varying vec2 spot;
void main() { gl_Position = model * vec4(place, 1.0); spot = place.xy; }`;
const FRAGMENT = `precision mediump float;
uniform vec4 paint;
uniform sampler2D photo;
varying vec2 spot;
void main() { gl_FragColor = paint * texture2D(photo, spot); }`;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TRIANGLE = [-1, -1, 0, 1, -1, 0, -1, 1, 0];

const moved = (x, y, z, w = 1) => [...IDENTITY.slice(0, 12), x, y, z, w];
const fill = (gl, data) => gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
const at = (gl, name) => gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
const upload = (gl, size) => gl.texImage2D(
  gl.TEXTURE_2D, 0, gl.RGBA, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE,
  new Uint8Array(size * size * 4).fill(255),
);

function link(gl, vertex = VERTEX, fragment = FRAGMENT) {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
}

// A finding's stack starts in the step that is to blame, since each is a function of that name.
const STEPS = {
  program: (gl) => link(gl),
  data(gl) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    fill(gl, new Float32Array(TRIANGLE));
  },
  pointer: (gl) => gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0),
  enable: (gl) => gl.enableVertexAttribArray(0),
  model: (gl) => gl.uniformMatrix4fv(at(gl, 'model'), false, IDENTITY),
  paint: (gl) => gl.uniform4f(at(gl, 'paint'), 1, 0.5, 0, 1),
  texture(gl) {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    upload(gl, 1);
  },
  clear(gl) {
    gl.clearColor(0, 0, 1, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  },
  state() {},
  draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, 3),
  after() {},
};

function inspect(changes, { attributes = { antialias: false }, record, version } = {}) {
  const findings = [];
  const commands = [];
  const surface = createSurface(16, 16, attributes, {
    version,
    threads: 1,
    inspect: true,
    onFinding: (finding) => findings.push(finding),
    onCommand: (command) => commands.push(command),
  });
  if (record) surface.record(record);
  for (const step of Object.values({ ...STEPS, ...changes })) step(surface.gl, surface);
  surface.present();
  surface.conclude();
  const picture = surface.snapshot({ presented: true }).data;
  surface.destroy();
  return { findings, commands, picture, roots: findings.filter(({ cause }) => !cause) };
}

const none = () => {};
const setModel = (values) => ({ model: (gl) => gl.uniformMatrix4fv(at(gl, 'model'), false, values) });
const setPaint = (...values) => ({ paint: (gl) => gl.uniform4f(at(gl, 'paint'), ...values) });

// With a second attribute, for the colour.
const tinted = (point) => ({
  program: (gl) => link(
    gl,
    `attribute vec3 place, tint; varying vec3 shade;
    void main() { gl_Position = vec4(place, 1.0); shade = tint; }`,
    'precision mediump float; varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }',
  ),
  model: none,
  paint: none,
  state: (gl) => [point(gl), gl.enableVertexAttribArray(1)],
});

// The kind, the step to blame, what the message and fix say, and the change.
const MISTAKES = [
  ['unfed-attribute', 'pointer', /'place' is never enabled/, { enable: none }],
  ['unset-uniform', 'draw', /'model' is never set.*uniformMatrix4fv/, { model: none }],
  ['unset-uniform', 'draw', /'paint'.*transparent/, { paint: none }],
  ['unknown-uniform', 'paint', /'pant'.*'paint'/, { paint: (gl) => gl.uniform4f(at(gl, 'pant'), 1, 1, 1, 1) }],
  ['unknown-uniform', 'paint', /'u_colour'/, { paint: (gl) => gl.uniform4f(at(gl, 'u_colour'), 1, 1, 1, 1) }],
  ['not-finite-uniform', 'model', /'model' is set to NaN/, setModel(moved(undefined, 0, 0))],
  ['zero-matrix', 'model', /all zeros/, setModel(new Float32Array(16))],
  ['missing-texture', 'draw', /'photo'.*no texture is bound/, { texture: none }],
  ['incomplete-texture', 'state', /needs mipmaps/, { state: (gl) => upload(gl, 2) }],
  ['incomplete-texture', 'state', /3 by 3, not a power of two/, { state: (gl) => upload(gl, 3) }],
  ['clipped', 'draw', /x runs from 4 to 6/, setModel(moved(5, 0, 0))],
  ['clipped', 'draw', /far plane/, setModel(moved(0, 0, 2))],
  ['clipped', 'draw', /behind the camera/, setModel(moved(0, 0, 0, -1))],
  ['degenerate', 'draw', /same place/, { state: (gl) => fill(gl, new Float32Array(9)) }],
  ['not-finite', 'draw', /NaN/, { state: (gl) => fill(gl, new Float32Array(9).fill(NaN)) }],
  ['misread-buffer', 'state', /Float64Array/, { state: (gl) => fill(gl, new Float64Array(TRIANGLE)) }],
  ['invalid-operation', 'state', /plain array.*Float32Array/, { state: (gl) => fill(gl, TRIANGLE) }],
  ['overlapping-stride', 'pointer', /4 bytes/, {
    pointer: (gl) => gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 4, 0),
  }],
  ['invalid-value', 'enable', /'plaec'; did you mean 'place'/, {
    enable(gl) {
      gl.enableVertexAttribArray(gl.getAttribLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'plaec'));
    },
  }],
  ['empty', 'draw', /count is 0.*undefined/, { draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, undefined) }],
  ['unwritten-output', 'draw', /gl_PointSize/, { draw: (gl) => gl.drawArrays(gl.POINTS, 0, 3) }],
  ['unwritten-output', 'draw', /varying 'spot'/, {
    program: (gl) => link(gl, VERTEX.replace('spot = place.xy;', '')),
  }],
  ['culled', 'state', /wind counter-clockwise/, {
    state(gl) {
      gl.enable(gl.CULL_FACE);
      gl.frontFace(gl.CW);
    },
  }],
  ['viewport', 'state', /0 by 0/, { state: (gl) => gl.viewport(0, 0, 0, 0) }],
  ['stale-viewport', 'state', /32 by 8.*16 by 16/, { state: (gl, surface) => surface.resize(32, 8) }],
  ['scissored', 'state', /at \(14, 14\)/, {
    state(gl) {
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(14, 14, 2, 2);
    },
  }],
  ['discarded', 'draw', /discards every/, {
    program: (gl) => link(gl, VERTEX, FRAGMENT.replace('{', '{ if (spot.x < 9.0) discard;')),
  }],
  ['depth', 'state', /GREATER/, {
    state(gl) {
      gl.enable(gl.DEPTH_TEST);
      gl.depthFunc(gl.GREATER);
    },
  }],
  ['stale-depth', 'after', /not the depth buffer/, {
    state: (gl) => gl.enable(gl.DEPTH_TEST),
    after(gl) {
      gl.clear(gl.COLOR_BUFFER_BIT);
      STEPS.draw(gl);
    },
  }],
  ['no-depth-test', 'draw', /never enabled/, {
    state: (gl) => fill(gl, new Float32Array([...TRIANGLE, -1, -1, 0.5, -1, 1, 0.5, 1, -1, 0.5])),
    program: (gl) => link(gl, VERTEX, FRAGMENT.replace('paint *', 'paint * gl_FragCoord.z *')),
    draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, 6),
  }],
  ['no-depth-test', 'after', /painted over/, {
    ...setModel(moved(0, 0, 0, 2)),
    after(gl) {
      setModel(moved(0, 0, 1, 2)).model(gl);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
  }],
  ['stale-viewport', 'state', /CSS size/, { state: (gl) => gl.viewport(0, 0, 20, 20) }],
  ['scissor-off', 'state', /never enabled/, { state: (gl) => gl.scissor(0, 0, 2, 2) }],
  ['not-blended', 'state', /0\.5.*gl\.enable/, {
    paint: (gl) => gl.uniform4f(at(gl, 'paint'), 1, 0, 0, 0.5),
    state: (gl) => gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA),
  }],
  ['partly-lost', 'draw', /1 of a flat shape's 2/, {
    state(gl) {
      gl.enable(gl.CULL_FACE);
      fill(gl, new Float32Array([...TRIANGLE, 0, 0, 0, 0, 1, 0, 1, 0, 0]));
    },
    draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, 6),
  }],
  ['shared-data', 'state', /'tint'.*'place'/, tinted((gl) => {
    fill(gl, new Float32Array([-1, -1, 0, 1, 0, 0, 1, -1, 0, 0, 1, 0, -1, 1, 0, 0, 0, 1]));
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 24, 0);
    gl.vertexAttribPointer(1, 3, gl.FLOAT, false, 24, 0);
  })],
  ['not-normalized', 'state', /'tint'/, tinted((gl) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    fill(gl, new Uint8Array(9).fill(100));
    gl.vertexAttribPointer(1, 3, gl.UNSIGNED_BYTE, false, 0, 0);
  })],
  ['masked', 'state', /colorMask/, { state: (gl) => gl.colorMask(false, false, false, false) }],
  ['unchanged', 'draw', /same as the background/, { paint: (gl) => gl.uniform4f(at(gl, 'paint'), 0, 0, 1, 1) }],
  ['unchanged', 'paint', /alpha is 0/, {
    paint: (gl) => gl.uniform4f(at(gl, 'paint'), 1, 0, 0, 0),
    state(gl) {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    },
  }],
  ['invisible-color', 'paint', /alpha is 0/, setPaint(1, 0, 0, 0)],
  ['color-range', 'paint', /255, 128, 0.*0 to 1/, setPaint(255, 128, 0, 1)],
  ['color-range', 'state', /clearColor.*0 to 1/, {
    state: (gl) => [gl.clearColor(0, 0, 128, 1), gl.clear(gl.COLOR_BUFFER_BIT)],
  }],
  ['never-cleared', 'state', /stays transparent/, { clear: none, state: (gl) => gl.clearColor(0, 0, 1, 1) }],
  ['short-size', 'pointer', /takes 2.*holds 3/, {
    data: (gl) => [STEPS.data(gl), fill(gl, new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0]))],
    pointer: (gl) => gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0),
  }],
  ['unread-buffer', 'after', /vertexAttribPointer again/, {
    after: (gl) => [STEPS.data(gl), setPaint(0, 1, 0, 1).paint(gl), STEPS.draw(gl)],
  }],
  ['culled', 'draw', /camera, which is inside/, {
    ...setModel([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]),
    state(gl) {
      gl.enable(gl.CULL_FACE);
      fill(gl, new Float32Array([-1, -1, 1, -1, 1, 1, 1, -1, 1, -1, -1, -1, -1, 1, -1, 1, -1, -1]));
    },
    draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, 6),
  }],
  ['cleared-away', 'after', /erases/, { after: (gl) => gl.clear(gl.COLOR_BUFFER_BIT) }],
  ['resized-away', 'after', /size/, { after: (gl, surface) => surface.resize(16, 16) }],
  ['never-shown', 'state', /none to the canvas/, {
    state(gl) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      const target = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, target);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA4, 16, 16);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
    },
  }],
];

for (const [kind, step, words, changes] of MISTAKES) {
  test(`${kind} is the one root, at its call: ${words.source}`, () => {
    const { roots } = inspect(changes);
    assert.deepEqual(roots.map((root) => root.kind), [kind]);
    assert.match(`${roots[0].message} ${roots[0].fix}`, words);
    const inStep = new RegExp(`at (${Object.keys(STEPS).join('|')}) `);
    assert.equal(inStep.exec(roots[0].stack)?.[1], step);
  });
}

const RIGHT = {
  'as it is': {},
  'with a draw that is off screen, and one that is hidden': {
    state: (gl) => gl.enable(gl.DEPTH_TEST),
    after(gl) {
      for (const model of [moved(5, 0, 0), moved(0, 0, 0.5)]) {
        setModel(model).model(gl);
        STEPS.draw(gl);
      }
    },
  },
  'with a draw that is cleared away': { after: (gl) => [STEPS.clear(gl), STEPS.draw(gl)] },
  'with a mask that is drawn before its colour is set': {
    paint(gl) {
      gl.colorMask(false, false, false, false);
      STEPS.draw(gl);
      gl.colorMask(true, true, true, true);
      STEPS.paint(gl);
    },
    clear: none,
  },
  'with a pass for picking, whose colours are numbers': {
    ...setPaint(1 / 255, 0, 0, 0),
    after: (gl) => [STEPS.clear(gl), STEPS.paint(gl), STEPS.draw(gl)],
  },
  'with a colour that is not finite in the first frame alone': {
    program: (gl) => link(gl, VERTEX, FRAGMENT.replace('paint *', 'paint / paint.a *')),
    ...setPaint(0, 0, 0, 0),
    after: (gl, surface) => [surface.present(), STEPS.clear(gl), STEPS.paint(gl), STEPS.draw(gl)],
  },
  'with an overlay that has faded out': {
    after(gl) {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      link(gl, VERTEX, FRAGMENT.replace('* texture2D(photo, spot)', ''));
      for (const step of [STEPS.model, setPaint(0, 0, 0, 0).paint, STEPS.draw]) step(gl);
    },
  },
  'with each side drawn in turn': {
    state: (gl) => [gl.enable(gl.CULL_FACE), gl.cullFace(gl.FRONT)],
    after: (gl) => [gl.cullFace(gl.BACK), STEPS.draw(gl)],
  },
  'with bytes that saturate to what they meant': setPaint(255, 0, 0, 255),
  'with a buffer for each draw, of which one is drawn in part': {
    after(gl) {
      STEPS.data(gl);
      fill(gl, new Float32Array([...TRIANGLE, 1, 1, 0]));
      for (const step of [STEPS.pointer, setPaint(0, 1, 0, 1).paint, STEPS.draw]) step(gl);
    },
  },
  'with names that are only probed': { state: (gl) => gl.uniform1f(at(gl, 'time'), 1) },
  'with a texture that arrives in the next frame': {
    texture: none,
    after: (gl, surface) => [surface.present(), STEPS.texture(gl), STEPS.draw(gl)],
  },
  'with a sampler and an offset that zero switches off': {
    program: (gl) => link(gl, VERTEX, `precision mediump float; uniform vec4 paint; uniform float amount;
      uniform sampler2D photo; varying vec2 spot;
      void main() { gl_FragColor = mix(paint, texture2D(photo, spot), amount); }`),
    texture: none,
  },
};

for (const [name, changes] of Object.entries(RIGHT)) {
  test(`a right drawing has no finding ${name}`, () => assert.deepEqual(inspect(changes).findings, []));
}

test('all that follows from a failed compile folds under it, and it has its place in the shader', () => {
  const source = FRAGMENT.replace('paint * ', '/* é */ piant * ');
  const { findings: [root, ...rest] } = inspect({
    program(gl) {
      link(gl, VERTEX, source);
    },
    model: none,
    paint: none,
  });
  assert.equal(root.kind, 'compile');
  assert.deepEqual(root.shader, { stage: 'fragment', source, line: 5, column: 38 });
  assert.deepEqual(rest.map(({ kind, cause }) => [kind, cause]), [
    ['link', root.id], ['invalid-operation', root.id], ['invalid-operation', root.id],
  ]);
});

test('a failed compile says what to change', () => {
  const cases = [
    [undefined, /JavaScript's undefined/],
    [Promise.resolve(), /await/],
    ['attribute vec4 a; // The place. void main() {}', /one line/],
    ['attribute vec3 a; void main() { gl_Position = a; }', /vec4\(value, 1\.0\)/],
    ['attribute vec3 a; uniform mat4 m; void main() { gl_Position = m * a; }', /vec4\(value, 1\.0\)/],
    ['attribute vec4 a; void main() { vec2 b = a; }', /value\.xy\b/],
  ];
  for (const [source, words] of cases) {
    const program = (gl) => link(gl, String(source));
    const [{ message, fix }] = inspect({ program, model: none, paint: none }).roots;
    assert.match(`${message} ${fix}`, words);
  }
});

const LAYERS = {
  state(gl) {
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    const far = TRIANGLE.map((value, i) => (i % 3 === 2 ? 0.5 : value));
    const turned = [...TRIANGLE.slice(3, 6), ...TRIANGLE.slice(0, 3), ...TRIANGLE.slice(6)];
    fill(gl, new Float32Array([...TRIANGLE, ...far, ...turned, ...TRIANGLE.map((value) => value + 9)]));
  },
  draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, 12),
  after: (gl) => gl.drawArrays(gl.TRIANGLES, 3, 3),
};

for (const antialias of [false, true]) {
  test(`a pixel's history has each fragment and the test that rejected it (antialias: ${antialias})`, () => {
    const { commands } = inspect(LAYERS, { attributes: { antialias }, record: { pixel: { x: 1, y: 11 } } });
    assert.deepEqual(commands[0].history, { after: [0, 0, 1, 1] });
    const { fragments, after } = commands[1].history;
    assert.deepEqual(fragments.map(({ primitive, depth, rejected }) => [primitive, depth, rejected]), [
      [0, 0.5, undefined], [1, 0.75, 'depth'], [2, 0.5, 'culled'],
    ]);
    assert.deepEqual(fragments[0].varyings, [{ name: 'spot', values: [-0.8125, -0.4375] }]);
    assert.deepEqual(fragments[0].color, [1, 0.5, 0, 1]);
    assert.deepEqual(fragments[0].result, after);
    assert.equal(commands[2].history.fragments[0].rejected, 'depth');
  });
}

test('a record counts what each step lost, and shows what the draw used', () => {
  const { commands: [clear, draw, hidden], picture } = inspect(LAYERS, { record: { pictureSize: 16 } });
  assert.deepEqual(clear.cleared, { color: [0, 0, 1, 1], depth: 1 });
  const { changed } = draw.counts;
  assert.ok(changed === 120 || changed === 136); // Half of 256, with or without the diagonal.
  assert.deepEqual(draw.counts, {
    vertices: 12, instances: 1, primitives: 4, notFinite: 0, clipped: 1, degenerate: 0, culled: 1,
    samples: 2 * changed, scissored: 0, discarded: 0, stencil: 0, depth: 0, passed: 2 * changed, changed,
  });
  assert.deepEqual([draw.vanished, hidden.vanished, hidden.counts.depth], [undefined, 'depth', changed]);
  assert.deepEqual([...draw.details.picture.data], [...picture]);
  assert.deepEqual([...draw.details.wireframe.slice(0, 8)], [0, 16, 16, 16, 16, 16, 0, 0]);
  assert.equal(hidden.details.program, draw.details.program);
  assert.equal(draw.details.program.fragment, FRAGMENT);
  assert.deepEqual(draw.details.uniforms.find(({ name }) => name === 'paint').values, [1, 0.5, 0, 1]);
  assert.deepEqual([...draw.details.textures[0].picture.data], [255, 255, 255, 255]);
  assert.match(draw.stack, /^ +at .*draw /);
});

test("a depth texture's picture runs from black at its nearest to white", () => {
  function texture(gl) {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    const depths = new Float32Array([0.5, 0.75, 0.625, 1]);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, 2, 2, 0, gl.DEPTH_COMPONENT, gl.FLOAT, depths);
  }
  const { commands: [, draw] } = inspect({ texture }, { version: 2, record: { pictureSize: 1 } });
  const greens = [...draw.details.textures[0].picture.data].filter((_, i) => i % 4 === 1);
  assert.deepEqual(greens, [127, 255, 0, 255]);
});

test('a draw that is off screen has a wireframe all the same', () => {
  const { commands: [, draw] } = inspect(setModel(moved(5, 0, 0)), { record: { pictureSize: 1 } });
  assert.deepEqual([draw.vanished, ...draw.details.wireframe.slice(0, 4)], ['clipped', 40, 16, 56, 16]);
});

test("each instance has its own fragment, and inspection leaves a script's query and picture alone", () => {
  let passed;
  const changes = {
    program: (gl) => link(
      gl,
      `#version 300 es
      in vec3 place; flat out int which;
      void main() { gl_Position = vec4(place, 1); which = gl_InstanceID; }`,
      `#version 300 es
      precision highp float; flat in int which; out vec4 colour;
      void main() { if (which == 1) discard; colour = vec4(which, 0, 0, 4) / 4.0; }`,
    ),
    draw(gl) {
      const query = gl.createQuery();
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 3);
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
      passed = gl.getError() === gl.NO_ERROR;
    },
  };
  const { commands, picture } = inspect(changes, { version: 2, record: { pixel: { x: 0, y: 15 } } });
  const seen = commands[1].history.fragments.map(({ varyings, color, rejected }) =>
    [varyings[0].values[0], color?.[0], rejected]);
  assert.deepEqual(seen, [[0, 0, undefined], [1, undefined, 'discarded'], [2, 0.5, undefined]]);
  assert.equal(commands[1].counts.discarded * 3, commands[1].counts.samples);
  assert.deepEqual([...picture.slice(15 * 64, 15 * 64 + 4)], [128, 0, 0, 255]);
  assert.ok(passed);
});

test('a Node context with inspect reports at readPixels, once', () => {
  const kinds = [];
  const gl = createContext(16, 16, { inspect: true, onFinding: ({ kind }) => kinds.push(kind) });
  for (const step of Object.values({ ...STEPS, texture: none })) step(gl);
  assert.deepEqual(kinds, []);
  for (let i = 0; i < 2; i++) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  assert.deepEqual(kinds, ['missing-texture']);
});
