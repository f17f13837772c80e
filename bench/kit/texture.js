// Textures, and framebuffers that draw into them.
'use strict';

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{kind?: number, depth?: number, filter?: number, wrap?: number}} TextureOptions */

class Texture {
  /**
   * Allocates the texture, with all its levels if the filter needs them, and leaves it bound.
   * @param {WebGL2RenderingContext} gl
   * @param {number} format
   * @param {Size} size
   * @param {TextureOptions} [options] `depth` is for 3D and array textures.
   */
  constructor(gl, format, { width, height }, options = {}) {
    const { kind = gl.TEXTURE_2D, depth, filter = gl.LINEAR, wrap = gl.CLAMP_TO_EDGE } = options;
    const mipmapped = filter !== gl.LINEAR && filter !== gl.NEAREST;
    this.gl = gl;
    this.kind = kind;
    this.width = width;
    this.height = height;
    this.levels = mipmapped ? 32 - Math.clz32(Math.max(width, height)) : 1;
    this.handle = gl.createTexture();
    gl.bindTexture(kind, this.handle);
    if (depth) gl.texStorage3D(kind, this.levels, format, width, height, depth);
    else gl.texStorage2D(kind, this.levels, format, width, height);
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, mipmapped ? gl.LINEAR : filter);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) {
      gl.texParameteri(kind, axis, wrap);
    }
  }

  bind(unit = 0) {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.kind, this.handle);
    return this;
  }

  /**
   * Fills the first level, and makes the others from it.
   * @param {number} layout @param {Uint8Array | Float32Array} texels @param {number} [depth]
   */
  upload(layout, texels, depth) {
    const { gl, kind, width, height } = this.bind();
    const type = texels instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_BYTE;
    if (depth) gl.texSubImage3D(kind, 0, 0, 0, 0, width, height, depth, layout, type, texels);
    else gl.texSubImage2D(kind, 0, 0, 0, width, height, layout, type, texels);
    if (this.levels > 1) gl.generateMipmap(kind);
    return this;
  }
}

/** Binds the textures to the units 0, 1, ... @param {...Texture} textures */
const bindTextures = (...textures) => textures.forEach((texture, unit) => texture.bind(unit));

class Target {
  /**
   * Leaves the framebuffer bound.
   * @param {WebGL2RenderingContext} gl @param {Texture[]} colors @param {Texture} [depth]
   */
  constructor(gl, colors, depth) {
    this.gl = gl;
    this.colors = colors;
    this.size = depth ?? colors[0];
    this.handle = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.handle);
    colors.forEach(({ kind, handle }, i) => {
      const face = kind === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X : kind;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, face, handle, 0);
    });
    if (depth) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.handle, 0);
    gl.drawBuffers(colors.length ? colors.map((_, i) => gl.COLOR_ATTACHMENT0 + i) : [gl.NONE]);
  }

  /** @param {number} [clear] The bits of the buffers to clear. */
  bind(clear) {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.handle);
    this.gl.viewport(0, 0, this.size.width, this.size.height);
    if (clear) this.gl.clear(clear);
  }
}

/** @param {WebGL2RenderingContext} gl @param {Size} size */
function bindCanvas(gl, { width, height }) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.viewport(0, 0, width, height);
}

/** @param {number} side */
const square = (side) => ({ width: Math.ceil(side), height: Math.ceil(side) });
/** @param {Size} size @param {number} divisor */
const shrunk = ({ width, height }, divisor) =>
  ({ width: Math.ceil(width / divisor), height: Math.ceil(height / divisor) });

module.exports = { Target, Texture, bindCanvas, bindTextures, shrunk, square };
