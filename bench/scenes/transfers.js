// Scenes that move pixels: uploads, mipmap generation, blits, copies and read-back.
'use strict';

const { bricks, continents, encodeDxt1, marble, paint, paintFloats } = require('../kit/images');
const { noise, times } = require('../kit/numbers');
const { Filter, Program } = require('../kit/program');
const { Target, Texture, bindCanvas, bindTextures, shrunk, square } = require('../kit/texture');
const { DAYLIT_FRAGMENT, SOLID_VERTEX, SURFACE, Yard, camera } = require('../kit/yard');

/** @typedef {import('./index').Scene} Scene */

/** @type {Scene} */
const video = {
  about: 'Four video frames uploaded as YUV planes, and an RGBA overlay',
  flat: true,
  setup(gl, job) {
    const player = new Filter(gl, `uniform sampler2D luma, blue, red, overlay;
      void main() {
        vec3 yuv = vec3(texture(luma, uv).r, texture(blue, uv).r, texture(red, uv).r) - vec3(.0625, .5, .5);
        vec4 over = texture(overlay, uv);
        color =
          vec4(mix(mat3(1.164, 1.164, 1.164, 0, -.213, 2.112, 1.793, -.533, 0) * yuv, over.rgb, over.a), 1);
      }`, ['luma', 'blue', 'red', 'overlay']);
    const half = shrunk(job, 2);
    const planes = [job, half, half].map((size, i) => paint(size, (u, v) =>
      [i ? 0.35 + 0.3 * noise(u, v, 2 + i, 1) : 0.5 + 0.3 * Math.sin(30 * noise(u, v, 4, 1))]));
    const caption = paint(half, (u, v) => [1, 1, 1, v > 0.06 && v < 0.09 && u > 0.05 && u < 0.7 ? 0.8 : 0]);
    const screens = times(4, () => [...[job, half, half].map((size) => new Texture(gl, gl.R8, size)),
      new Texture(gl, gl.RGBA8, half)]);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    return () => screens.forEach((textures, i) => {
      [0, 1 + (i & 1), 1 + (i >> 1)].forEach((plane, k) => textures[k].upload(gl.RED, planes[plane]));
      textures[3].upload(gl.RGBA, caption);
      bindTextures(...textures);
      gl.viewport((i & 1) * half.width, (i >> 1) * half.height, half.width, half.height);
      player.draw();
    });
  },
};

/** @type {Scene} */
const streaming = {
  about: 'Twelve textures of six formats, uploaded and mipmapped in each frame',
  flat: true,
  setup(gl, job) {
    gl.getExtension('EXT_color_buffer_float');
    const s3tc = /** @type {WEBGL_compressed_texture_s3tc} */ (
      gl.getExtension('WEBGL_compressed_texture_s3tc'));
    const side = job.width < 640 ? 64 : 512, size = square(side), land = paint(size, continents);
    const show = new Filter(gl, `uniform sampler2D image; uniform float zoom;
      void main() { color = vec4(texture(image, uv * zoom).rgb, 1); }`);
    /** @param {number} format @param {number} layout @param {number} type @param {ArrayBufferView} texels */
    const mipmapped = (format, layout, type, texels) => () => {
      gl.texImage2D(gl.TEXTURE_2D, 0, format, side, side, 0, layout, type, texels);
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    };
    const blocks = encodeDxt1(land, side), wall = paint(size, bricks);
    const uploads = [
      mipmapped(gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, land),
      mipmapped(gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, wall),
      mipmapped(gl.RGB8, gl.RGB, gl.UNSIGNED_BYTE, wall.filter((_, i) => i % 4 < 3)),
      mipmapped(gl.RGBA16F, gl.RGBA, gl.FLOAT, paintFloats(size, marble)),
      mipmapped(gl.RG8, gl.RG, gl.UNSIGNED_BYTE, land.filter((_, i) => i % 4 < 2)),
      () => {
        gl.compressedTexImage2D(gl.TEXTURE_2D, 0, s3tc.COMPRESSED_RGB_S3TC_DXT1_EXT, side, side, 0, blocks);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      },
    ];
    const textures = times(12, () => gl.createTexture());
    const width = Math.ceil(job.width / 4), height = Math.ceil(job.height / 3);
    return (time) => textures.forEach((texture, i) => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      uploads[i % uploads.length]();
      gl.viewport((i % 4) * width, (i >> 2) * height, width, height);
      show.draw({ zoom: 0.6 + i / 12 + time });
    });
  },
};

/**
 * Attaches four-sample colour and depth buffers to a new framebuffer.
 * @param {WebGL2RenderingContext} gl @param {import('../kit/texture').Size} size
 */
function multisampled(gl, { width, height }) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const parts = [[gl.RGBA8, gl.COLOR_ATTACHMENT0], [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT]];
  for (const [format, point] of parts) {
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer);
  }
  return framebuffer;
}

/** @type {Scene} */
const blits = {
  about: 'A multisample resolve, scaled and flipped blits, and a copy to a texture',
  flat: true,
  setup(gl, job) {
    const { width, height } = job, yard = new Yard(gl, 20, 16), small = shrunk(job, 4);
    const plain = new Program(gl, SOLID_VERTEX, DAYLIT_FRAGMENT), samples = multisampled(gl, job);
    const [resolved, copy] = [job, small].map((size) => new Target(gl, [new Texture(gl, gl.RGBA8, size)]));
    /**
     * @param {WebGLFramebuffer} from @param {import('../kit/texture').Size} size
     * @param {WebGLFramebuffer | null} to @param {number[]} corners @param {number} filter
     */
    const blit = (from, size, to, [x0, y0, x1, y1], filter) => {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
      gl.blitFramebuffer(0, 0, size.width, size.height, x0, y0, x1, y1, gl.COLOR_BUFFER_BIT, filter);
    };
    return (time) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, samples);
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      yard.draw(plain.use({ camera: camera(job, yard.eye) }), time);
      blit(samples, job, resolved.handle, [0, 0, width, height], gl.NEAREST);
      blit(resolved.handle, job, null, [0, 0, width, height], gl.NEAREST);
      for (let i = 0; i < 4; i++) {
        const [left, right] = [(i + (i & 1)) * small.width, (i + 1 - (i & 1)) * small.width];
        blit(resolved.handle, job, null, [left, 0, right, small.height], gl.LINEAR);
      }
      copy.colors[0].bind();
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width >> 2, height >> 1, small.width, small.height);
      blit(copy.handle, small, null, [width >> 1, height >> 1, width, height], gl.LINEAR);
      bindCanvas(gl, job);
    };
  },
};

/** @type {Scene} */
const picking = {
  about: 'Integer and float targets read back whole, and 16 single pixels picked',
  flat: true,
  setup(gl, job) {
    gl.getExtension('EXT_color_buffer_float');
    const { width, height } = job, yard = new Yard(gl, 60, 16);
    const label = new Program(gl, SOLID_VERTEX, `${SURFACE} uniform float id;
      layout(location = 0) out uvec4 ids; layout(location = 1) out vec4 normals;
      void main() { ids = uvec4(id, 0, 0, 1); normals = vec4(normalize(facing), distance(world, eye)); }`);
    const show = new Filter(gl, `uniform usampler2D ids; uniform sampler2D normals;
      void main() {
        uint bits = texture(ids, uv).r * 2654435761u;
        vec3 paint = vec3(uvec3(bits, bits >> 8, bits >> 16) & 255u) / 400. + .35;
        color = vec4(paint * (.65 + .35 * dot(texture(normals, uv).xyz, vec3(.6, .64, .48))), 1);
      }`, ['ids', 'normals']);
    const [depth, ...layers] = [gl.DEPTH_COMPONENT32F, gl.R32UI, gl.RGBA32F]
      .map((format) => new Texture(gl, format, job, { filter: gl.NEAREST }));
    const target = new Target(gl, layers, depth);
    const ids = new Uint32Array(4 * width * height), normals = new Float32Array(4 * width * height);
    return (time) => {
      target.bind();
      gl.clearBufferuiv(gl.COLOR, 0, new Uint32Array(4));
      gl.clearBufferfv(gl.COLOR, 1, new Float32Array(4));
      gl.clearBufferfv(gl.DEPTH, 0, Float32Array.of(1));
      label.use({ camera: camera(job, yard.eye), eye: yard.eye, id: 0 });
      yard.draw(label, time, (i) => label.set('id', i + 1));
      gl.readBuffer(gl.COLOR_ATTACHMENT1);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, normals);
      gl.readBuffer(gl.COLOR_ATTACHMENT0);
      gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, ids);
      for (let i = 0; i < 16; i++) {
        gl.readPixels((i * width) >> 4, height >> 1, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, ids);
      }
      bindCanvas(gl, job);
      bindTextures(...layers);
      show.draw();
    };
  },
};

module.exports = { video, streaming, blits, picking };
