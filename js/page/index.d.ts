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
  /** The MiB that the page's process may hold: heap, buffers, images and contexts together. Default: 4096. */
  memory?: number;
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

export interface ClickOptions {
  /** A number is a MouseEvent's `button`. Default: `'left'`. */
  button?: 'left' | 'middle' | 'right' | 0 | 1 | 2;
  /** Default: 1. */
  clickCount?: number;
  /** How many moves lead there from where the mouse is. Default: 1. */
  steps?: number;
  /** Milliseconds of the page's clock between a press and its release. Default: 0. */
  delay?: number;
}

/** As Playwright's. Places are in CSS pixels from the viewport's top-left corner. */
export interface Mouse {
  move(x: number, y: number, options?: Pick<ClickOptions, 'steps'>): Promise<void>;
  down(options?: Pick<ClickOptions, 'button' | 'clickCount'>): Promise<void>;
  up(options?: Pick<ClickOptions, 'button' | 'clickCount'>): Promise<void>;
  click(x: number, y: number, options?: ClickOptions): Promise<void>;
  dblclick(x: number, y: number, options?: Omit<ClickOptions, 'clickCount'>): Promise<void>;
  /** Turns the wheel where the mouse is, by CSS pixels. */
  wheel(deltaX: number, deltaY: number): Promise<void>;
}

/** As Playwright's. A key is named as by a KeyboardEvent's `key` or `code`: `'a'`, `'Enter'`, `'KeyW'`. */
export interface Keyboard {
  /** Holds a key until `up`. Shift, Control, Alt and Meta then modify the keys and the mouse. */
  down(key: string): Promise<void>;
  up(key: string): Promise<void>;
  /** Presses and releases a key, or a chord such as `'Control+KeyZ'`. */
  press(key: string, options?: Pick<ClickOptions, 'delay'>): Promise<void>;
  /** Presses each character's key. A character that a US keyboard lacks is inserted. */
  type(text: string, options?: Pick<ClickOptions, 'delay'>): Promise<void>;
  /** Puts text into the field that has the focus, with no events of keys. */
  insertText(text: string): Promise<void>;
}

/** Calls run one after another. A timeout or the page's death rejects one; the page's exceptions do not. */
export interface Page {
  /** In order of first occurrence. */
  readonly messages: Message[];
  /** Moves, presses and releases the mouse, in CSS pixels from the canvas's top-left corner. */
  click(x: number, y: number): Promise<void>;
  /** Moves the mouse to a place in the canvas. */
  move(x: number, y: number): Promise<void>;
  /** Presses a button at a place in the canvas, moves to another (by default in 8 steps), and releases it. */
  drag(fromX: number, fromY: number, toX: number, toY: number,
    options?: Pick<ClickOptions, 'button' | 'steps'>): Promise<void>;
  wheel: Mouse['wheel'];
  press: Keyboard['press'];
  keyDown: Keyboard['down'];
  keyUp: Keyboard['up'];
  readonly mouse: Mouse;
  readonly keyboard: Keyboard;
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
