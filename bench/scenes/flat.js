// Two-dimensional scenes, as text, sprite, map and vector libraries draw them.
'use strict';

const { continents, material, paint } = require('../kit/images');
const { addAttributes, quadIndices, vertexArray } = require('../kit/mesh');
const { dice, hash, hue, mix, saturate, times } = require('../kit/numbers');
const { Filter, Program } = require('../kit/program');
const { Texture, bindTextures, square } = require('../kit/texture');

/** @typedef {import('./index').Scene} Scene */

/** Shapes are laid out on a page of this size, which is stretched over the canvas. */
const PAGE = { width: 1280, height: 720 };
const PROJECT = 'vec4 project(vec2 point) { return vec4(point / vec2(640, 360) - 1., 0, 1); }';

/** @param {WebGL2RenderingContext} gl */
function blendPremultiplied(gl) {
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}

/**
 * Signed distances to 256 invented letters, each four strokes on a 3x3 lattice.
 * @type {import('../kit/images').Painter}
 */
function letters(u, v) {
  const letter = Math.floor(u * 16) + 16 * Math.floor(v * 16), x = (u * 16) % 1, y = (v * 16) % 1;
  const knot = (i = 0, axis = 0) => 0.22 + 0.28 * Math.floor(3 * hash(letter, i, axis));
  let nearest = 1;
  for (let i = 0; i < 4; i++) {
    const px = x - knot(i, 0), py = y - knot(i, 1);
    const dx = knot(i + 1, 0) - knot(i, 0), dy = knot(i + 1, 1) - knot(i, 1);
    const along = saturate((px * dx + py * dy) / (dx * dx + dy * dy || 1));
    nearest = Math.min(nearest, Math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2));
  }
  return [0.7 - 3 * nearest];
}

/** @type {Scene} */
const text = {
  about: '12,000 instanced glyphs from a one-channel distance atlas',
  flat: true,
  scales: true,
  setup(gl, job) {
    const size = 10 / Math.sqrt(job.load), columns = Math.floor(PAGE.width / (0.75 * size));
    const count = columns * Math.floor(PAGE.height / size);
    const type = new Program(gl, `${PROJECT} layout(location = 0) in vec2 corner;
      layout(location = 1) in vec3 glyph; layout(location = 2) in vec3 ink;
      uniform vec2 sizeAndScroll; out vec2 uv; out vec3 tint;
      void main() {
        uv = (corner + vec2(mod(glyph.z, 16.), floor(glyph.z / 16.))) / 16.; tint = ink;
        gl_Position = project(glyph.xy + corner * sizeAndScroll.x + vec2(0, sizeAndScroll.y));
      }`, `in vec2 uv; in vec3 tint; uniform sampler2D atlas; out vec4 color;
      void main() {
        float inside = texture(atlas, uv).r, edge = .7 * fwidth(inside) + .02;
        color = vec4(tint, 1) * smoothstep(.5 - edge, .5 + edge, inside);
      }`);
    new Texture(gl, gl.R8, square(512)).upload(gl.RED, paint(square(512), letters));
    vertexArray(gl);
    addAttributes(gl, [0, 0, 1, 0, 0, 1, 1, 1], [2]);
    addAttributes(gl, times(count, (i) => [0.75 * size * (i % columns), size * Math.floor(i / columns),
      Math.floor(256 * hash(i)), ...mix(hue(hash(i >> 3)), [1, 1, 1], 0.4)]).flat(), [3, 3],
    { first: 1, divisor: 1 });
    blendPremultiplied(gl);
    return (time) => {
      type.use({ sizeAndScroll: [1.2 * size, 20 * time] });
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    };
  },
};

/** @type {Scene} */
const batches = {
  about: '4,000 sprites in batches that rewrite a buffer and choose among eight textures',
  flat: true,
  scales: true,
  setup(gl, job) {
    const BATCH = 200, WORDS = 6, units = times(8, (i) => i), roll = dice(7);
    const sprite = new Program(gl, `${PROJECT} layout(location = 0) in vec4 corner;
      layout(location = 1) in float unit; layout(location = 2) in vec4 paint;
      out vec2 uv; out float image; out vec4 tint;
      void main() { uv = corner.zw; image = unit; tint = paint; gl_Position = project(corner.xy); }`,
    `in vec2 uv; in float image; in vec4 tint; out vec4 color;
      uniform sampler2D ${units.map((i) => `image${i}`)};
      void main() {
        ${units.map((i) => `if (image < ${i}.5) color = texture(image${i}, uv);`).join(' else ')}
        color *= tint;
      }`, { samplers: units.map((i) => `image${i}`) });
    bindTextures(...units.map((i) => new Texture(gl, gl.RGBA8, square(64))
      .upload(gl.RGBA, paint(square(64), (u, v) => {
        const radius = Math.hypot(u - 0.5, v - 0.5), angle = Math.atan2(v - 0.5, u - 0.5);
        const alpha = saturate(40 * (0.37 + 0.1 * Math.cos((i + 3) * angle) - radius));
        return mix([1, 1, 0.8, 1], [...hue(i / 8), 1], saturate(4 * radius)).map((value) => value * alpha);
      }))));
    const floats = new Float32Array(4 * WORDS * BATCH), words = new Uint32Array(floats.buffer);
    vertexArray(gl, quadIndices(BATCH));
    addAttributes(gl, floats, [4, 1, 1], { usage: gl.DYNAMIC_DRAW });
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, 4 * WORDS, 20);
    const sprites = times(BATCH * Math.ceil(20 * job.load), () => ({
      x: roll(0, PAGE.width), y: roll(0, PAGE.height), size: roll(20, 44) / Math.sqrt(job.load),
      unit: Math.floor(roll(0, 8)), tint: 0xff000000 + 0x10101 * Math.floor(roll(150, 256)),
    }));
    sprite.use();
    blendPremultiplied(gl);
    return (time) => sprites.forEach(({ x, y, size, unit, tint }, i) => {
      const cos = size * Math.cos(i + time), sin = size * Math.sin(i + time);
      for (let corner = 0, at = 4 * WORDS * (i % BATCH); corner < 4; corner++, at += WORDS) {
        const u = corner & 1, v = corner >> 1;
        floats[at] = x + cos * (u - 0.5) - sin * (v - 0.5);
        floats[at + 1] = y + sin * (u - 0.5) + cos * (v - 0.5);
        floats[at + 2] = u;
        floats[at + 3] = v;
        floats[at + 4] = unit;
        words[at + 5] = tint;
      }
      if (i % BATCH < BATCH - 1) return;
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, floats);
      gl.drawElements(gl.TRIANGLES, 6 * BATCH, gl.UNSIGNED_INT, 0);
    });
  },
};

/**
 * Quads of 16-bit vertices: a point in a tile of 4096 units, and the direction in which a line widens.
 * @param {WebGL2RenderingContext} gl @param {number[]} vertices
 */
function tileLayer(gl, vertices) {
  const quads = vertices.length / 16, array = vertexArray(gl, quadIndices(quads));
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Int16Array.from(vertices), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 4, gl.SHORT, false, 0, 0);
  return () => {
    gl.bindVertexArray(array);
    gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_INT, 0);
  };
}

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const block = (x, y, width, height) =>
  [x, y, 0, 0, x + width, y, 0, 0, x, y + height, 0, 0, x + width, y + height, 0, 0];

/** A winding road that runs past both sides of its tile. @param {number} index @param {number} count */
function road(index, count) {
  /** @param {number} step */
  const edges = (step) => {
    const along = 128 * step - 256;
    const aside = (4096 * index) / count + 260 * Math.sin((along * Math.PI) / 2048 + index);
    return [-64, 64].flatMap((side) => (index % 2 ? [along, aside, 0, side] : [aside, along, side, 0]));
  };
  return times(36, (step) => [...edges(step), ...edges(step + 1)]).flat();
}

/** @type {Scene} */
const map = {
  about: '24 map tiles clipped by the stencil, with imagery, buildings and smooth roads',
  scales: true,
  setup(gl, job) {
    const vertex = `${PROJECT} layout(location = 0) in vec4 vertex; uniform vec2 origin; uniform float width;
      out vec2 uv, aside;
      void main() {
        uv = vertex.xy / 4096.; aside = vertex.zw / 64.;
        gl_Position = project(mat2(.995, .1, -.1, .995) * (origin + uv * 256. + aside * width));
      }`;
    const [imagery, fill, line] = [
      'mix(texture(image, uv), tint, .55)', 'tint', 'tint * clamp((1. - length(aside)) * width, 0., 1.)',
    ].map((shading) => new Program(gl, vertex, `in vec2 uv, aside; out vec4 color;
      uniform sampler2D image; uniform vec4 tint; uniform float width; void main() { color = ${shading}; }`));
    const roll = dice(8), fine = Math.sqrt(job.load), roads = Math.ceil(14 * job.load);
    const whole = tileLayer(gl, block(0, 0, 4096, 4096));
    const streets = tileLayer(gl, times(roads, (i) => road(i, roads)).flat());
    const buildings = tileLayer(gl, times(500 * job.load, () =>
      block(roll(-200, 4200), roll(-200, 4200), roll(50, 150) / fine, roll(50, 150) / fine)).flat());
    const layers = [
      { program: imagery, draw: whole, tint: [0.93, 0.91, 0.85, 1], width: 0 },
      { program: fill, draw: buildings, tint: [0.42, 0.36, 0.33, 0.7], width: 0 },
      { program: line, draw: streets, tint: [0.6, 0.5, 0.4, 1], width: 4 / job.load },
      { program: line, draw: streets, tint: [1, 0.95, 0.75, 1], width: 2.7 / job.load },
    ];
    material(gl, 256, continents);
    blendPremultiplied(gl);
    gl.enable(gl.STENCIL_TEST);
    return (time) => {
      const origins = times(24, (i) => [256 * (i % 6) - 60 - 40 * time, 256 * Math.floor(i / 6) - 200]);
      /** @param {Program} program @param {() => void} draw @param {number} test */
      const drawTiles = (program, draw, test) => origins.forEach((origin, i) => {
        gl.stencilFunc(test, i + 1, 0xff);
        program.set('origin', origin);
        draw();
      });
      gl.colorMask(false, false, false, false);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
      drawTiles(fill.use(), whole, gl.ALWAYS);
      gl.colorMask(true, true, true, true);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
      for (const { program, draw, tint, width } of layers) {
        drawTiles(program.use({ tint, width }), draw, gl.EQUAL);
      }
    };
  },
};

/** @type {Scene} */
const paths = {
  about: '200 curves filled by counting windings in the stencil, multisampled',
  antialias: true,
  scales: true,
  setup(gl, job) {
    const POINTS = 96, roll = dice(9);
    const shape = new Program(gl, `${PROJECT} layout(location = 0) in vec2 point; uniform vec4 place;
      out vec2 local;
      void main() {
        local = point; gl_Position = project(place.xy + mat2(place.zw, -place.w, place.z) * point);
      }`,
    `in vec2 local; uniform vec3 tint; out vec4 color;
      void main() { color = vec4(mix(vec3(1, .95, .8), tint, min(1.5 * length(local), 1.)), 1) * .85; }`);
    const backdrop = new Filter(gl, 'void main() { color = vec4(.05 + .15 * uv.y, .1, .2 + .1 * uv.x, 1); }');
    const outlines = times(5, (kind) => times(POINTS, (i) => {
      const angle = (2 * Math.PI * i) / POINTS, loop = -(kind + 2) * angle;
      return [0.6 * Math.cos(angle) + 0.4 * Math.cos(loop), 0.6 * Math.sin(angle) + 0.4 * Math.sin(loop)];
    }));
    const array = vertexArray(gl);
    addAttributes(gl, [-1, -1, 1, -1, -1, 1, 1, 1, ...outlines.flat(2)], [2]);
    const figures = times(200 * job.load, () => ({
      x: roll(0, PAGE.width), y: roll(0, PAGE.height), size: roll(25, 80) / Math.sqrt(job.load),
      tint: hue(roll()),
    }));
    blendPremultiplied(gl);
    return (time) => {
      gl.disable(gl.STENCIL_TEST);
      backdrop.draw();
      gl.enable(gl.STENCIL_TEST);
      gl.bindVertexArray(array);
      figures.forEach(({ x, y, size, tint }, i) => {
        shape.use({ place: [x, y, size * Math.cos(i + time), size * Math.sin(i + time)], tint });
        gl.colorMask(false, false, false, false);
        gl.stencilFunc(gl.ALWAYS, 0, 0xff);
        gl.stencilOpSeparate(gl.FRONT, gl.KEEP, gl.KEEP, gl.INCR_WRAP);
        gl.stencilOpSeparate(gl.BACK, gl.KEEP, gl.KEEP, gl.DECR_WRAP);
        gl.drawArrays(gl.TRIANGLE_FAN, 4 + POINTS * (i % 5), POINTS);
        gl.colorMask(true, true, true, true);
        gl.stencilFunc(gl.NOTEQUAL, 0, 0xff);
        gl.stencilOp(gl.ZERO, gl.ZERO, gl.ZERO);
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      });
    };
  },
};

module.exports = { text, batches, map, paths };
