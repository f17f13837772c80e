// A page under a script's control: the public face of a session.
'use strict';

const { encodePicture } = require('./picture');
const { Session } = require('./session');
const { BOOLEAN, FILE, FINITE, OBJECT, TEXT, WHOLE, check } = require('./settings');

/** A drag passes through so many places, as controls may ignore the first or act only on differences. */
const DRAG_STEPS = 8;

/** @type {import('./settings').Rule} */
const BUTTON = { test: (value) => [0, 1, 2].includes(value), wanted: '0, 1 or 2' };

/** @type {import('./settings').Rule} */
const PIXEL = { test: (value) => WHOLE.test(value?.x) && WHOLE.test(value.y), wanted: 'a whole x and y' };

/** @param {Record<string, number>} numbers */
function finite(numbers) {
  return Object.entries(numbers).map(([name, value]) => check(name, value, FINITE));
}

/**
 * @param {number[]} ends
 * @param {number} button
 * @returns {import('./session').InputStep[]}
 */
function dragSteps([fromX, fromY, toX, toY], button) {
  /** @type {(step: number) => import('./session').InputStep} */
  const move = (step) =>
    ['move', fromX + (toX - fromX) * step / DRAG_STEPS, fromY + (toY - fromY) * step / DRAG_STEPS];
  const moves = Array.from({ length: DRAG_STEPS }, (_, i) => move(i + 1));
  return [move(0), ['press', button], ...moves, ['release', button]];
}

/** A program that has opened two pages is likely to open a third, and one that opens one pays for no other. */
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
    async click(x, y) {
      await session.click(check('x', x, FINITE), check('y', y, FINITE));
    },
    async move(x, y) {
      await session.input([['move', ...finite({ x, y })]], `moving to ${x},${y}`);
    },
    async drag(fromX, fromY, toX, toY, { button = 0 } = {}) {
      const steps = dragSteps(finite({ fromX, fromY, toX, toY }), check('button', button, BUTTON));
      await session.input(steps, `dragging to ${toX},${toY}`);
    },
    async wheel(deltaX, deltaY) {
      await session.input([['wheel', ...finite({ deltaX, deltaY })]], 'turning the wheel');
    },
    async press(key) {
      await session.input([['keyDown', check('key', key, TEXT)], ['keyUp', key]], `pressing ${key}`);
    },
    async keyDown(key) {
      await session.input([['keyDown', check('key', key, TEXT)]], `pressing ${key}`);
    },
    async keyUp(key) {
      await session.input([['keyUp', check('key', key, TEXT)]], `releasing ${key}`);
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
    async explain(request = {}) {
      const { pixel, report = false } = check('the options', request, OBJECT);
      if (pixel !== undefined) check('pixel', pixel, PIXEL);
      return require('./explanation').explain(session, { pixel, report: check('report', report, BOOLEAN) });
    },
    close: () => session.close(),
  };
}

module.exports = { open };
