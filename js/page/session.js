// One page from its start to its end, as the parent sees it: the site that it is served from, the process
// that it runs in, and its messages. `rastra/page` and the command are both built on this.
'use strict';

const { Decoders } = require('../dom/ffmpeg');
const { Connection } = require('./connection');
const { PageError } = require('./errors');
const { MessageLog } = require('./messages');
const { Remote } = require('./remote');
const { confineDecoder } = require('./sandbox');
const { settingsFrom } = require('./settings');
const { Site } = require('./site');

/** @typedef {import('./index').Message} Message */
/** @typedef {import('./picture').Picture} Picture */
/** @typedef {['move' | 'press' | 'release' | 'wheel' | 'keyDown' | 'keyUp', ...unknown[]]} InputStep */

/** Starting Node and jsdom is Rastra's own work, so the page's timeout does not cover it. */
const START_TIMEOUT_MS = 60_000;

/** @param {unknown} value */
function positiveInteger(value) {
  return Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined;
}

class Session {
  #settings;
  #site;
  #remote;
  #connection;
  #log = new MessageLog();
  #frame = 0;

  /**
   * @param {string | URL} file
   * @param {import('./index').OpenOptions} options
   * @param {(message: Omit<Message, 'count'>) => void} [onConsole] Takes the console in place of `messages`.
   */
  constructor(file, options, onConsole = (message) => this.#log.add(message)) {
    this.#settings = settingsFrom(options);
    this.#site = new Site(file, this.#settings.root);
    this.#remote = new Remote(this.#settings.allowNet);
    const decoders = new Decoders((program, input) => confineDecoder(this.#settings, program, input));
    this.#connection = new Connection(this.#settings, {
      onMessage: ({ type, source, text, place }) => {
        if (source === 'console') onConsole({ type, source, text: String(text) });
        else this.#log.add({ type, source, text, ...this.#locate(place) });
      },
      onRequest: (request) =>
        request.head.video ? decoders.answer(request.head.video, request.body) : this.#serve(request),
    });
    this.#connection.closed.then(() => decoders.close());
    this.#connection.closed.then(() => this.#remote.close());
  }

  get messages() {
    return this.#log.messages;
  }

  /** The page's absolute path. */
  get file() {
    return this.#site.page;
  }

  /** Resolves when the load event has passed and the page is quiet. */
  async load() {
    const { root, allowNet, ...settings } = this.#settings;
    await this.#connection.call('start', [settings], { timeout: START_TIMEOUT_MS, activity: 'starting' });
    const url = new URL(this.#site.pageUrl);
    url.search = settings.query;
    await this.#call('load', [url.href], 'loading the page');
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async click(x, y) {
    await this.input([['move', x, y], ['press'], ['release']], `clicking at ${x},${y}`);
  }

  /**
   * @param {InputStep[]} steps Places are from the canvas's top-left corner.
   * @param {string} activity
   */
  async input(steps, activity) {
    await this.#call('input', [steps], activity);
  }

  /**
   * Tells whether a canvas has been drawn on since this was last called, and whether the page has more to do.
   * @param {number} frames
   */
  async advance(frames) {
    const activity = frames === 1 ? `in frame ${this.#frame + 1}` : `advancing by ${frames} frames`;
    const { head } = await this.#call('advance', [frames], activity);
    this.#frame = Number(head?.frame);
    return { drew: Boolean(head?.drew), scheduled: Boolean(head?.scheduled) };
  }

  /**
   * @param {string} expression
   * @param {{ untilPresented?: boolean, untilFailure?: boolean }} [options] Whether to go on to the end of
   *   the frame, and whether to stop as well when the page has an uncaught exception or loses a context.
   */
  async waitFor(expression, options = {}) {
    await this.#call('waitFor', [expression, options], `waiting for ${expression}`);
  }

  /** @param {string} expression */
  async evaluate(expression) {
    const { head } = await this.#call('evaluate', [expression], 'evaluating an expression');
    return head;
  }

  /**
   * Null if no canvas has one.
   * @returns {Promise<Picture | null>}
   */
  async picture() {
    const { head, body } = await this.#call('picture', [], 'taking the picture');
    if (!head) return null;
    const [width, height] = [positiveInteger(head.width), positiveInteger(head.height)];
    if (width && height && body.length === width * height * 4) return { width, height, data: body };
    throw new PageError('the page sent a bad picture');
  }

  async requirePicture() {
    const picture = await this.picture();
    if (picture) return picture;
    const { head } = await this.#call('explainNoPicture', [], 'taking the picture');
    throw new PageError(String(head));
  }

  close() {
    return this.#connection.close();
  }

  /**
   * @param {string} name
   * @param {unknown[]} args
   * @param {string} activity
   */
  #call(name, args, activity) {
    return this.#connection.call(name, args, { timeout: this.#settings.timeout, activity });
  }

  /** @param {import('./channel').Packet} request */
  async #serve({ head, body: sent }) {
    const { url, method = 'GET', headers } = head;
    const ask = { url: String(url), method: String(method), headers: { ...headers }, body: sent };
    const { problem: text, body, ...reply } = this.#site.serve(ask) ?? await this.#remote.serve(ask);
    if (text) this.#log.add({ type: 'error', source: 'resource', text, ...this.#locate(head.place) });
    return { head: { statusText: '', url: ask.url, headers: {}, ...reply }, body };
  }

  /**
   * A finding that has no better place is put at the top of the page.
   * @param {{ url?: unknown, line?: unknown, column?: unknown } | undefined} place
   */
  #locate(place) {
    const file = this.#site.fileOf(String(place?.url));
    const line = positiveInteger(place?.line);
    if (!file || !line) return { file: this.file, line: 1 };
    return { file, line, column: positiveInteger(place?.column) };
  }
}

module.exports = { Session };
