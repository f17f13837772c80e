// Watches a page that is to be explained, for what is no fault in itself: a lookup that gave null, a member
// that a context lacks, an image used too early. It only takes notes. js/explain judges them, in the parent.
'use strict';

const { currentStack } = require('../../dom/bindings');
const { override } = require('./jsdom');
const { traceOf } = require('./place');
const { Recorder } = require('./recorder');

/** @typedef {import('../../dom').PageWindow} PageWindow */
/** @typedef {import('../../dom/canvas/backing').Backing} Backing */
/** @typedef {import('./place').Place} Place */

const KEPT = { lookups: 16, members: 500, images: 100, contexts: 100 };
/** A stack is costly, and a library may test for one member in every frame. */
const TRACED_MISSES = 4;

/** The objects whose members a page is likeliest to misspell, besides the contexts. */
const COMMON_CLASSES = [
  'Document',
  'HTMLCanvasElement',
  'HTMLImageElement',
  'CanvasRenderingContext2D',
  'Array',
  'String',
  'Promise',
  'Float32Array',
  'XMLHttpRequest',
  'Response',
  'Date',
  'Math',
  'JSON',
  'console',
];

const here = () => traceOf({ stack: currentStack() });

/**
 * The names of an object's members, and of its instances' if it is a class.
 * @param {any} value
 */
function membersOf(value) {
  const names = Object.getOwnPropertyNames(value ?? {});
  for (let object = value?.prototype; object; object = Object.getPrototypeOf(object)) {
    names.push(...Object.getOwnPropertyNames(object));
  }
  return names;
}

class Witness {
  /** @type {{ call: string, argument: string, frames: Place[], has?: string | null,
   *   retry?: () => Element | null }[]} The latest that gave null, before the page failed. */
  #lookups = [];
  /** @type {Map<Backing, Place[]>} With where each got its context. */
  #contexts = new Map();
  /** @type {Map<string, number>} */
  #missCounts = new Map();
  /** @type {{ name: string, frames: Place[] }[]} */
  #members = [];
  /** @type {Map<HTMLImageElement, Place[] | null>} Where each was used; null once it was with its pixels. */
  #images = new Map();
  /** @type {WeakSet<object>} */
  #watched = new WeakSet();
  #reporter;

  /**
   * @param {import('./reporter').Reporter} reporter
   * @param {import('../../explain/evidence').Watch} watch
   */
  constructor(reporter, watch) {
    this.#reporter = reporter;
    this.recorder = new Recorder(watch);
  }

  /** @param {PageWindow} window */
  watchLookups(window) {
    for (const call of ['getElementById', 'querySelector']) {
      override(window.Document.prototype, call, (find, ...args) => {
        const element = find(...args);
        const argument = args[0];
        if (!element && typeof argument === 'string') {
          this.#noteNull({ call, argument, frames: here(), retry: () => find(argument) });
        }
        return element;
      });
    }
  }

  /** @type {import('../../dom').Witness['onContext']} */
  onContext(backing, name, context) {
    if (!context) this.#noteNull({ call: 'getContext', argument: name, frames: here(), has: backing.kind });
    if (!context || this.#contexts.has(backing)) return;
    if (this.#contexts.size === KEPT.contexts) return;
    this.#contexts.set(backing, here());
    if (!backing.drawing?.surface) return;
    this.#watchMembers(Object.getPrototypeOf(context));
    this.recorder.add(backing);
  }

  /** @type {import('../../dom').Witness['onImageUse']} */
  onImageUse(image, hasPixels) {
    if (hasPixels && this.#images.has(image)) this.#images.set(image, null);
    if (!hasPixels && !this.#images.has(image) && this.#images.size < KEPT.images)
      this.#images.set(image, here());
  }

  /** @type {import('../../dom').Witness['onCommand']} */
  onCommand(backing, command) {
    this.recorder.onCommand(backing, command);
  }

  /**
   * @param {PageWindow} window
   * @param {HTMLCanvasElement | undefined} canvas The one whose picture is taken.
   */
  survey(window, canvas) {
    const elements = [...window.document.getElementsByTagName('*')];
    const namesOf = (/** @type {string[]} */ ...classes) => [
      ...new Set(classes.flatMap((name) => membersOf(Reflect.get(window, name)))),
    ];
    const constantsOf = (/** @type {object} */ type) => Object.keys(type ?? {});
    return {
      contexts: [...this.#contexts].map(([{ kind, element, drawing }, frames]) => ({
        kind,
        frames,
        detached: element?.isConnected === false,
        ...drawing?.surface?.conclude(),
      })),
      lookups: this.#lookups.map(({ retry, ...lookup }) => {
        const element = retry?.() ?? undefined;
        return { ...lookup, exists: Boolean(element), element: traceOf({ element }) };
      }),
      members: this.#members,
      images: [...this.#images].flatMap(([image, frames]) =>
        frames
          ? [{ src: image.getAttribute('src')?.slice(0, 200), loaded: image.naturalWidth > 0, frames }]
          : [],
      ),
      ids: elements.map(({ id }) => id).filter(Boolean),
      scripts: elements
        .filter(({ localName }) => localName === 'script')
        .map((element) => ({ type: element.getAttribute('type'), frames: traceOf({ element }) })),
      names: {
        globals: Object.getOwnPropertyNames(window),
        common: namesOf(...COMMON_CLASSES),
        webgl: namesOf('WebGLRenderingContext'),
        webgl2: namesOf('WebGL2RenderingContext'),
        zeros: constantsOf(window.WebGL2RenderingContext).filter(
          (name) => Reflect.get(window.WebGL2RenderingContext, name) === 0,
        ),
      },
      lastFrame: this.recorder.lastFrame(canvas),
    };
  }

  /** @param {{ call: string, argument: string, frames: Place[] } & Record<string, unknown>} lookup */
  #noteNull(lookup) {
    if (this.#reporter.failed) return;
    this.#lookups = [...this.#lookups.slice(1 - KEPT.lookups), lookup];
  }

  /**
   * A read reaches the proxy behind a context's prototype only if it has found nothing before.
   * @param {object} prototype
   */
  #watchMembers(prototype) {
    if (this.#watched.has(prototype)) return;
    this.#watched.add(prototype);
    Reflect.setPrototypeOf(
      prototype,
      new Proxy(Object.create(Object.getPrototypeOf(prototype)), {
        get: (target, key, receiver) => {
          if (typeof key === 'string' && !(key in target)) this.#noteMiss(key);
          return Reflect.get(target, key, receiver);
        },
      }),
    );
  }

  /** @param {string} name */
  #noteMiss(name) {
    const count = this.#missCounts.get(name) ?? 0;
    if (count === TRACED_MISSES || this.#members.length === KEPT.members) return;
    this.#missCounts.set(name, count + 1);
    this.#members.push({ name, frames: here() });
  }
}

module.exports = { Witness };
