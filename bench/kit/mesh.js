// Vertex arrays. A solid has its position at location 0, its normal at 1 and its texture coordinate at 2.
'use strict';

/**
 * Interleaves float attributes in a new buffer of the bound vertex array.
 * @param {WebGL2RenderingContext} gl
 * @param {ArrayLike<number>} values
 * @param {number[]} sizes The components of each attribute.
 * @param {{first?: number, divisor?: number, usage?: number}} [options] `first` is the first one's location.
 */
function addAttributes(gl, values, sizes, { first = 0, divisor = 0, usage = gl.STATIC_DRAW } = {}) {
  const buffer = gl.createBuffer(), stride = 4 * sizes.reduce((sum, size) => sum + size);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(values), usage);
  let offset = 0;
  sizes.forEach((size, i) => {
    gl.enableVertexAttribArray(first + i);
    gl.vertexAttribPointer(first + i, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(first + i, divisor);
    offset += 4 * size;
  });
  return buffer;
}

/**
 * Makes and binds a vertex array.
 * @param {WebGL2RenderingContext} gl
 * @param {Uint16Array | Uint32Array} [indices]
 */
function vertexArray(gl, indices) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  if (indices) {
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }
  return array;
}

/** Two triangles for each four vertices. @param {number} count */
function quadIndices(count) {
  const corners = [0, 1, 2, 2, 1, 3];
  return Uint32Array.from({ length: 6 * count }, (_, i) => 4 * Math.floor(i / 6) + corners[i % 6]);
}

class Solid {
  /**
   * Leaves its vertex array bound, for more attributes.
   * @param {WebGL2RenderingContext} gl
   * @param {Record<string, ArrayLike<number>>} shape As TWGL's primitives give it.
   */
  constructor(gl, { position, normal, texcoord, indices }) {
    this.gl = gl;
    this.count = indices.length;
    this.array = vertexArray(gl, Uint16Array.from(indices));
    addAttributes(gl, position, [3]);
    addAttributes(gl, normal, [3], { first: 1 });
    addAttributes(gl, texcoord, [2], { first: 2 });
  }

  /** @param {number} [instances] */
  draw(instances) {
    const { gl } = this;
    gl.bindVertexArray(this.array);
    if (instances) gl.drawElementsInstanced(gl.TRIANGLES, this.count, gl.UNSIGNED_SHORT, 0, instances);
    else gl.drawElements(gl.TRIANGLES, this.count, gl.UNSIGNED_SHORT, 0);
  }
}

module.exports = { Solid, addAttributes, quadIndices, vertexArray };
