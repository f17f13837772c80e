// The findings of one page while they are being worked out: where each is, and which follows from which.
'use strict';

const { blame, ownCalls } = require('./blame');

/** @typedef {import('./blame').Call} Call */
/** @typedef {import('./sources').Place} Place */

/**
 * @typedef {object} Draft
 * @property {'error' | 'warning'} type
 * @property {string} kind
 * @property {string} text
 * @property {string} [fix]
 * @property {number} count
 * @property {Call[]} calls
 * @property {Place} [place] None for what concerns the whole page.
 * @property {(Omit<import('./types').Note, 'file'> & { place?: Place })[]} notes
 * @property {Draft} [cause]
 * @property {import('./evidence').Incident} [incident] None for what was inferred.
 */

/**
 * @typedef {object} Evidence
 * @property {import('./evidence').Incident[]} incidents
 * @property {import('./evidence').Miscased[]} miscased
 * @property {import('./sources').Sources} sources
 * @property {string} root
 * @property {boolean} isEmpty Whether the picture is blank, or there is none.
 * @property {import('./evidence').Survey} [survey] Only of a page that was watched.
 */

/** Past this many of one source and type, findings are not looked into. */
const MOST_ALIKE = 200;

/** @param {Draft} draft */
function rootOf(draft) {
  let root = draft;
  while (root.cause) root = root.cause;
  return root;
}

class CaseFile {
  /** @type {Draft[]} As they arose, and then as they were inferred. */
  drafts = [];

  /** @param {Evidence} evidence */
  constructor(evidence) {
    this.evidence = evidence;
    this.sources = evidence.sources;
    this.survey = evidence.survey;

    /** @type {Map<string, Draft>} */
    const byPattern = new Map();
    /** @type {Map<string, number>} */
    const tallies = new Map();
    for (const incident of evidence.incidents) {
      const {
        message: { type, source, text, count },
        calls,
        gl,
      } = incident;
      // One call that fails in every frame, with other numbers each time, is one finding.
      const pattern = JSON.stringify([
        source,
        calls,
        source === 'webgl' ? text.replace(/-?\d[\d.]*/g, '') : text,
      ]);
      const earlier = gl?.shader ? undefined : byPattern.get(pattern);
      const tally = tallies.get(source + type) ?? 0;
      if (earlier?.incident) {
        earlier.count += count;
        earlier.incident = {
          ...earlier.incident,
          ids: earlier.incident.ids.concat(incident.ids.slice(0, 1)),
        };
      } else if (tally < MOST_ALIKE) {
        tallies.set(source + type, tally + 1);
        const names = [...text.split('\n')[0].matchAll(/'([\w.[\]]+)'/g)].map((match) => match[1]);
        const draft = this.add(
          type === 'error' ? 'error' : 'warning',
          gl?.kind || source,
          text,
          calls,
          names,
        );
        byPattern.set(pattern, Object.assign(draft, { count, incident, fix: gl?.fix }));
      }
    }
  }

  /**
   * @param {Draft['type']} type
   * @param {string} kind
   * @param {string} text
   * @param {Call[]} calls
   * @param {string[]} [names] What it is about.
   * @returns {Draft}
   */
  add(type, kind, text, calls, names) {
    const draft = { type, kind, text, calls, place: blame(calls, this.sources, names), count: 1, notes: [] };
    this.drafts.push(draft);
    return draft;
  }

  /** @param {string} source Of a message. */
  from(source) {
    return this.drafts.filter(({ incident }) => incident?.message.source === source);
  }

  /**
   * The author's call that is nearest to where something happened.
   * @param {Call[]} calls
   */
  innermost(calls) {
    return ownCalls(calls, this.sources).at(0);
  }

  /**
   * Puts one finding under another, unless it has a cause already. What causes an error is one.
   * @param {Draft} consequence
   * @param {Draft | undefined} cause
   */
  fold(consequence, cause) {
    if (!cause || consequence.cause || rootOf(cause) === consequence) return;
    consequence.cause = cause;
    if (consequence.type === 'error') rootOf(cause).type = 'error';
  }
}

module.exports = { CaseFile, rootOf };
