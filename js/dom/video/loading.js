// How a <video> gets its clip: from its `src`, or from the first of its <source> children that can be played
// (HTML, "media element load algorithm" and "resource selection algorithm").
'use strict';

const { currentStack } = require('../bindings');
const { Clip } = require('./clip');
const { canPlayType } = require('./types');

const NETWORK = { EMPTY: 0, IDLE: 1, LOADING: 2, NO_SOURCE: 3 };

const MEDIA_ERRORS = {
  MEDIA_ERR_ABORTED: 1, MEDIA_ERR_NETWORK: 2, MEDIA_ERR_DECODE: 3, MEDIA_ERR_SRC_NOT_SUPPORTED: 4,
};

class Loader {
  networkState = NETWORK.EMPTY;
  currentSrc = '';
  /** @type {MediaError | null} */
  error = null;
  /** @type {Set<Element>} The <source> children that have had their turn. */
  #tried = new Set();
  #awaitsSource = false;
  /** @type {import('../index').Cause} A new object for each selection. */
  #cause = {};
  /** @type {(() => void) | undefined} */
  #releaseLoad;
  #element;
  #playback;
  #realm;

  /**
   * @param {HTMLVideoElement} element
   * @param {import('./playback').Playback} playback
   * @param {import('../realm').Realm} realm
   */
  constructor(element, playback, realm) {
    this.#element = element;
    this.#playback = playback;
    this.#realm = realm;
  }

  load() {
    const playback = this.#playback;
    const { networkState } = this;
    const { clip, position } = playback;
    playback.reset(networkState !== NETWORK.EMPTY);
    if (networkState === NETWORK.IDLE || networkState === NETWORK.LOADING) playback.queueEvents('abort');
    if (networkState !== NETWORK.EMPTY) playback.queueEvents('emptied');
    if (clip && position > 0) playback.queueEvents('timeupdate');
    playback.setRate(this.#element.defaultPlaybackRate);
    this.error = null;
    this.#select();
  }

  /** Begins to look for a source, if that has not been done. */
  wake() {
    if (this.networkState === NETWORK.EMPTY) this.#select();
  }

  onSourceAdded() {
    if (!this.#awaitsSource) return this.wake();
    this.#awaitsSource = false;
    this.#holdLoad(true);
    this.#playback.queue(() => this.#tryNextChild());
  }

  /** @param {unknown} error From decoding a frame. */
  failToDecode(error) {
    this.#setError(MEDIA_ERRORS.MEDIA_ERR_DECODE, this.#report(error));
    this.#playback.queueEvents('error');
    this.#playback.pause();
  }

  async #select() {
    const element = this.#element;
    const cause = this.#cause = { stack: currentStack(), element };
    this.networkState = NETWORK.NO_SOURCE;
    this.#awaitsSource = false;
    this.#tried.clear();
    this.#holdLoad(true);

    await undefined; // The script may go on to set the source.
    if (cause !== this.#cause) return;
    const hasSrc = element.hasAttribute('src');
    if (!hasSrc && !this.#nextChild()) {
      this.networkState = NETWORK.EMPTY;
      return this.#holdLoad(false);
    }
    this.#playback.queueEvents('loadstart');
    if (hasSrc) this.#try(element, (problem) => this.#failForGood(problem));
    else this.#tryNextChild();
  }

  #nextChild() {
    const children = /** @type {HTMLSourceElement[]} */ ([...this.#element.children]);
    return children.find((child) => child.localName === 'source' && !this.#tried.has(child));
  }

  #tryNextChild() {
    const playback = this.#playback;
    const source = this.#nextChild();
    if (!source) {
      if (!this.currentSrc) this.#report(new Error('no <source> has a type that can be played'));
      this.networkState = NETWORK.NO_SOURCE;
      this.#awaitsSource = true;
      return this.#holdLoad(false);
    }
    this.#tried.add(source);
    const passOver = () => {
      playback.queue(() => this.#tryNextChild());
      playback.fire('error', source);
    };
    const { type, media } = source;
    const fits = (!type || canPlayType(type)) && (!media || this.#realm.global.matchMedia(media).matches);
    if (fits) this.#try(source, passOver);
    else playback.queue(passOver);
  }

  /**
   * @param {HTMLVideoElement | HTMLSourceElement} holder
   * @param {(problem: string) => void} onFailure
   */
  #try(holder, onFailure) {
    const playback = this.#playback;
    const url = holder.getAttribute('src')?.trim() && holder.src;
    this.networkState = NETWORK.LOADING;
    if (!url) return playback.queue(() => onFailure('the src attribute is empty'));
    this.currentSrc = url;

    /** @type {Uint8Array | null} */
    let bytes = null;
    const fetched = this.#realm.fetch(url, this.#cause).then((body) => (bytes = body));
    playback.queue(() => {
      const clip = bytes ? this.#open(bytes) : 'the file cannot be loaded';
      if (typeof clip === 'string') return onFailure(clip);
      this.networkState = NETWORK.IDLE;
      playback.queueEvents('progress', 'suspend');
      playback.begin(clip, () => this.#holdLoad(false));
    }, fetched);
  }

  /**
   * The clip, or why there is none.
   * @param {Uint8Array} bytes
   */
  #open(bytes) {
    const { askDecoder } = this.#realm.host;
    try {
      if (!askDecoder) throw new Error('there is no decoder of video here');
      return new Clip(bytes, askDecoder);
    } catch (error) {
      return this.#report(error);
    }
  }

  /** @param {string} problem */
  #failForGood(problem) {
    this.#setError(MEDIA_ERRORS.MEDIA_ERR_SRC_NOT_SUPPORTED, problem);
    this.networkState = NETWORK.NO_SOURCE;
    this.#playback.rejectPromises('NotSupportedError', `The video cannot be played: ${problem}`);
    this.#holdLoad(false);
    this.#playback.fire('error');
  }

  /**
   * @param {number} code
   * @param {string} message
   */
  #setError(code, message) {
    this.error = Object.freeze(Object.assign(this.#realm.create('MediaError'), { code, message }));
  }

  /**
   * Tells the user, and returns the error's message.
   * @param {unknown} error
   */
  #report(error) {
    const { message } = /** @type {Error} */ (error);
    const url = this.currentSrc;
    const name = url.match(/^(data|blob):/) ? `a ${url.slice(0, 5)} URL` : url.slice(url.lastIndexOf('/') + 1);
    const text = `cannot play ${name || 'a video'}: ${message}`;
    this.#realm.host.report({ type: 'error', source: 'resource', text }, this.#cause);
    return message;
  }

  /** @param {boolean} held Whether the window's load event is to wait. */
  #holdLoad(held) {
    const release = this.#releaseLoad;
    this.#releaseLoad = held ? this.#realm.host.holdLoad?.() : undefined;
    release?.();
  }
}

module.exports = { Loader, MEDIA_ERRORS };
