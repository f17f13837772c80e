// Paints a page's scene (js/dom/scene) into the window's pixels, with Rastra's own WebGL. That gives a
// browser's filtering, transforms and premultiplied blending, while the page is drawing its next frame.
'use strict';

const { IDENTITY, product, translation } = require('../dom/geometry/matrix');
const { PageError } = require('../page/errors');
const { MAX_SIZE, bindWebGL } = require('../webgl');

/** @typedef {import('../dom/scene').Layer} Layer */
/** @typedef {{ id: number, width: number, height: number, premultiplied?: boolean }} Picture */
/** @typedef {Omit<import('../dom/scene').Scene, 'pictures'> & { pictures: Picture[] }} Scene */

const VERTEX = `
  attribute vec2 corner;
  uniform mat4 placement;
  varying vec2 at;
  void main() {
    at = corner;
    gl_Position = placement * vec4(corner, 0, 1);
    gl_Position.z = 0.0;
  }`;

// The window takes blue first.
const FRAGMENT = `
  precision highp float;
  uniform sampler2D picture;
  uniform vec4 colour;
  varying vec2 at;
  void main() {
    gl_FragColor = (texture2D(picture, at) * colour).bgra;
  }`;

/** Laid over a page that has stopped. */
const VEIL = [0.25, 0.25, 0.25, 0.5];

/** @type {(x: number, y: number) => number[]} */
const scaling = (x, y) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @type {(list: unknown, length: number) => boolean} */
const areNumbers = (list, length) => Array.isArray(list) && list.length === length &&
  list.every((item) => typeof item === 'number' || item === null);

/** @param {any} area */
const isRectangle = (area) => areNumbers([area?.x, area?.y, area?.width, area?.height], 4);

/**
 * A scene comes from a stranger's code. JSON has made null of numbers that were not finite.
 * @param {any} scene
 * @param {Uint8Array} pixels
 * @returns {scene is Scene}
 */
function isScene(scene, pixels) {
  const isSide = (/** @type {number} */ side) => Number.isInteger(side) && side > 0;
  /** @type {(layer: Layer) => boolean} */
  const isLayer = (layer) => isRectangle(layer?.area) && areNumbers(layer.colour, 4) &&
    areNumbers(layer.matrix ?? IDENTITY, 16) && (!layer.clip || isRectangle(layer.clip));
  const { title, background, layers, pictures } = /** @type {Scene} */ (scene);
  return typeof title === 'string' && areNumbers(background, 4) &&
    Array.isArray(layers) && layers.every(isLayer) && Array.isArray(pictures) &&
    pictures.every((picture) => isSide(picture?.width) && isSide(picture.height)) &&
    pictures.reduce((sum, { width, height }) => sum + width * height * 4, 0) === pixels.length;
}

/**
 * As in a browser, a rectangle's edges move to the nearest pixels, which keeps a canvas sharp.
 * @param {import('../dom/layout/layout').Rectangle} area
 * @param {number} scale
 */
function snap({ x, y, width, height }, scale) {
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) => Math.round(edge * scale));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

class Compositor {
  /** @type {Pick<Scene, 'background' | 'layers'>} */
  #scene = { background: [0, 0, 0, 0], layers: [] };
  /** @type {Map<number | undefined, WebGLTexture>} By picture. */
  #textures = new Map();
  #surface;
  #gl;
  #uniforms;
  #white;
  #output = new Uint8Array(4);

  constructor() {
    const { createSurface } = bindWebGL(globalThis, { pixelsOf: () => undefined });
    this.#surface = createSurface(1, 1, { antialias: false, depth: false }, { device: 'cpu' });
    const gl = this.#gl = this.#surface.gl;

    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, type === gl.VERTEX_SHADER ? VERTEX : FRAGMENT);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#uniforms = {
      placement: gl.getUniformLocation(program, 'placement'),
      colour: gl.getUniformLocation(program, 'colour'),
    };

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    this.#white = this.#upload({ width: 1, height: 1 }, Uint8Array.of(255, 255, 255, 255));
  }

  /**
   * Takes the place of the last scene, and is returned. Throws a PageError if it makes no sense.
   * @param {unknown} scene
   * @param {Uint8Array} pixels Of its pictures, one after another.
   */
  accept(scene, pixels) {
    if (!isScene(scene, pixels)) throw new PageError('the page sent a bad picture');
    const kept = new Set(scene.layers.map(({ picture }) => picture));
    for (const { id } of scene.pictures) kept.delete(id); // A new run uses the numbers again.
    /** @type {WebGLTexture[]} An animation's next picture goes where its last one was. */
    const spare = [];
    for (const [id, texture] of this.#textures) {
      if (kept.has(id)) continue;
      this.#textures.delete(id);
      spare.push(texture);
    }
    let offset = 0;
    for (const picture of scene.pictures) {
      const data = pixels.subarray(offset, offset += picture.width * picture.height * 4);
      if (this.#textures.has(picture.id) || Math.max(picture.width, picture.height) > MAX_SIZE) continue;
      this.#textures.set(picture.id, this.#upload(picture, data, spare.shift()));
    }
    for (const texture of spare) this.#gl.deleteTexture(texture);
    return this.#scene = scene;
  }

  /**
   * The picture has blue, green, red and a spare byte, top row first, and lasts until the next call.
   * @param {{ width: number, height: number }} size In the screen's pixels.
   * @param {{ scale: number, veiled?: boolean }} look
   */
  paint(size, { scale, veiled }) {
    const gl = this.#gl;
    const [width, height] = [size.width, size.height].map((side) => Math.min(side, MAX_SIZE));
    if (width !== gl.drawingBufferWidth || height !== gl.drawingBufferHeight) {
      this.#surface.resize(width, height);
      this.#output = new Uint8Array(width * height * 4);
    }

    const { background: [red, green, blue, alpha], layers } = this.#scene;
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.clearColor(blue + 1 - alpha, green + 1 - alpha, red + 1 - alpha, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);

    // The page's top is GL's bottom, which readPixels gives first.
    const toClip = product(translation(-1, -1), scaling(2 * scale / width, 2 * scale / height));
    const whole = { x: 0, y: 0, width: width / scale, height: height / scale };
    const veil = veiled ? [{ area: whole, matrix: null, clip: null, colour: VEIL }] : [];
    for (const layer of [...layers, ...veil]) this.#draw(layer, layer.clip ?? whole, toClip, scale);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, this.#output);
    return { width, height, data: this.#output };
  }

  /**
   * @param {Layer} layer
   * @param {Layer['area']} clip
   * @param {number[]} toClip From the viewport.
   * @param {number} scale
   */
  #draw({ area, matrix, colour, picture, pixelated }, clip, toClip, scale) {
    const gl = this.#gl;
    const texture = picture === undefined ? this.#white : this.#textures.get(picture);
    if (!texture) return;
    const [box, scissor] = [snap(area, scale), snap(clip, scale)];
    const toArea =
      product(scaling(1 / scale, 1 / scale), translation(box.x, box.y), scaling(box.width, box.height));
    gl.uniformMatrix4fv(this.#uniforms.placement, false, product(toClip, matrix ?? IDENTITY, toArea));
    gl.uniform4fv(this.#uniforms.colour, colour);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, filter, pixelated ? gl.NEAREST : gl.LINEAR);
    }
    gl.scissor(scissor.x, scissor.y, scissor.width, scissor.height);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /**
   * @param {Omit<Picture, 'id'>} picture
   * @param {Uint8Array} data
   */
  #upload({ width, height, premultiplied }, data, texture = this.#gl.createTexture()) {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, !premultiplied);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }
}

module.exports = { Compositor };
