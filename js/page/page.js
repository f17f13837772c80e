// A page under a script's control: the public face of a session.
'use strict';

const { createInput } = require('./input');
const { encodePicture } = require('./picture');
const { Session } = require('./session');
const { BOOLEAN, FILE, OBJECT, TEXT, WHOLE, check } = require('./settings');

/** @type {import('./settings').Rule} */
const PIXEL = { test: (value) => WHOLE.test(value?.x) && WHOLE.test(value.y), wanted: 'a whole x and y' };

/** A program that opens two pages is likely to open a third. One that opens one pays for no other. */
let hasOpened = false;

/** @type {typeof import('./index').open} */
async function open(file, options = {}) {
  const session = new Session(check('the page', file, FILE), options, { expectsMore: hasOpened });
  hasOpened = true;
  try {
    await session.load();
  } catch (error) {
    await session.close();
    throw error;
  }
  return {
    messages: session.messages,
    ...createInput(session),
    async advance(frames = 1) {
      await session.advance(check('frames', frames, WHOLE));
    },
    async waitFor(expression) {
      await session.waitFor(check('the expression', expression, TEXT));
    },
    async evaluate(expression) {
      return session.evaluate(check('the expression', expression, TEXT));
    },
    async screenshot({ type = 'png' } = {}) {
      return encodePicture(await session.requirePicture(), type);
    },
    async explain(request = {}) {
      const { pixel, report = false } = check('the options', request, OBJECT);
      if (pixel !== undefined) check('pixel', pixel, PIXEL);
      return require('./explanation').explain(session, { pixel, report: check('report', report, BOOLEAN) });
    },
    close: () => session.close(),
  };
}

module.exports = { open };
