// Forward shading as 3D libraries do it: shadow maps, environment maps and many lights.
'use strict';

const { m4, primitives } = require('twgl.js');
const { bricks, marble, material, paintFloats } = require('../kit/images');
const { Solid } = require('../kit/mesh');
const { hue, mix, noise, saturate, times } = require('../kit/numbers');
const { Filter, Program } = require('../kit/program');
const { Target, Texture, bindCanvas, bindTextures, square } = require('../kit/texture');
const { DAYLIT_FRAGMENT, LIGHTING, SOLID_VERTEX, SURFACE, Yard, camera, placed } = require('../kit/yard');

/** @typedef {import('./index').Scene} Scene */

/** For each face of a cube map, the directions of its middle and of its rising t. */
const CUBE_FACES = [
  [[1, 0, 0], [0, -1, 0]], [[-1, 0, 0], [0, -1, 0]], [[0, 1, 0], [0, 0, 1]],
  [[0, -1, 0], [0, 0, -1]], [[0, 0, 1], [0, -1, 0]], [[0, 0, -1], [0, -1, 0]],
];
const faceView = (face = 0, from = [0, 0, 0]) =>
  m4.lookAt(from, from.map((value, i) => value + CUBE_FACES[face][0][i]), CUBE_FACES[face][1]);

/** @type {Scene} */
const shadows = {
  about: 'A shadow map with nine filtered taps, multisampled',
  antialias: true,
  scales: true,
  setup(gl, job) {
    const yard = new Yard(gl, 60 * job.load), side = job.width < 640 ? 256 : 2048;
    const caster = new Program(gl, SOLID_VERTEX, 'void main() {}');
    const lit = new Program(gl, SOLID_VERTEX, `${SURFACE} ${LIGHTING} out vec4 color;
      uniform sampler2DShadow map; uniform mat4 sun; uniform float texel;
      void main() {
        vec3 n = normalize(facing), at = (sun * vec4(world + n * .03, 1)).xyz * .5 + .5;
        float open = 0.;
        for (int y = -1; y <= 1; y++)
          for (int x = -1; x <= 1; x++) open += texture(map, at + vec3(x, y, 0) * texel) / 9.;
        if (at != clamp(at, 0., 1.)) open = 1.;
        color = display(tint * daylight(n, 0.) + open * ggx(n, normalize(eye - world), SUN, tint, .45));
      }`);
    const map = new Texture(gl, gl.DEPTH_COMPONENT24, square(side));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    const target = new Target(gl, [], map), toSun = m4.lookAt([18, 19.2, 14.4], [0, 0, 0], [0, 1, 0]);
    const sun = m4.multiply(m4.ortho(-18, 18, -18, 18, 1, 100), m4.inverse(toSun));
    gl.polygonOffset(2, 4);
    return (time) => {
      target.bind(gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.POLYGON_OFFSET_FILL);
      yard.draw(caster.use({ camera: sun }), time);
      gl.disable(gl.POLYGON_OFFSET_FILL);
      bindCanvas(gl, job);
      yard.draw(lit.use({ camera: camera(job, yard.eye), eye: yard.eye, sun, texel: 1 / side }), time);
    };
  },
};

/** A half-float cube map of clouds and a sun. @param {WebGL2RenderingContext} gl */
function skyMap(gl) {
  const size = square(128), options = { kind: gl.TEXTURE_CUBE_MAP, filter: gl.LINEAR_MIPMAP_LINEAR };
  const sky = new Texture(gl, gl.RGBA16F, size, options);
  CUBE_FACES.forEach((_, face) => {
    const view = faceView(face), texels = paintFloats(size, (u, v) => {
      const ray = m4.transformDirection(view, [2 * u - 1, 2 * v - 1, -1]), length = Math.hypot(...ray);
      const [x, y, z] = [ray[0] / length, ray[1] / length, ray[2] / length];
      const air = mix([1.3, 0.8, 0.5, 1], [0.1, 0.25, 0.7, 1], saturate(2.5 * y));
      const cloud = saturate(5 * noise(0.5 + x / 2, 0.5 + z / 2, 8) - 2.6);
      const sun = 12 * saturate(0.6 * x + 0.64 * y + 0.48 * z) ** 80;
      return mix(air, [1.2, 1.1, 1.1, 1], cloud).map((value) => (y < 0 ? 0.2 : 1) * value + sun);
    });
    gl.texSubImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 0, 0, 128, 128, gl.RGBA, gl.FLOAT, texels);
  });
  gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
  return sky;
}

/** @type {Scene} */
const environment = {
  about: 'A half-float cube map lights sRGB, bump-mapped materials',
  setup(gl, job) {
    gl.getExtension('EXT_color_buffer_float');
    const yard = new Yard(gl, 40), eye = [0, 3.5, 13], view = camera(job, eye, [0, 1.5, 0]);
    const lit = new Program(gl, SOLID_VERTEX, `${SURFACE} ${LIGHTING} out vec4 color;
      uniform samplerCube sky; uniform sampler2D albedo, relief; uniform float metal;
      void main() {
        vec3 base = tint * texture(albedo, uv).rgb, n = normalize(facing), v = normalize(eye - world);
        vec2 bump = texture(relief, uv).rg;
        vec3 across = cross(dFdy(world), n), up = cross(n, dFdx(world));
        float area = dot(dFdx(world), across);
        n = normalize(abs(area) * n - sign(area) * .02 * (dFdx(bump.r) * across + dFdy(bump.r) * up));
        vec3 fresnel = mix(mix(vec3(.04), base, metal), vec3(1), pow(1. - clamp(dot(n, v), 0., 1.), 5.));
        color = display(base * (1. - metal) * textureLod(sky, n, 5.5).rgb
          + fresnel * textureLod(sky, reflect(-v, n), 4. - 4. * bump.g).rgb);
      }`, { samplers: ['sky', 'albedo', 'relief'] });
    const backdrop = new Filter(gl, `${LIGHTING} uniform samplerCube sky; uniform mat4 inverted;
      void main() { color = display(texture(sky, (inverted * vec4(uv * 2. - 1., 1, 1)).xyz).rgb); }`);
    bindTextures(skyMap(gl), material(gl, 512, marble, gl.SRGB8_ALPHA8), material(gl, 256, bricks));
    gl.depthFunc(gl.LEQUAL);
    return (time) => {
      yard.draw(lit.use({ camera: view, eye, metal: 0 }), time, (i) => lit.set('metal', i % 2));
      backdrop.draw({ inverted: m4.inverse(view) });
    };
  },
};

/** @type {Scene} */
const probe = {
  about: 'A cube map drawn and mipmapped in each frame, for a mirror',
  setup(gl, job) {
    const yard = new Yard(gl, 40, 24), centre = [0, 3.6, 4], size = square(job.width / 5);
    const ball = new Solid(gl, primitives.createSphereVertices(2.2, 64, 32));
    const plain = new Program(gl, SOLID_VERTEX, DAYLIT_FRAGMENT);
    const mirror = new Program(gl, SOLID_VERTEX, `${SURFACE} uniform samplerCube around; out vec4 color;
      void main() { color = vec4(texture(around, reflect(world - eye, normalize(facing))).rgb * .9, 1); }`);
    const depth = new Texture(gl, gl.DEPTH_COMPONENT16, size);
    const options = { kind: gl.TEXTURE_CUBE_MAP, filter: gl.LINEAR_MIPMAP_LINEAR };
    const around = new Texture(gl, gl.RGBA8, size, options), target = new Target(gl, [around], depth);
    const lens = m4.perspective(Math.PI / 2, 1, 0.5, 100);
    return (time) => {
      gl.clearColor(0.55, 0.7, 0.9, 1);
      target.bind();
      CUBE_FACES.forEach((_, i) => {
        const face = gl.TEXTURE_CUBE_MAP_POSITIVE_X + i;
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, face, around.handle, 0);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        yard.draw(plain.use({ camera: m4.multiply(lens, m4.inverse(faceView(i, centre))) }), time);
      });
      bindCanvas(gl, job);
      gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
      const view = camera(job, yard.eye, [0, 2, 0]);
      yard.draw(plain.use({ camera: view }), time);
      mirror.use({ camera: view, eye: yard.eye, model: placed(centre, 0, [1, 1, 1]) });
      ball.draw();
    };
  },
};

/** @type {Scene} */
const lights = {
  about: 'A loop over 24 lights in a uniform block',
  setup(gl, job) {
    const yard = new Yard(gl, 60), count = 24, values = new Float32Array(4 + 8 * 64);
    const lit = new Program(gl, SOLID_VERTEX, `${SURFACE} ${LIGHTING} out vec4 color;
      struct Light { vec3 position; float range; vec3 power; };
      layout(std140) uniform Lights { int count; Light lights[64]; };
      void main() {
        vec3 n = normalize(facing), v = normalize(eye - world), sum = tint * .01;
        for (int i = 0; i < count; i++) {
          vec3 l = lights[i].position - world;
          float away = length(l), fade = 1. - away / lights[i].range;
          if (fade > 0.) sum += ggx(n, v, l / away, tint, .4) * lights[i].power * fade * fade;
        }
        color = display(sum);
      }`);
    new Int32Array(values.buffer)[0] = count;
    gl.uniformBlockBinding(lit.handle, gl.getUniformBlockIndex(lit.handle, 'Lights'), 0);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, values, gl.DYNAMIC_DRAW);
    return (time) => {
      values.set(times(count, (i) => {
        const distance = 2.6 * Math.sqrt(i + 1), angle = 2.4 * i + time;
        return [distance * Math.sin(angle), 2.5, distance * Math.cos(angle) - 2, 7, ...hue(i / 7), 0];
      }).flat(), 4);
      gl.bufferSubData(gl.UNIFORM_BUFFER, 0, values);
      yard.draw(lit.use({ camera: camera(job, yard.eye), eye: yard.eye }), time);
    };
  },
};

module.exports = { shadows, environment, probe, lights };
