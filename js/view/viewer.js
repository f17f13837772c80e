// `rastra view`: a window that outlives the page in it. Each save starts a new run, whose first picture takes
// the place of the old run's last.
'use strict';

const path = require('node:path');
const { UsageError } = require('../page/errors');
const { settingsFrom } = require('../page/settings');
const { Site, displayPath } = require('../page/site');
const { Compositor } = require('./compositor');
const { Run } = require('./run');
const { Teller } = require('./teller');
const { Watcher } = require('./watcher');
const { Window } = require('./window');

/** @typedef {import('../page').OpenOptions} OpenOptions */
/** @typedef {import('../page/child/live').LiveStep} LiveStep */
/** @typedef {ReturnType<import('./teller').Inspect>} Inspection */

/**
 * @typedef {object} Terminal
 * @property {import('./run').Listener['onConsole']} onConsole
 * @property {(findings: import('../page').Finding[]) => void} onFindings
 * @property {(text: string) => void} onNews What the viewer is doing.
 * @property {(options: OpenOptions, signal: AbortSignal) => Inspection} inspect
 */

/** What the title says after the page's own. */
const STATES = { running: '', stuck: ' (not responding)', stopped: ' (stopped)' };
/** Round a canvas that the window has grown for, as the body's margin is. */
const MARGIN = 8;

class Viewer {
  /** @type {{ run?: Run, teller?: Teller, watcher: Watcher } | undefined} */
  #current;
  /** @type {keyof STATES} */
  #state = 'running';
  #title = '';
  #owesPicture = false;
  #mayGrow;
  /** @type {LiveStep | undefined} The mouse's last move, which a new page has to hear of. */
  #mouse;
  /** @type {Map<string, string>} Their values, by code. */
  #heldKeys = new Map();
  /** @type {(error: unknown) => void} */
  #fail = () => {};
  #page;
  #options;
  #terminal;
  #window;
  #compositor;

  /**
   * Throws a UsageError before any window opens.
   * @param {string} page
   * @param {OpenOptions} options
   * @param {Terminal} terminal
   */
  constructor(page, options, terminal) {
    const { viewport, root } = settingsFrom(options);
    this.#page = new Site(page, root).page;
    this.#options = options;
    this.#terminal = terminal;
    this.#mayGrow = !options.viewport;
    this.#window = new Window({ ...viewport, scale: options.scale }, {
      onSize: () => this.#onSize(),
      onInput: (step) => this.#onInput(step),
      onShown: () => this.#owesPicture && this.#paint(),
    });
    this.#compositor = new Compositor();
    this.#setState('running');

    /** @type {Promise<void>} Settles when the window has closed. */
    this.closed = new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#window.closed.then(resolve, reject);
    }).finally(() => {
      this.#current?.teller?.flush();
      this.#unload();
      this.#window.close();
    });
  }

  #unload() {
    const { run, teller, watcher } = this.#current ?? {};
    for (const part of [run, teller, watcher]) part?.close();
  }

  #load() {
    this.#unload();
    const { onConsole, onNews, inspect } = this.#terminal;
    const watcher = new Watcher({
      onChange: (file) => this.#reload(`${displayPath(file)} has changed`),
      onFailure: ({ message }) => onNews(`cannot watch for changes, so press F5 to reload: ${message}`),
    });
    watcher.add(this.#page);
    this.#current = { watcher };

    const { scale, ...viewport } = this.#window.viewport;
    const options = { ...this.#options, viewport, scale };
    try {
      const run = new Run(this.#page, options, {
        onConsole,
        onFile: (file) => watcher.add(file),
        onScene: (scene, pixels) => this.#onScene(scene, pixels),
        onProgress: (isStuck) => this.#onProgress(isStuck),
        onEnd: (error) => this.#onEnd(error),
      });
      const teller = new Teller(run.session, (signal) => inspect(options, signal), this.#terminal);
      this.#current = { run, teller, watcher };
      run.ended.catch(this.#fail);
      if (this.#mouse) run.add(this.#mouse);
    } catch (error) {
      // The page has been deleted, perhaps to be written again.
      if (error instanceof UsageError) this.#onEnd(error);
      else this.#fail(error);
    }
  }

  /** @param {string} reason */
  #reload(reason) {
    this.#terminal.onNews(`reloading: ${reason}`);
    if (this.#state === 'stuck') this.#setState('running');
    this.#load();
  }

  #onSize() {
    if (!this.#current) return this.#load();
    this.#current.run?.add(['resize', this.#window.viewport]);
    this.#paint();
  }

  /** @param {LiveStep} step */
  #onInput(step) {
    const [name, key, code] = step;
    if (name === 'move' || name === 'leave') this.#mouse = name === 'move' ? step : undefined;
    if (name === 'keyUp') this.#heldKeys.delete(code);
    if (name === 'keyDown' && !this.#heldKeys.has(code)) {
      this.#heldKeys.set(code, key);
      if (key === 'F5') return this.#reload('F5');
      if (key === 'r' && [...this.#heldKeys.values()].includes('Control')) return this.#reload('Ctrl-R');
    }
    this.#current?.run?.add(step);
  }

  /** @type {import('./run').Listener['onScene']} */
  #onScene(unchecked, pixels) {
    const { title, layers } = this.#compositor.accept(unchecked, pixels);
    this.#title = title;
    this.#setState('running');
    this.#paint();

    const canvases = layers.filter(({ isCanvas, matrix, clip }) => isCanvas && !matrix && !clip);
    if (this.#mayGrow && canvases.length > 0) this.#growFor(canvases.map(({ area }) => area));
  }

  /**
   * Nothing scrolls, so the window grows to hold the first canvases.
   * @param {import('../dom/layout/layout').Rectangle[]} areas
   */
  #growFor(areas) {
    this.#mayGrow = false;
    const { viewport } = this.#window;
    /** @type {(start: 'x' | 'y', side: 'width' | 'height') => number} */
    const needed = (start, side) => areas
      .filter((area) => area[start] + area[side] > viewport[side])
      .map((area) => area[start] + area[side] + Math.min(area[start], MARGIN))
      .reduce((most, end) => Math.max(most, end), viewport[side]);
    const size = { width: needed('x', 'width'), height: needed('y', 'height') };
    if (size.width > viewport.width || size.height > viewport.height) this.#window.resize(size);
  }

  /** @param {boolean} isStuck */
  #onProgress(isStuck) {
    const teller = this.#current?.teller;
    if (isStuck) {
      teller?.flush();
      this.#terminal.onNews('the page is not responding: a load, a script or a draw is taking long');
    } else {
      teller?.notice().catch(this.#fail);
    }
    this.#setState(isStuck ? 'stuck' : 'running');
  }

  /** @param {Error} reason */
  #onEnd({ message }) {
    this.#current?.teller?.flush();
    this.#terminal.onNews(`the page has stopped: ${message}\nSave it, or press F5, to load it again.`);
    this.#setState('stopped');
  }

  /** @param {keyof STATES} state */
  #setState(state) {
    const changesVeil = state === 'stopped' && this.#state !== 'stopped';
    this.#state = state;
    this.#window.title = (this.#title || path.basename(this.#page)) + STATES[state];
    if (changesVeil) this.#paint();
  }

  /** A window that is behind gets the latest picture when it is ready, and none of those between. */
  #paint() {
    const window = this.#window;
    this.#owesPicture = window.busy;
    if (window.busy) return;
    const look = { scale: window.viewport.scale, veiled: this.#state === 'stopped' };
    window.show(this.#compositor.paint(window.pixels, look));
  }
}

module.exports = { Viewer };
