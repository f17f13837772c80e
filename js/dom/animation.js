// requestAnimationFrame. The host decides when a frame happens.
'use strict';

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Host} host
 */
function installAnimationFrames(window, host) {
  const { TypeError } = window;
  /** @type {Map<number, FrameRequestCallback>} */
  const callbacks = new Map();
  let lastHandle = 0;

  /** @param {FrameRequestCallback} callback */
  function requestAnimationFrame(callback) {
    if (typeof callback !== 'function') {
      throw new TypeError(`requestAnimationFrame takes a function, not ${typeof callback}`);
    }
    callbacks.set(++lastHandle, callback);
    return lastHandle;
  }

  /** @param {number} handle */
  function cancelAnimationFrame(handle) {
    callbacks.delete(Number(handle));
  }

  Object.assign(window, {
    requestAnimationFrame,
    cancelAnimationFrame,
    webkitRequestAnimationFrame: requestAnimationFrame,
    webkitCancelAnimationFrame: cancelAnimationFrame,
  });

  return {
    get requested() {
      return callbacks.size > 0;
    },

    /**
     * Runs the callbacks that are waiting now. Yields after each, so that its microtasks can run.
     * @param {number} time
     */
    *run(time) {
      for (const [handle, callback] of [...callbacks]) {
        if (!callbacks.delete(handle)) continue;
        try {
          callback(time);
        } catch (error) {
          host.reportException(error);
        }
        yield;
      }
    },
  };
}

module.exports = { installAnimationFrames };
