/// <reference lib="dom" />
/// <reference types="node" />

export interface Finding {
  severity: 'error' | 'warning';
  message: string;
  /** The lines of a stack trace, from the call that caused it outwards. */
  stack: string;
}

export interface Options {
  /** The folder that images and fonts of the window's own origin are read from. Default: the current one. */
  root?: string;
  /** In CSS pixels. Default: the window's `innerWidth` and `innerHeight`. */
  viewport?: { width: number; height: number };
  /** `devicePixelRatio`. Default: the window's. */
  scale?: number;
  /** Receives GL errors, failed compiles and missing files, in place of standard error. */
  onFinding?: (finding: Finding) => void;
}

/**
 * Gives a jsdom window real canvases, WebGL, images, fonts and layout. A second call on it does nothing.
 * In Jest and Vitest, call it in a set-up file.
 */
export function install(window: { document: unknown }, options?: Options): void;

export type Encoding = 'image/png' | 'image/jpeg' | 'image/webp';

/** Its pixels stay until they are drawn over: it is never presented. */
export interface Canvas extends OffscreenCanvas {
  style: Record<string, string>;
  readonly clientWidth: number;
  readonly clientHeight: number;
  /** The bytes of a file, PNG by default. The quality of JPEG and WebP is from 0 to 1. */
  toBuffer(type?: Encoding, quality?: number): Buffer;
  toDataURL(type?: Encoding, quality?: number): string;
}

export function createCanvas(width: number, height: number): Canvas;

/**
 * Reads a PNG, JPEG, WebP, GIF, AVIF, BMP or SVG file from a path, a file: or data: URL, or its bytes.
 * The result serves wherever a canvas or WebGL takes an image element. Of an element's members it has only
 * `width`, `height`, `naturalWidth`, `naturalHeight` and `complete`.
 */
export function loadImage(source: string | URL | ArrayBufferView | ArrayBuffer): Promise<HTMLImageElement>;

export const createImageBitmap: typeof globalThis.createImageBitmap;
export const DOMMatrix: typeof globalThis.DOMMatrix;
export const FontFace: typeof globalThis.FontFace;
export const ImageData: typeof globalThis.ImageData;
export const Path2D: typeof globalThis.Path2D;

/** The fonts that canvases may draw with, besides the system's. */
export const fonts: FontFaceSet & Set<FontFace>;
