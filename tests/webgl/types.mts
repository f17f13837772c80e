import createContext, { WebGLRenderingContext, type Finding } from 'rastra';

const findings: Finding[] = [];
const gl = createContext(4, 4, { antialias: true, threads: 2, onFinding: (finding) => findings.push(finding) });

// @ts-expect-error There may be no context.
gl.flush();

if (gl instanceof WebGLRenderingContext) {
  const standard: globalThis.WebGLRenderingContext = gl;
  standard.clear(gl.COLOR_BUFFER_BIT);
  gl.canvas = { width: 4, height: 4 };
  gl.getExtension('STACKGL_resize_drawingbuffer')?.resize(8, 8);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  const image = { width: 1, height: 1, data: new Uint8Array(4) };
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new ArrayBuffer(4));
}

// @ts-expect-error There is no such device.
createContext(4, 4, { device: 'metal' });
