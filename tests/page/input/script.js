// Input for index.html that runs on a page of Playwright's as it does on one of Rastra's. chromium.json has
// the events that it gives in Chromium, and tools/page/record-input.js writes that.
'use strict';

const SCENES = {
  'moves in steps': [['mouse.move', 5, 5], ['mouse.move', 45, 25, { steps: 2 }]],
  'a place between pixels': [['mouse.click', 50.5, 30.75]],
  'a double click': [['mouse.dblclick', 60, 40]],
  'three clicks': [['mouse.click', 62, 40, { clickCount: 3 }]],
  'the other buttons': [['mouse.click', 64, 40, { button: 'right' }],
    ['mouse.dblclick', 66, 40, { button: 'middle' }]],
  'a drag': [['mouse.down'], ['mouse.move', 266, 60, { steps: 2 }], ['mouse.up']],
  'a captured drag': [['mouse.move', 30, 130], ['mouse.down'], ['mouse.move', 30, 50], ['mouse.up'],
    ['mouse.move', 32, 50]],
  'two buttons': [['mouse.down'], ['mouse.down', { button: 'right' }], ['mouse.up', { button: 'right' }],
    ['mouse.up']],
  'modifiers': [['keyboard.down', 'Shift'], ['mouse.click', 70, 40], ['mouse.wheel', 10, -120],
    ['keyboard.up', 'Shift']],
  'chords': ['Shift+KeyA', 'Shift+a', 'ControlOrMeta+Alt+1', 'Shift++', '+']
    .map((key) => ['keyboard.press', key]),
  'named keys': ['ArrowUp', 'Space', 'ShiftRight', 'MetaRight', 'NumpadAdd', 'Numpad4', 'Shift+Numpad4',
    'NumpadEnter'].map((key) => ['keyboard.press', key]),
  'a held key': [['keyboard.down', 'w'], ['keyboard.down', 'w'], ['keyboard.up', 'w']],
  'typing': [['mouse.click', 30, 210], ['keyboard.type', 'A!\né😀'], ['keyboard.press', 'Backspace'],
    ['keyboard.insertText', 'ok']],
};

// The events of each scene, and what has been typed in the end.
async function play(page) {
  const results = {};
  for (const [scene, calls] of Object.entries(SCENES)) {
    for (const [name, ...args] of calls) {
      const [device, method] = name.split('.');
      await page[device][method](...args);
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    }
    results[scene] = await page.evaluate('events.splice(0)');
  }
  return { ...results, text: await page.evaluate('document.querySelector("textarea").value') };
}

module.exports = { play };
