// What the tests of the bindings share: contexts that collect their findings, and a little drawing.
'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const path = require('node:path');
const vm = require('node:vm');
const createContext = require('rastra');
const { bindWebGL } = require('../../js/webgl');

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLANK = [0, 0, 0, 0];
const CORNERS_300 = 'in vec4 corner; void main() { gl_Position = corner; }';

// A context whose findings are in gl.findings.
function open(width = 4, height = 4, attributes = {}) {
  const findings = [];
  const gl = createContext(width, height, { onFinding: (finding) => findings.push(finding), ...attributes });
  assert.ok(gl, findings[0]?.message);
  return Object.assign(gl, { findings });
}

// A surface as a page has it, in a realm of its own. An image source is an object with `pixels`, and
// perhaps `converted` ones.
function openInRealm(attributes, owner, queueTask) {
  const realm = vm.runInNewContext('globalThis');
  const pixelsOf = (source, convertColors) => (convertColors && source.converted) || source.pixels;
  const { createSurface, interfaces } = bindWebGL(realm, { pixelsOf, queueTask });
  const surface = createSurface(4, 4, attributes, owner);
  return { realm, interfaces, surface, gl: surface.gl };
}

function fill(gl, color) {
  gl.clearColor(...color.map((channel) => channel / 255));
  gl.clear(gl.COLOR_BUFFER_BIT);
}

function read(gl, x = 0, y = 0, width = 1, height = 1) {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

// Links and uses a program with this fragment shader.
function useProgram(gl, fragmentSource) {
  const vertexSource = 'attribute vec4 corner; void main() { gl_Position = corner; }';
  return useSources(gl, vertexSource, `precision highp float; ${fragmentSource}`);
}

// The same in GLSL ES 3.00, with an output named `color`.
function useProgram300(gl, fragmentSource, vertexSource = CORNERS_300, program = undefined) {
  const start = '#version 300 es\nprecision highp float; precision highp int;';
  return useSources(gl, `${start} ${vertexSource}`, `${start} out vec4 color; ${fragmentSource}`, program);
}

function useSources(gl, vertexSource, fragmentSource, program = gl.createProgram()) {
  for (const [type, source] of [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    assert.equal(gl.getShaderInfoLog(shader), '');
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  assert.equal(gl.getProgramParameter(program, gl.LINK_STATUS), true, gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

// The default triangle covers the viewport.
function drawTriangle(gl, corners = [-1, -1, 3, -1, -1, 3]) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

// Binds a new texture, lets `upload` fill it, and gives its first `width` by `height` texels.
function uploadAndRead(gl, upload, width = 1, height = 1) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  upload();
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const texels = read(gl, 0, 0, width, height);
  assert.equal(gl.getError(), gl.NO_ERROR);
  return texels;
}

// Runs a function in a new process, with gc() at hand and this file's exports as its argument.
function runAlone(script, env = {}) {
  const source = `(${script})(require(${JSON.stringify(__filename)}))`;
  const preload = process.env.LD_PRELOAD ? ['--require', require.resolve('./sanitized-addon')] : [];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...preload, '--expose-gc', '-e', source], {
    cwd: path.join(__dirname, '../..'),
    // On a terminal the test runner asks for colours, which a number that is printed would then have.
    env: { ...process.env, FORCE_COLOR: undefined, ...env },
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  return { stdout, stderr };
}

module.exports = {
  BLANK,
  GREEN,
  RED,
  assert,
  createContext,
  drawTriangle,
  fill,
  open,
  openInRealm,
  read,
  runAlone,
  uploadAndRead,
  useProgram,
  useProgram300,
  useSources,
};
