// Makes seeded random WebGL 2 calls on two contexts, of which one has its picture taken in every frame and so
// never skips. Many calls are invalid, in the same way on both.
/* global document, requestAnimationFrame, window */
'use strict';

const SIDE = 16;
const CALLS_IN_A_FRAME = 14;

const VERTEX = `layout(location = 0) in vec4 a; uniform vec4 u; out vec2 at; out vec4 moved;
  void main() { gl_Position = a; gl_PointSize = 9.; at = a.xy * .5 + .5; moved = vec4(a.yx, u.z, 1); }`;
const FRAGMENT_HEAD = `precision highp float; precision highp sampler3D; precision highp sampler2DArray;
  uniform vec4 u; uniform sampler2D flat_; uniform samplerCube cube; uniform sampler3D volume;
  uniform sampler2DArray layers; uniform Block { vec4 block; }; in vec2 at;
  layout(location = 0) out vec4 c; layout(location = 1) out vec4 d;
  void cut() { if (at.x > u.x) discard; }`;
const FRAGMENTS = [
  'c = u;',
  'c = d = fract(u + block);',
  'if (u.x > .5) return; c = u; d = u.wzyx;',
  'cut(); c = u;',
  'c = fract(textureLod(flat_, at, u.y * 2.) + u);',
  'c = fract(texelFetch(flat_, ivec2(at * 4.), int(u.y * 3.)) + u);',
  'c = fract(textureLod(cube, vec3(at, u.x) - .5, u.y * 2.) + u);',
  'c = fract(textureLod(volume, vec3(at, u.x), u.y * 2.) + texture(layers, vec3(at, u.z)));',
];
const SQUARE = [[-1, -1], [1, -1], [-1, 1], [-1, 1], [1, -1], [1, 1]].flatMap((xy) => [...xy, 0, 1]);

function makeProgram(gl, fragment) {
  const program = gl.createProgram();
  const sources = [
    [gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, `${FRAGMENT_HEAD} void main() { ${fragment} }`],
  ];
  for (const [stage, source] of sources) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['moved'], gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  for (const [unit, name] of ['flat_', 'cube', 'volume', 'layers'].entries()) {
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  return program;
}

function makePlayer(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const random = () => ((state = Math.imul(state, 1664525) + 1013904223 | 0) >>> 8) / 2 ** 24;
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const isOdd = () => random() < 0.15;
  const four = () => Array.from({ length: 4 }, random);
  const area = () => isOdd() ? [pick(0, 3), pick(0, 3), 8, 8] : [0, 0, SIDE, SIDE];

  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.width = canvas.height = SIDE;
  const gl = canvas.getContext('webgl2', {
    antialias: pick(true, false), preserveDrawingBuffer: pick(true, false), alpha: !isOdd(), stencil: true,
  });
  gl.getExtension('EXT_color_buffer_float');
  const seen = [];
  const programs = FRAGMENTS.map((fragment) => makeProgram(gl, fragment));
  const buffers = [0, 1, 2].map(() => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, 4 * SIDE * SIDE, gl.DYNAMIC_DRAW);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(SQUARE));
    return buffer;
  });
  gl.enableVertexAttribArray(0);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint8Array.of(0, 1, 2, 3, 4, 5), gl.DYNAMIC_DRAW);

  // Each kind of texture has a unit of its own.
  const targets = [gl.TEXTURE_2D, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_3D, gl.TEXTURE_2D_ARRAY];
  function bind({ unit, texture }) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(targets[unit], texture);
    return targets[unit];
  }
  function makeTexture(unit, format = pick(gl.RGBA8, gl.RGBA8, gl.RGB8, gl.SRGB8_ALPHA8, gl.RGBA16F)) {
    const made = { unit, texture: gl.createTexture() };
    if (unit < 2) gl.texStorage2D(bind(made), 3, format, SIDE, SIDE);
    else gl.texStorage3D(bind(made), 3, format, SIDE, SIDE, 4);
    return made;
  }
  const textures = [0, 0, 0, 1, 2, 3].map((unit) => makeTexture(unit));
  const depth = makeTexture(0, gl.DEPTH24_STENCIL8);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  const framebuffers = [gl.createFramebuffer(), gl.createFramebuffer()];

  function attach(target, point, { unit, texture }, level, layer) {
    const face = unit === 1 ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : gl.TEXTURE_2D;
    if (unit < 2) gl.framebufferTexture2D(target, point, face, texture, level);
    else gl.framebufferTextureLayer(target, point, texture, level, layer);
  }
  function aim(target, isCanvas = random() < 0.3) {
    gl.bindFramebuffer(target, isCanvas ? null : framebuffers[Number(target === gl.READ_FRAMEBUFFER)]);
    if (isCanvas) return;
    const level = Number(isOdd());
    attach(target, gl.COLOR_ATTACHMENT0, pick(...textures), level, pick(0, 1));
    const none = { unit: 0, texture: null };
    const hasSecond = isOdd();
    attach(target, gl.COLOR_ATTACHMENT1, hasSecond ? pick(...textures) : none, level, 0);
    attach(target, gl.DEPTH_STENCIL_ATTACHMENT, pick(depth, none), level, 0);
    if (target === gl.READ_FRAMEBUFFER) return;
    gl.drawBuffers([isOdd() ? gl.NONE : gl.COLOR_ATTACHMENT0, hasSecond ? gl.COLOR_ATTACHMENT1 : gl.NONE]);
  }
  function prepare() {
    aim(gl.DRAW_FRAMEBUFFER);
    const switches = ['BLEND', 'DEPTH_TEST', 'STENCIL_TEST', 'SCISSOR_TEST', 'SAMPLE_ALPHA_TO_COVERAGE',
      'SAMPLE_COVERAGE', 'RASTERIZER_DISCARD'];
    for (const name of switches) gl[random() < 0.08 ? 'enable' : 'disable'](gl[name]);
    gl.scissor(...area());
    gl.viewport(...area());
    gl.colorMask(true, !isOdd(), true, true);
    gl.depthFunc(pick(gl.LESS, gl.ALWAYS));
  }
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.sampleCoverage(0.5, false);
  gl.stencilFunc(gl.EQUAL, 0, 1);
  gl.stencilOp(gl.INCR, gl.KEEP, gl.INCR);

  function draw(captures = false) {
    prepare();
    const program = pick(...programs);
    gl.useProgram(program);
    gl.uniform4fv(gl.getUniformLocation(program, 'u'), four());
    bind(pick(depth, ...textures.slice(0, 3)));
    const from = pick(0, 1);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[from]);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, null);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffers[2]);
    const mode = isOdd() ? pick(gl.POINTS, gl.LINES) : gl.TRIANGLES;
    if (captures) {
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1 - from]);
      gl.beginTransformFeedback(mode);
      gl.drawArrays(mode, 0, 6);
      gl.endTransformFeedback();
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    } else if (isOdd()) {
      gl.drawElements(mode, 6, gl.UNSIGNED_BYTE, 0);
    } else {
      gl.drawArrays(mode, 0, 6);
    }
  }
  function read() {
    const isFloat = gl.getParameter(gl.IMPLEMENTATION_COLOR_READ_TYPE) !== gl.UNSIGNED_BYTE;
    const pixels = new (isFloat ? Float32Array : Uint8Array)(4 * SIDE * SIDE);
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, isFloat ? gl.FLOAT : gl.UNSIGNED_BYTE, pixels);
    seen.push(pixels.reduce((hash, value) => Math.imul(hash, 31) + value * 255 | 0, 0));
  }
  function withBuffer(target, action) {
    gl.bindBuffer(target, pick(...buffers));
    action();
    gl.bindBuffer(target, null);
  }
  const queries = [];
  const PLANES = [gl.COLOR_BUFFER_BIT, gl.DEPTH_BUFFER_BIT, gl.STENCIL_BUFFER_BIT];

  const common = [
    draw, draw, draw,
    () => {
      prepare();
      gl.clearColor(...four());
      gl.clear(PLANES.reduce((all, bit) => isOdd() ? all : all | bit, 0));
    },
  ];
  const rare = [
    () => draw(true),
    () => {
      queries.push(gl.createQuery());
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, queries.at(-1));
      draw();
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
    },
    () => queries.length > 2 && seen.push(gl.getQueryParameter(queries.shift(), gl.QUERY_RESULT)),
    () => read(aim(gl.READ_FRAMEBUFFER)),
    () => {
      prepare();
      aim(gl.READ_FRAMEBUFFER);
      gl.blitFramebuffer(...area(), ...area(), pick(PLANES[0], ...PLANES), gl.NEAREST);
    },
    () => {
      aim(gl.READ_FRAMEBUFFER);
      gl.copyTexSubImage2D(bind(textures[pick(0, 1, 2)]), 0, 0, 0, ...area());
    },
    () => gl.invalidateFramebuffer(gl.DRAW_FRAMEBUFFER, [pick(gl.COLOR, gl.COLOR_ATTACHMENT0)]),
    () => gl.generateMipmap(bind(pick(...textures))),
    () => gl.texParameteri(bind(pick(...textures)), gl.TEXTURE_BASE_LEVEL, pick(0, 0, 1)),
    () => gl.texParameteri(bind(pick(...textures)), gl.TEXTURE_MIN_FILTER,
      pick(gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR)),
    () => {
      const index = pick(0, 1, 2, 3, 4, 5);
      gl.deleteTexture(textures[index].texture);
      textures[index] = makeTexture(textures[index].unit);
    },
    () => withBuffer(gl.PIXEL_UNPACK_BUFFER,
      () => gl.texSubImage2D(bind(textures[0]), 0, ...area(), gl.RGBA, gl.UNSIGNED_BYTE, 0)),
    () => withBuffer(gl.PIXEL_PACK_BUFFER, () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, 0)),
    () => withBuffer(gl.ARRAY_BUFFER, () => gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(SQUARE))),
    () => withBuffer(gl.ARRAY_BUFFER, () => gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(four()))),
    () => withBuffer(gl.COPY_READ_BUFFER, () => withBuffer(gl.COPY_WRITE_BUFFER,
      () => gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 16, 16))),
    () => gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, Uint8Array.of(pick(0, 0, 1))),
    () => isOdd() && (canvas.width = pick(SIDE, SIDE + 1)),
  ];

  return {
    canvas,
    frame() {
      for (let call = 0; call < CALLS_IN_A_FRAME; call++) pick(...random() < 0.65 ? common : rare)();
    },
    finish() {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffers[1]);
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, null, 0);
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, null, 0);
      for (const texture of textures) read(attach(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, 0));
      seen.push(canvas.toDataURL());
      gl.getExtension('WEBGL_lose_context').loseContext();
      return seen;
    },
  };
}

// Resolves with what each context has read.
window.play = async (seed, frames) => {
  const [skipped, watched] = [makePlayer(seed), makePlayer(seed)];
  for (let frame = 1; frame <= frames; frame++) {
    await new Promise(requestAnimationFrame);
    skipped.frame();
    watched.frame();
    watched.canvas.toDataURL();
  }
  return [skipped.finish(), watched.finish()];
};
