// A page that is shown in a window. The parent gives it turns: each takes the input that has gathered, runs
// what is due, and says when the next is wanted. Between turns nothing runs, so a still page costs nothing,
// and a slow one is never asked for more than it can do.
'use strict';

/** @typedef {[name: string, ...args: any[]]} LiveStep Places are in the viewport. */

class Live {
  #browser;
  #stage;
  /** @type {Record<string, (...args: any[]) => void>} */
  #actions;
  /** Whether scripts have run since the last frame, and so may have drawn. */
  #owesFrame = true;

  /** @param {import('./browser').Browser} browser It has loaded, on the real clock. */
  constructor(browser) {
    const { pointer, keyboard, resize, createStage } = browser.top;
    this.#browser = browser;
    this.#stage = createStage();
    this.#actions = { ...pointer, keyDown: keyboard.down, keyUp: keyboard.up, resize };
  }

  /**
   * The value has a scene if a frame has changed it, with its pictures' pixels in the body. `wait` is the
   * milliseconds until the next turn, or null if only input calls for one.
   * @param {LiveStep[]} steps
   * @returns {Promise<import('./runtime').Result>}
   */
  async turn(steps) {
    const { loop } = this.#browser;
    const { clock, frame } = loop;
    for (const [name, ...args] of steps) await loop.run(() => this.#actions[name](...args));
    this.#owesFrame ||= steps.length > 0;

    const { now } = clock;
    const isFrameDue = clock.timeOfFrame(frame + 1) <= now;
    while (loop.frame === frame && (isFrameDue || !loop.isQuietUntil(now))) {
      await loop.step();
      this.#owesFrame = loop.frame === frame;
    }

    const isNew = loop.frame > frame && this.#stage.isStale;
    if (!isNew) return { value: { wait: this.#wait() } };
    const { pictures, ...rest } = this.#stage.scene();
    const bytes = pictures.map(({ data }) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    const sizes = pictures.map(({ data, ...picture }) => picture);
    return {
      value: { wait: this.#wait(), scene: { ...rest, pictures: sizes } },
      body: bytes.length === 1 ? bytes[0] : Buffer.concat(bytes),
    };
  }

  #wait() {
    const { loop, wantsFrame } = this.#browser;
    const { clock } = loop;
    const nextFrame = wantsFrame || this.#owesFrame ? clock.timeOfFrame(loop.frame + 1) : Infinity;
    const next = loop.hasTasks ? 0 : Math.min(loop.nextTimerDue, nextFrame);
    return next === Infinity ? null : Math.max(next - clock.now, 0);
  }
}

module.exports = { Live };
