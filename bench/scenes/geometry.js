// Scenes whose work starts in the vertex stage: skinning, instances, landscapes and particles.
'use strict';

const { m4, primitives } = require('twgl.js');
const { encodeDxt1, layeredMaterial, paint, paintFloats } = require('../kit/images');
const { Solid, addAttributes, vertexArray } = require('../kit/mesh');
const { dice, hash, hue, mix, noise, saturate, times } = require('../kit/numbers');
const { Program } = require('../kit/program');
const { Texture, bindTextures, square } = require('../kit/texture');
const { DAYLIT_FRAGMENT, LIGHTING, SOLID_INPUTS, SURFACE, camera, placed } = require('../kit/yard');

/** @typedef {import('./index').Scene} Scene */

/** @type {Scene} */
const skinning = {
  about: '60 skinned meshes of 4,600 triangles, with bones in a uniform array',
  scales: true,
  setup(gl, job) {
    const BONES = 24, count = 60 * job.load, pose = new Float32Array(16 * BONES), joint = m4.identity();
    const skin = new Program(gl, `${SOLID_INPUTS} uniform mat4 model, bones[${BONES}];
      layout(location = 3) in vec4 joints; layout(location = 4) in vec4 weights;
      void main() {
        mat4 m = model * (weights.x * bones[int(joints.x)] + weights.y * bones[int(joints.y)]
          + weights.z * bones[int(joints.z)] + weights.w * bones[int(joints.w)]);
        world = (m * vec4(position, 1)).xyz; facing = mat3(m) * normal; uv = texcoord;
        gl_Position = camera * vec4(world, 1);
      }`, DAYLIT_FRAGMENT);
    const cone = primitives.createTruncatedConeVertices(0.45, 0.03, 5, 24, 96, false, false);
    const arm = new Solid(gl, primitives.reorientVertices(cone, m4.translation([0, 2.5, 0])));
    addAttributes(gl, times(cone.position.length / 3, (i) => {
      const along = (cone.position[3 * i + 1] / 5) * (BONES - 4), first = Math.floor(along);
      const s = along - first;
      return [first, first + 1, first + 2, first + 3, (1 - s) / 3, 1 / 3, 1 / 3, s / 3];
    }).flat(), [4, 4], { first: 3 });
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    return (time) => {
      skin.use({ camera: camera(job, [0, 7, 13], [0, 2, 0]) });
      for (let i = 0; i < count; i++) {
        m4.identity(joint);
        for (let bone = 0; bone < BONES; bone++) {
          const height = (5 * bone) / BONES, bend = 0.012 * bone * Math.sin(i + 0.3 * bone + 4 * time);
          m4.rotateZ(m4.translate(joint, [0, height, 0], joint), bend, joint);
          pose.set(m4.translate(joint, [0, -height, 0], joint), 16 * bone);
        }
        const distance = 9 * Math.sqrt(i / count), size = Math.min(job.load ** -0.5, 1);
        const position = [distance * Math.cos(2.4 * i), 0, distance * Math.sin(2.4 * i) - 2];
        skin.set('bones[0]', pose);
        skin.set('model', placed(position, i, [size, size, size]));
        skin.set('tint', hue(i / 17));
        arm.draw();
      }
    };
  },
};

/** @type {Scene} */
const foliage = {
  about: '6,000 instanced, alpha-tested plants from an array texture',
  scales: true,
  setup(gl, job) {
    const count = Math.ceil(6000 * job.load), roll = dice(3), size = Math.min(job.load ** -0.5, 2);
    const plants = new Program(gl, `layout(location = 0) in vec2 corner; layout(location = 1) in vec4 plant;
      layout(location = 2) in float kind; uniform mat4 camera; uniform float time; out vec3 uv; out float far;
      void main() {
        vec3 p = vec3(cos(plant.z), 0, sin(plant.z)) * (corner.x - .5) + vec3(0, corner.y, 0);
        p.x += .2 * corner.y * sin(3. * time + plant.x);
        gl_Position = camera * vec4(p * plant.w + vec3(plant.x, 0, plant.y), 1);
        uv = vec3(corner, kind); far = gl_Position.w / 70.;
      }`, `${LIGHTING} in vec3 uv; in float far; uniform sampler2DArray leaves; out vec4 color;
      void main() {
        vec4 leaf = texture(leaves, uv);
        if (leaf.a < .5) discard;
        color = vec4(mix(leaf.rgb, HAZE, far * far), 1);
      }`);
    layeredMaterial(gl, 128, 4, (u, v, layer) => {
      const petal = saturate(12 * (0.9 - Math.hypot(u - 0.5, v - 0.8) * 8)) * Math.sign(layer);
      const fan = (u - 0.5) / (0.35 + 0.7 * v), blade = Math.cos(fan * 30) + 0.9 - 2 * v - 2 * fan * fan;
      const green = mix([0.05, 0.18, 0.04], [0.55, 0.8, 0.2], v + 0.1 * layer);
      return [...mix(green, hue(layer / 7 - 0.3), petal), v < 0.97 ? Math.max(4 * blade, petal) : 0];
    });
    vertexArray(gl);
    addAttributes(gl, [0, 0, 1, 0, 0, 1, 1, 1], [2]);
    const places = times(count, (i) =>
      [roll(-24, 24), roll(-35, 7), roll(-1, 1), size * roll(0.8, 1.6), i % 4]);
    addAttributes(gl, places.flat(), [4, 1], { first: 1, divisor: 1 });
    gl.enable(gl.DEPTH_TEST);
    return (time) => {
      plants.use({ camera: camera(job, [0, 5, 12]), time });
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    };
  },
};

/** @type {Scene} */
const terrain = {
  about: 'Restarted strips raised by a float texture, with three blended layers',
  scales: true,
  setup(gl, job) {
    gl.getExtension('OES_texture_float_linear');
    const side = Math.ceil(256 * Math.sqrt(job.load)), RESTART = 0xffffffff;
    const land = new Program(gl, `layout(location = 0) in vec2 grid; uniform sampler2D heights;
      uniform mat4 camera; out vec3 world, facing; out vec2 uv;
      float height(vec2 at) { return textureLod(heights, at, 0.).r; }
      void main() {
        world = vec3(grid.x * 120. - 60., height(grid), grid.y * 120. - 90.); uv = grid * 24.;
        facing = vec3(world.y - height(grid + vec2(.004, 0)), .48, world.y - height(grid + vec2(0, .004)));
        gl_Position = camera * vec4(world, 1);
      }`, `${SURFACE} ${LIGHTING} uniform sampler2DArray ground; out vec4 color;
      void main() {
        vec3 n = normalize(facing);
        vec3 soil =
          mix(texture(ground, vec3(uv, 1)), texture(ground, vec3(uv, 0)), smoothstep(.7, .85, n.y)).rgb;
        soil = mix(soil, texture(ground, vec3(uv, 2)).rgb, smoothstep(10., 12., world.y + 2. * n.y));
        color = vec4(mix(sqrt(soil * daylight(n, 1.)), HAZE, smoothstep(30., 130., distance(world, eye))), 1);
      }`, { samplers: ['heights', 'ground'] });
    const heights = new Texture(gl, gl.R32F, square(256))
      .upload(gl.RED, paintFloats(square(256), (u, v) => [30 * noise(u, v, 5, 6) ** 2.4]));
    const soils = [[0.2, 0.42, 0.1], [0.4, 0.32, 0.26], [1, 1, 1.05]];
    bindTextures(heights, layeredMaterial(gl, 256, 3, (u, v, layer) =>
      [...soils[layer].map((value) => value * (0.6 + 0.7 * noise(u, v, 16 << layer, 1))), 1]));
    const indices = Uint32Array.from(times(side - 1, (row) =>
      [...times(2 * side, (i) => (row + (i & 1)) * side + (i >> 1)), RESTART]).flat());
    vertexArray(gl, indices);
    addAttributes(gl, paintFloats(square(side), (u, v) => [u, v]), [2]);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    return (time) => {
      const eye = [time, 24, 26];
      land.use({ camera: camera(job, eye, [0, 4, -12]), eye });
      gl.drawElements(gl.TRIANGLE_STRIP, indices.length, gl.UNSIGNED_INT, 0);
    };
  },
};

/** @type {import('../kit/images').Painter} */
function asphalt(u, v) {
  const line = Math.abs(u - 0.5) < 0.02 && v < 0.5, kerb = u < 0.06, grit = 0.3 * hash(u * 128, v * 128);
  if (kerb) return (v * 4) % 1 < 0.5 ? [0.8, 0.15, 0.1, 1] : [0.9, 0.9, 0.9, 1];
  return line ? [0.95, 0.8, 0.2, 1] : mix([0.2, 0.2, 0.23, 1], [0.6, 0.6, 0.6, 1], grit);
}

/** @type {Scene} */
const tunnel = {
  about: 'A compressed texture at grazing angles, 8x anisotropic',
  setup(gl, job) {
    const s3tc = /** @type {WEBGL_compressed_texture_s3tc} */ (
      gl.getExtension('WEBGL_compressed_texture_s3tc'));
    const anisotropy = /** @type {EXT_texture_filter_anisotropic} */ (
      gl.getExtension('EXT_texture_filter_anisotropic'));
    const walls = new Program(gl, `${SOLID_INPUTS} uniform float time;
      void main() {
        uv = texcoord * vec2(8, 30) + vec2(0, time); world = position.xzy;
        gl_Position = camera * vec4(world, 1);
      }`, `${SURFACE} uniform sampler2D map; out vec4 color;
      void main() { color = vec4(texture(map, uv).rgb * (1.1 + world.z / 120.), 1); }`);
    const tube = new Solid(gl, primitives.createCylinderVertices(4, 200, 8, 10, false, false));
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    for (let level = 0, side = 512; side; level++, side >>= 1) {
      const blocks = encodeDxt1(paint(square(side), asphalt), side);
      gl.compressedTexImage2D(gl.TEXTURE_2D, level, s3tc.COMPRESSED_RGB_S3TC_DXT1_EXT, side, side, 0, blocks);
    }
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);
    return (time) => {
      walls.use({ camera: camera(job, [1, -2, 0], [0, -1, -20]), time });
      tube.draw();
    };
  },
};

/** @type {Scene} */
const particles = {
  about: '100,000 particles moved by transform feedback, and added as points',
  flat: true,
  scales: true,
  setup(gl, job) {
    const count = Math.ceil(100_000 * job.load), roll = dice(4);
    const STATE = 'layout(location = 0) in vec3 position; layout(location = 1) in vec3 velocity;';
    const move = new Program(gl, `${STATE} uniform float elapsed; out vec3 nextPosition, nextVelocity;
      void main() {
        vec3 pull = -position * 9. / pow(dot(position, position) + 1., 1.5) + .1 * sin(position.yzx * 2.);
        nextVelocity = velocity + pull * elapsed; nextPosition = position + nextVelocity * elapsed;
      }`, 'void main() {}', { feedback: ['nextPosition', 'nextVelocity'] });
    const show = new Program(gl, `${STATE} uniform mat4 camera; uniform float size; out vec3 glow;
      void main() {
        gl_Position = camera * vec4(position, 1); gl_PointSize = max(size / gl_Position.w, 1.);
        glow = mix(vec3(.04, .08, .25), vec3(.2, .1, .04), smoothstep(1., 2., length(velocity)));
      }`, `in vec3 glow; out vec4 color;
      void main() { color = vec4(glow * max(1. - 2. * distance(gl_PointCoord, vec2(.5)), 0.), 0); }`);
    const stars = new Float32Array(6 * count).map(() => roll(-0.5, 0.5) * roll(0, 1.6));
    for (let i = 0; i < count; i++) {
      const radius = roll(0.3, 9), angle = 2.094 * i + 0.7 * radius, speed = 3 / Math.sqrt(radius + 1);
      const [x, z] = [Math.cos(angle), Math.sin(angle)];
      [radius * x, 0, radius * z, -speed * z, 0, speed * x].forEach((value, k) =>
        (stars[6 * i + k] += value));
    }
    const [start, moved] = times(2, () =>
      ({ array: vertexArray(gl), buffer: addAttributes(gl, stars, [3, 3], { usage: gl.DYNAMIC_COPY }) }));
    gl.bindBuffer(gl.ARRAY_BUFFER, start.buffer);
    gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, gl.createTransformFeedback());
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    return (time) => {
      move.use({ elapsed: 0.5 + time });
      gl.bindVertexArray(start.array);
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, moved.buffer);
      gl.enable(gl.RASTERIZER_DISCARD);
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, count);
      gl.endTransformFeedback();
      gl.disable(gl.RASTERIZER_DISCARD);
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
      show.use({ camera: camera(job, [0, 9, 11], [0, -1, 0]), size: job.height / 12 });
      gl.bindVertexArray(moved.array);
      gl.drawArrays(gl.POINTS, 0, count);
    };
  },
};

module.exports = { skinning, foliage, terrain, tunnel, particles };
