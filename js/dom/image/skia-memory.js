// Node frees Skia's canvases and arrays only between turns of the event loop, and a script may draw thousands
// of frames within one. So what has been dropped in the current turn is emptied here, which leaves a shell.
'use strict';

const { setImmediate } = require('node:timers'); // The global may be a test's fake.
const { Weak, discard } = require('../../webgl/garbage');

/** @typedef {import('@napi-rs/canvas').Canvas} SkiaCanvas */

/** Bytes of arrays in a turn that are left to Node, since moving them takes time. */
const UNMOVED_BYTES = 64 << 20;
/** Looking for dropped canvases visits all of the turn's, so it waits for this share of them to be new. */
const NEW_SHARE = 1 / 8;

/** @type {{ bytes: number, canvases: Map<SkiaCanvas, Weak<object>>, checked: number } | undefined} */
let turn;

function currentTurn() {
  if (!turn) setImmediate(() => (turn = undefined));
  return turn ??= { bytes: 0, canvases: new Map(), checked: 0 };
}

/** @param {SkiaCanvas} canvas It is of no more use. What it was drawn on keeps its picture. */
function release(canvas) {
  Object.assign(canvas, { width: 1, height: 1 });
}

/**
 * @param {object} owner
 * @param {SkiaCanvas} canvas It is of no use once the owner is garbage.
 */
function releaseWith(owner, canvas) {
  const now = currentTurn();
  if (now.canvases.size >= now.checked * (1 + NEW_SHARE)) {
    for (const [other, reference] of now.canvases) {
      if (!reference.deref() && now.canvases.delete(other)) release(other);
    }
    now.checked = now.canvases.size;
  }
  now.canvases.set(canvas, new Weak(owner));
  return canvas;
}

/**
 * Takes a fresh array of Skia's, and gives the one to use in its place.
 * @param {Uint8Array | Uint8ClampedArray} array
 * @returns {Buffer}
 */
function takeBytes(array) {
  const now = currentTurn();
  now.bytes += array.length;
  if (now.bytes <= UNMOVED_BYTES) return Buffer.from(array.buffer, array.byteOffset, array.length);
  const copy = Buffer.from(array);
  discard(array);
  return copy;
}

module.exports = { release, releaseWith, takeBytes };
