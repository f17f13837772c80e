// The kind of script that a course hands out.
'use strict';

function compile(gl, type, text) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, text);
  gl.compileShader(shader);
  if (gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return shader;
  console.log(gl.getShaderInfoLog(shader));
  return null;
}

function buildProgram(gl, vertexText, fragmentText) {
  const program = gl.createProgram();
  gl.attachShader(program, compile(gl, gl.VERTEX_SHADER, vertexText));
  gl.attachShader(program, compile(gl, gl.FRAGMENT_SHADER, fragmentText));
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

function textOf(id) {
  return document.getElementById(id).textContent;
}

function supply(gl, program, name, size, data) {
  const location = gl.getAttribLocation(program, name);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
  gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(location);
}

function whenLoaded(url, use) {
  const image = new Image();
  image.onload = () => use(image);
  image.src = url;
}
