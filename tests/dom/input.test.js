// The mouse's other buttons, its wheel and its capture, and the keyboard.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { viewOf } = require('./support');

function setUp(types, describe) {
  const view = viewOf('<canvas style="transform: scale(2); transform-origin: 0 0"></canvas><input>');
  const seen = [];
  const listener = (event) => seen.push(describe(event));
  for (const type of types.split(' ')) view.window.addEventListener(type, listener);
  return { ...view, seen, canvas: view.window.document.querySelector('canvas') };
}

test('a drag stays with the element that has captured the pointer', () => {
  const { pointer, seen, canvas } = setUp('pointermove gotpointercapture lostpointercapture',
    (event) => `${event.type} ${event.target.localName} ${event.offsetX}`);
  canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
  pointer.move(28, 28);
  pointer.press();
  pointer.move(708, 500);
  pointer.release();
  pointer.move(709, 500);
  assert.deepEqual(seen, ['pointermove canvas 10', 'gotpointercapture canvas 350', 'pointermove canvas 350',
    'lostpointercapture canvas 350', 'pointermove body 701']);
});

test('the right button opens a menu and does not click', () => {
  const { pointer, seen } = setUp('pointerdown contextmenu mouseup click auxclick',
    ({ type, button, buttons }) => `${type} ${button} ${buttons}`);
  pointer.move(20, 20);
  pointer.press(2);
  pointer.release(2);
  assert.deepEqual(seen, ['pointerdown 2 2', 'contextmenu 2 2', 'mouseup 2 0', 'auxclick 2 0']);
});

test('the wheel turns over the element under the pointer, with the keys that are down', () => {
  const { pointer, keyboard, seen } = setUp('wheel',
    (e) => [e.target.localName, e.deltaY, e.wheelDelta, e.ctrlKey]);
  pointer.move(20, 20);
  keyboard.down('Control');
  pointer.wheel(0, 100);
  assert.deepEqual(seen, [['canvas', 100, -120, true]]);
});

test('a key has its value, code and legacy codes', () => {
  const { keyboard, seen } = setUp('keydown keypress keyup',
    ({ type, key, code, keyCode, which, repeat }) => [type, key, code, keyCode, which, repeat].join(' '));
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Shift', 'KeyW']) keyboard.down(key);
  keyboard.up('Shift');
  keyboard.up('w');
  assert.deepEqual(seen, [
    'keydown ArrowLeft ArrowLeft 37 37 false',
    'keydown ArrowLeft ArrowLeft 37 37 true',
    'keydown Shift ShiftLeft 16 16 false',
    'keydown W KeyW 87 87 false',
    'keypress W KeyW 87 87 false',
    'keyup Shift ShiftLeft 16 16 false',
    'keyup w KeyW 87 87 false',
  ]);
  assert.throws(() => keyboard.down('Jump'), /no key 'Jump'/);
});

test('keys type into the field that has the focus', () => {
  const { window, keyboard, seen } = setUp('input', ({ target }) => target.value);
  window.document.querySelector('input').focus();
  for (const key of ['é', '!', 'Backspace', 'Escape']) keyboard.down(key);
  assert.deepEqual(seen, ['é', 'é!', 'é']);
});
