// One page from its start to its end, as the parent sees it: the site that it is served from, the process
// that it runs in, and its messages. `rastra/page` and the command are both built on this.
'use strict';

const { Decoders } = require('../dom/ffmpeg');
const { evidenceReaders } = require('../explain/evidence');
const { printable } = require('../webgl/printer');
const { textOf } = require('./channel');
const { Connection } = require('./connection');
const { PageError } = require('./errors');
const { History } = require('./history');
const { MessageLog } = require('./messages');
const { Remote } = require('./remote');
const { confineDecoder } = require('./sandbox');
const { settingsFrom } = require('./settings');
const { Site } = require('./site');

/** @typedef {import('./index').Message} Message */
/** @typedef {import('./picture').Picture} Picture */
/** @typedef {import('./child/input').InputStep} InputStep */

/** Starting Node and jsdom is Rastra's own work, so the page's timeout does not cover it. */
const START_TIMEOUT_MS = 60_000;
/** Characters. A page may well log a picture as a data: URL. */
const LONGEST_CONSOLE_LINE = 32 << 20;
const MOST_HEADERS = 1000;

/** @param {unknown} value */
function positiveInteger(value) {
  return Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined;
}

/**
 * @param {import('./channel').Packet} request
 * @returns {Required<import('./child/resource').Ask>}
 */
function askOf({ head: { url, method = 'GET', headers = {} }, body }) {
  const names = typeof headers === 'object' && !Array.isArray(headers) && Object.keys(headers);
  if (!names || names.length > MOST_HEADERS) throw new TypeError('its headers make no sense');
  const texts = Object.fromEntries(names.map((name) => [name, textOf(headers[name])]));
  return { url: textOf(url), method: textOf(method), headers: texts, body };
}

class Session {
  #settings;
  #site;
  #remote;
  #connection;
  #log = new MessageLog();
  #frame = 0;
  #options;
  #read;
  #onFile;
  #history = new History();
  /** @type {Set<string>} The files that the page has loaded, in order. */
  served = new Set();
  /** @type {Map<string, import('../explain/evidence').Miscased>} By file. */
  miscased = new Map();
  /** Whether the page has asked another site to do anything but read, which is not to be repeated unasked. */
  hasWritten = false;

  /**
   * @param {string | URL} file
   * @param {import('./index').OpenOptions} options
   * @param {object} [owner]
   * @param {(message: Omit<Message, 'count'>) => void} [owner.onConsole] Takes it in place of `messages`.
   * @param {import('../explain/evidence').Watch} [owner.watch] Has the page inspected, which slows it.
   * @param {(file: string, isServed: boolean) => void} [owner.onFile] Hears of each file that is asked for.
   * @param {boolean} [owner.expectsMore] Has processes started for the pages that are to follow.
   */
  constructor(file, options, owner = {}) {
    const { onConsole = (message) => this.#log.add(message), watch, onFile, expectsMore = false } = owner;
    this.#onFile = onFile;
    this.#options = options;
    this.watch = watch;
    this.#settings = settingsFrom(options);
    this.#site = new Site(file, this.#settings.root);
    this.#read = evidenceReaders((url) => this.#site.fileOf(url));
    this.#remote = new Remote(this.#settings.allowNet);
    const decoders = new Decoders((program, input) => confineDecoder(this.#settings, program, input));
    this.#connection = new Connection({ ...this.#settings, expectsMore }, {
      onMessage: ({ type, source, text, frames, gl }) => {
        if (source === 'console') onConsole({ type, source, text: textOf(text, LONGEST_CONSOLE_LINE) });
        else this.#addFinding({ type, source, text: textOf(text) }, frames, { gl: this.#read.gl(gl) });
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

  get root() {
    return this.#site.root;
  }

  /** The number of the frame that `advance` last reached. */
  get frame() {
    return this.#frame;
  }

  get incidents() {
    return this.#log.incidents;
  }

  /** Resolves when the page's process has ended, for whatever reason. */
  get closed() {
    return this.#connection.closed;
  }

  /** False once the page's process has ended. */
  get alive() {
    return this.#connection.alive;
  }

  /** Resolves when the load event has passed and the page is quiet. */
  async load() {
    await this.#start();
    const url = new URL(this.#site.pageUrl);
    url.search = this.#settings.query;
    await this.#call('load', [url.href], 'loading the page');
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async click(x, y) {
    await this.input([['move', x, y], ['press'], ['release']], `clicking at ${x},${y}`, { onCanvas: true });
  }

  /**
   * @param {InputStep[]} steps Places are from the top-left corner of the viewport, or else of the canvas.
   * @param {string} activity
   */
  async input(steps, activity, { onCanvas = false } = {}) {
    const { head } = await this.#call('input', [steps, onCanvas], activity);
    this.#frame = positiveInteger(head?.frame) ?? 0;
  }

  /**
   * Tells whether a canvas has been drawn on since this was last called, and whether the page has more to do.
   * @param {number} frames
   */
  async advance(frames) {
    const activity = frames === 1 ? `in frame ${this.#frame + 1}` : `advancing by ${frames} frames`;
    const { head } = await this.#call('advance', [frames], activity);
    this.#frame = positiveInteger(head?.frame) ?? 0;
    return { drew: Boolean(head?.drew), scheduled: Boolean(head?.scheduled) };
  }

  /**
   * @param {string} expression
   * @param {{ untilPresented?: boolean, untilFailure?: boolean }} [options] Whether to go on to the end of
   *   the frame, and whether to stop as well when the page has an uncaught exception or loses a context.
   */
  async waitFor(expression, options = {}) {
    const { head } = await this.#call('waitFor', [expression, options], `waiting for ${expression}`);
    this.#frame = positiveInteger(head) ?? 0;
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

  /**
   * A turn of a page that is shown in a window: see child/live.js. The caller checks the answer.
   * @param {import('./child/live').LiveStep[]} steps
   */
  turn(steps) {
    return this.#ask('turn', [steps], 'in a frame');
  }

  async requirePicture() {
    const picture = await this.picture();
    if (picture) return picture;
    const { head } = await this.#call('explainNoPicture', [], 'taking the picture');
    throw new PageError(typeof head === 'string' ? printable(textOf(head)) : 'the page has no picture');
  }

  /**
   * Runs the page again in a new process, watched, through every call that was made on this one. On the
   * virtual clock it then does the same. The caller closes it.
   * @param {import('../explain/evidence').Watch} watch
   */
  async repeat(watch) {
    const calls = this.#history.replay();
    const options = { ...this.#options, root: this.root };
    const again = new Session(this.file, options, { onConsole: () => {}, watch });
    await again.#start().catch(() => {});
    // A call that fails has failed before, or else has ended the process, which the next one finds.
    for (const { name, args, activity, times } of calls) {
      for (let i = 0; i < times && again.alive; i++) await again.#call(name, args, activity).catch(() => {});
    }
    return again;
  }

  /** Of a watched page, once. It adds the contexts' last findings to the messages. */
  async survey() {
    return this.#read.survey((await this.#ask('survey', [], 'inspecting the page')).head);
  }

  /** The frame that the watch has named. */
  async recording() {
    const { head, body } = await this.#ask('recording', [], 'recording the frame');
    return { ...this.#read.recording(head), pixels: body };
  }

  close() {
    return this.#connection.close();
  }

  #start() {
    const { root, allowNet, memory, ...settings } = this.#settings;
    const limit = { timeout: START_TIMEOUT_MS, activity: 'starting' };
    return this.#connection.call('start', [settings, this.watch], limit);
  }

  /**
   * @param {string} name
   * @param {unknown[]} args
   * @param {string} activity
   */
  #call(name, args, activity) {
    this.#history.add({ name, args, activity });
    return this.#ask(name, args, activity);
  }

  /** @type {(name: string, args: unknown[], activity: string) => Promise<import('./channel').Packet>} */
  #ask(name, args, activity) {
    return this.#connection.call(name, args, { timeout: this.#settings.timeout, activity });
  }

  /** @param {import('./channel').Packet} request */
  async #serve(request) {
    const { head } = request;
    const ask = askOf(request);
    const local = this.#site.serve(ask);
    const { problem: text, file, body, ...reply } = local ?? await this.#remote.serve(ask);
    this.hasWritten ||= !local && !['GET', 'HEAD'].includes(ask.method);
    if (file) this.#onFile?.(file, !text);
    if (text) this.#addFinding({ type: 'error', source: 'resource', text }, head.frames, { missing: file });
    else if (file) this.#noteServed(file, ask.url, head.frames);
    return { head: { statusText: '', url: ask.url, headers: {}, ...reply }, body };
  }

  /**
   * @param {string} file
   * @param {string} url
   * @param {unknown} frames
   */
  #noteServed(file, url, frames) {
    this.served.add(file);
    const written = this.#site.spellingOf(url);
    const isMiscased = written.normalize() !== file.normalize() && written.length === file.length;
    if (isMiscased) this.miscased.set(file, { file, written, calls: this.#read.calls(frames) });
  }

  /**
   * One that has no better place is put at the top of the page.
   * @param {Pick<Message, 'type' | 'source' | 'text'>} finding
   * @param {unknown} frames
   * @param {Pick<import('../explain/evidence').Incident, 'gl' | 'missing'>} details
   */
  #addFinding(finding, frames, details) {
    const calls = this.#read.calls(frames);
    const { name, ...place } = calls.at(0) ?? { file: this.file, line: 1 };
    this.#log.add({ ...finding, ...place }, { calls, ...details });
  }
}

module.exports = { Session };
