// The component under test: a bar, drawn with WebGL, that fills its container's width up to a value.
'use strict';

const VERTEX = `attribute vec2 corner; uniform float value;
  void main() { gl_Position = vec4(corner * vec2(value, 1) * 2. - 1., 0, 1); }`;
const FRAGMENT = 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }';

function createGauge(container) {
  const canvas = container.appendChild(document.createElement('canvas'));
  const gl = canvas.getContext('webgl');
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);

  function show(value) {
    canvas.width = container.clientWidth;
    canvas.height = 20;
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform1f(gl.getUniformLocation(program, 'value'), value);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
  return { canvas, show };
}

module.exports = { createGauge };
