// A page's mouse and keyboard, with the names, options and order of events that Playwright's have. Each call
// becomes a list of steps, which js/page/child/input.js carries out.
'use strict';

const { FINITE, OBJECT, TEXT, check } = require('./settings');

/** @typedef {import('./child/input').InputStep} InputStep */
/** @typedef {import('./session').Session} Session */
/** @typedef {import('./settings').Rule} Rule */

/** In the order of a MouseEvent's `button`. */
const BUTTONS = ['left', 'middle', 'right'];
const MOST_REPEATS = 100_000;
/** A drag passes through so many places, as controls may ignore the first or act only on differences. */
const DRAG_STEPS = 8;

/** @type {Rule} */
const COUNT = {
  test: (value) => Number.isInteger(value) && value >= 1 && value <= MOST_REPEATS,
  wanted: `a whole number from 1 to ${MOST_REPEATS}`,
};

/** @type {Record<string, Rule>} */
const OPTIONS = {
  button: {
    test: (value) => BUTTONS.includes(value) || [...BUTTONS.keys()].includes(value),
    wanted: "'left', 'middle' or 'right', or else 0, 1 or 2",
  },
  clickCount: COUNT,
  steps: COUNT,
  delay: { test: (value) => Number.isFinite(value) && value >= 0, wanted: 'a number of milliseconds' },
};

/** @param {import('./index').ClickOptions} options */
function readOptions(options = {}) {
  for (const [name, value] of Object.entries(check('the options', options, OBJECT))) {
    if (value !== undefined && Object.hasOwn(OPTIONS, name)) check(name, value, OPTIONS[name]);
  }
  const { button = 'left', clickCount = 1, steps = 1, delay = 0 } = options;
  /** @type {InputStep[]} */
  const pause = delay > 0 ? [['wait', delay]] : [];
  return { button: typeof button === 'number' ? button : BUTTONS.indexOf(button), clickCount, steps, pause };
}

/** @param {Record<string, number>} numbers */
function finite(numbers) {
  return Object.entries(numbers).map(([name, value]) => check(name, value, FINITE));
}

/**
 * @param {Session} session
 * @returns {import('./index').Mouse}
 */
function createMouse(session) {
  /** @type {import('./index').Mouse['click']} */
  async function click(x, y, options) {
    const { button, clickCount, steps, pause } = readOptions(options);
    /** @type {InputStep[]} */
    const all = [['move', ...finite({ x, y }), steps]];
    for (let count = 1; count <= clickCount; count++) {
      all.push(...count > 1 ? pause : [], ['press', button, count], ...pause, ['release', button, count]);
    }
    await session.input(all, `clicking at ${x},${y}`);
  }

  return {
    click,
    dblclick: async (x, y, options = {}) =>
      click(x, y, { ...check('the options', options, OBJECT), clickCount: 2 }),
    async move(x, y, options) {
      await session.input([['move', ...finite({ x, y }), readOptions(options).steps]], `moving to ${x},${y}`);
    },
    async down(options) {
      const { button, clickCount } = readOptions(options);
      await session.input([['press', button, clickCount]], 'pressing a button');
    },
    async up(options) {
      const { button, clickCount } = readOptions(options);
      await session.input([['release', button, clickCount]], 'releasing a button');
    },
    async wheel(deltaX, deltaY) {
      await session.input([['wheel', ...finite({ deltaX, deltaY })]], 'turning the wheel');
    },
  };
}

/**
 * @param {Session} session
 * @returns {import('./index').Keyboard}
 */
function createKeyboard(session) {
  return {
    async down(key) {
      await session.input([['keyDown', check('key', key, TEXT)]], `pressing ${key}`);
    },
    async up(key) {
      await session.input([['keyUp', check('key', key, TEXT)]], `releasing ${key}`);
    },
    async press(chord, options) {
      // A plus sign parts two keys unless it is one itself, as in Shift++.
      const keys = [...check('key', chord, TEXT).matchAll(/(?:^|\+)(\+?[^+]*)/g)].map(([, key]) => key);
      /** @type {(name: 'keyDown' | 'keyUp') => InputStep[]} */
      const each = (name) => keys.map((key) => [name, key]);
      const steps = [...each('keyDown'), ...readOptions(options).pause, ...each('keyUp').reverse()];
      await session.input(steps, `pressing ${chord}`);
    },
    async type(text, options) {
      const { pause } = readOptions(options);
      /** @type {(character: string) => InputStep[]} */
      const stepsOf = (character) => /[ -~\n\r]/.test(character)
        ? [['keyDown', character], ...pause, ['keyUp', character]]
        : [...pause, ['insertText', character]];
      await session.input([...check('text', text, TEXT)].flatMap(stepsOf), 'typing');
    },
    async insertText(text) {
      await session.input([['insertText', check('text', text, TEXT)]], 'typing');
    },
  };
}

/**
 * The input of a page. `click`, `move` and `drag` take places in the canvas, and `mouse` in the viewport.
 * @param {Session} session
 * @returns {Pick<import('./index').Page, 'mouse' | 'keyboard' | 'wheel' | 'press' | 'keyDown' | 'keyUp' |
 *   'click' | 'move' | 'drag'>}
 */
function createInput(session) {
  const [mouse, keyboard] = [createMouse(session), createKeyboard(session)];
  return {
    mouse,
    keyboard,
    wheel: mouse.wheel,
    press: keyboard.press,
    keyDown: keyboard.down,
    keyUp: keyboard.up,
    async click(x, y) {
      await session.click(check('x', x, FINITE), check('y', y, FINITE));
    },
    async move(x, y) {
      await session.input([['move', ...finite({ x, y })]], `moving to ${x},${y}`, { onCanvas: true });
    },
    async drag(fromX, fromY, toX, toY, options = {}) {
      const { button, steps } = readOptions(options);
      /** @type {InputStep[]} */
      const all = [
        ['move', ...finite({ fromX, fromY })],
        ['press', button],
        ['move', ...finite({ toX, toY }), options.steps ? steps : DRAG_STEPS],
        ['release', button],
      ];
      await session.input(all, `dragging to ${toX},${toY}`, { onCanvas: true });
    },
  };
}

module.exports = { createInput };
