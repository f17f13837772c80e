// The window as its owner sees it: pictures and a title go in, and the page's input comes out, in CSS pixels.
// src/window is the program behind it, and describes what passes between the two.
'use strict';

const { spawn } = require('../dom/spawn');
const { WINDOW } = require('../webgl/binaries');
const { Keys } = require('./keys');

/** @typedef {import('../page/child/live').LiveStep} LiveStep */
/** @typedef {import('../dom').Viewport} Viewport */
/** @typedef {{ width: number, height: number }} Size */

const VERBS = { resize: 0, title: 1, show: 2 };

/** @type {Record<number, string>} By the program's exit status. */
const REFUSALS = {
  3: 'view needs SDL2 for its window: install libsdl2-2.0-0 (Debian, Ubuntu), SDL2 (Fedora) or ' +
    'sdl2-compat (Arch)',
  4: 'there is no display to open a window on: run view on a desktop, or through `ssh -X`; ' +
    '`rastra render` needs none',
};

/** SDL's buttons count from 1, in the DOM's order. */
const BUTTONS = 3;
/** CSS pixels to a notch of the wheel. */
const NOTCH = 100;
/** What is left of the screen for the title bar and the borders, in points. */
const DECORATIONS = { width: 16, height: 64 };
const LONGEST_TITLE = 300;

class Window {
  /** The page's share of the window. It is known once `onSize` has been called. */
  viewport = { width: 0, height: 0, scale: 1 };
  /** The same in the screen's pixels. */
  pixels = { width: 0, height: 0 };
  /** Whether the last picture has yet to reach the screen. No other may be sent until then. */
  busy = false;
  #child;
  #keys = new Keys();
  #title = '';
  #room = { width: 0, height: 0 };
  /** The desktop's points to a CSS pixel. */
  #zoom = 1;
  #wanted;
  #listener;

  /**
   * @param {Size & { scale?: number }} wanted In CSS pixels. The scale is the desktop's unless it is given.
   * @param {object} listener
   * @param {() => void} listener.onSize
   * @param {(step: LiveStep) => void} listener.onInput
   * @param {() => void} listener.onShown
   */
  constructor(wanted, listener) {
    this.#wanted = wanted;
    this.#listener = listener;
    const child = spawn('the window', WINDOW, [], { stdio: 'pipe' });
    this.#child = /** @type {import('node:child_process').ChildProcessWithoutNullStreams} */ (child);
    const { stdin, stdout, stderr } = this.#child;

    let [rest, complaint] = ['', ''];
    stdin.on('error', () => {}); // The program has ended, and its status tells why.
    stderr.setEncoding('utf8').on('data', (text) => (complaint = text.trim()));
    stdout.setEncoding('utf8').on('data', (text) => {
      const lines = (rest + text).split('\n');
      rest = lines.pop() ?? '';
      this.#receive(lines);
    });

    /** @type {Promise<void>} Rejects if the window could not open, or was lost. */
    this.closed = new Promise((resolve, reject) => {
      child.on('error', (error) => reject(new Error(`cannot start the window: ${error.message}`)));
      child.on('close', (status, signal) => {
        if (status === 0 || signal === 'SIGINT') resolve();
        const reason = REFUSALS[Number(status)] ?? 'the window has failed';
        reject(new Error(`${reason} (${complaint || (signal ?? `status ${status}`)})`));
      });
    });
  }

  /** @param {string} text */
  set title(text) {
    if (text === this.#title) return;
    this.#title = text;
    this.#send(VERBS.title, 0, 0, Buffer.from(text.slice(0, LONGEST_TITLE).replace(/\p{Cc}/gu, ' ')));
  }

  /**
   * As near as the screen allows.
   * @param {Size} size In CSS pixels.
   */
  resize(size) {
    const [width, height] = /** @type {const} */ (['width', 'height']).map((side) =>
      Math.min(Math.ceil(size[side] * this.#zoom), this.#room[side] - DECORATIONS[side]));
    this.#send(VERBS.resize, width, height);
  }

  /** @param {Size & { data: Uint8Array }} picture Blue, green, red and a spare byte; kept until `onShown`. */
  show({ width, height, data }) {
    this.busy = true;
    this.#send(VERBS.show, width, height, data);
  }

  close() {
    this.#child.stdin.end();
  }

  /** @type {(verb: number, width: number, height: number, bytes?: Uint8Array) => void} */
  #send(verb, width, height, bytes = new Uint8Array()) {
    this.#child.stdin.write(new Uint8Array(Uint32Array.of(verb, width, height, bytes.length).buffer));
    this.#child.stdin.write(bytes);
  }

  /** @param {string[]} lines */
  #receive(lines) {
    const textOf = (/** @type {string} */ line) => /^text (.*)/s.exec(line)?.[1] ?? '';
    while (lines.length > 0) {
      const line = String(lines.shift());
      const [name, ...words] = line.split(' ');
      const text = name === 'down' && textOf(lines[0]) ? textOf(String(lines.shift())) : textOf(line);
      for (const step of this.#take(name, words.map(Number), text)) this.#listener.onInput(step);
    }
  }

  /**
   * Gives the input that an event stands for.
   * @type {(name: string, numbers: number[], text: string) => LiveStep[]}
   */
  #take(name, [a, b, c, d], text) {
    switch (name) {
      case 'move':
        return [['move', a / this.#zoom, b / this.#zoom]];
      case 'leave':
        return [['leave']];
      case 'press':
      case 'release':
        return a <= BUTTONS ? [[name, a - 1, b]] : [];
      case 'wheel':
        return [['wheel', a * NOTCH, -b * NOTCH]];
      case 'down':
        return this.#keys.down({ scancode: a, symbol: b, modifiers: c }, text);
      case 'up':
        return this.#keys.up(a);
      case 'text':
        return this.#keys.type(text);
      case 'screen':
        this.#room = { width: a, height: b };
        this.#zoom = this.#wanted.scale ?? c;
        this.resize(this.#wanted);
        break;
      case 'size':
        this.#setSize({ width: a, height: b }, { width: c, height: d });
        break;
      case 'shown':
        this.busy = false;
        this.#listener.onShown();
    }
    return [];
  }

  /**
   * @param {Size} points
   * @param {Size} pixels
   */
  #setSize(points, pixels) {
    if (pixels.width === this.pixels.width && pixels.height === this.pixels.height) return;
    const toCss = (/** @type {number} */ length) => Math.max(Math.round(length / this.#zoom), 1);
    const scale = this.#zoom * pixels.width / points.width;
    this.viewport = { width: toCss(points.width), height: toCss(points.height), scale };
    this.pixels = pixels;
    this.#listener.onSize();
  }
}

module.exports = { Window };
