// The part of WebGL 2 that the scenes use, straight on an EGL library with no validation in between. The
// functions and constants come from the system's GLES headers, and Koffi calls them.
//
// Usage: node egl.js LIBRARY SCENE BUDGET writes the time and the pixels in V8's serial format. A process to
// itself keeps one driver's threads and symbols away from another's.
'use strict';

const fs = require('node:fs');
const { serialize } = require('node:v8');
const koffi = require('koffi');
const { attributesOf, measure } = require('../frames');
const { USUAL_JOB } = require('../scenes');

const EGL = {
  PLATFORM_SURFACELESS: 0x31dd, SURFACE_TYPE: 0x3033, PBUFFER_BIT: 1, RENDERABLE_TYPE: 0x3040, ES3_BIT: 0x40,
  MAJOR_VERSION: 0x3098, NONE: 0x3038,
};
const C_TYPES = { void: 'void', GLfloat: 'float', GLintptr: 'intptr_t', GLsizeiptr: 'intptr_t' };

/** Makes an ES 3 context current, and returns its library's eglGetProcAddress. */
function makeCurrent(library) {
  const configs = [null];
  const display = library.func('void *eglGetPlatformDisplay(int, void *, void *)')(
    EGL.PLATFORM_SURFACELESS, null, null);
  library.func('int eglInitialize(void *, void *, void *)')(display, null, null);
  const wanted = [EGL.SURFACE_TYPE, EGL.PBUFFER_BIT, EGL.RENDERABLE_TYPE, EGL.ES3_BIT, EGL.NONE];
  library.func('int eglChooseConfig(void *, int *, _Out_ void **, int, _Out_ int *)')(
    display, wanted, configs, 1, [0]);
  const context = library.func('void *eglCreateContext(void *, void *, void *, int *)')(
    display, configs[0], null, [EGL.MAJOR_VERSION, 3, EGL.NONE]);
  if (!context) throw new Error('the EGL library gives no OpenGL ES 3 context');
  library.func('int eglMakeCurrent(void *, void *, void *, void *)')(display, null, null, context);
  return library.func('void *eglGetProcAddress(const char *)');
}

/** @param {string} declaration A C parameter, or a result type. */
function typeOf(declaration) {
  if (declaration.includes('*const*')) return 'const char **';
  if (declaration.includes('const GLchar *')) return 'const char *';
  if (/\*(pointer|indices)$/.test(declaration)) return 'intptr_t'; // An offset into a buffer.
  return declaration.includes('*') ? 'void *' : (C_TYPES[declaration.trim().split(' ')[0]] ?? 'int');
}

/** The ES 3 functions and constants, under WebGL's names. @param {(name: string) => unknown} addressOf */
function bindHeaders(addressOf) {
  const [core, extensions] = ['GLES3/gl3.h', 'GLES2/gl2ext.h']
    .map((name) => fs.readFileSync(`/usr/include/${name}`, 'utf8'));
  const entries = [...(core + extensions).matchAll(/#define GL_(\w+) +(0x[0-9A-F]+|\d+)\b/g)]
    .map(([, name, value]) => [name, Number(value)]);
  for (const [, result, name, list] of core.matchAll(/GL_APICALL (.*)GL_APIENTRY gl(\w+) \((.*)\);/g)) {
    const type = koffi.proto(`gl${name}`, typeOf(result), list === 'void' ? [] : list.split(',').map(typeOf));
    entries.push([name[0].toLowerCase() + name.slice(1), koffi.decode(addressOf(`gl${name}`), type)]);
  }
  return Object.fromEntries(entries);
}

/** The calls whose arguments differ between WebGL and C. @param {Record<string, any>} c */
function adapters(c) {
  const out = new Int32Array(1);
  const take = (get, ...args) => (get(...args, out), out[0]);
  const makers = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'TransformFeedback']
    .map((kind) => [`create${kind}`, () => take(c[`gen${kind}s`], 1)]);
  return {
    ...Object.fromEntries(makers),
    createQuery: () => take(c.genQueries, 1),
    getExtension: () => c,
    getProgramParameter: (program, name) => take(c.getProgramiv, program, name),
    getProgramInfoLog(program) {
      const log = Buffer.alloc(4096);
      c.getProgramInfoLog(program, log.length, out, log);
      return log.toString('utf8', 0, out[0]);
    },
    shaderSource: (shader, source) => c.shaderSource(shader, 1, [source], null),
    transformFeedbackVaryings: (program, names, mode) =>
      c.transformFeedbackVaryings(program, names.length, names, mode),
    bindBufferBase: (target, index, buffer) => c.bindBufferBase(target, index, buffer ?? 0),
    bufferData: (target, data, usage) => c.bufferData(target, data.byteLength, data, usage),
    bufferSubData: (target, offset, data) => c.bufferSubData(target, offset, data.byteLength, data),
    compressedTexImage2D: (...args) => c.compressedTexImage2D(...args.toSpliced(6, 0, args[6].byteLength)),
    drawBuffers: (buffers) => c.drawBuffers(buffers.length, Int32Array.from(buffers)),
    uniformMatrix4fv: (location, _, values) => c.uniformMatrix4fv(location, values.length / 16, 0, values),
    colorMask: (...channels) => c.colorMask(...channels.map(Number)),
    depthMask: (on) => c.depthMask(Number(on)),
    vertexAttribPointer: (index, size, type, normalized, stride, offset) =>
      c.vertexAttribPointer(index, size, type, Number(normalized), stride, offset),
  };
}

/** Stands framebuffers in for the canvas, with a resolve before each read if it is multisampled. */
function addCanvas(gl, { width, height }, { antialias, depth }) {
  const { bindFramebuffer, readPixels } = gl;
  function framebuffer(samples, attachments) {
    const made = gl.createFramebuffer();
    bindFramebuffer(gl.FRAMEBUFFER, made);
    for (const [point, format] of attachments) {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer);
    }
    return made;
  }
  const color = [gl.COLOR_ATTACHMENT0, gl.RGBA8], tests = [gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8];
  const resolved = antialias && framebuffer(0, [color]);
  const canvas = framebuffer(antialias ? 4 : 0, depth ? [color, tests] : [color]);
  gl.viewport(0, 0, width, height);
  gl.bindFramebuffer = (target, chosen) => bindFramebuffer(target, chosen ?? canvas);
  if (!antialias) return;
  gl.readPixels = (...args) => {
    bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
    readPixels(...args);
    bindFramebuffer(gl.FRAMEBUFFER, canvas);
  };
}

const [file, name, budget] = process.argv.slice(2);
const library = koffi.load(file), c = bindHeaders(makeCurrent(library));
const gl = { ...c, ...adapters(c), library }; // Koffi unloads a library that nothing refers to.
gl.enable(gl.PRIMITIVE_RESTART_FIXED_INDEX);
addCanvas(gl, USUAL_JOB, attributesOf(name));
process.stdout.write(serialize(measure(gl, name, Number(budget))));
