// Seeded scenes that mix all kinds of state, target and update give the same bytes on any instruction set and
// number of threads, whatever recycled memory held before.
'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const { Program } = require('../../bench/kit/program');
const { dice, times } = require('../../bench/kit/numbers');
const createContext = require('../..');
const present = require('./instruction-sets');

const SCENES = 120, STEPS = 40, VERTICES = 9000, TEXTURE_SIDE = 33;
const FORMATS = ['RGBA8', 'RGB565', 'R8', 'SRGB8_ALPHA8', 'RGB10_A2', 'RG16F', 'RGBA16F', 'R11F_G11F_B10F'];
const COMPARISONS = ['LESS', 'LEQUAL', 'GREATER', 'EQUAL', 'NOTEQUAL', 'ALWAYS'];
const OPERATIONS = ['KEEP', 'REPLACE', 'INCR', 'DECR_WRAP', 'INVERT'];
const FACTORS = ['ONE', 'ZERO', 'SRC_ALPHA', 'ONE_MINUS_SRC_ALPHA', 'DST_COLOR'];
const FILTERS = ['NEAREST', 'LINEAR', 'LINEAR_MIPMAP_NEAREST', 'LINEAR_MIPMAP_LINEAR'];
const MODES = ['TRIANGLES', 'TRIANGLES', 'TRIANGLE_STRIP', 'LINES', 'POINTS'];
const SWITCHES = [
  'DEPTH_TEST', 'STENCIL_TEST', 'BLEND', 'SCISSOR_TEST', 'CULL_FACE', 'SAMPLE_ALPHA_TO_COVERAGE',
];
const VERTEX_SHADER = `layout(location = 0) in vec4 position; out vec4 v;
  void main() { gl_Position = position; v = fract(position.zxwy * 7.); gl_PointSize = 9. * v.x; }`;
const COLORS = ['v', 'texture(t, v.xy)', 'textureLod(t, v.yz, v.x * 4.)', 'texture(t, 1. / (v.xy - .5))'];
const ENDINGS = ['', '', 'if (v.y < .4) discard;', 'gl_FragDepth = v.w;'];
const ACTIONS = [
  'draw', 'draw', 'draw', 'changeState', 'changeTarget', 'clear', 'writeVertices', 'writeTexture',
];
const JUNK = Uint8Array.from({ length: 1 << 20 }, (_, i) => (i * 0x9e3779b1) >>> 24);

class Scene {
  constructor(gl, seed) {
    this.gl = gl;
    this.roll = dice(seed);
    this.programs = times(3, () => new Program(gl, VERTEX_SHADER, `
      in vec4 v; uniform sampler2D t; out vec4 color;
      void main() { color = ${this.pick(COLORS)}; ${this.pick(ENDINGS)} }`));
    this.targets = times(2, () => this.newTarget(this.pick(FORMATS), this.pick([0, 4]), this.int(150) + 1));
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 6, gl.RGBA8, TEXTURE_SIDE, TEXTURE_SIDE);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, 16 * VERTICES, gl.DYNAMIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    this.writeVertices(0, VERTICES);
    this.writeTexture();
    this.changeTarget();
  }

  int(end) {
    return Math.floor(this.roll(0, end));
  }

  pick(choices) {
    return choices[this.int(choices.length)];
  }

  constant(names) {
    return this.gl[this.pick(names)];
  }

  newTarget(format, samples, side) {
    const { gl } = this, framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const formats = { COLOR_ATTACHMENT0: format, DEPTH_STENCIL_ATTACHMENT: 'DEPTH24_STENCIL8' };
    for (const [point, stored] of Object.entries(formats)) {
      const renderbuffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl[stored], side, side);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl[point], gl.RENDERBUFFER, renderbuffer);
    }
    return { framebuffer, format, side };
  }

  // Vertices come in clusters, and a few lie far away.
  writeVertices(first = this.int(VERTICES), count = this.int(VERTICES - first) + 1) {
    const size = this.pick([0.05, 0.3]), floats = new Float32Array(4 * count);
    for (let i = 0, x = 0, y = 0; i < count; i++) {
      if (i % 6 === 0) [x, y] = [this.roll(-1, 1), this.roll(-1, 1)];
      const w = this.int(1000) ? this.roll(0.8, 1.2) : this.pick([-1, 0, 1e-4, 1e-20, NaN]);
      floats.set([x + this.roll(0, size), y + this.roll(0, size), this.roll(-1, 1), w], 4 * i);
    }
    this.gl.bufferSubData(this.gl.ARRAY_BUFFER, 16 * first, floats);
  }

  writeTexture() {
    const { gl } = this, side = this.int(TEXTURE_SIDE) + 1;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, JUNK, this.int(9999));
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, this.constant(FILTERS));
  }

  changeTarget() {
    const { gl } = this, { framebuffer, side } = this.pick(this.targets);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, side, side);
  }

  changeState() {
    const { gl } = this;
    for (const name of SWITCHES) gl[this.int(3) ? 'disable' : 'enable'](gl[name]);
    gl.depthFunc(this.constant(COMPARISONS));
    gl.stencilFunc(this.constant(COMPARISONS), this.int(3), 3);
    gl.stencilOp(...times(3, () => this.constant(OPERATIONS)));
    gl.blendFunc(...times(2, () => this.constant(FACTORS)));
    gl.scissor(this.int(40), this.int(40), this.int(150), this.int(150));
    gl.colorMask(...times(4, () => this.int(8) > 0));
  }

  clear() {
    const { gl } = this;
    gl.clearColor(...times(4, () => this.roll()));
    gl.clear(this.constant(['COLOR_BUFFER_BIT', 'DEPTH_BUFFER_BIT', 'STENCIL_BUFFER_BIT']));
  }

  draw() {
    const first = this.int(VERTICES), count = this.int(Math.min(VERTICES - first, this.pick([30, VERTICES])));
    const mode = this.constant(MODES), isLarge = mode === this.gl.TRIANGLE_STRIP;
    this.pick(this.programs).use();
    this.gl.drawArrays(mode, first, isLarge ? Math.min(count, 100) : count);
  }

  read({ framebuffer, format, side }) {
    const { gl } = this, isFloat = format.endsWith('F');
    const pixels = new (isFloat ? Float32Array : Uint8Array)(4 * side * side);
    const resolved = this.newTarget(format, 0, side);
    gl.disable(gl.SCISSOR_TEST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.blitFramebuffer(0, 0, side, side, 0, 0, side, side, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved.framebuffer);
    gl.readPixels(0, 0, side, side, gl.RGBA, isFloat ? gl.FLOAT : gl.UNSIGNED_BYTE, pixels);
    return Buffer.from(pixels.buffer);
  }
}

// Leaves the device spare memory of every size, full of junk.
function soilMemory(gl) {
  const buffers = [];
  for (let size = 200; size < JUNK.length; size = Math.ceil(size * 1.05)) {
    buffers.push(gl.createBuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers.at(-1));
    gl.bufferData(gl.ARRAY_BUFFER, JUNK.subarray(0, size), gl.STATIC_DRAW);
  }
  for (const buffer of buffers) gl.deleteBuffer(buffer);
}

function render(seed, { isa, threads, soils }) {
  process.env.RASTRA_ISA = isa;
  const gl = createContext(1, 1, { createWebGL2Context: true, threads });
  gl.getExtension('EXT_color_buffer_float');
  if (soils) soilMemory(gl);
  const scene = new Scene(gl, seed);
  for (let i = 0; i < STEPS; i++) scene[scene.pick(ACTIONS)]();
  const bytes = Buffer.concat(scene.targets.map((target) => scene.read(target)));
  assert.equal(gl.getError(), gl.NO_ERROR);
  gl.getExtension('STACKGL_destroy_context').destroy();
  return bytes;
}

test('random scenes are the same everywhere', () => {
  const [best, ...others] = present;
  let varied = 0;
  for (let seed = 0; seed < SCENES; seed++) {
    const expected = render(seed, { isa: best, threads: 1 }), isa = others[seed % others.length] ?? best;
    assert.ok(render(seed, { isa, threads: 3, soils: true }).equals(expected), `seed ${seed} on ${isa}`);
    varied += new Set(expected).size > 50;
  }
  assert.ok(varied > SCENES / 2, 'most pictures have many colours');
});
