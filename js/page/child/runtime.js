// The calls that a parent makes on its page. Each runs the page's loop until its own goal is reached.
'use strict';

const vm = require('node:vm');
const { PageError, UsageError } = require('../errors');
const { Browser } = require('./browser');
const { actionsOf } = require('./input');
const { describeThrown } = require('./reporter');

/** @typedef {{ value?: unknown, body?: Uint8Array }} Result */

/** After this many frames in which nothing ran, was scheduled or read the time, a wait is in vain. */
const IDLE_FRAMES = 60;

/**
 * @param {string} expression
 * @param {import('./scope').Scope} scope
 */
function compile(expression, scope) {
  // Parentheses make `{ a: 1 }` an object. Without them, statements are allowed too.
  let problem;
  for (const code of [`(${expression}\n)`, expression]) {
    try {
      return new vm.Script(code, { filename: 'expression', ...scope.scriptOptions() });
    } catch (error) {
      problem = describeThrown(error).text;
    }
  }
  throw new UsageError(`cannot evaluate ${expression}: ${problem}`);
}

class Runtime {
  #settings;
  #browser;
  #limit = { deadline: Infinity, timedOut: '' };
  #inCall = false;
  /** @type {Promise<void> | undefined} */
  #runningFreely;
  /** @type {import('./live').Live | undefined} */
  #live;

  /**
   * @param {import('../settings').Settings} settings
   * @param {import('../../explain/evidence').Watch} [watch]
   */
  constructor(settings, watch) {
    this.#settings = settings;
    this.#browser = new Browser(settings, watch);
  }

  /**
   * @param {string} name One of the methods below.
   * @param {unknown[]} args
   * @param {{ timeout: number, timedOut: string }} limit
   * @returns {Promise<Result>}
   */
  async call(name, args, { timeout, timedOut }) {
    this.#limit = { deadline: performance.now() + timeout, timedOut };
    this.#inCall = true;
    await this.#runningFreely;
    try {
      return await /** @type {any} */ (this)[name](...args) ?? {};
    } finally {
      this.#browser.reportRejections();
      this.#inCall = false;
      if (this.#settings.clock === 'real' && !this.#live) this.#runningFreely = this.#runFreely();
    }
  }

  /** @param {string} url */
  async load(url) {
    const browser = this.#browser;
    browser.open(url);
    const { scope, loader } = browser.top;
    scope.guard(() => scope.run(this.#settings.initScript, { filename: 'initScript' }))();
    this.#findCanvas(); // A bad selector is refused before the page has done any work.
    await this.#runUntil(() => loader.loaded);
    await this.#settle();
  }

  /**
   * The page settles after each action.
   * @param {import('./input').InputStep[]} steps
   * @param {boolean} onCanvas Whether places are from the canvas's corner, rather than the viewport's.
   */
  async input(steps, onCanvas) {
    const { loop, top } = this.#browser;
    const origin = onCanvas ? this.#findCanvas()?.getBoundingClientRect() : { left: 0, top: 0 };
    if (!origin) throw new PageError(this.explainNoPicture().value);
    for (const action of actionsOf(steps, top, origin)) {
      if (typeof action === 'number') await this.#wait(action);
      else await loop.run(action);
      await this.#settle();
    }
    return { value: { frame: loop.frame } };
  }

  /** @param {number} frames */
  async advance(frames) {
    const browser = this.#browser;
    const frame = browser.loop.frame + frames;
    await this.#runUntil(() => browser.loop.frame >= frame);
    const { drew, scheduled } = browser;
    browser.drew = false;
    return { value: { frame, drew, scheduled } };
  }

  /**
   * An expression that throws is not true yet: what it names may still be loading. A promise is true once
   * it gives a true value or none; after any other outcome the expression is asked again.
   * @param {string} expression
   * @param {{ untilPresented?: boolean, untilFailure?: boolean }} options
   */
  async waitFor(expression, { untilPresented, untilFailure }) {
    const script = compile(expression, this.#browser.top.scope);
    const browser = this.#browser;
    const { loop, reporter } = browser;
    let thrown = '';
    let frameBefore = loop.frame;
    let atEndOfFrame = false;
    /** @type {'none' | 'pending' | 'true'} */
    let promised = 'none';

    /** @param {unknown} error */
    const note = (error) => {
      thrown = ` (it throws ${describeThrown(error).text})`;
    };
    /** @param {PromiseLike<unknown>} promise */
    const follow = (promise) => {
      promised = 'pending';
      promise.then((value) => {
        promised = value || value === undefined ? 'true' : 'none';
      }, (error) => {
        promised = 'none';
        note(error);
      });
    };

    const isTrue = () => {
      atEndOfFrame = loop.frame > frameBefore;
      frameBefore = loop.frame;
      loop.clock.beginTask();
      if (untilFailure && reporter.failed) return true;
      if (promised !== 'none') return promised === 'true';
      try {
        const value = this.#run(script);
        if (typeof value?.then === 'function') {
          follow(value);
          return false;
        }
        thrown = '';
        return Boolean(value);
      } catch (error) {
        note(error);
        return false;
      }
    };
    await this.#runWhileHopeful(isTrue, `waiting for ${expression}`).catch((error) => {
      error.message += thrown;
      throw error;
    });
    if (untilPresented && !atEndOfFrame) await this.advance(1);
    return { value: loop.frame };
  }

  /** @param {string} expression */
  async evaluate(expression) {
    const script = compile(expression, this.#browser.top.scope);
    /** @type {Result | PageError | undefined} */
    let outcome;
    await this.#browser.loop.run(async () => {
      try {
        const value = this.#run(script);
        const json = JSON.stringify(typeof value?.then === 'function' ? await value : value);
        outcome = { value: json && JSON.parse(json) };
      } catch (error) {
        outcome = new PageError(`the expression threw ${describeThrown(error).text}`);
      }
    });
    await this.#runWhileHopeful(() => outcome !== undefined, "waiting for the expression's promise");
    if (outcome instanceof PageError) throw outcome;
    return outcome;
  }

  /** @param {import('./live').LiveStep[]} steps */
  turn(steps) {
    this.#live ??= new (require('./live').Live)(this.#browser);
    return this.#live.turn(steps);
  }

  picture() {
    this.#browser.present();
    const canvas = this.#findCanvas();
    const pixels = canvas && this.#browser.top.canvases.picture(canvas);
    if (!pixels) return {};
    const { width, height, data } = pixels;
    return { value: { width, height }, body: new Uint8Array(data.buffer, data.byteOffset, data.length) };
  }

  /** What a watched page has shown of itself. Its contexts' last findings are sent first. */
  survey() {
    const { witness, top } = this.#browser;
    this.#browser.present();
    return { value: witness?.survey(top.scope.global, this.#findCanvas()) };
  }

  recording() {
    return this.#browser.witness?.recorder.recording();
  }

  explainNoPicture() {
    const selector = this.#settings.canvas;
    const canvas = this.#findCanvas();
    if (!canvas && selector !== 'canvas') return { value: `no canvas matches ${selector}` };
    if (!canvas && this.#browser.top.scope.global.length > 0) {
      return { value: "the page has no canvas of its own: for one in a frame, render that frame's page" };
    }
    if (!canvas) return { value: 'the page has no canvas in its document' };
    const { width, height } = canvas;
    if (width === 0 || height === 0) return { value: `the canvas has no pixels: it is ${width}x${height}` };
    return { value: 'no canvas has a context: getContext was not called, or returned null' };
  }

  #findCanvas() {
    const selector = this.#settings.canvas;
    try {
      return this.#browser.top.canvases.find(selector);
    } catch {
      throw new UsageError(`${selector} is not a valid selector`);
    }
  }

  /** @param {vm.Script} script */
  #run(script) {
    return script.runInContext(this.#browser.top.scope.global, { displayErrors: false });
  }

  /** @param {() => boolean} isDone */
  async #runUntil(isDone) {
    while (!isDone()) {
      if (performance.now() > this.#limit.deadline) throw new PageError(this.#limit.timedOut);
      await this.#browser.loop.step();
    }
  }

  /**
   * Gives up as soon as the timeout is certain.
   * @param {() => boolean} isDone
   * @param {string} activity
   */
  #runWhileHopeful(isDone, activity) {
    const browser = this.#browser;
    const { loop } = browser;
    let lastActive = { frame: loop.frame, reads: loop.clock.reads };
    return this.#runUntil(() => {
      if (isDone()) return true;
      const { frame, clock: { reads } } = loop;
      if (browser.scheduled || reads !== lastActive.reads) lastActive = { frame, reads };
      if (frame - lastActive.frame < IDLE_FRAMES) return false;
      throw new PageError(`timed out ${activity}: the page has nothing left to run`);
    });
  }

  /** @param {number} milliseconds Of the page's clock. */
  #wait(milliseconds) {
    let isOver = false;
    this.#browser.loop.addTimer(() => (isOver = true), milliseconds);
    return this.#runUntil(() => isOver);
  }

  /** Runs all that is due, without letting virtual time pass, and presents. */
  async #settle() {
    const { loop } = this.#browser;
    const { now } = loop.clock;
    await this.#runUntil(() => loop.isQuietUntil(now));
    this.#browser.present();
  }

  /** On the real clock a page goes on between calls. */
  async #runFreely() {
    while (!this.#inCall && this.#browser.top) await this.#browser.loop.step();
  }
}

module.exports = { Runtime };
