// What a page has said and what was found wrong with it, kept within bounds however much it repeats itself.
'use strict';

/** @typedef {import('./index').Message} Message */
/** @typedef {import('../explain/evidence').Incident} Incident */

const TYPES = ['log', 'info', 'debug', 'warning', 'error'];
const SOURCES = ['console', 'exception', 'context', 'webgl', 'resource', 'browser'];
/** The characters kept of the console, and of each source and type of finding. A message counts 100 more. */
const BUDGET = 16 << 20;
/** Every repeat of a GL error has an id, and a page may make millions. */
const MOST_IDS = 100_000;

class MessageLog {
  /** @type {Message[]} */
  messages = [];
  /** @type {Map<string, Incident>} */
  #findings = new Map();
  /** @type {Map<string, number>} */
  #spent = new Map();
  #ids = 0;

  /** The findings among the messages, each with what else is known of it. */
  get incidents() {
    return [...this.#findings.values()];
  }

  /**
   * @param {Omit<Message, 'count'>} message
   * @param {Partial<Omit<Incident, 'message' | 'ids'>>} [details]
   */
  add(message, { calls = [], gl, missing } = {}) {
    const { type, source, text, file, line, column } = message;
    if (!TYPES.includes(type) || !SOURCES.includes(source) || typeof text !== 'string') {
      throw new TypeError('it has no type, source or text');
    }
    const key = source === 'console' ? undefined : [source, file, line, column, text].join('\n');
    const earlier = key && this.#findings.get(key);
    if (earlier) {
      earlier.message.count++;
      if (gl && this.#ids++ < MOST_IDS) earlier.ids.push(gl.id);
      return;
    }

    // Budgets are apart, so that no flood of one kind hides the first message of another.
    const account = key ? `${source} ${type}` : source;
    const spent = this.#spent.get(account) ?? 0;
    if (spent > BUDGET) return;
    this.#spent.set(account, spent + text.length + 100 + (key ? JSON.stringify([calls, gl]).length : 0));
    const entry = { ...message, count: 1 };
    this.messages.push(entry);
    if (key) this.#findings.set(key, { message: entry, calls, gl, missing, ids: gl ? [gl.id] : [] });
  }
}

module.exports = { MessageLog };
