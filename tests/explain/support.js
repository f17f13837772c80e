// A page with a red square, a green one hidden behind it, and whatever a test draws next with `square`.
'use strict';

const { FILES } = require('../mistakes/support');

const files = { 'helpers.js': FILES['helpers.js'] };

const squares = (more = '') =>
  `<canvas id=c width=64 height=64></canvas><script src="helpers.js"></script><script>
const gl = c.getContext('webgl', { antialias: false });
const program = buildProgram(gl,
  'attribute vec2 corner; uniform vec3 at; varying vec2 uv;' +
  'void main() { uv = corner; gl_Position = vec4(at + vec3(corner, 0) * 0.5, 1); }',
  'precision highp float; uniform vec3 paint; varying vec2 uv; // <img src=x onerror=alert(1)>\\n' +
  'void main() { gl_FragColor = vec4(paint, uv.x + 9.0); }');
supply(gl, program, 'corner', 2, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]));
function square(at, paint) {
  gl.uniform3fv(gl.getUniformLocation(program, 'at'), at);
  gl.uniform3fv(gl.getUniformLocation(program, 'paint'), paint);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
gl.enable(gl.DEPTH_TEST);
gl.clearColor(0, 0, 1, 1);
gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
square([0, 0, 0], [1, 0, 0]);
square([0, 0, 0.5], [0, 1, 0]);
${more}
</script>`;

module.exports = { files, squares };
