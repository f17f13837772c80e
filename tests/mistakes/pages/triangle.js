'use strict';

function main() {
  const canvas = document.getElementById('stage');
  const gl = canvas.getContext('webgl');
  const program = buildProgram(gl, textOf('vertex'), textOf('fragment'));
  supply(gl, program, 'position', 2, new Float32Array([-1, -1, 1, -1, 0, 1]));
  supply(gl, program, 'colour', 3, new Float32Array([1, 0, 0, 0, 1, 0, 0, 0, 1]));
  gl.uniform1f(gl.getUniformLocation(program, 'scale'), 0.8);

  gl.viewport(0, 0, canvas.width, canvas.height);
  gl.clearColor(0, 0, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
