// Written for the package `gl`, as its users write. It prints a pixel inside a triangle and one outside.
'use strict';

const gl = require('gl')(64, 64, { preserveDrawingBuffer: true });

const program = gl.createProgram();
for (const [type, source] of [
  [gl.VERTEX_SHADER, 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }'],
  [gl.FRAGMENT_SHADER, 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }'],
]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-3, 0, 0, -2, 0, 2]), gl.STATIC_DRAW);
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);

gl.getExtension('STACKGL_resize_drawingbuffer').resize(2, 1);
gl.viewport(0, 0, 2, 1);
gl.clearColor(1, 0, 0, 1);
gl.clear(gl.COLOR_BUFFER_BIT);
gl.drawArrays(gl.TRIANGLES, 0, 3);

const pixels = Buffer.alloc(8);
gl.readPixels(0, 0, 2, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
gl.getExtension('STACKGL_destroy_context').destroy();
console.log(pixels.toString('hex'));
