/// <reference types="node" />

import type { Explanation } from '../explain/types';

export type { Explanation, Finding, Location, Note, PixelHistory, PixelStep } from '../explain/types';

export interface OpenOptions {
  /** The folder served to the page. Default: the page's own. */
  root?: string;
  /** `location.search`, without the question mark. */
  query?: string;
  /** A script that runs before the page's own. */
  initScript?: string;
  /** In CSS pixels. Default: 800 by 600. */
  viewport?: { width: number; height: number };
  /** `devicePixelRatio`. Default: 1. */
  scale?: number;
  /** Default: `'virtual'`, on which time passes only during calls, and as fast as the page can run. */
  clock?: 'virtual' | 'real';
  /** Animation frames a second. Default: 60. */
  fps?: number;
  /** The seed of `Math.random` and `crypto.getRandomValues`. Default: 0. */
  seed?: number;
  /** What draws. 'auto' is a hardware GPU if there is one. Default: RASTRA_DEVICE, or else 'cpu'. */
  device?: 'cpu' | 'gpu' | 'auto';
  /** A selector for the canvas to click and to take pictures of. Default: the largest that has a context. */
  canvas?: string;
  /** Wall milliseconds for each call. Default: 30000. */
  timeout?: number;
  /** Hosts that the page may load from, such as `'unpkg.com'` or `'localhost:8080'`. Default: none. */
  allowNet?: string[];
  /** `false` lets the page do whatever this process may. Default: `true`. */
  sandbox?: boolean;
}

/** A line of the page's console, or something that Rastra found wrong. */
export interface Message {
  type: 'log' | 'info' | 'debug' | 'warning' | 'error';
  /**
   * `exception`: uncaught, or an unhandled rejection. `context`: a WebGL context that was lost unasked.
   * `webgl`: a GL error, or a failed compile or link. `resource`: a failed load.
   * `browser`: something that the page asked for and Rastra lacks.
   */
  source: 'console' | 'exception' | 'context' | 'webgl' | 'resource' | 'browser';
  /** As the page wrote it, control characters included. */
  text: string;
  /** An absolute path. Console messages have no place. */
  file?: string;
  line?: number;
  column?: number;
  /** How often it happened. The console's repeats are listed one by one instead. */
  count: number;
}

export type ImageType = 'png' | 'jpeg' | 'webp';

/** Calls run one after another. A timeout or the page's death rejects one; the page's exceptions do not. */
export interface Page {
  /** In order of first occurrence. */
  readonly messages: Message[];
  /** Moves, presses and releases the mouse, in CSS pixels from the canvas's top-left corner. */
  click(x: number, y: number): Promise<void>;
  /** Moves the mouse. */
  move(x: number, y: number): Promise<void>;
  /** Presses a mouse button (0 is the left, and the default; 2 the right), moves in steps, and releases it. */
  drag(fromX: number, fromY: number, toX: number, toY: number, options?: { button?: 0 | 1 | 2 }): Promise<void>;
  /** Turns the wheel where the mouse is, by CSS pixels. */
  wheel(deltaX: number, deltaY: number): Promise<void>;
  /** Presses and releases a key, named as by a KeyboardEvent's `key` or `code`: `'a'`, `'Enter'`, `'KeyW'`. */
  press(key: string): Promise<void>;
  /** Holds a key down until `keyUp`. */
  keyDown(key: string): Promise<void>;
  keyUp(key: string): Promise<void>;
  /** Runs the clock for so many animation frames. Default: 1. */
  advance(frames?: number): Promise<void>;
  /** Runs the clock until the expression is true. */
  waitFor(expression: string): Promise<void>;
  /** The JSON value of an expression. For a promise, runs the clock until it settles. */
  evaluate<Value = any>(expression: string): Promise<Value>;
  /** The canvas's picture as an image file. Default type: `'png'`. */
  screenshot(options?: { type?: ImageType }): Promise<Buffer>;
  /**
   * Why the picture is what it is. The page is run again, inspected, through every call made on it so far; this
   * one is left as it was. `pixel` asks for that pixel's history, and `report` for the report's HTML.
   */
  explain(options?: { pixel?: { x: number; y: number }; report?: boolean }): Promise<Explanation>;
  /** Ends the page's process. */
  close(): Promise<void>;
}

/** Loads an HTML file in a confined process. Resolves after its load event, before the first frame. */
export function open(file: string | URL, options?: OpenOptions): Promise<Page>;
