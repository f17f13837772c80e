// What a page has said and what was found wrong with it, kept within bounds however much it repeats itself.
'use strict';

/** @typedef {import('./index').Message} Message */

const TYPES = ['log', 'info', 'debug', 'warning', 'error'];
const SOURCES = ['console', 'exception', 'context', 'webgl', 'resource', 'browser'];
/** The characters kept of the console, and of each source and type of finding. A message counts 100 more. */
const BUDGET = 16 << 20;

class MessageLog {
  /** @type {Message[]} */
  messages = [];
  /** @type {Map<string, Message>} */
  #findings = new Map();
  /** @type {Map<string, number>} */
  #spent = new Map();

  /** @param {Omit<Message, 'count'>} message */
  add(message) {
    const { type, source, text, file, line, column } = message;
    if (!TYPES.includes(type) || !SOURCES.includes(source) || typeof text !== 'string') {
      throw new TypeError('it has no type, source or text');
    }
    const key = source === 'console' ? undefined : [source, file, line, column, text].join('\n');
    const earlier = key && this.#findings.get(key);
    if (earlier) {
      earlier.count++;
      return;
    }

    // Budgets are apart, so that no flood of one kind hides the first message of another.
    const account = key ? `${source} ${type}` : source;
    const spent = this.#spent.get(account) ?? 0;
    if (spent > BUDGET) return;
    this.#spent.set(account, spent + text.length + 100);
    const entry = { ...message, count: 1 };
    this.messages.push(entry);
    if (key) this.#findings.set(key, entry);
  }
}

module.exports = { MessageLog };
