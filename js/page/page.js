// A page under a script's control: the public face of a session.
'use strict';

const { encodePicture } = require('./picture');
const { Session } = require('./session');
const { FINITE, TEXT, WHOLE, check } = require('./settings');

/** @type {typeof import('./index').open} */
async function open(file, options = {}) {
  const session = new Session(file, options);
  try {
    await session.load();
  } catch (error) {
    await session.close();
    throw error;
  }
  return {
    messages: session.messages,
    async click(x, y) {
      await session.click(check('x', x, FINITE), check('y', y, FINITE));
    },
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
    close: () => session.close(),
  };
}

module.exports = { open };
