// requestVideoFrameCallback. The callbacks of a video run in the first animation frame in which it shows a
// frame that they have not been told of, before those of requestAnimationFrame.
'use strict';

/** @typedef {import('./playback').Playback} Playback */

/**
 * @typedef {object} Watch
 * @property {Map<number, VideoFrameRequestCallback>} callbacks
 * @property {number} lastHandle
 * @property {{ index: number, jumps: number, count: number }} told
 */

class FrameCallbacks {
  /** @type {WeakMap<Playback, Watch>} */
  #watches = new WeakMap();
  /** @type {Map<Playback, Watch>} Those that have callbacks. */
  #waiting = new Map();
  #realm;

  /** @param {import('../realm').Realm} realm */
  constructor(realm) {
    this.#realm = realm;
  }

  /** Whether a callback will run without anything else happening first. */
  get due() {
    return [...this.#waiting].some(([playback, watch]) => playback.isAdvancing || newFrame(playback, watch));
  }

  /**
   * @param {Playback} playback
   * @param {VideoFrameRequestCallback} callback
   */
  add(playback, callback) {
    const watch = this.#watches.get(playback) ??
      { callbacks: new Map(), lastHandle: 0, told: { index: 0, jumps: 0, count: 0 } };
    this.#watches.set(playback, watch);
    this.#waiting.set(playback, watch);
    watch.callbacks.set(++watch.lastHandle, callback);
    this.#realm.host.wantFrame?.();
    return watch.lastHandle;
  }

  /**
   * Tells whether the callback was still waiting.
   * @param {Playback} playback
   * @param {number} handle
   */
  remove(playback, handle) {
    const callbacks = this.#watches.get(playback)?.callbacks;
    const found = callbacks?.delete(handle);
    if (callbacks?.size === 0) this.#waiting.delete(playback);
    return found;
  }

  /**
   * The calls to make in a frame.
   * @param {number} time
   */
  *gather(time) {
    for (const [playback, watch] of [...this.#waiting]) {
      const frame = newFrame(playback, watch);
      if (!frame) continue;
      const { clip: { width, height, times }, index, jumps } = frame;
      const passed = jumps === watch.told.jumps ? Math.max(index - watch.told.index, 1) : 1;
      watch.told = { index, jumps, count: watch.told.count + passed };
      const metadata = Object.assign(new this.#realm.own.Object(), {
        presentationTime: time,
        expectedDisplayTime: time,
        width,
        height,
        mediaTime: times[index],
        presentedFrames: watch.told.count,
      });
      for (const [handle, callback] of [...watch.callbacks]) {
        if (this.remove(playback, handle)) yield () => callback(time, metadata);
      }
    }
    if (this.due) this.#realm.host.wantFrame?.();
  }
}

/**
 * @param {Playback} playback
 * @param {Watch} watch
 */
function newFrame({ clip, position, jumps }, { told }) {
  if (!clip) return undefined;
  const index = clip.indexAt(position);
  return index !== told.index || jumps !== told.jumps ? { clip, index, jumps } : undefined;
}

module.exports = { FrameCallbacks };
