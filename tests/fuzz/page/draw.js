/* global document, requestAnimationFrame */
'use strict';

const gl = document.querySelector('canvas').getContext('webgl');

function compile(type, source) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}

compile(gl.VERTEX_SHADER, 'void main() { gl_Position = 1; }');
const program = gl.createProgram();
gl.attachShader(program, compile(gl.VERTEX_SHADER, `attribute vec4 at; varying vec2 st;
  void main() { gl_Position = at; st = at.xy; }`));
gl.attachShader(program, compile(gl.FRAGMENT_SHADER, `precision mediump float;
  uniform sampler2D map; uniform vec4 tint; varying vec2 st;
  void main() { gl_FragColor = texture2D(map, st) + tint; }`));
gl.linkProgram(program);
gl.useProgram(program);
gl.uniform4f(gl.getUniformLocation(program, 'tnit'), 1, 0, 0, 1);
gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array([9, 99, 9, 255]));
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1]), gl.STATIC_DRAW);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
gl.enableVertexAttribArray(0);

function draw() {
  console.log('drawing');
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.enable(gl.TEXTURE_2D);
}
requestAnimationFrame(draw);
