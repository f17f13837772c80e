// What `render` and `explain` share: running a page to the wanted frame, and judging whether it has failed.
'use strict';

const { PageError } = require('../page/errors');
const { isBlank } = require('../page/picture');
const { print, printError } = require('./terminal');

/** @typedef {import('../page/picture').Picture} Picture */
/** @typedef {import('../page/session').Session} Session */
/** @typedef {{ clicks: number[][], frame?: number, until?: string }} Request */

/** How long to wait for a page to draw, when no frame is named. */
const LAST_DEFAULT_FRAME = 600;

const EMPTY = 'the picture is wholly transparent; if the page draws later, on a click or on another ' +
  'canvas, use --frames, --until, --click or --canvas';

/** @param {Session} session */
function hasFailed(session) {
  return session.messages.some(({ source }) => source === 'exception' || source === 'context');
}

/**
 * The first picture that shows something. Pages often clear their canvas long before they draw, so a blank
 * one is taken only if nothing else follows it.
 * @param {Session} session
 */
async function firstPicture(session) {
  let blank = null;
  for (let frame = 1; frame <= LAST_DEFAULT_FRAME && !hasFailed(session); frame++) {
    const { drew, scheduled } = await session.advance(1);
    const picture = drew ? await session.picture() : null;
    if (picture && !isBlank(picture)) return picture;
    blank ??= picture;
    if (!scheduled) break;
  }
  return blank;
}

/**
 * Null if the page has had an uncaught exception or has lost a context.
 * @param {Session} session
 * @param {Request} request
 * @returns {Promise<Picture | null>}
 */
async function takePicture(session, { clicks, frame, until }) {
  await session.load();
  for (const [x, y] of clicks) {
    if (!hasFailed(session)) await session.click(x, y);
  }

  let picture = null;
  if (until !== undefined) {
    if (!hasFailed(session)) await session.waitFor(until, { untilPresented: true, untilFailure: true });
  } else if (frame !== undefined) {
    // One call a frame, since each frame has the whole timeout.
    for (let done = 0; done < frame && !hasFailed(session); done++) await session.advance(1);
  } else {
    picture = await firstPicture(session);
  }
  if (!hasFailed(session)) picture ??= await session.requirePicture();
  return hasFailed(session) ? null : picture;
}

/**
 * `picture` is null if the page has failed, and `isEmpty` then true, as for a blank one. `verdicts` concern
 * the whole page, and follow its other findings.
 * @param {Session} session
 * @param {Request} request
 */
async function runPage(session, request) {
  let picture = null;
  let failure = '';
  try {
    picture = await takePicture(session, request);
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    failure = error.message;
  }

  const isEmpty = !picture || isBlank(picture);
  const hasErrors = session.messages.some(({ type }) => type === 'error');
  if (picture && isEmpty && hasErrors) [picture, failure] = [null, 'the picture is blank'];
  /** @type {(type: 'error' | 'warning', text: string) => import('../page').Finding} */
  const verdict = (type, text) =>
    ({ type, kind: 'page', text, count: 1, file: session.file, line: 1, notes: [], consequences: [] });
  const verdicts = failure ? [verdict('error', failure)] : [];
  if (isEmpty && picture?.data[3] === 0) verdicts.push(verdict('warning', EMPTY));
  return { picture, isEmpty, hasErrors, verdicts, timedOut: failure.startsWith('timed out after') };
}

/** @param {Pick<import('../page').Message, 'type' | 'text'>} message */
function passOnConsole({ type, text }) {
  (type === 'error' || type === 'warning' ? printError : print)(text);
}

module.exports = { passOnConsole, runPage };
