/// <reference lib="dom" />

/**
 * Creates a WebGL context whose drawing buffer has the given size, truncated to integers.
 * Gives null if it cannot, and reports why to `onFinding` or standard error.
 */
declare function createContext(
  width: number,
  height: number,
  attributes: createContext.Attributes & { createWebGL2Context: true },
): createContext.Context2 | null;
declare function createContext(
  width: number,
  height: number,
  attributes?: createContext.Attributes | null,
): createContext.Context | null;

declare namespace createContext {
  /** WebGL's attributes and defaults, except that `antialias` is false. */
  interface Attributes extends WebGLContextAttributes {
    /** Gives a WebGL2RenderingContext. */
    createWebGL2Context?: boolean;
    /** Default: RASTRA_DEVICE, or else 'cpu'. 'auto' is a hardware GPU if there is one. */
    device?: 'cpu' | 'gpu' | 'auto';
    /** From 1 to 256. Default: RASTRA_THREADS, or else the cores that the process may use. */
    threads?: number;
    /** Wall milliseconds that one draw may take before the context is lost. Default: 60000. */
    drawTimeout?: number;
    /** Bytes that the context's objects and drawing buffer may take. Default: 16 GiB. */
    memoryLimit?: number;
    /** Also finds what is legal but surely unmeant, and reports it at `readPixels`. Calls are far slower. */
    inspect?: boolean;
    /** Receives every finding, an error during the call that caused it, in place of standard error. */
    onFinding?: (finding: Finding) => void;
  }

  type Finding = import('./webgl/inspection').Finding;

  /** RGBA bytes, top row first, or a canvas of any library. */
  type ImageSource =
    | { width: number; height: number; data: Uint8Array | Uint8ClampedArray | ArrayBuffer }
    | { width: number; height: number; getContext(type: '2d'): unknown };

  interface STACKGL_resize_drawingbuffer {
    /** Gives a blank drawing buffer, and leaves the viewport alone. */
    resize(width: number, height: number): void;
  }

  interface STACKGL_destroy_context {
    /** Frees everything at once. The context then behaves as lost. */
    destroy(): void;
  }

  /** What a context has beyond a browser's. */
  interface Additions {
    canvas: any;
    getExtension(name: 'STACKGL_resize_drawingbuffer'): STACKGL_resize_drawingbuffer | null;
    getExtension(name: 'STACKGL_destroy_context'): STACKGL_destroy_context | null;
    texImage2D(
      target: GLenum, level: GLint, internalformat: GLint, format: GLenum, type: GLenum, source: ImageSource,
    ): void;
    texImage2D(
      target: GLenum, level: GLint, internalformat: GLint, width: GLsizei, height: GLsizei, border: GLint,
      format: GLenum, type: GLenum, pixels: ArrayBuffer,
    ): void;
    texSubImage2D(
      target: GLenum, level: GLint, x: GLint, y: GLint, format: GLenum, type: GLenum, source: ImageSource,
    ): void;
    texSubImage2D(
      target: GLenum, level: GLint, x: GLint, y: GLint, width: GLsizei, height: GLsizei,
      format: GLenum, type: GLenum, pixels: ArrayBuffer,
    ): void;
  }

  /** The same for the overloads that WebGL 2 adds. */
  interface Additions2 {
    texImage2D(
      target: GLenum, level: GLint, internalformat: GLint, width: GLsizei, height: GLsizei, border: GLint,
      format: GLenum, type: GLenum, source: ImageSource,
    ): void;
    texSubImage2D(
      target: GLenum, level: GLint, x: GLint, y: GLint, width: GLsizei, height: GLsizei,
      format: GLenum, type: GLenum, source: ImageSource,
    ): void;
    texImage3D(
      target: GLenum, level: GLint, internalformat: GLint, width: GLsizei, height: GLsizei, depth: GLsizei,
      border: GLint, format: GLenum, type: GLenum, source: ImageSource | ArrayBuffer,
    ): void;
    texSubImage3D(
      target: GLenum, level: GLint, x: GLint, y: GLint, z: GLint, width: GLsizei, height: GLsizei,
      depth: GLsizei, format: GLenum, type: GLenum, source: ImageSource | ArrayBuffer,
    ): void;
  }

  type Context = Additions & globalThis.WebGLRenderingContext;
  type Context2 = Additions & Additions2 & globalThis.WebGL2RenderingContext;

  const WebGL2RenderingContext: typeof globalThis.WebGL2RenderingContext;
  const WebGLActiveInfo: typeof globalThis.WebGLActiveInfo;
  const WebGLBuffer: typeof globalThis.WebGLBuffer;
  const WebGLFramebuffer: typeof globalThis.WebGLFramebuffer;
  const WebGLProgram: typeof globalThis.WebGLProgram;
  const WebGLQuery: typeof globalThis.WebGLQuery;
  const WebGLRenderbuffer: typeof globalThis.WebGLRenderbuffer;
  const WebGLRenderingContext: typeof globalThis.WebGLRenderingContext;
  const WebGLSampler: typeof globalThis.WebGLSampler;
  const WebGLShader: typeof globalThis.WebGLShader;
  const WebGLShaderPrecisionFormat: typeof globalThis.WebGLShaderPrecisionFormat;
  const WebGLSync: typeof globalThis.WebGLSync;
  const WebGLTexture: typeof globalThis.WebGLTexture;
  const WebGLTransformFeedback: typeof globalThis.WebGLTransformFeedback;
  const WebGLUniformLocation: typeof globalThis.WebGLUniformLocation;
  const WebGLVertexArrayObject: typeof globalThis.WebGLVertexArrayObject;
}

export = createContext;
