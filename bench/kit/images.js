// The scenes' images, painted from formulas so that no file is needed.
'use strict';

const { hash, mix, noise, saturate } = require('./numbers');
const { Texture, square } = require('./texture');

/** @typedef {(u: number, v: number, layer: number) => number[]} Painter Gives a texel's channels. */

/** @param {import('./texture').Size} size @param {Painter} painter */
function paintFloats({ width, height }, painter, layers = 1) {
  const texels = new Float32Array(width * height * layers * painter(0, 0, 0).length);
  let at = 0;
  for (let row = 0; row < height * layers; row++) {
    const v = ((row % height) + 0.5) / height, layer = Math.floor(row / height);
    for (let x = 0; x < width; x++) {
      for (const channel of painter((x + 0.5) / width, v, layer)) texels[at++] = channel;
    }
  }
  return texels;
}

/** @param {import('./texture').Size} size @param {Painter} painter @param {number} [layers] */
function paint(size, painter, layers) {
  const floats = paintFloats(size, painter, layers), bytes = new Uint8Array(floats.length);
  for (let i = 0; i < floats.length; i++) bytes[i] = 255 * saturate(floats[i]) + 0.5;
  return bytes;
}

/**
 * A repeating, trilinear texture.
 * @param {WebGL2RenderingContext} gl @param {number} side @param {Painter} painter @param {number} [format]
 */
function material(gl, side, painter, format = gl.RGBA8) {
  return new Texture(gl, format, square(side), { filter: gl.LINEAR_MIPMAP_LINEAR, wrap: gl.REPEAT })
    .upload(gl.RGBA, paint(square(side), painter));
}

/**
 * A repeating, trilinear array texture.
 * @param {WebGL2RenderingContext} gl @param {number} side @param {number} depth @param {Painter} painter
 */
function layeredMaterial(gl, side, depth, painter) {
  const options = { kind: gl.TEXTURE_2D_ARRAY, depth, filter: gl.LINEAR_MIPMAP_LINEAR, wrap: gl.REPEAT };
  return new Texture(gl, gl.RGBA8, square(side), options)
    .upload(gl.RGBA, paint(square(side), painter, depth), depth);
}

/** @type {Painter} */
function bricks(u, v) {
  const row = Math.floor(v * 8), along = u * 4 + (row % 2) / 2, grain = 0.75 + 0.4 * noise(u, v, 32, 2);
  const face = saturate(Math.min(along % 1, 1 - (along % 1), ((v * 8) % 1) / 2) * 30 - 0.4);
  const clay = mix([0.95, 0.8, 0.65], [0.75, 0.6, 0.55], hash(Math.floor(along) % 4, row));
  return [...mix([0.45, 0.44, 0.42], clay, face).map((channel) => channel * grain), 1];
}

/** @type {Painter} */
function marble(u, v) {
  const vein = Math.abs(Math.sin(2 * Math.PI * (u + v) + 14 * noise(u, v, 4, 4))) ** 0.4;
  return [...mix([0.35, 0.38, 0.45], [0.98, 0.96, 0.92], vein), 1];
}

/** Land and sea. @type {Painter} */
function continents(u, v) {
  const height = noise(u, v, 6, 5) - 0.5;
  if (height < 0) return mix([0.2, 0.55, 0.75, 1], [0.03, 0.12, 0.35, 1], saturate(-6 * height));
  return mix([0.25, 0.55, 0.2, 1], [0.9, 0.8, 0.6, 1], saturate(4 * height));
}

/**
 * Encodes RGBA bytes as S3TC's DXT1, with each block's darkest and lightest texels as its ends.
 * @param {Uint8Array} rgba @param {number} side
 */
function encodeDxt1(rgba, side) {
  const across = Math.ceil(side / 4), blocks = new Uint32Array(2 * across * across);
  /** @param {number} at */
  const rgb565 = (at) => ((rgba[at] >> 3) << 11) | ((rgba[at + 1] >> 2) << 5) | (rgba[at + 2] >> 3);
  for (let block = 0; block < across * across; block++) {
    const x = 4 * (block % across), y = 4 * Math.floor(block / across), texels = [];
    for (let i = 0; i < 16; i++) texels.push(4 * (((y + (i >> 2)) % side) * side + ((x + (i & 3)) % side)));
    const colors = texels.map(rgb565), high = Math.max(...colors), low = Math.min(...colors);
    blocks[2 * block] = high | (low << 16);
    colors.forEach((color, i) => {
      const step = Math.round((3 * (high - color)) / (high - low || 1));
      blocks[2 * block + 1] |= [0, 2, 3, 1][step] << (2 * i);
    });
  }
  return new Uint8Array(blocks.buffer);
}

module.exports = { bricks, continents, encodeDxt1, layeredMaterial, marble, material, paint, paintFloats };
