// A Node process, confined, that runs one page and then ends. It knows nothing of its page until it is told.
'use strict';

const path = require('node:path');
const { spawn } = require('../dom/spawn');
const { CHANNEL_DESCRIPTOR } = require('./channel');
const { describeExcess, watchMemory } = require('./memory');
const { NODE_FLAGS } = require('./node-flags');
const { LAUNCHER, confinementOf, describeExit } = require('./sandbox');
const { findSnapshot } = require('./snapshot');

/** @typedef {import('node:net').Socket} Socket */

const MAIN = path.join(__dirname, 'child/main.js');
const KEPT_OUTPUT = 4096;
/** Node's exit status for a snapshot that it will not take, such as one from another kind of CPU. */
const SNAPSHOT_REFUSED = 14;

let isSnapshotRefused = false;

class PageProcess {
  #child;
  #errors;
  #hasExceeded = false;

  /** @param {import('./sandbox').Kind} kind */
  constructor(kind, { fromSnapshot = !isSnapshotRefused } = {}) {
    const snapshot = fromSnapshot ? findSnapshot() : undefined;
    const node = [process.execPath, ...NODE_FLAGS, ...snapshot ? ['--snapshot-blob', snapshot] : []];
    const child = spawn('the page', LAUNCHER, [...confinementOf(kind, snapshot), '--', ...node, MAIN], {
      cwd: '/',
      env: kind.env,
      stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
    });
    this.#child = child;
    this.#errors = /** @type {Socket} */ (child.stderr);
    this.kind = kind;
    this.input = /** @type {Socket} */ (child.stdin);
    this.channel = /** @type {Socket} */ (child.stdio[CHANNEL_DESCRIPTOR]);

    let output = '';
    this.#errors.setEncoding('utf8').on('data', (text) => {
      if (output.length < KEPT_OUTPUT) output = (output + text).slice(0, KEPT_OUTPUT);
    });
    // A broken pipe means that the process has ended, and its exit tells why.
    for (const socket of [this.input, this.#errors, this.channel]) socket.on('error', () => {});
    /** @type {Promise<string>} Gives the reason. */
    this.ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(`cannot start the page: ${error.message}`));
      child.on('close', (status, signal) => {
        const hasStarted = this.channel.bytesRead > 0;
        isSnapshotRefused ||= !hasStarted && status === SNAPSHOT_REFUSED;
        if (this.#hasExceeded) resolve(describeExcess(kind.memory));
        else resolve(describeExit(status, signal, output, hasStarted));
      });
    });
  }

  /** Ends the process if ever it holds more than its kind may. One that has no page needs no watching. */
  limitMemory() {
    const { pid, exitCode, signalCode } = this.#child;
    if (pid === undefined || exitCode !== null || signalCode !== null) return;
    this.#child.on('exit', watchMemory(pid, this.kind.memory, () => {
      this.#hasExceeded = true;
      this.kill();
    }));
  }

  /**
   * A process that is not kept alive does not hold its parent back from exiting, and then ends with it.
   * @param {boolean} alive
   */
  keepAlive(alive) {
    for (const handle of [this.#child, this.input, this.#errors, this.channel]) {
      if (alive) handle.ref();
      else handle.unref();
    }
  }

  kill() {
    this.#child.kill('SIGKILL');
  }
}

module.exports = { PageProcess };
