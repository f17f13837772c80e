// What the compositor makes of a page's scenes, which it cannot trust.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { PageError } = require('../../js/page/errors');
const { Compositor } = require('../../js/view/compositor');

const LAYER = { area: { x: 0, y: 0, width: 4, height: 1 }, matrix: null, clip: null, colour: [1, 1, 1, 1] };
const RAMP = Uint8Array.of(0, 0, 0, 255, 200, 0, 0, 255);

function sceneOf(layer, pictures = [{ id: 1, width: 2, height: 1 }]) {
  return { title: '', background: [0, 0, 0, 0], layers: [{ ...LAYER, picture: 1, ...layer }], pictures };
}

const redsOf = (compositor) =>
  [...compositor.paint({ width: 4, height: 1 }, { scale: 1 }).data].filter((_, i) => i % 4 === 2);

test('a picture is filtered unless it is pixelated, and is kept until its number is used again', () => {
  const compositor = new Compositor();
  compositor.accept(sceneOf(), RAMP);
  assert.deepEqual(redsOf(compositor), [0, 50, 150, 200]);
  compositor.accept(sceneOf({ pixelated: true }, []), new Uint8Array());
  assert.deepEqual(redsOf(compositor), [0, 0, 200, 200]);
  compositor.accept(sceneOf({}, [{ id: 1, width: 1, height: 1 }]), Uint8Array.of(9, 0, 0, 255));
  assert.deepEqual(redsOf(compositor), [9, 9, 9, 9]);
});

test('a scene that makes no sense is refused, and the last one stays', () => {
  const compositor = new Compositor();
  compositor.accept(sceneOf(), RAMP);
  const faulty = [
    7, { ...sceneOf(), title: 1 }, { ...sceneOf(), layers: [null] }, sceneOf({ matrix: [1] }),
    sceneOf({ colour: 'red' }), sceneOf({ clip: {} }), sceneOf({}, [{ id: 1, width: 2, height: 2 }]),
    sceneOf({}, [{ id: 1, width: -2, height: -1 }]),
  ];
  for (const scene of faulty) assert.throws(() => compositor.accept(scene, RAMP), PageError);
  assert.deepEqual(redsOf(compositor), [0, 50, 150, 200]);
});
