// The parent's end of a page's process: calls, one at a time and each within its time, and the process's end.
// The child runs a stranger's code, so whatever it sends that makes no sense ends it.
'use strict';

const { CHANNEL_DESCRIPTOR, MAX_BODY_BYTES, PacketReader, encodePacket } = require('./channel');
const { PageError, UsageError } = require('./errors');
const { describeExit, spawnPageProcess } = require('./sandbox');

/** @typedef {import('./channel').Packet} Packet */
/** @typedef {import('node:net').Socket} Socket */
/** @typedef {(request: Packet) => Promise<{ head: object, body?: Uint8Array }>} OnRequest */

/** A page that is not stuck reports its own timeout and lives on. This is the time that it gets to do so. */
const GRACE_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const KEPT_OUTPUT = 4096;

/**
 * @param {Socket} socket
 * @param {object} head
 * @param {Uint8Array} [body]
 */
function send(socket, head, body) {
  for (const piece of encodePacket(head, body)) socket.write(piece);
}

class Connection {
  #child;
  #input;
  #channel;
  #errors;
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
   * @param {{ sandbox: boolean }} settings
   * @param {object} handlers
   * @param {(head: any) => void} handlers.onMessage
   * @param {OnRequest} handlers.onRequest
   */
  constructor(settings, { onMessage, onRequest }) {
    const child = spawnPageProcess(settings);
    this.#child = child;
    this.#input = /** @type {Socket} */ (child.stdin);
    this.#errors = /** @type {Socket} */ (child.stderr);
    this.#channel = /** @type {Socket} */ (child.stdio[CHANNEL_DESCRIPTOR]);

    let output = '';
    this.#errors.setEncoding('utf8').on('data', (text) => {
      if (output.length < KEPT_OUTPUT) output = (output + text).slice(0, KEPT_OUTPUT);
    });
    // A broken pipe means that the process has ended, and its exit tells why.
    for (const socket of [this.#input, this.#errors, this.#channel]) socket.on('error', () => {});
    child.on('error', (error) => this.#stop(new PageError(`cannot start the page: ${error.message}`)));
    this.#closed = new Promise((resolve) => child.on('close', (status, signal) => {
      this.#stop(new PageError(describeExit(status, signal, output)));
      resolve();
    }));

    const reader = new PacketReader();
    this.#channel.on('data', (/** @type {Buffer} */ chunk) => {
      try {
        for (const packet of reader.push(chunk)) this.#receive(packet, onMessage, onRequest);
      } catch (error) {
        this.#stop(new PageError(`the page sent a bad message: ${/** @type {Error} */ (error).message}`));
      }
    });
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
    this.#stop(new PageError('the page is closed'));
    this.#keepAlive(true);
    return this.#closed;
  }

  /** @type {Connection['call']} */
  async #callNow(name, args, { timeout, activity }) {
    if (this.#end) throw this.#end;
    const timedOut = `timed out after ${timeout / 1000} s ${activity}`;
    const stopStuck = () => {
      const reason = this.#awaited
        ? `${this.#awaited} has not answered`
        : 'a script or a draw is still running';
      this.#stop(new PageError(`${timedOut}: ${reason}`));
    };
    const timer = setTimeout(stopStuck, Math.min(timeout + GRACE_MS, LONGEST_TIMER_MS));
    this.#keepAlive(true);
    try {
      send(this.#input, { name, args, timeout, timedOut });
      return await new Promise((resolve, reject) => {
        this.#current = { resolve, reject };
      });
    } finally {
      this.#current = null;
      clearTimeout(timer);
      if (!this.#end) this.#keepAlive(false);
    }
  }

  /**
   * @param {Packet} packet
   * @param {(head: any) => void} onMessage
   * @param {OnRequest} onRequest
   */
  #receive({ head, body }, onMessage, onRequest) {
    if (this.#end) return;
    switch (head.kind) {
      case 'message':
        return onMessage(head);
      case 'request':
        // The child waits for each file, so one that asks ahead is only after the parent's memory.
        if (this.#awaited !== undefined || this.#channel.writableLength > MAX_BODY_BYTES) {
          throw new Error('it does not read its files');
        }
        this.#awaited = String(head.url);
        return void onRequest({ head, body }).then((reply) => {
          this.#awaited = undefined;
          send(this.#channel, reply.head, reply.body);
        }, (error) => this.#stop(new PageError(`the page sent a bad request: ${error.message}`)));
      case 'result':
        return this.#current?.resolve({ head: head.value, body });
      case 'failure':
        return this.#current?.reject(new (head.usage ? UsageError : PageError)(String(head.text)));
      default:
        throw new Error('it is of no known kind');
    }
  }

  /** @param {Error} reason */
  #stop(reason) {
    this.#end ??= reason;
    this.#current?.reject(this.#end);
    this.#child.kill('SIGKILL');
  }

  /**
   * Between calls a page does not hold its parent back from exiting, and then ends with it.
   * @param {boolean} alive
   */
  #keepAlive(alive) {
    for (const handle of [this.#child, this.#input, this.#errors, this.#channel]) {
      if (alive) handle.ref();
      else handle.unref();
    }
  }
}

module.exports = { Connection };
