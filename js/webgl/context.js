// The hidden side of one context: its calls into the addon, the events that come back, and its wrappers.
//
// An object that is bound or attached must keep its one wrapper, and any properties that a script gave it. So
// a wrapper is pinned whenever it is passed to a call, and a sweep unpins those that are not bound, leaving
// the attached ones to their containers. All these are ordinary references, so a wrapper that points back at
// its context or its container keeps nothing alive.
'use strict';

const { setImmediate } = require('node:timers'); // The global may be a test's fake.
const addon = require('./addon');
const { Weak } = require('./garbage');
const { Journal, captureTrace, findingOf, stackOf } = require('./journal');

const { events, header, ints, run, FOREIGN_LOCATION, FOREIGN_NAME, NULL_LOCATION } = addon;

/** @typedef {import('./records').WrapperRecord} WrapperRecord */

/** @typedef {import('./inspection').Finding} Finding */

/**
 * Each runs as the last act of a call, and may use the context.
 * @typedef {object} Listeners
 * @property {(finding: Finding) => void} [onFinding]
 * @property {(command: import('./inspection').Command) => void} [onCommand] While a record is being made.
 * @property {() => void} [onDraw] The drawing buffer has changed since it was last presented.
 * @property {(loss: {requested: boolean, reason: string, stack: string}) => void} [onLost]
 * @property {() => void} [onRestoreRequest] The owner is to call restore() in a later task.
 */

// The other extensions' objects are lost for good with their context (WebGL 1.0, section 5.15.2).
const SURVIVES_LOSS = /^(WEBGL_lose_context|STACKGL_)/;

let lastSerial = 0;

/**
 * A task that waits for its turn must not keep a dropped context alive.
 * @param {Weak<Context>} context
 */
const taskEnderOf = (context) => () => context.deref()?.manage(addon.endTask);

class Context {
  #id;
  #listeners;
  #queueTask;
  /** @type {(() => void) | undefined} */
  #endTask;
  /** @type {Journal | null} */
  #journal;
  /** @type {Map<number, WrapperRecord>} By name. */
  #pins = new Map();
  /** @type {Map<string, WrapperRecord>} By name. */
  extensions = new Map();
  // Unlike the id, it is never given out again.
  serial = ++lastSerial;
  /** @type {PredefinedColorSpace} */
  drawingBufferColorSpace = 'srgb';
  /** @type {PredefinedColorSpace} */
  unpackColorSpace = 'srgb';

  /**
   * @param {Record<string, unknown>} settings The attributes, the size and the device's options.
   * @param {Listeners & {canvas?: unknown}} owner
   * @param {(task: () => void) => unknown} [queueTask]
   */
  constructor(settings, owner, queueTask = setImmediate) {
    this.settings = settings;
    this.canvas = owner.canvas;
    this.#listeners = owner;
    this.#queueTask = queueTask;
    this.#journal = settings.inspect ? new Journal() : null;
    this.#id = addon.create(settings, this);
    if (events.length !== 0) this.#deliver();
  }

  /**
   * Makes the GL call whose numbers are in the block.
   * @param {number} operation
   * @param {unknown} [a] The arguments that are memory.
   * @param {unknown} [b]
   * @param {unknown} [c]
   */
  run(operation, a, b, c) {
    if (this.#journal !== null) this.#journal.begin(this.run);
    header[0] = this.#id;
    header[1] = operation;
    const result = run(a, b, c);
    if (events.length !== 0) this.#deliver();
    return result;
  }

  /**
   * Calls another of the addon's functions on this context.
   * @template T
   * @param {(value: any) => T} action
   * @param {number[]} [numbers]
   * @param {unknown} [value]
   */
  manage(action, numbers = [], value = undefined) {
    // Of these only a resize is ever blamed.
    this.#journal?.begin(Object.is(action, addon.resize) ? this.manage : null);
    header[0] = this.#id;
    ints.set(numbers);
    const result = action(value);
    if (events.length !== 0) this.#deliver();
    return result;
  }

  // Gives a blank drawing buffer of the same size.
  reallocate() {
    const { width, height } = this.manage(addon.drawingBufferSize);
    if (width === 0) return; // It is lost, and will be restored blank.
    this.manage(addon.resize, [width, height]);
    this.#listeners.onDraw?.();
  }

  #deliver() {
    /** @type {Finding[]} */
    const findings = [];
    const journal = this.#journal;
    const call = header[2];
    for (const event of events.splice(0)) {
      const { kind, text } = event;
      if (kind === 'sweep') this.sweep();
      else if (kind === 'draw') this.#listeners.onDraw?.();
      else if (kind === 'wait') this.#awaitNextTask();
      else if (kind === 'restoreRequest') this.#listeners.onRestoreRequest?.();
      else if (kind === 'command') this.#tell(event, call);
      else if (kind === 'error' || kind === 'warning') {
        findings.push(findingOf(event, this.serial, journal ?? captureTrace(this.#deliver, 2)));
      } else this.#lose(kind === 'lostOnRequest', text, stackOf(captureTrace(this.#deliver, 2)));
    }
    // These come last because a listener may well throw, to stop at the first error.
    for (const finding of findings) this.#listeners.onFinding?.(finding);
  }

  /**
   * @param {import('./addon').Event} event
   * @param {number} call
   */
  #tell(event, call) {
    if (this.#journal) this.#listeners.onCommand?.(this.#journal.commandOf(event, call));
  }

  // WebGL 2 gives a query or a fence no result before the event loop has turned.
  #awaitNextTask() {
    const queueTask = this.#queueTask;
    this.#endTask ??= taskEnderOf(new Weak(this));
    queueTask(this.#endTask);
  }

  /**
   * @param {boolean} requested
   * @param {string} reason
   * @param {string} stack
   */
  #lose(requested, reason, stack) {
    for (const [name, extension] of this.extensions) {
      if (SURVIVES_LOSS.test(name)) continue;
      extension.context = null;
      this.extensions.delete(name);
    }
    this.#listeners.onLost?.({ requested, reason, stack });
  }

  /**
   * Ties a new wrapper to its object.
   * @param {WrapperRecord} record
   * @param {number} name
   */
  adopt(record, name) {
    if (name === FOREIGN_NAME) return; // Made while the context was lost, it belongs to none.
    record.owner = this.serial;
    record.handle = name;
    this.manage(addon.watch, [name], record.wrapper);
  }

  /** @param {WrapperRecord | null} record */
  nameOf(record) {
    if (record === null) return 0;
    if (record.owner !== this.serial) return FOREIGN_NAME;
    if (!record.pinned) {
      record.pinned = true;
      this.#pins.set(record.handle, record);
    }
    return record.handle;
  }

  /** @param {WrapperRecord | null} record */
  locationOf(record) {
    if (record === null) return NULL_LOCATION;
    return record.owner === this.serial ? record.handle : FOREIGN_LOCATION;
  }

  /** @param {number} name Of an object that GL holds. */
  wrapperOf(name) {
    return this.#pins.get(name)?.wrapper ?? this.manage(addon.wrapperOf, [name]) ?? null;
  }

  // Frees the objects whose wrappers are garbage, and lets the wrappers that nothing holds become garbage.
  sweep() {
    this.manage(addon.sweep);
    for (const [name, record] of this.#pins) {
      record.attached = this.manage(addon.attachedWrappers, [name]);
      if (this.manage(addon.isBound, [name])) continue;
      record.pinned = false;
      this.#pins.delete(name);
    }
  }
}

/** @type {Context | undefined} */
let lost;

// A context that is lost for good, on which the methods of a lost extension act.
function lostContext() {
  if (!lost) {
    lost = new Context({ threads: 1 }, {});
    lost.manage(addon.destroy);
  }
  return lost;
}

// Sweeps follow the growth of memory. They also follow each full garbage collection, which the death of an
// unreachable object announces, so that a script that has gone idle gives back what it has dropped.
/** @type {FinalizationRegistry<null>} */
const collections = new FinalizationRegistry(() => {
  collections.register({}, null);
  for (const context of addon.livingOwners()) context.sweep();
});
collections.register({}, null);

// The registry is exported only to be kept alive.
module.exports = { Context, collections, lostContext };
