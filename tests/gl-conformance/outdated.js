// The cases of gl-conformance that fail, each with the number of its checks that do, and the reason. The
// package is an old snapshot on an imitation of the DOM. The present Khronos suite has mended or
// dropped those that WebGL has left behind.
'use strict';

const NULL_THROWS = 'null in place of a required argument is now a TypeError';
const NO_COMPOSITOR = 'it expects a compositor to clear the drawing buffer, which needs a page';
const NO_DRAW_IMAGE = "the package's 2D context has no drawImage";
const USED_AFTER_END = 'it calls getError after its end, at which the package destroys the context';
const DEPTH_RANGE = "gl_DepthRange's members are now listed as active uniforms";

/** @type {Record<string, [number, string]>} */
module.exports = {
  // WebGL has changed.
  'buffers_buffer-data-array-buffer': [1, NULL_THROWS],
  'context_constants-and-properties': [6, 'STENCIL_INDEX is gone; formats and colour spaces have come'],
  'context_methods': [4, 'drawingBufferStorage is new, and the package itself needs destroy and resize'],
  'extensions_oes-vertex-array-object': [1, 'deleting a buffer detaches it from the bound vertex array'],
  'extensions_webgl-draw-buffers': [1, `it attaches null for a shader that did not compile: ${NULL_THROWS}`],
  'glsl_misc_shader-with-define-line-continuation.frag': [1, 'a backslash now continues a line'],
  'glsl_misc_shaders-with-invariance': [2, "the pragma invariant(all) leaves a fragment's inputs alone"],
  'glsl_misc_shaders-with-name-conflicts': [1, 'an attribute and a uniform may now share a name'],
  'misc_bad-arguments-test': [32, NULL_THROWS],
  'misc_error-reporting': [4, NULL_THROWS],
  'misc_invalid-passed-params': [6, 'a stray character now fails the compile, and not shaderSource'],
  'misc_null-object-behaviour': [17, NULL_THROWS],
  'misc_object-deletion-behaviour':
    [11, "binding a deleted object is now an error, and the package's canvases are not 300x150"],
  'misc_webgl-specific': [5, 'drawing with an enabled array that has no buffer is now always an error'],
  'more_conformance_constants': [1, 'STENCIL_INDEX is gone'],
  'more_functions_vertexAttribPointerBadArgs': [1, 'with no buffer bound, an offset of 0 is now allowed'],
  'ogles_GL_biuDepthRange_biuDepthRange_001_to_002': [6, DEPTH_RANGE],
  'ogles_GL_gl_FragCoord_gl_FragCoord_001_to_003': [3, DEPTH_RANGE],
  'programs_get-active-test': [4, NULL_THROWS],
  'programs_program-test': [1, 'a failed link now makes the program in use invalid'],
  'state_gl-object-get-calls': [2, NULL_THROWS],

  // They need a browser. Pages run the originals.
  'canvas_buffer-offscreen-test': [1, NO_COMPOSITOR],
  'canvas_buffer-preserve-test': [1, NO_COMPOSITOR],
  'canvas_draw-static-webgl-to-multiple-canvas-test': [1, NO_DRAW_IMAGE],
  'canvas_draw-webgl-to-canvas-test': [1, NO_DRAW_IMAGE],
  'canvas_drawingbuffer-test': [1, 'past the largest size a canvas gets less, but createContext gives null'],
  'context_context-type-test': [2, "the package's window has no WebGLRenderingContext"],
  'more_functions_copyTexSubImage2D': [1, "the package's WebGL canvases have no way to give their pixels"],

  // They are broken.
  'canvas_framebuffer-bindings-unaffected-on-resize': [1, USED_AFTER_END],
  'canvas_texture-bindings-unaffected-on-resize': [1, USED_AFTER_END],
  'glsl_bugs_nested-functions-should-not-crash':
    [2, 'calls 1,000 deep are optional and past our limit, but the package ignores ignoreResults'],
  'glsl_samplers_glsl-function-texture2dprojlod': [12, "the package's fillRect paints 128 as 255"],
  'state_gl-get-calls': [9, 'it asks whether a primitive number is an instance of Number'],
  'typedarrays_data-view-test': [10, "JavaScript's DataView no longer throws on a missing argument"],
};
