// A frame: the callbacks of videos and of requestAnimationFrame, then the observers of layout. The host
// decides when one happens.
'use strict';

/**
 * @param {import('./realm').Realm} realm
 * @param {import('./layout/observers').Observers} [observers]
 * @param {import('./video/callbacks').FrameCallbacks} [videos]
 */
function installAnimationFrames(realm, observers, videos) {
  const { global, host, own: { TypeError } } = realm;
  /** @type {Map<number, FrameRequestCallback>} */
  const callbacks = new Map();
  let lastHandle = 0;

  /** @param {FrameRequestCallback} callback */
  function requestAnimationFrame(callback) {
    if (typeof callback !== 'function') {
      throw new TypeError(`requestAnimationFrame takes a function, not ${typeof callback}`);
    }
    callbacks.set(++lastHandle, callback);
    host.wantFrame?.();
    return lastHandle;
  }

  /** @param {number} handle */
  function cancelAnimationFrame(handle) {
    callbacks.delete(Number(handle));
  }

  /** @param {() => void} callback */
  function call(callback) {
    try {
      callback();
    } catch (error) {
      host.reportException(error);
    }
  }

  Object.assign(global, {
    requestAnimationFrame,
    cancelAnimationFrame,
    webkitRequestAnimationFrame: requestAnimationFrame,
    webkitCancelAnimationFrame: cancelAnimationFrame,
  });

  return {
    get hasCallbacks() {
      return callbacks.size > 0;
    },

    get requested() {
      return callbacks.size > 0 || Boolean(observers?.due || videos?.due);
    },

    /**
     * Runs the callbacks that are waiting now. Yields after each, so that its microtasks can run.
     * @param {number} time
     */
    *run(time) {
      for (const callback of videos?.gather(time) ?? []) yield call(callback);
      for (const [handle, callback] of [...callbacks]) {
        if (callbacks.delete(handle)) yield call(() => callback(time));
      }
      for (const callback of observers?.gather(time) ?? []) yield call(callback);
    },
  };
}

module.exports = { installAnimationFrames };
