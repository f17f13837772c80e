import { loadProgram, perspective } from './toolbox.mjs';
import { drawSolid, makeSolid } from './tetrahedron.mjs';

const canvas = document.querySelector('canvas');
const gl = canvas.getContext('webgl2');
const program = await loadProgram(gl, 'solid.vert', 'solid.frag');
const solid = makeSolid(gl);
const uniform = (name) => gl.getUniformLocation(program, name);

gl.useProgram(program);
gl.uniformMatrix4fv(uniform('projection'), false, perspective(1, canvas.width / canvas.height, 0.1, 20));
gl.uniform3f(uniform('offset'), 0, 0, -4);
gl.uniform3fv(uniform('light'), [0.3, 0.5, 0.8]);
gl.enable(gl.DEPTH_TEST);
gl.clearColor(0.1, 0.1, 0.2, 1);

function frame(time) {
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.uniform1f(uniform('angle'), time / 1000);
  drawSolid(gl, solid);
}
requestAnimationFrame(frame);
