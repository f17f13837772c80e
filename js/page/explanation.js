// Explains a page as it now stands: runs it again under inspection where that is needed, and hands what it
// shows to js/explain.
'use strict';

const { diagnose } = require('../explain/diagnose');
const { pixelHistory } = require('../explain/pixel');
const { Sources } = require('../explain/sources');
const { PageError, UsageError } = require('./errors');
const { isBlank } = require('./picture');

/** @typedef {import('./session').Session} Session */

/**
 * @typedef {object} Request
 * @property {{ x: number, y: number }} [pixel]
 * @property {boolean} [report]
 * @property {import('./index').Finding[]} [verdicts] The caller's own findings, which come last.
 */

/** @param {unknown} error */
function unlessPageError(error) {
  if (error instanceof PageError) return undefined;
  throw error;
}

/**
 * The findings of what a session has said, and shown if it was surveyed.
 * @param {Pick<Session, 'incidents' | 'root' | 'miscased' | 'file' | 'served'>} session
 * @param {{ survey?: import('../explain/evidence').Survey, isEmpty: boolean }} state
 */
function findingsOf(session, state) {
  const { incidents, root, miscased } = session;
  const sources = new Sources(session.file, session.served);
  return diagnose({ incidents, root, sources, miscased: [...miscased.values()], ...state });
}

/**
 * Uses a session that is the page run again, and closes it.
 * @template T
 * @param {Session} session
 * @param {import('../explain/evidence').Watch} watch
 * @param {(again: Session) => Promise<T>} use
 */
async function repeated(session, watch, use) {
  const again = await session.repeat(watch);
  try {
    return await use(again);
  } finally {
    again.close();
  }
}

/** @param {Session} session */
async function examine(session) {
  const picture = await session.picture().catch(unlessPageError);
  const survey = session.watch && (await session.survey().catch(unlessPageError));
  const findings = findingsOf(session, { survey, isEmpty: !picture || isBlank(picture) });
  return { picture, survey, findings };
}

/**
 * @param {Session} session If it is watched, it must count commands for a pixel or a report.
 * @param {Request} request
 * @returns {Promise<import('./index').Explanation>}
 */
async function explain(session, { pixel, report, verdicts = [] }) {
  const wantsFrame = Boolean(pixel || report);
  // A page that has hung or died would do so again.
  let examined =
    session.watch || !session.alive
      ? await examine(session)
      : await repeated(session, { counts: wantsFrame }, examine);
  // Inspection is slower, so it may time out where the page did not.
  if (!examined.survey && !session.watch && session.alive) examined = await examine(session);
  const { picture, survey, findings } = examined;
  if (pixel && picture && (pixel.x >= picture.width || pixel.y >= picture.height)) {
    throw new UsageError(
      `pixel ${pixel.x},${pixel.y} is outside the ${picture.width}x${picture.height} picture`,
    );
  }

  const frame = survey?.lastFrame;
  const recording =
    wantsFrame && frame?.count
      ? await repeated(session, { frame, pixel, details: report }, (again) => again.recording())
      : undefined;
  const sources = new Sources(session.file, session.served);
  /** @type {import('./index').Explanation} */
  const explanation = { findings: [...findings, ...verdicts] };
  if (pixel && picture) {
    explanation.pixel = pixelHistory(
      pixel,
      picture,
      frame?.isShown && recording ? recording.commands : [],
      sources,
    );
  }
  if (report) {
    const { writeReport } = require('../explain/report');
    explanation.report = await writeReport({
      ...explanation,
      picture,
      recording,
      total: frame?.count,
      sources,
    });
  }
  return explanation;
}

module.exports = { explain, findingsOf };
