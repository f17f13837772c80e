// Gives findings and commands their stacks. C knows a call only by its number, so an inspected context keeps
// a journal of where each call came from. Any other has just the stack of the call that is failing.
'use strict';

const { header } = require('./addon');

/** @typedef {import('./inspection').Finding} Finding */
/** @typedef {import('./inspection').Command} Command */

/**
 * Formatting a stack costs far more than capturing it, and few are ever read.
 * @typedef {object} Trace
 * @property {string} stack
 * @property {number} skipped How many of its first frames are Rastra's.
 * @property {string} [odd] An argument that should have been a number.
 */

const JOURNAL_FRAMES = 32; // Enough to get from deep in a library to its user.

// A journal keeps the first calls, which set things up, and the latest.
const FIRST_CALLS = 1 << 16;
const LATEST_CALLS = 1 << 17;

// A finding's id is its context's serial number, and then C's own id.
const IDS_A_CONTEXT = 2 ** 32;

/** @type {string | undefined} */
let oddArgument;

/** @param {unknown} value An argument of the coming call, which converts to NaN. */
function noteOddArgument(value) {
  if (value === undefined) oddArgument = 'undefined';
  else oddArgument = Array.isArray(value) ? 'a plain array' : `of the type ${typeof value}`;
}

/**
 * @param {Function} top It and all above it are left out.
 * @param {number} skipped And so many more.
 * @returns {Trace}
 */
function captureTrace(top, skipped) {
  const trace = { stack: '', skipped };
  Error.captureStackTrace(trace, top);
  return trace;
}

/** @param {Trace | undefined} trace */
function stackOf(trace) {
  return trace ? String(trace.stack).split('\n').slice(1 + trace.skipped).join('\n') : ''; // After a heading.
}

/** @param {number} bits */
function realOf(bits) {
  const [value] = new Float32Array(Uint32Array.of(bits).buffer);
  if (!Number.isFinite(value)) return String(value);
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === value ? short : Number(value.toPrecision(9));
}

class Journal {
  /** @type {(Trace | undefined)[]} */
  #traces = [];
  #count = 0;
  /** @type {Map<number, object>} By id. */
  #programs = new Map();

  /**
   * Numbers the coming call.
   * @param {Function | null} top What its method has called, or null if its place is of no interest.
   */
  begin(top) {
    header[2] = ++this.#count;
    let trace;
    if (top) {
      const limit = Error.stackTraceLimit;
      Error.stackTraceLimit = JOURNAL_FRAMES;
      trace = captureTrace(top, 1);
      Error.stackTraceLimit = limit;
      if (oddArgument) trace.odd = oddArgument;
      oddArgument = undefined;
    }
    this.#traces[Journal.#slotOf(this.#count)] = trace;
  }

  /** @param {number} call */
  static #slotOf(call) {
    return call <= FIRST_CALLS ? call - 1 : FIRST_CALLS + ((call - FIRST_CALLS - 1) % LATEST_CALLS);
  }

  /** @param {number} call */
  traceOf(call) {
    const isKept = call <= FIRST_CALLS || this.#count - call < LATEST_CALLS;
    return isKept ? this.#traces[Journal.#slotOf(call)] : undefined;
  }

  /**
   * @param {import('./addon').Event} event Of the form that src/gl/inspection/record.c writes.
   * @param {number} call
   * @returns {Command}
   */
  commandOf({ text, blobs }, call) {
    const command = JSON.parse(text, (key, value) => {
      if (typeof value !== 'object') return value;
      if ('float' in value) return realOf(value.float);
      if ('bytes' in value) return new Uint8Array(blobs[value.bytes]);
      if ('floats' in value) return new Float32Array(blobs[value.floats]);
      if (key !== 'program') return value;
      if ('vertex' in value) this.#programs.set(value.id, value);
      return this.#programs.get(value.id);
    });
    return withStack(command, this.traceOf(call));
  }
}

/**
 * @template {object} T
 * @param {T} object
 * @param {Trace | undefined} trace
 */
function withStack(object, trace) {
  const property = { enumerable: true, get: () => stackOf(trace) };
  return /** @type {T & {stack: string}} */ (Object.defineProperty(object, 'stack', property));
}

/**
 * @param {import('./addon').Event & import('./addon').FindingFields} event
 * @param {number} serial The context's.
 * @param {Journal | Trace} source Without a journal, the current call is to blame.
 * @returns {Finding}
 */
function findingOf({ kind, text, name, fix, id, cause, blamed, related, shader }, serial, source) {
  const traceOf = (/** @type {number} */ call) => (source instanceof Journal ? source.traceOf(call) : source);
  const trace = traceOf(blamed) ?? traceOf(related.at(-1)?.call ?? 0);
  return withStack({
    severity: /** @type {Finding['severity']} */ (kind),
    kind: name,
    message: trace?.odd ? `${text} (this call got a value that is ${trace.odd} in place of a number)` : text,
    ...(fix && { fix }),
    related: related.map(({ call, note }) => withStack({ note }, traceOf(call))),
    ...(shader && { shader }),
    id: serial * IDS_A_CONTEXT + id,
    ...(cause > 0 && { cause: serial * IDS_A_CONTEXT + cause }),
  }, trace);
}

let lastOwnId = 0;

/**
 * An error that is not GL's own.
 * @param {string} kind
 * @param {string} message
 * @param {string} stack
 * @returns {Finding}
 */
function ownFinding(kind, message, stack) {
  return { severity: 'error', kind, message, stack, related: [], id: ++lastOwnId };
}

module.exports = { Journal, captureTrace, findingOf, noteOddArgument, ownFinding, stackOf };
