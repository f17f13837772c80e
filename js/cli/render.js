// `rastra render`: runs a page to the wanted frame, and writes its picture unless the page has failed.
'use strict';

const { PageError } = require('../page/errors');
const { encodePicture, isBlank, loadEncoder } = require('../page/picture');
const { Session } = require('../page/session');
const { readRenderArguments } = require('./arguments');
const { isFatal, printFinding, printFindings } = require('./findings');
const { writeWhole } = require('./output');
const { print, printError } = require('./terminal');

/** @typedef {import('../page/picture').Picture} Picture */
/** @typedef {ReturnType<typeof readRenderArguments>} Request */

/** How long to wait for a page to draw, when no frame is named. */
const LAST_DEFAULT_FRAME = 600;

const EMPTY = 'the picture is wholly transparent; if the page draws later, on a click or on another ' +
  'canvas, use --frames, --until, --click or --canvas';

/** @param {Session} session */
function hasFailed(session) {
  return session.messages.some(isFatal);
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

/** @param {string[]} args */
async function render(args) {
  const request = readRenderArguments(args);
  const session = new Session(request.page, request.options, ({ type, text }) => {
    (type === 'error' || type === 'warning' ? printError : print)(text);
  });
  // The page's process takes a while to start, and this one would only wait.
  setImmediate(loadEncoder);

  let picture = null;
  let failure = '';
  try {
    picture = await takePicture(session, request);
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    failure = error.message;
  } finally {
    session.close();
  }

  const errors = session.messages.filter(({ type }) => type === 'error');
  const blank = picture !== null && isBlank(picture);
  if (blank && errors.length > 0) failure = 'the picture is blank';
  printFindings(picture && !blank ? errors : session.messages);
  const wholePage = { file: session.file, line: 1, count: 1 };
  if (failure) printFinding({ ...wholePage, type: 'error', text: failure });
  else if (blank && picture?.data[3] === 0) printFinding({ ...wholePage, type: 'warning', text: EMPTY });
  if (!picture || failure) return 1;

  writeWhole(request.output, await encodePicture(picture, request.type));
  return 0;
}

module.exports = { render };
