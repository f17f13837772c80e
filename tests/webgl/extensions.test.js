// The extensions that add state or calls, each from JavaScript to pixels.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const support = require('./support');

const { BLANK, GREEN, RED, drawTriangle, fill, read, useProgram } = support;

function open(...names) {
  const gl = support.open(4, 4, { createWebGL2Context: true, depth: true });
  return [gl, ...names.map((name) => gl.getExtension(name))];
}

// Shaders of GLSL ES 3.00 that may use an extension. The vertex shader has the attribute `corner`.
function useShaders(gl, extension, vertex, fragment) {
  const start = `#version 300 es\n${extension ? `#extension ${extension} : require\n` : ''}`;
  const precision = 'precision highp float;';
  const vertexSource = `${start} in vec4 corner; ${vertex}`;
  return support.useSources(gl, vertexSource, `${start} ${precision} ${fragment}`);
}

const CORNERS = 'void main() { gl_Position = corner; }';
const colorOf = (value, inputs = '') => `${inputs} out vec4 color; void main() { color = ${value}; }`;
const PLAIN_GREEN = colorOf('vec4(0, 1, 0, 1)');

function assertError(gl, error, words) {
  assert.equal(gl.getError(), error);
  assert.match(gl.findings.at(-1).message, words);
}

function bindTexture(gl, target = gl.TEXTURE_2D) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

function sample(gl, coordinates, type = 'sampler2D') {
  useShaders(gl, '', CORNERS, colorOf(`texture(image, ${coordinates})`, `uniform highp ${type} image;`));
  drawTriangle(gl);
  return read(gl);
}

// DXT1 blocks, each of one RGB565 colour.
const blocksOf = (...colors) => Uint16Array.from(colors.flatMap((color) => [color, 0, 0, 0]));
const [RED_565, GREEN_565] = [0xf800, 0x07e0];

test('a compressed texture is sampled as it was uploaded and updated', () => {
  const [gl, { COMPRESSED_RGB_S3TC_DXT1_EXT: format }] = open('WEBGL_compressed_texture_s3tc');
  bindTexture(gl);
  gl.compressedTexImage2D(gl.TEXTURE_2D, 0, format, 8, 4, 0, blocksOf(0, RED_565, RED_565), 4);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  gl.bufferData(gl.PIXEL_UNPACK_BUFFER, blocksOf(0, GREEN_565), gl.STATIC_DRAW);
  gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 4, 0, 4, 4, format, 8, 8);
  assert.deepEqual([sample(gl, 'vec2(0.2)'), sample(gl, 'vec2(0.7)')], [RED, GREEN]);
  gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 4, 0, 4, 4, format, 8, 9);
  assertError(gl, gl.INVALID_OPERATION, /do not fit a buffer of 16 bytes/);
});

test('every band and layer of a large compressed texture lands in its place', () => {
  const [gl, { COMPRESSED_RGB_S3TC_DXT1_EXT: format }] = open('WEBGL_compressed_texture_s3tc');
  bindTexture(gl, gl.TEXTURE_2D_ARRAY);
  const colors = Array(2 * 128 * 129).fill(RED_565).fill(GREEN_565, -1);
  gl.compressedTexImage3D(gl.TEXTURE_2D_ARRAY, 0, format, 512, 516, 2, 0, blocksOf(...colors));
  const corners = [0, 1].map((layer) => sample(gl, `vec3(0.999, 0.999, ${layer})`, 'sampler2DArray'));
  assert.deepEqual(corners, [RED, GREEN]);
});

test('new compressed storage reads as blocks of zeros', () => {
  const [gl, astc] = open('WEBGL_compressed_texture_astc');
  assert.deepEqual(astc.getSupportedProfiles(), ['ldr']);
  assert.equal(gl.getParameter(gl.COMPRESSED_TEXTURE_FORMATS).length, 28);
  bindTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, astc.COMPRESSED_RGBA_ASTC_5x5_KHR, 7, 7);
  assert.deepEqual(sample(gl, 'vec2(0.99)'), [255, 0, 255, 255]);
});

test('a compressed level takes only whole blocks of its own format', () => {
  const [gl] = open();
  const [target, format] = [gl.TEXTURE_2D, 0x83f0];
  bindTexture(gl);
  gl.compressedTexImage2D(target, 0, format, 4, 4, 0, blocksOf(0));
  assertError(gl, gl.INVALID_ENUM, /getExtension\('WEBGL_compressed_texture_s3tc'\)/);
  gl.getExtension('WEBGL_compressed_texture_s3tc');
  gl.compressedTexImage2D(target, 0, format, 3, 4, 0, blocksOf(0));
  assertError(gl, gl.INVALID_OPERATION, /multiples of 4/);
  gl.compressedTexImage2D(target, 0, format, 8, 4, 0, blocksOf(0));
  assertError(gl, gl.INVALID_VALUE, /exactly 16 bytes, not 8/);
  gl.compressedTexImage2D(target, 0, format, 8, 4, 0, blocksOf(0, 0));
  gl.compressedTexSubImage2D(target, 0, 2, 0, 4, 4, format, blocksOf(0));
  assertError(gl, gl.INVALID_OPERATION, /not whole blocks/);
  gl.compressedTexSubImage2D(target, 0, 0, 0, 4, 4, format + 1, blocksOf(0));
  assertError(gl, gl.INVALID_OPERATION, /has the format COMPRESSED_RGB_S3TC_DXT1_EXT/);
  gl.copyTexSubImage2D(target, 0, 0, 0, 0, 0, 4, 4);
  assertError(gl, gl.INVALID_OPERATION, /only compressedTexSubImage/);
});

test('each draw of a multi-draw has its own gl_DrawID, and a wrong one stops them all', () => {
  const [gl, multi] = open('WEBGL_multi_draw');
  const vertex = `flat out int id;
    void main() { id = gl_DrawID; gl_PointSize = 1.; gl_Position = vec4(float(id) * .5 - .75, -.75, 0, 1); }`;
  useShaders(gl, 'GL_ANGLE_multi_draw', vertex, colorOf('vec4(id + 1) / 255.', 'flat in int id;'));
  const reds = () => read(gl, 0, 0, 4, 1).filter((_, i) => i % 4 === 0);
  multi.multiDrawArraysWEBGL(gl.POINTS, [0, 0], 0, [1, -1], 0, 2);
  assertError(gl, gl.INVALID_VALUE, /the count -1/);
  multi.multiDrawArraysWEBGL(gl.POINTS, [0, 0], 1, [1, 1], 0, 2);
  assertError(gl, gl.INVALID_OPERATION, /a list of 2 firsts/);
  assert.deepEqual(reds(), [0, 0, 0, 0]);
  multi.multiDrawArraysWEBGL(gl.POINTS, new Int32Array(4), 0, [9, 0, 1, 0, 1], 1, 4);
  assert.deepEqual(reds(), [0, 2, 0, 4]);
  gl.drawArrays(gl.POINTS, 0, 1);
  assert.deepEqual(reds(), [1, 2, 0, 4]);
});

test('transform feedback captures the draws of a multi-draw in turn, if all fit', () => {
  const [gl, multi] = open('WEBGL_multi_draw');
  const program = useShaders(gl, '', 'flat out int id; void main() { id = gl_VertexID; }', PLAIN_GREEN);
  gl.transformFeedbackVaryings(program, ['id'], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 12, gl.STATIC_READ);
  gl.beginTransformFeedback(gl.POINTS);
  multi.multiDrawArraysWEBGL(gl.POINTS, [1, 1], 0, [2, 2], 0, 2);
  assertError(gl, gl.INVALID_OPERATION, /4 vertices/);
  multi.multiDrawArraysWEBGL(gl.POINTS, [5, 9], 0, [2, 1], 0, 2);
  gl.endTransformFeedback();
  const captured = new Int32Array(3);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, captured);
  assert.deepEqual([...captured], [5, 6, 9]);
});

test('each view is cleared and drawn in its own layer', () => {
  const [gl, multiview] = open('OVR_multiview2');
  const texture = bindTexture(gl, gl.TEXTURE_2D_ARRAY);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, 4, 4, 3);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  multiview.framebufferTextureMultiviewOVR(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, 1, 2);
  fill(gl, [0, 0, 7, 255]);
  gl.colorMask(true, true, false, false);
  useShaders(gl, '', CORNERS, PLAIN_GREEN);
  drawTriangle(gl);
  assertError(gl, gl.INVALID_OPERATION, /num_views is 1/);
  const fragment = colorOf('vec4(1u - gl_ViewID_OVR, gl_ViewID_OVR, 0, 0)');
  useShaders(gl, 'GL_OVR_multiview2', `layout(num_views = 2) in; ${CORNERS}`, fragment);
  drawTriangle(gl);
  read(gl);
  assertError(gl, gl.INVALID_FRAMEBUFFER_OPERATION, /has 2 views/);
  const layers = [0, 1, 2].map((layer) => {
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, layer);
    return read(gl);
  });
  assert.deepEqual(layers, [BLANK, [255, 0, 7, 255], [0, 255, 7, 255]]);
});

test('each draw buffer has its own blending and mask', () => {
  const [gl, indexed] = open('OES_draw_buffers_indexed');
  const attachments = [gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1];
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  for (const attachment of attachments) {
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, bindTexture(gl), 0);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 4, 4);
  }
  gl.drawBuffers(attachments);
  fill(gl, RED);
  indexed.colorMaskiOES(0, true, false, true, true);
  indexed.enableiOES(gl.BLEND, 1);
  indexed.blendFunciOES(1, gl.ONE, gl.ONE);
  assert.deepEqual([0, 1].map((i) => gl.getIndexedParameter(gl.BLEND_DST_RGB, i)), [gl.ZERO, gl.ONE]);
  useShaders(gl, '', CORNERS, 'out vec4 c[2]; void main() { c[0] = c[1] = vec4(0, 1, 0, 1); }');
  drawTriangle(gl);
  const colors = attachments.map((attachment) => {
    gl.readBuffer(attachment);
    return read(gl);
  });
  assert.deepEqual(colors, [[0, 0, 0, 255], [255, 255, 0, 255]]);
});

test('blending by a second source needs a shader that writes one', () => {
  const [gl, dual] = open('WEBGL_blend_func_extended');
  gl.enable(gl.BLEND);
  gl.blendFunc(dual.SRC1_COLOR_WEBGL, gl.ZERO);
  useProgram(gl, 'void main() { gl_FragColor = vec4(1); }');
  drawTriangle(gl);
  assertError(gl, gl.INVALID_OPERATION, /no secondary output/);
  useShaders(gl, 'GL_EXT_blend_func_extended', CORNERS, `layout(location = 0, index = 0) out vec4 first;
    layout(location = 0, index = 1) out vec4 second;
    void main() { first = vec4(1); second = vec4(0, 1, 0, 1); }`);
  drawTriangle(gl);
  assert.deepEqual(read(gl), GREEN);
});

test('clip control flips the picture and moves the near plane, which depth clamp removes', () => {
  const [gl, control, clamp] = open('EXT_clip_control', 'EXT_depth_clamp');
  useShaders(gl, '', 'void main() { gl_Position = vec4(corner.xy, -0.5, 1); }', PLAIN_GREEN);
  const drawBottom = () => {
    drawTriangle(gl, [-1, -1, 9, -1, -1, 0]);
    return [read(gl, 0, 0), read(gl, 0, 3)];
  };
  control.clipControlEXT(control.UPPER_LEFT_EXT, control.ZERO_TO_ONE_EXT);
  assert.deepEqual(drawBottom(), [BLANK, BLANK]);
  gl.enable(clamp.DEPTH_CLAMP_EXT);
  assert.deepEqual(drawBottom(), [BLANK, GREEN]);
});

test('the last of eight clip distances and the last of eight cull distances work together', () => {
  const [gl, distances] = open('WEBGL_clip_cull_distance');
  const draw = (cull) => {
    useShaders(gl, 'GL_ANGLE_clip_cull_distance', `void main() {
      gl_Position = corner; gl_ClipDistance[7] = corner.x; gl_CullDistance[7] = ${cull}; }`, PLAIN_GREEN);
    drawTriangle(gl);
    return [read(gl, 0, 0), read(gl, 3, 0)];
  };
  gl.enable(distances.CLIP_DISTANCE7_WEBGL);
  assert.deepEqual(draw('-1.'), [BLANK, BLANK]);
  assert.deepEqual(draw('-corner.x'), [BLANK, GREEN]);
});

test('polygonOffset ends the clamp, and outlines leave the inside of a triangle alone', () => {
  const [gl, offset, polygon] = open('EXT_polygon_offset_clamp', 'WEBGL_polygon_mode');
  offset.polygonOffsetClampEXT(1, 2, 3);
  assert.equal(gl.getParameter(offset.POLYGON_OFFSET_CLAMP_EXT), 3);
  gl.polygonOffset(1, 2);
  assert.equal(gl.getParameter(offset.POLYGON_OFFSET_CLAMP_EXT), 0);
  polygon.polygonModeWEBGL(gl.FRONT_AND_BACK, polygon.LINE_WEBGL);
  useShaders(gl, '', CORNERS, PLAIN_GREEN);
  drawTriangle(gl, [-0.75, -0.75, 9, -0.75, -0.75, 9]);
  assert.deepEqual([read(gl, 2, 0), read(gl, 2, 2)], [GREEN, BLANK]);
});

test('a texture can be mirrored once', () => {
  const [gl, mirror] = open('EXT_texture_mirror_clamp_to_edge');
  bindTexture(gl);
  const texels = Uint8Array.of(...RED, ...GREEN);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, mirror.MIRROR_CLAMP_TO_EDGE_EXT);
  assert.deepEqual([-0.25, -0.75, -1.75].map((s) => sample(gl, `vec2(${s})`)), [RED, GREEN, GREEN]);
});

test('stencil is sampled as unsigned integers, and as nothing else even when incomplete', () => {
  const [gl, stencil] = open('WEBGL_stencil_texturing');
  bindTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH24_STENCIL8, 1, 1);
  const texel = Uint32Array.of(0xf2a);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8, texel);
  gl.texParameteri(gl.TEXTURE_2D, stencil.DEPTH_STENCIL_TEXTURE_MODE_WEBGL, stencil.STENCIL_INDEX_WEBGL);
  useShaders(gl, '', CORNERS, colorOf('vec4(texture(s, vec2(0))) / 255.', 'uniform highp usampler2D s;'));
  drawTriangle(gl);
  assert.deepEqual(read(gl), [0x2a, 0, 0, 1]);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
  sample(gl, 'vec2(0)');
  assertError(gl, gl.INVALID_OPERATION, /holds unsigned integers/);
});

test('only a compiled shader has a translated source', () => {
  const [gl, debug] = open('WEBGL_debug_shaders');
  const shader = gl.createShader(gl.VERTEX_SHADER);
  gl.shaderSource(shader, 'attribute vec4 place; void main() { gl_Position = place; }');
  assert.equal(debug.getTranslatedShaderSource(shader), '');
  gl.compileShader(shader);
  assert.match(debug.getTranslatedShaderSource(shader), /place/);
});

test('a timer runs within the timestamps around it', () => {
  const gl = support.open();
  const timer = gl.getExtension('EXT_disjoint_timer_query');
  const queries = [0, 1, 2].map(() => timer.createQueryEXT());
  timer.queryCounterEXT(queries[0], timer.TIMESTAMP_EXT);
  timer.beginQueryEXT(timer.TIME_ELAPSED_EXT, queries[1]);
  fill(gl, RED);
  timer.endQueryEXT(timer.TIME_ELAPSED_EXT);
  timer.queryCounterEXT(queries[2], timer.TIMESTAMP_EXT);
  assert.equal(timer.getQueryObjectEXT(queries[1], timer.QUERY_RESULT_AVAILABLE_EXT), false);
  gl.finish();
  const [start, elapsed, end] = queries.map((each) => timer.getQueryObjectEXT(each, timer.QUERY_RESULT_EXT));
  assert.ok(elapsed > 0 && elapsed <= end - start);
});
