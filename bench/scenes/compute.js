// Scenes that are all fragment shader: long loops, volumes and simulation in float textures.
'use strict';

const { m4 } = require('twgl.js');
const { paint } = require('../kit/images');
const { noise, saturate } = require('../kit/numbers');
const { Filter } = require('../kit/program');
const { Target, Texture, bindCanvas, bindTextures, shrunk, square } = require('../kit/texture');
const { camera } = require('../kit/yard');

/** @typedef {import('./index').Scene} Scene */

/** @type {Scene} */
const fractal = {
  about: 'A Julia set of up to 300 turns a pixel, with a palette indexed by the count',
  flat: true,
  setup(gl) {
    const julia = new Filter(gl, `uniform vec2 seed;
      const vec3 PALETTE[5] = vec3[](vec3(.02, .03, .15), vec3(.1, .4, .8), vec3(.95, 1, 1), vec3(1, .65, .1),
        vec3(.4, .05, .1));
      void main() {
        vec2 z = (uv - .5) * vec2(3.1, 1.75);
        int turns = 0;
        for (; turns < 300 && dot(z, z) < 64.; turns++) {
          z = vec2(z.x * z.x - z.y * z.y, 2. * z.x * z.y) + seed;
        }
        float band = turns == 300 ? 0. : .3 * sqrt(max(float(turns) - log2(log2(dot(z, z))), 0.));
        color = vec4(mix(PALETTE[int(band) % 5], PALETTE[(int(band) + 1) % 5], fract(band)), 1);
      }`);
    return (time) => julia.draw({ seed: [-0.79, 0.16 + 0.002 * time] });
  },
};

/** @type {Scene} */
const volume = {
  about: 'Rays through a 3D texture, with a colour table',
  flat: true,
  setup(gl, job) {
    const SIDE = 64, eye = [1.3, 0.9, 1.6];
    const march = new Filter(gl, `uniform sampler3D density; uniform sampler2D table;
      uniform mat4 inverted; uniform vec3 eye; uniform float gain;
      void main() {
        vec4 far = inverted * vec4(uv * 2. - 1., 1, 1), sum = vec4(0);
        vec3 ray = normalize(far.xyz / far.w - eye), a = (-.7 - eye) / ray, b = (.7 - eye) / ray;
        vec3 enter = min(a, b), leave = max(a, b);
        float end = min(leave.x, min(leave.y, leave.z));
        for (float t = max(enter.x, max(enter.y, enter.z)); t < end && sum.a < .95; t += .04) {
          float here = textureLod(density, (eye + t * ray) / 1.4 + .5, 0.).r;
          sum += (1. - sum.a) * textureLod(table, vec2(here * gain, .5), 0.);
        }
        color = sum + (1. - sum.a) * vec4(.03, .04, .09, 1);
      }`, ['density', 'table']);
    const cloud = paint(square(SIDE), (u, v, layer) => {
      const w = layer / SIDE, lumps = noise(u, v, 6, 1) + noise(v, w, 7, 1) + noise(w, u, 9, 1);
      return [0.55 + 0.35 * lumps - 2.2 * Math.hypot(u - 0.5, v - 0.5, w - 0.5)];
    }, SIDE);
    const row = { width: 256, height: 1 }, fire = paint(row, (u) =>
      [0.2 + 3 * u, 2.4 * u * u + 0.2, 0.9 - 2 * u, 1].map((value) => saturate(value) * 0.4 * u));
    bindTextures(
      new Texture(gl, gl.R8, square(SIDE), { kind: gl.TEXTURE_3D, depth: SIDE }).upload(gl.RED, cloud, SIDE),
      new Texture(gl, gl.RGBA8, row).upload(gl.RGBA, fire));
    return (time) => march.draw({ inverted: m4.inverse(camera(job, eye)), eye, gain: 1.2 + time });
  },
};

/** @type {Scene} */
const waves = {
  about: 'Twelve steps of a wave equation between two float textures',
  flat: true,
  setup(gl, job) {
    gl.getExtension('EXT_color_buffer_float');
    gl.getExtension('OES_texture_float_linear');
    const drop = new Filter(gl, `uniform float time;
      float ring(vec2 at) {
        float r = length((uv - at) * vec2(1.78, 1)); return sin(90. * r - time) * exp(-5. * r);
      }
      void main() {
        color = vec4(ring(vec2(.3, .4)) + ring(vec2(.65, .65)) + ring(vec2(.75, .2)), 0, 0, 0);
      }`);
    const advance = new Filter(gl, `uniform sampler2D state; uniform vec2 texel;
      float height(float x, float y) { return texture(state, uv + vec2(x, y) * texel).x; }
      void main() {
        vec4 here = texture(state, uv);
        float left = height(-1., 0.), right = height(1., 0.), below = height(0., -1.), above = height(0., 1.);
        float speed = .995 * (here.y + .4 * (left + right + below + above - 4. * here.x));
        color = vec4(here.x + speed, speed, right - left, above - below);
      }`);
    const show = new Filter(gl, `uniform sampler2D state;
      void main() {
        vec3 n = normalize(vec3(-3. * texture(state, uv).zw, 1));
        float light = max(dot(n, vec3(.36, .48, .8)), 0.);
        color = vec4(vec3(.05, .4, .6) * light + pow(light, 40.), 1);
      }`);
    const size = shrunk(job, 2);
    const pair = [0, 1].map(() => new Target(gl, [new Texture(gl, gl.RGBA32F, size)]));
    return (time) => {
      pair[0].bind();
      drop.draw({ time });
      for (let step = 0; step < 12; step++) {
        pair[step % 2].colors[0].bind();
        pair[1 - (step % 2)].bind();
        advance.draw({ texel: [1 / size.width, 1 / size.height] });
      }
      bindCanvas(gl, job);
      pair[0].colors[0].bind();
      show.draw();
    };
  },
};

module.exports = { fractal, volume, waves };
