// What the 3D scenes share: a camera, a yard of solids on a floor, and the common parts of shaders.
'use strict';

const { m4, primitives } = require('twgl.js');
const { Solid } = require('./mesh');
const { dice, hue, times } = require('./numbers');

/** The view and projection, as one matrix. @param {import('./texture').Size} size @param {number[]} eye */
function camera({ width, height }, eye, target = [0, 0, 0], range = 200) {
  const view = m4.inverse(m4.lookAt(eye, target, [0, 1, 0]));
  return m4.multiply(m4.perspective(0.8, width / height, 0.5, range), view);
}

/** @param {number[]} position @param {number} angle About the vertical. @param {number[]} scale */
function placed(position, angle, scale, out = m4.identity()) {
  return m4.scale(m4.rotateY(m4.translation(position, out), angle, out), scale, out);
}

const SOLID_INPUTS = `layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;
  layout(location = 2) in vec2 texcoord; uniform mat4 camera; out vec3 world, facing; out vec2 uv;`;

const SOLID_VERTEX = `${SOLID_INPUTS} uniform mat4 model;
  void main() {
    world = (model * vec4(position, 1)).xyz; facing = mat3(model) * normal; uv = texcoord;
    gl_Position = camera * vec4(world, 1);
  }`;

const SURFACE = 'in vec3 world, facing; in vec2 uv; uniform vec3 tint, eye;';

const LIGHTING = `const vec3 SUN = vec3(.6, .64, .48), HAZE = vec3(.72, .8, .9);
  vec3 daylight(vec3 n, float sun) {
    return mix(vec3(.16, .13, .11), vec3(.26, .32, .42), n.y * .5 + .5)
      + vec3(.95, .85, .7) * max(dot(n, SUN), 0.) * sun;
  }
  vec3 ggx(vec3 n, vec3 v, vec3 l, vec3 albedo, float roughness) {
    vec3 h = normalize(v + l);
    float a = roughness * roughness, nh = max(dot(n, h), 0.), lh = max(dot(l, h), .1);
    float d = a / (1. + nh * nh * (a * a - 1.)), fresnel = .04 + .96 * exp2(-10. * lh);
    return (albedo + d * d * fresnel * .25 / (lh * lh)) * max(dot(n, l), 0.);
  }
  vec4 display(vec3 radiance) { return vec4(pow(1. - exp(-1.4 * radiance), vec3(.4545)), 1); }`;

const DAYLIT_FRAGMENT = `${SURFACE} ${LIGHTING} out vec4 color;
  void main() { color = vec4(sqrt(tint * daylight(normalize(facing), 1.)), 1); }`;

/** A sphere, a torus and a cube, of radius about 1. @param {WebGL2RenderingContext} gl */
function basicSolids(gl, segments = 32) {
  return [primitives.createSphereVertices(1, segments, segments / 2),
    primitives.reorientVertices(primitives.createTorusVertices(0.7, 0.3, segments, segments / 2),
      m4.rotationX(Math.PI / 2)),
    primitives.createCubeVertices(1.6)].map((shape) => new Solid(gl, shape));
}

/** Solids in a spiral on a floor, in no order of depth. More of them are smaller, and cover as much. */
class Yard {
  eye = [0, 7, 13];

  /** Turns on the depth test and culling. @param {WebGL2RenderingContext} gl @param {number} count */
  constructor(gl, count, segments = 32) {
    const solids = basicSolids(gl, segments), roll = dice(1), floor = primitives.createPlaneVertices(80, 80);
    this.floor = new Solid(gl, { ...floor, texcoord: floor.texcoord.map((value) => 16 * value) });
    this.things = times(count, (i) => {
      const distance = 11 * Math.sqrt((i + 1) / count), size = roll(4.5, 7.5) / Math.sqrt(count + 20);
      const position = [distance * Math.cos(2.4 * i), size, distance * Math.sin(2.4 * i) - 2];
      return { solid: solids[i % 3], position, scale: [size, size, size], tint: hue(roll()) };
    });
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
  }

  /**
   * @param {import('./program').Program} program In use, with the uniforms `model` and `tint`.
   * @param {number} time
   * @param {(index: number) => void} [prepare] Is called before each solid is drawn.
   */
  draw(program, time, prepare) {
    const model = m4.identity();
    program.set('model', model);
    program.set('tint', [0.7, 0.7, 0.7]);
    this.floor.draw();
    this.things.forEach(({ solid, position, scale, tint }, i) => {
      prepare?.(i);
      program.set('model', placed(position, i + time, scale, model));
      program.set('tint', tint);
      solid.draw();
    });
  }
}

module.exports = {
  DAYLIT_FRAGMENT, LIGHTING, SOLID_INPUTS, SOLID_VERTEX, SURFACE, Yard, basicSolids, camera, placed,
};
