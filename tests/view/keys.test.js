// Keys of layouts that the X server of window.test.js does not have.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { InputQueue } = require('../../js/view/input-queue');
const { Keys } = require('../../js/view/keys');

const down = (scancode, symbol, text = '', modifiers = 0) =>
  new Keys().down({ scancode, symbol, modifiers }, text);
const named = (scancode) => scancode | 1 << 30;

test("a key's code is its place, and its value is the layout's", () => {
  assert.deepEqual(down(26, 122, 'z'), [['keyDown', 'z', 'KeyW']]);
  assert.deepEqual(down(31, 233, 'é'), [['keyDown', 'é', 'Digit2']]);
  assert.deepEqual(down(26, 122, '', 1), [['keyDown', 'Z', 'KeyW']]);
  assert.deepEqual(down(57, 27), [['keyDown', 'Escape', 'CapsLock']]);
  assert.deepEqual(down(229, named(229)), [['keyDown', 'Shift', 'ShiftRight']]);
  assert.deepEqual(down(96, named(96)), [['keyDown', 'ArrowUp', 'Numpad8']]);
  assert.deepEqual(down(96, named(96), '8'), [['keyDown', '8', 'Numpad8']]);
  assert.deepEqual(down(258, named(258)), []);
});

test('a key comes up with the value that it went down with', () => {
  const keys = new Keys();
  keys.down({ scancode: 30, symbol: 49, modifiers: 1 }, '!');
  assert.deepEqual([keys.up(30), keys.up(30)], [[['keyUp', '!', 'Digit1']], []]);
});

test('moves, notches and repeats that wait become one, but never across a press', () => {
  const queue = new InputQueue();
  const [repeat, other] = [['keyDown', 'a', 'KeyA'], ['keyDown', 'b', 'KeyB']];
  const steps = [['move', 1, 1], ['move', 2, 2], ['press', 0, 1], ['move', 3, 3], ['wheel', 0, 100]];
  for (const step of [...steps, ['wheel', 50, 100], repeat, repeat, other]) queue.add(step);
  assert.deepEqual(queue.take(), [
    ['move', 2, 2], ['press', 0, 1], ['move', 3, 3], ['wheel', 50, 200], repeat, other,
  ]);
  assert.ok(queue.isEmpty);
});
