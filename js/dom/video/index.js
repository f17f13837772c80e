// The <video> element as scripts see it. It has pictures and no sound, and follows the window's clock.
'use strict';

const { define, defineGetters, tagOf, watchAttributes, watchSteps } = require('../bindings');
const { sources } = require('../image/source');
const { FrameCallbacks } = require('./callbacks');
const { Loader, MEDIA_ERRORS } = require('./loading');
const { Playback } = require('./playback');
const { canPlayType } = require('./types');

/** @typedef {import('../realm').Realm} Realm */

/** @typedef {{ playback: Playback, loader: Loader, muted?: boolean }} VideoState */

// The rates that browsers play at, besides 0.
const SLOWEST = 1 / 16;
const FASTEST = 16;

/** @type {WeakMap<object, VideoState>} */
const states = new WeakMap();

/** @type {WeakMap<object, [number, number][]>} */
const timeRanges = new WeakMap();

/** @param {VideoState} state */
function currentPixels({ playback: { clip, position }, loader }) {
  try {
    if (!loader.error) clip?.read(position);
  } catch (error) {
    loader.failToDecode(error);
  }
  return clip?.pixels ?? null;
}

/** @param {Realm} realm */
function installClasses(realm) {
  /**
   * @param {object} ranges
   * @param {number} index
   */
  function rangeOf(ranges, index) {
    const range = realm.stateOf(timeRanges, ranges)[index >>> 0];
    if (!range) throw realm.error('IndexSizeError', `There is no range ${index}.`);
    return range;
  }

  realm.provide(['MediaError', 'TimeRanges'], () => {
    class MediaError {
      constructor() {
        throw realm.error('TypeError', 'Illegal constructor');
      }
    }
    for (const target of [MediaError, MediaError.prototype]) Object.assign(target, MEDIA_ERRORS);

    class TimeRanges {
      constructor() {
        throw realm.error('TypeError', 'Illegal constructor');
      }

      get length() {
        return realm.stateOf(timeRanges, this).length;
      }

      start(/** @type {number} */ index) {
        return rangeOf(this, index)[0];
      }

      end(/** @type {number} */ index) {
        return rangeOf(this, index)[1];
      }
    }
    return [MediaError, TimeRanges];
  });
}

/**
 * @param {Realm} realm
 * @param {(element: any) => VideoState} stateOf
 * @param {FrameCallbacks} callbacks
 */
function defineMembers(realm, stateOf, callbacks) {
  const { prototype } = realm.global.HTMLVideoElement;
  const playbackOf = (/** @type {object} */ element) => stateOf(element).playback;

  /** @param {unknown} value */
  function finite(value) {
    if (Number.isFinite(Number(value))) return Number(value);
    throw realm.error('TypeError', `${value} is not a finite number.`);
  }

  /** @param {[number, number][]} spans */
  function rangesOf(spans) {
    const ranges = realm.create('TimeRanges');
    timeRanges.set(ranges, spans);
    return ranges;
  }

  /** @param {Playback} playback */
  const wholeOf = ({ clip }) => rangesOf(clip ? [[0, clip.duration]] : []);

  defineGetters(prototype, ['networkState', 'currentSrc', 'error'], (element) => stateOf(element).loader);
  defineGetters(prototype, ['readyState', 'paused', 'seeking', 'ended'], playbackOf);
  define(prototype, {
    get videoWidth() {
      return playbackOf(this).clip?.width ?? 0;
    },
    get videoHeight() {
      return playbackOf(this).clip?.height ?? 0;
    },
    get duration() {
      return playbackOf(this).clip?.duration ?? NaN;
    },
    get buffered() {
      return wholeOf(playbackOf(this));
    },
    get seekable() {
      return wholeOf(playbackOf(this));
    },
    get played() {
      return rangesOf(playbackOf(this).played);
    },
    get currentTime() {
      return playbackOf(this).position;
    },
    set currentTime(value) {
      playbackOf(this).seek(finite(value));
    },
    get playbackRate() {
      return playbackOf(this).rate;
    },
    set playbackRate(value) {
      const rate = finite(value);
      if (rate !== 0 && (rate < SLOWEST || rate > FASTEST)) {
        throw realm.error('NotSupportedError', `A rate is 0 or from ${SLOWEST} to ${FASTEST}, not ${rate}.`);
      }
      playbackOf(this).setRate(rate);
    },
    get muted() {
      return stateOf(this).muted ?? this.defaultMuted;
    },
    set muted(value) {
      if (Boolean(value) !== this.muted) playbackOf(this).queueEvents('volumechange');
      stateOf(this).muted = Boolean(value);
    },

    canPlayType: (/** @type {unknown} */ type) => canPlayType(String(type)),
    load() {
      stateOf(this).loader.load();
    },
    play() {
      return new realm.own.Promise((resolve, reject) => {
        const { playback, loader } = stateOf(this);
        const { error } = loader;
        if (error) throw realm.error('NotSupportedError', `The video cannot be played: ${error.message}`);
        loader.wake();
        playback.play({ resolve, reject });
      });
    },
    pause() {
      stateOf(this).loader.wake();
      playbackOf(this).pause();
    },
    requestVideoFrameCallback(/** @type {VideoFrameRequestCallback} */ callback) {
      if (typeof callback === 'function') return callbacks.add(playbackOf(this), callback);
      throw realm.error('TypeError', `requestVideoFrameCallback takes a function, not ${typeof callback}`);
    },
    cancelVideoFrameCallback(/** @type {unknown} */ handle) {
      callbacks.remove(playbackOf(this), Number(handle));
    },
  });
}

/**
 * Returns the callbacks for the window's frames to run.
 * @param {Realm} realm
 * @param {() => void} onResize Called when a video's natural size may have changed.
 */
function installVideo(realm, onResize) {
  const { global: window } = realm;
  // Taken before any script can replace them.
  const { setTimeout, clearTimeout, performance } = window;
  /** @type {import('./playback').Services} */
  const services = {
    realm,
    onResize,
    now: performance.now.bind(performance),
    setTimer: (task, delay) => clearTimeout.bind(window, setTimeout.call(window, task, delay)),
  };

  /** @param {HTMLVideoElement} element */
  function stateOf(element) {
    const known = states.get(element);
    if (known) return known;
    if (tagOf(element) !== 'video') throw realm.error('TypeError', 'Illegal invocation');
    const playback = new Playback(element, services);
    /** @type {VideoState} */
    const state = { playback, loader: new Loader(element, playback, realm) };
    states.set(element, state);
    sources.set(element, { kind: 'image', read: () => currentPixels(state) });
    return state;
  }

  watchAttributes(window, 'video', (video, name) => {
    if (name === 'src' && video.hasAttribute('src') && video.ownerDocument.defaultView) {
      stateOf(video).loader.load();
    }
  });
  watchSteps(window, 'video', '_descendantAdded', (video) => {
    const hasSource = [...video.children].some((child) => child.localName === 'source');
    if (hasSource && video.ownerDocument.defaultView) stateOf(video).loader.onSourceAdded();
  });
  watchSteps(window, 'video', '_detach', async (video) => {
    await undefined; // It may only be moving.
    if (!video.isConnected) states.get(video)?.playback.pause();
  });

  const callbacks = new FrameCallbacks(realm);
  installClasses(realm);
  defineMembers(realm, stateOf, callbacks);
  return callbacks;
}

module.exports = { installVideo };
