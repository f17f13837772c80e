// Scenes that draw into textures and then work on those: deferred shading and post-processing.
'use strict';

const { m4, primitives } = require('twgl.js');
const { bricks, material } = require('../kit/images');
const { Solid, addAttributes } = require('../kit/mesh');
const { dice, hue, times } = require('../kit/numbers');
const { Filter, Program } = require('../kit/program');
const { Target, Texture, bindCanvas, bindTextures, shrunk } = require('../kit/texture');
const {
  DAYLIT_FRAGMENT, LIGHTING, SOLID_INPUTS, SOLID_VERTEX, SURFACE, Yard, camera,
} = require('../kit/yard');

/** @typedef {import('./index').Scene} Scene */

/** @param {WebGL2RenderingContext} gl @param {import('../kit/texture').Size} size */
const depthTexture = (gl, size) => new Texture(gl, gl.DEPTH_COMPONENT24, size, { filter: gl.NEAREST });

/** @type {Scene} */
const deferred = {
  about: 'Three render targets, then 64 light volumes added in half float',
  flat: true,
  setup(gl, job) {
    gl.getExtension('EXT_color_buffer_float');
    const yard = new Yard(gl, 60), view = camera(job, yard.eye), roll = dice(2), count = 64;
    const fill = new Program(gl, SOLID_VERTEX, `${SURFACE} uniform sampler2D map;
      layout(location = 0) out vec4 albedo; layout(location = 1) out vec4 normal;
      layout(location = 2) out vec4 position;
      void main() {
        albedo = vec4(tint * texture(map, uv).rgb, .45);
        normal = vec4(normalize(facing) * .5 + .5, 1); position = vec4(world, 1);
      }`);
    const light = new Program(gl, `${SOLID_INPUTS} uniform float time; flat out vec3 centre, power;
      layout(location = 3) in vec3 place; layout(location = 4) in vec3 glow;
      void main() {
        centre = place + vec3(sin(time + place.z), 0, cos(time + place.x)); power = glow * 2.5;
        gl_Position = camera * vec4(centre + position, 1);
      }`, `${LIGHTING} flat in vec3 centre, power; out vec4 color;
      uniform sampler2D albedos, normals, positions; uniform vec3 eye;
      void main() {
        ivec2 at = ivec2(gl_FragCoord.xy);
        vec4 albedo = texelFetch(albedos, at, 0);
        vec3 n = normalize(texelFetch(normals, at, 0).xyz * 2. - 1.), p = texelFetch(positions, at, 0).xyz;
        float fade = max(1. - distance(centre, p) / 2.4, 0.);
        color =
          vec4(ggx(n, normalize(eye - p), normalize(centre - p), albedo.rgb, albedo.a) * power * fade, 0);
      }`, { samplers: ['albedos', 'normals', 'positions'] });
    const show = new Filter(gl, `${LIGHTING} uniform sampler2D albedos, sum;
      void main() { color = display(texture(sum, uv).rgb + texture(albedos, uv).rgb * .04); }`,
    ['albedos', 'sum']);
    const volume = new Solid(gl, primitives.createSphereVertices(2.5, 12, 8));
    const places = times(count, () => [roll(-12, 12), roll(0.7, 1.8), roll(-12, 6), ...hue(roll())]);
    addAttributes(gl, places.flat(), [3, 3], { first: 3, divisor: 1 });
    const layers = [gl.RGBA8, gl.RGB10_A2, gl.RGBA16F]
      .map((format) => new Texture(gl, format, job, { filter: gl.NEAREST }));
    const depth = depthTexture(gl, job), surfaces = new Target(gl, layers, depth);
    const sum = new Target(gl, [new Texture(gl, gl.RGBA16F, job)], depth), map = material(gl, 256, bricks);
    gl.blendFunc(gl.ONE, gl.ONE);
    return (time) => {
      gl.clearColor(0, 0, 0, 0);
      surfaces.bind(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      map.bind();
      yard.draw(fill.use({ camera: view }), time);
      sum.bind(gl.COLOR_BUFFER_BIT);
      bindTextures(...layers);
      gl.enable(gl.BLEND);
      gl.depthMask(false);
      light.use({ camera: view, eye: yard.eye, time });
      volume.draw(count);
      gl.depthMask(true);
      gl.disable(gl.BLEND);
      bindCanvas(gl, job);
      sum.colors[0].bind(1);
      show.draw();
    };
  },
};

/** @type {Scene} */
const bloom = {
  about: 'Bloom: five levels of half-float blur, and tone mapping',
  flat: true,
  setup(gl, job) {
    gl.getExtension('EXT_color_buffer_float');
    const yard = new Yard(gl, 60);
    const glowing = new Program(gl, SOLID_VERTEX, `${SURFACE} ${LIGHTING} uniform float glow; out vec4 color;
      void main() { color = vec4(tint * (.06 * daylight(normalize(facing), 1.) + tint * glow), 1); }`);
    const blur = new Filter(gl, `uniform sampler2D image; uniform vec2 stride; uniform float threshold;
      const float WEIGHTS[4] = float[](.27, .215, .11, .04);
      vec3 tap(float i) { return max(texture(image, uv + stride * i).rgb - threshold, 0.); }
      void main() {
        vec3 sum = tap(0.) * WEIGHTS[0];
        for (int i = 1; i < 4; i++) sum += (tap(float(i)) + tap(-float(i))) * WEIGHTS[i];
        color = vec4(sum, 1);
      }`);
    const show = new Filter(gl, `${LIGHTING} uniform sampler2D image, a, b, c, d, e;
      void main() {
        vec4 halo = texture(a, uv) + texture(b, uv) + texture(c, uv) + texture(d, uv) + texture(e, uv);
        color = display(texture(image, uv).rgb + .12 * halo.rgb);
      }`, ['image', 'a', 'b', 'c', 'd', 'e']);
    const scene = new Target(gl, [new Texture(gl, gl.RGBA16F, job)], depthTexture(gl, job));
    const levels = times(5, (i) => [gl.R11F_G11F_B10F, gl.RGBA16F]
      .map((format) => new Target(gl, [new Texture(gl, format, shrunk(job, 2 << i))])));
    return (time) => {
      gl.clearColor(0, 0, 0, 1);
      scene.bind(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      glowing.use({ camera: camera(job, yard.eye), glow: 0 });
      yard.draw(glowing, time, (i) => glowing.set('glow', i % 6 === 1 ? 6 : 0));
      let source = scene;
      levels.flat().forEach((target, i) => {
        const stride = i % 2 ? [0, 1.4 / target.size.height] : [1.4 / target.size.width, 0];
        source.colors[0].bind();
        target.bind();
        blur.draw({ stride, threshold: i ? 0 : 0.5 });
        source = target;
      });
      bindCanvas(gl, job);
      bindTextures(scene.colors[0], ...levels.map((pair) => pair[1].colors[0]));
      show.draw();
    };
  },
};

/** @type {Scene} */
const ambient = {
  about: 'Ambient occlusion from a depth texture, then edge smoothing',
  flat: true,
  setup(gl, job) {
    const yard = new Yard(gl, 120, 24), view = camera(job, yard.eye);
    const plain = new Program(gl, SOLID_VERTEX, DAYLIT_FRAGMENT);
    const occlude = new Filter(gl, `uniform sampler2D depths; uniform mat4 inverted; uniform vec2 reach;
      vec3 point(vec2 near) {
        // Halved pixels lie on the texels' edges, where renderers may round either way.
        vec2 size = vec2(textureSize(depths, 0)), at = (floor(near * size + .25) + .5) / size;
        vec4 p = inverted * vec4(vec3(at, texture(depths, at).r) * 2. - 1., 1);
        return p.xyz / p.w;
      }
      void main() {
        vec3 p = point(uv), n = normalize(cross(dFdx(p), dFdy(p)));
        float turn = 1.57 * dot(mod(floor(gl_FragCoord.xy), 2.), vec2(1, 2)), hidden = 0.;
        for (int i = 1; i <= 12; i++) {
          float angle = turn + 2.4 * float(i);
          vec3 d = point(uv + reach * vec2(cos(angle), sin(angle)) * float(i) / 12.) - p;
          hidden += max(dot(d, n) - .04, 0.) / (dot(d, d) + .1);
        }
        color = vec4(1. - hidden / 7.);
      }`);
    const smooth = new Filter(gl, `uniform sampler2D image, shade; uniform vec2 texel;
      float luma(vec2 offset) { return dot(texture(image, uv + offset * texel).rgb, vec3(.3, .59, .11)); }
      void main() {
        float a = luma(vec2(-1, -1)), b = luma(vec2(1, -1)), c = luma(vec2(-1, 1)), d = luma(vec2(1, 1));
        vec2 edge = vec2(c + d - a - b, a + c - b - d);
        vec3 rgb = texture(image, uv).rgb;
        if (length(edge) > .08) {
          vec2 along = normalize(edge) * texel;
          rgb = (rgb + textureLod(image, uv + along, 0.).rgb + textureLod(image, uv - along, 0.).rgb) / 3.;
        }
        color = vec4(rgb * (texture(shade, uv + texel).r + texture(shade, uv - texel).r) * .5, 1);
      }`, ['image', 'shade']);
    const depth = depthTexture(gl, job), scene = new Target(gl, [new Texture(gl, gl.RGBA8, job)], depth);
    const shade = new Target(gl, [new Texture(gl, gl.R8, shrunk(job, 2))]);
    return (time) => {
      scene.bind(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      yard.draw(plain.use({ camera: view }), time);
      shade.bind();
      depth.bind();
      occlude.draw({ inverted: m4.inverse(view), reach: [0.03, 0.053] });
      bindCanvas(gl, job);
      bindTextures(scene.colors[0], shade.colors[0]);
      smooth.draw({ texel: [1 / job.width, 1 / job.height] });
    };
  },
};

module.exports = { deferred, bloom, ambient };
