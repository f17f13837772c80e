// The calls that have been made on a page, kept so that it can be run again. A page may stay open for weeks,
// so past a limit they are all forgotten.
'use strict';

const { PageError } = require('./errors');

const MOST_MEBIBYTES = 64;
/** What a call takes besides its arguments' text. */
const CALL_BYTES = 256;

/** @typedef {{ name: string, args: unknown[], activity: string }} Call */

class History {
  /** @type {(Call & { times: number })[]} */
  #calls = [];
  #room = MOST_MEBIBYTES << 20;

  /** @param {Call} call */
  add({ name, args, activity }) {
    // A frame has been presented already, so its picture changes nothing, and any run of frames is one entry.
    const last = this.#calls.at(-1);
    if (last?.name === 'advance' && last.args[0] !== 0) {
      if (name === 'picture') return;
      if (name === 'advance' && args[0] === last.args[0]) return void last.times++;
    }
    if (this.#room >= 0) this.#room -= CALL_BYTES + JSON.stringify(args).length;
    if (this.#room >= 0) this.#calls.push({ name, args, activity, times: 1 });
    else this.#calls = [];
  }

  /** Those so far, each with how often it was made in a row. Throws if they are forgotten. */
  replay() {
    if (this.#room >= 0) return structuredClone(this.#calls);
    const limit = `the limit of ${MOST_MEBIBYTES} MiB that is kept of them`;
    throw new PageError(`cannot run the page again: the calls on it are past ${limit}; open it anew`);
  }
}

module.exports = { History };
