// Tells each finding of one run, once. Inspection is too slow for a live page, so its start is explained by a
// second, inspected run beside it. What that run has not met, such as what a click leads to, is explained
// from the live page's own messages.
'use strict';

const { findingsOf } = require('../page/explanation');

/** @typedef {import('../page').Finding} Finding */
/** @typedef {import('../page/session').Session} Session */
/** @typedef {import('../explain/evidence').Incident} Incident */

/**
 * @typedef {(signal: AbortSignal) => Promise<{ findings: Finding[], incidents: Incident[] }>} Inspect
 *   Runs the page under inspection, until the signal at most.
 */

/** The live page's findings wait so long for the better ones, and later ones for their consequences. */
const HOLD_MS = { inspection: 4000, consequences: 100 };
/** A page whose every frame throws something new would fill the terminal. */
const MOST_FINDINGS = 100;

/** @param {{ file?: string, line?: number, text: string }} message */
const keyOf = ({ file, line, text }) => [file, line, text].join('\n');

class Teller {
  /** @type {Set<string>} Incidents that need no more telling. */
  #told = new Set();
  /** @type {Set<string>} Findings that have been. */
  #printed = new Set();
  #messagesSeen = 0;
  #abort = new AbortController();
  /** @type {NodeJS.Timeout | undefined} */
  #hold;
  /** @type {Inspect | undefined} Until it has been called. */
  #inspect;
  #session;
  #terminal;

  /**
   * @param {Session} session The live one.
   * @param {Inspect} inspect
   * @param {Pick<import('./viewer').Terminal, 'onFindings' | 'onNews'>} terminal
   */
  constructor(session, inspect, terminal) {
    this.#session = session;
    this.#inspect = inspect;
    this.#terminal = terminal;
  }

  /** The page has loaded, and has had a turn. */
  async notice() {
    if (this.#abort.signal.aborted) return;
    const inspect = this.#inspect;
    this.#inspect = undefined;
    // What a page has sent to another site is not sent twice.
    if (inspect && !this.#session.hasWritten) {
      this.#holdFor(HOLD_MS.inspection);
      const { findings, incidents } = await inspect(this.#abort.signal);
      for (const { message } of incidents) this.#told.add(keyOf(message));
      this.#tell(findings);
      this.flush();
    } else if (this.#session.messages.length > this.#messagesSeen) {
      this.#holdFor(HOLD_MS.consequences);
    }
  }

  /** Tells what the live page has said, without waiting for more. */
  flush() {
    clearTimeout(this.#hold);
    this.#hold = undefined;
    const { messages, incidents, root, file, served } = this.#session;
    this.#messagesSeen = messages.length;
    const fresh = incidents.filter(({ message }) => !this.#told.has(keyOf(message)));
    if (fresh.length === 0) return;
    for (const { message } of fresh) this.#told.add(keyOf(message));
    this.#tell(findingsOf({ incidents: fresh, root, file, served, miscased: new Map() }, { isEmpty: false }));
  }

  close() {
    clearTimeout(this.#hold);
    this.#abort.abort();
  }

  /** @param {number} time */
  #holdFor(time) {
    this.#hold ??= setTimeout(() => this.flush(), time);
  }

  /** @param {Finding[]} findings */
  #tell(findings) {
    const fresh = findings.filter((finding) => !this.#printed.has(keyOf(finding)));
    if (fresh.length === 0 || this.#abort.signal.aborted) return;
    for (const finding of fresh) this.#printed.add(keyOf(finding));
    this.#terminal.onFindings(fresh);
    if (this.#printed.size < MOST_FINDINGS) return;
    this.#terminal.onNews('no more findings are printed until the page is loaded again');
    this.close();
  }
}

module.exports = { Teller };
