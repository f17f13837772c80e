export async function loadProgram(gl, vertexUrl, fragmentUrl) {
  const program = gl.createProgram();
  for (const [type, url] of [[gl.VERTEX_SHADER, vertexUrl], [gl.FRAGMENT_SHADER, fragmentUrl]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, await (await fetch(url)).text());
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

export function perspective(angle, aspect, near, far) {
  const zoom = 1 / Math.tan(angle / 2);
  const depth = near - far;
  return [zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, (far + near) / depth, -1, 0, 0, 2 * far * near / depth, 0];
}
