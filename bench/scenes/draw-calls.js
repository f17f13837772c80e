// Scenes of many small draws, with the changes of state, queries and clears that come between them.
'use strict';

const { m4, primitives } = require('twgl.js');
const { bricks, continents, marble, material } = require('../kit/images');
const { Solid, addAttributes, vertexArray } = require('../kit/mesh');
const { dice, hue, times } = require('../kit/numbers');
const { Program } = require('../kit/program');
const {
  DAYLIT_FRAGMENT, LIGHTING, SOLID_VERTEX, SURFACE, basicSolids, camera, placed,
} = require('../kit/yard');

/** @typedef {import('./index').Scene} Scene */

/** @type {Scene} */
const materials = {
  about: '2,000 draws that change program, mesh, texture, uniform block and blending',
  scales: true,
  setup(gl, job) {
    const BLOCK_BYTES = 256, count = 2000 * job.load, roll = dice(5), model = m4.identity();
    const programs = [
      'texel', 'texel * daylight(n, 1.)', 'ggx(n, normalize(eye - world), SUN, texel, .4) + texel * .2',
      'texel * (.3 + .35 * ceil(2. * max(dot(n, SUN), 0.)))',
    ].map((shading) => new Program(gl, SOLID_VERTEX, `${SURFACE} ${LIGHTING} uniform sampler2D map;
      layout(std140) uniform Material { vec4 base; }; out vec4 color;
      void main() {
        vec3 texel = texture(map, uv).rgb * base.rgb, n = normalize(facing);
        color = vec4(sqrt(${shading}), 1) * base.a;
      }`).use({ camera: camera(job, [0, 0, 22]), eye: [0, 0, 22] }));
    const solids = basicSolids(gl, 8);
    const maps = [bricks, marble, continents].map((each) => material(gl, 64, each));
    const blocks = gl.createBuffer(), colors = new Float32Array((32 * BLOCK_BYTES) / 4);
    times(32, (i) => colors.set([...hue(i / 13), i % 8 ? 1 : 0.6], (i * BLOCK_BYTES) / 4));
    gl.bindBuffer(gl.UNIFORM_BUFFER, blocks);
    gl.bufferData(gl.UNIFORM_BUFFER, colors, gl.STATIC_DRAW);
    /** @template T @param {T[]} list */
    const any = (list) => list[Math.floor(roll(0, list.length))];
    const things = times(count, (i) => ({
      program: any(programs), solid: any(solids), map: any(maps), block: i % 32,
      position: [roll(-17, 17), roll(-10, 10), roll(-10, 2)],
      scale: Array(3).fill(roll(0.2, 0.5) / Math.sqrt(job.load)),
    }));
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    return (time) => things.forEach(({ program, solid, map, block, position, scale }, i) => {
      if (block % 8 === 0) gl.enable(gl.BLEND);
      if (block % 8 === 1) gl.disable(gl.BLEND);
      program.use().set('model', placed(position, i + time, scale, model));
      gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, blocks, block * BLOCK_BYTES, 16);
      gl.bindTexture(gl.TEXTURE_2D, map.handle);
      solid.draw();
    });
  },
};

/** @type {Scene} */
const city = {
  about: 'A depth pass, 400 occlusion queries, then shading where depth is equal',
  scales: true,
  setup(gl, job) {
    const across = Math.ceil(20 * Math.sqrt(job.load)), plot = 60 / across, roll = dice(6);
    const box = new Solid(gl, primitives.createCubeVertices(1));
    const vertex = `invariant gl_Position; ${SOLID_VERTEX}`;
    const bare = new Program(gl, vertex, 'out vec4 color; void main() { color = vec4(1); }');
    const facade = new Program(gl, vertex, `${SURFACE} ${LIGHTING} out vec4 color;
      void main() {
        vec3 n = normalize(facing);
        vec2 at = vec2(world.x + world.z, world.y) * 2.5, pane = smoothstep(.35, .25, abs(fract(at) - .5));
        float lamp = step(1.2, sin(dot(floor(at), vec2(2.1, 3.7))) + cos(floor(at.y) * floor(at.x) * .1));
        vec3 glass = mix(vec3(.02, .04, .08), vec3(2, 1.3, .4), lamp), wall = tint * daylight(n, .6);
        vec3 radiance = mix(wall, glass, pane.x * pane.y * step(n.y, .5));
        color = display(mix(radiance, HAZE * .3, smoothstep(20., 90., distance(world, eye))));
      }`);
    const towers = times(across * across, (i) => {
      const height = 2 + 10 * roll() ** 3, x = (i % across) * plot - 30;
      const z = 12 - Math.floor(i / across) * plot;
      const model = placed([x, height / 2, z], 0, [0.7 * plot, height, 0.7 * plot]);
      return { model, tint: hue(roll(0.5, 1.1)).map((value) => 0.15 + 0.3 * value), query: gl.createQuery() };
    });
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.depthFunc(gl.LEQUAL);
    return (time) => {
      const eye = [6 + time, 16, 24], view = camera(job, eye, [0, 2, -4]);
      bare.use({ camera: view });
      gl.colorMask(false, false, false, false);
      for (const { model, query } of towers) {
        bare.set('model', model);
        gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
        box.draw();
        gl.endQuery(gl.ANY_SAMPLES_PASSED);
      }
      gl.colorMask(true, true, true, true);
      gl.depthMask(false);
      gl.depthFunc(gl.EQUAL);
      facade.use({ camera: view, eye });
      for (const { model, tint } of towers) {
        facade.set('model', model);
        facade.set('tint', tint);
        box.draw();
      }
      gl.depthFunc(gl.LEQUAL);
      gl.depthMask(true);
    };
  },
};

/** @type {Scene} */
const viewports = {
  about: '60 views, each a scissored clear, a solid and a grid of lines, multisampled',
  antialias: true,
  setup(gl, job) {
    const solids = basicSolids(gl), cell = { width: job.width / 10, height: job.height / 6 };
    const plain = new Program(gl, SOLID_VERTEX, DAYLIT_FRAGMENT), grid = vertexArray(gl);
    const rules = times(11, (i) => 0.4 * i - 2)
      .flatMap((at) => [at, -1, -2, at, -1, 2, -2, -1, at, 2, -1, at]);
    addAttributes(gl, rules, [3]);
    gl.vertexAttrib3f(1, 0, 1, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    return (time) => {
      plain.use({ camera: camera(cell, [0, 1.6, 3.6]) });
      gl.enable(gl.SCISSOR_TEST);
      for (let i = 0; i < 60; i++) {
        const x = Math.ceil((i % 10) * cell.width), y = Math.ceil(Math.floor(i / 10) * cell.height);
        const width = Math.floor(0.95 * cell.width), height = Math.floor(0.95 * cell.height);
        const [red, green, blue] = hue(i / 23);
        gl.viewport(x, y, width, height);
        gl.scissor(x, y, width, height);
        gl.clearColor(0.4 * red, 0.4 * green, 0.4 * blue, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        plain.use({ model: placed([0, 0, 0], i + time, [1, 1, 1]), tint: hue(i / 23 + 0.4) });
        solids[i % 3].draw();
        plain.set('tint', [0.3 * red, 0.3 * green, 0.3 * blue]);
        gl.bindVertexArray(grid);
        gl.drawArrays(gl.LINES, 0, rules.length / 3);
      }
      gl.disable(gl.SCISSOR_TEST);
    };
  },
};

module.exports = { materials, city, viewports };
