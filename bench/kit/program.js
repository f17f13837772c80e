// GLSL ES 3.00 programs for the scenes, with uniforms set by name.
'use strict';

const PREAMBLE = `#version 300 es
precision highp float; precision highp int; precision highp sampler2D; precision highp usampler2D;
precision highp sampler2DShadow; precision highp sampler2DArray; precision highp sampler3D;
precision highp samplerCube;
`;

/** @typedef {Record<string, number | ArrayLike<number>>} Uniforms Floats, vectors and 4x4 matrices. */

class Program {
  /** @type {Record<string, WebGLUniformLocation | null>} */
  #locations = {};

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   * @param {{samplers?: string[], feedback?: string[]}} [options] Samplers get the units 0, 1, ... in order.
   */
  constructor(gl, vertex, fragment, { samplers = [], feedback } = {}) {
    this.gl = gl;
    this.handle = gl.createProgram();
    this.#attach(gl.VERTEX_SHADER, vertex);
    this.#attach(gl.FRAGMENT_SHADER, fragment);
    if (feedback) gl.transformFeedbackVaryings(this.handle, feedback, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      throw new Error(`a program does not link: ${gl.getProgramInfoLog(this.handle)}`);
    }
    this.use();
    samplers.forEach((name, unit) => gl.uniform1i(this.location(name), unit));
  }

  /** @param {number} type @param {string} source */
  #attach(type, source) {
    const shader = /** @type {WebGLShader} */ (this.gl.createShader(type));
    this.gl.shaderSource(shader, PREAMBLE + source);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.handle, shader);
  }

  /** @param {string} name */
  location(name) {
    return (this.#locations[name] ??= this.gl.getUniformLocation(this.handle, name));
  }

  /** @param {Uniforms} [uniforms] */
  use(uniforms = {}) {
    this.gl.useProgram(this.handle);
    for (const name in uniforms) this.set(name, uniforms[name]);
    return this;
  }

  /** The program must be in use. @param {string} name @param {Uniforms[string]} value */
  set(name, value) {
    const { gl } = this, location = this.location(name);
    if (typeof value === 'number') gl.uniform1f(location, value);
    else if (value.length === 2) gl.uniform2f(location, value[0], value[1]);
    else if (value.length === 3) gl.uniform3f(location, value[0], value[1], value[2]);
    else if (value.length === 4) gl.uniform4f(location, value[0], value[1], value[2], value[3]);
    else gl.uniformMatrix4fv(location, false, /** @type {Float32Array} */ (value));
  }
}

/** A fragment shader over the whole viewport, which is given `uv` and writes `color`. */
class Filter extends Program {
  /** @param {WebGL2RenderingContext} gl @param {string} fragment @param {string[]} [samplers] */
  constructor(gl, fragment, samplers) {
    super(gl, `layout(location = 0) in vec2 corner; out vec2 uv;
      void main() { uv = corner; gl_Position = vec4(corner * 2. - 1., 1, 1); }`,
    `in vec2 uv; out vec4 color;\n${fragment}`, { samplers });
    this.corners = gl.createVertexArray();
    gl.bindVertexArray(this.corners);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 2, 0, 0, 2]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  /** @param {Uniforms} [uniforms] */
  draw(uniforms) {
    this.use(uniforms);
    this.gl.bindVertexArray(this.corners);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}

module.exports = { Filter, Program };
