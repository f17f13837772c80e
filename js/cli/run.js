// What `render` and `explain` share: running a page to the wanted frames, and judging whether it has failed.
'use strict';

const { PageError } = require('../page/errors');
const { isBlank } = require('../page/picture');
const { print, printError } = require('./terminal');

/** @typedef {import('../page/picture').Picture} Picture */
/** @typedef {import('../page/session').Session} Session */
/** @typedef {{ clicks: number[][], frame?: number, lastFrame?: number, until?: string }} Request */

/**
 * @typedef {object} Audience
 * @property {(frame: number) => void} [onFrame] Told of each that is run on the way to a wanted one.
 * @property {(picture: Picture, frame: number) => Promise<void>} [onPicture] Gets each of a range in turn.
 */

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
 * Runs from the load to the end of a frame. One call a frame, since each frame has the whole timeout.
 * @param {Session} session
 * @param {number} frame
 * @param {Audience} audience
 */
async function runTo(session, frame, { onFrame }) {
  for (let next = 1; next <= frame && !hasFailed(session); next++) {
    await session.advance(1);
    onFrame?.(next);
  }
}

/**
 * Hands over the pictures of this frame and those up to the last. A frame in which the page has no canvas
 * yet, or no longer, is transparent. Returns the last picture that there was, if any.
 * @param {Session} session
 * @param {{ first: number, last: number }} range
 * @param {Audience} audience
 */
async function takeRange(session, { first, last }, { onPicture }) {
  let latest = null;
  let due = first;
  for (let frame = first; frame <= last; frame++) {
    if (frame > first) await session.advance(1);
    const picture = hasFailed(session) ? null : await session.picture();
    if (hasFailed(session)) break;
    latest = picture ?? latest;
    for (; latest && due <= frame; due++) {
      const isShown = picture && due === frame;
      await onPicture?.(isShown ? picture : { ...latest, data: Buffer.alloc(latest.data.length) }, due);
    }
  }
  return latest;
}

/**
 * Null if the page has had an uncaught exception or has lost a context.
 * @param {Session} session
 * @param {Request} request
 * @param {Audience} audience
 * @returns {Promise<Picture | null>}
 */
async function takePicture(session, { clicks, frame, lastFrame, until }, audience) {
  await session.load();
  for (const [x, y] of clicks) {
    if (!hasFailed(session)) await session.click(x, y);
  }

  let picture = null;
  if (until !== undefined) {
    if (!hasFailed(session)) await session.waitFor(until, { untilPresented: true, untilFailure: true });
  } else if (frame !== undefined) {
    await runTo(session, frame, audience);
    if (lastFrame) picture = await takeRange(session, { first: frame, last: lastFrame }, audience);
  } else {
    picture = await firstPicture(session);
  }
  if (!hasFailed(session)) picture ??= await session.requirePicture();
  return hasFailed(session) ? null : picture;
}

/**
 * A finding about a page as a whole.
 * @param {{ file: string }} page
 * @param {'error' | 'warning'} type
 * @param {string} text
 * @returns {import('../page').Finding}
 */
function verdictOn({ file }, type, text) {
  return { type, kind: 'page', text, count: 1, file, line: 1, notes: [], consequences: [] };
}

/**
 * `picture` is null if the page has failed. `isEmpty` is whether it gave no picture but blank ones.
 * `verdicts` follow its other findings.
 * @param {Session} session
 * @param {Request} request
 * @param {Audience} [audience]
 */
async function runPage(session, request, audience = {}) {
  let picture = null;
  let failure = '';
  let hasShown = false;
  /** @type {Audience['onPicture']} */
  const onPicture = async (shown, frame) => {
    hasShown ||= !isBlank(shown);
    await audience.onPicture?.(shown, frame);
  };
  try {
    picture = await takePicture(session, request, { ...audience, onPicture });
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    failure = error.message;
  }

  const isEmpty = !hasShown && (!picture || isBlank(picture));
  const hasErrors = session.messages.some(({ type }) => type === 'error');
  if (picture && isEmpty && hasErrors) [picture, failure] = [null, 'the picture is blank'];
  const verdicts = failure ? [verdictOn(session, 'error', failure)] : [];
  if (isEmpty && picture?.data[3] === 0) verdicts.push(verdictOn(session, 'warning', EMPTY));
  return { picture, isEmpty, hasErrors, verdicts, timedOut: failure.startsWith('timed out after') };
}

/** @param {Pick<import('../page').Message, 'type' | 'text'>} message */
function passOnConsole({ type, text }) {
  (type === 'error' || type === 'warning' ? printError : print)(text);
}

module.exports = { passOnConsole, runPage, verdictOn };
