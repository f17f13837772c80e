import createContext, { WebGL2RenderingContext, WebGLRenderingContext, type Finding } from 'rastra';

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

const gl2 = createContext(4, 4, { createWebGL2Context: true });
if (gl2 instanceof WebGL2RenderingContext) {
  const standard: globalThis.WebGL2RenderingContext = gl2;
  standard.bindVertexArray(gl2.createVertexArray());
  const image = { width: 1, height: 2, data: new Uint8Array(8) };
  gl2.texImage3D(gl2.TEXTURE_3D, 0, gl2.RGBA8, 1, 1, 2, 0, gl2.RGBA, gl2.UNSIGNED_BYTE, image);
  gl2.getExtension('STACKGL_destroy_context')?.destroy();
}

// @ts-expect-error WebGL 1 has no such method.
gl?.createVertexArray();

// @ts-expect-error There is no such device.
createContext(4, 4, { device: 'metal' });
