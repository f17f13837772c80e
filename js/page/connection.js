// The parent's end of a page's process: calls, one at a time and each within its time, and the process's end.
// The child runs a stranger's code, so whatever it sends that makes no sense ends it.
'use strict';

// The globals may be a test's fakes.
const { setTimeout, clearTimeout } = require('node:timers');
const { printable } = require('../webgl/printer');
const { MAX_BODY_BYTES, PacketReader, encodePacket, textOf } = require('./channel');
const { PageError, UsageError } = require('./errors');
const { PageProcess } = require('./process');
const { takeProcess } = require('./spares');

/** @typedef {import('./channel').Packet} Packet */
/** @typedef {import('node:net').Socket} Socket */
/** @typedef {(request: Packet) => Promise<{ head: object, body?: Uint8Array }>} OnRequest */

/** A page that is not stuck reports its own timeout and lives on. This is the time that it gets to do so. */
const GRACE_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LONGEST_URL_SHOWN = 2000;

/**
 * @param {Socket} socket
 * @param {object} head
 * @param {Uint8Array} [body]
 */
function send(socket, head, body) {
  for (const piece of encodePacket(head, body)) socket.write(piece);
}

class Connection {
  #process;
  #handlers;
  #hasAnswered = false;
  /** @type {object | undefined} The latest call. */
  #sent;
  /** @type {Promise<void>} */
  #closed;
  /** @type {Error | null} Why no call can succeed any more. */
  #end = null;
  /** @type {{ resolve: (packet: Packet) => void, reject: (error: Error) => void } | null} */
  #current = null;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();
  /** @type {string | undefined} The URL that the page is waiting for. */
  #awaited;

  /**
   * @param {Parameters<typeof takeProcess>[0]} settings
   * @param {object} handlers
   * @param {(head: any) => void} handlers.onMessage
   * @param {OnRequest} handlers.onRequest
   */
  constructor(settings, handlers) {
    this.#handlers = handlers;
    this.#process = takeProcess(settings);
    this.#closed = this.#listen()
      .then((reason) => (this.#end || this.#hasAnswered ? reason : this.#startAfresh()))
      .catch((error) => error.message)
      .then((reason) => this.#stop(reason));
  }

  /**
   * @param {string} name A method of the child's Runtime.
   * @param {unknown[]} args
   * @param {{ timeout: number, activity: string }} limit The activity completes "timed out after 30 s ...".
   * @returns {Promise<Packet>} Its head is the method's result.
   */
  call(name, args, limit) {
    const result = this.#lastCall.then(() => this.#callNow(name, args, limit));
    this.#lastCall = result.catch(() => {});
    return result;
  }

  /** Resolves when the process has ended, for whatever reason. */
  get closed() {
    return this.#closed;
  }

  get alive() {
    return this.#end === null;
  }

  close() {
    this.#stop('the page is closed');
    this.#process.keepAlive(true);
    return this.#closed;
  }

  /** Resolves when the process has ended, with the reason. */
  #listen() {
    const reader = new PacketReader();
    this.#process.limitMemory();
    this.#process.channel.on('data', (/** @type {Buffer} */ chunk) => {
      this.#hasAnswered = true;
      if (this.#end) return;
      try {
        for (const packet of reader.push(chunk)) this.#receive(packet);
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        this.#stop(`the page sent a bad message: ${message}`);
      }
    });
    return this.#process.ended;
  }

  /** A process that has never answered has run nothing of the page's. Its snapshot may be to blame. */
  #startAfresh() {
    this.#process = new PageProcess(this.#process.kind, { fromSnapshot: false });
    if (this.#sent) send(this.#process.input, this.#sent);
    return this.#listen();
  }

  /** @type {Connection['call']} */
  async #callNow(name, args, { timeout, activity }) {
    if (this.#end) throw this.#end;
    const timedOut = `timed out after ${timeout / 1000} s ${activity}`;
    const stopStuck = () => {
      const reason = this.#awaited
        ? `${this.#awaited} has not answered`
        : 'a script or a draw is still running';
      this.#stop(`${timedOut}: ${reason}; --timeout or \`timeout\` allows longer`);
    };
    const timer = setTimeout(stopStuck, Math.min(timeout + GRACE_MS, LONGEST_TIMER_MS));
    this.#process.keepAlive(true);
    try {
      this.#sent = { name, args, timeout, timedOut };
      send(this.#process.input, this.#sent);
      return await new Promise((resolve, reject) => {
        this.#current = { resolve, reject };
      });
    } finally {
      this.#current = null;
      clearTimeout(timer);
      if (!this.#end) this.#process.keepAlive(false);
    }
  }

  /** @param {Packet} packet */
  #receive({ head, body }) {
    const { onMessage, onRequest } = this.#handlers;
    if (this.#end) return;
    switch (head.kind) {
      case 'message':
        return onMessage(head);
      case 'request':
        // The child waits for each file, so one that asks ahead is only after the parent's memory.
        if (this.#awaited !== undefined || this.#process.channel.writableLength > MAX_BODY_BYTES) {
          throw new Error('it does not read its files');
        }
        this.#awaited = textOf(head.url, LONGEST_URL_SHOWN);
        return void onRequest({ head, body }).then((reply) => {
          this.#awaited = undefined;
          send(this.#process.channel, reply.head, reply.body);
        }, (error) => this.#stop(`the page sent a bad request: ${error.message}`));
      case 'result':
        return this.#current?.resolve({ head: head.value, body });
      case 'failure':
        // Node prints an uncaught error as it is.
        return this.#current?.reject(new (head.usage ? UsageError : PageError)(printable(textOf(head.text))));
      default:
        throw new Error('it is of no known kind');
    }
  }

  /** @param {string} reason It may quote the page. */
  #stop(reason) {
    this.#end ??= new PageError(printable(reason));
    this.#current?.reject(this.#end);
    this.#process.kill();
  }
}

module.exports = { Connection, LONGEST_TIMER_MS };
