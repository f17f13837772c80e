// What a box's ancestors do to its look, and where its borders lie.
'use strict';

const { overlapOf } = require('../layout/box');

/** @typedef {import('../layout/box').Box} Box */
/** @typedef {import('../layout/layout').Rectangle} Rectangle */

/**
 * @param {Box | null} box
 * @returns {number}
 */
function opacityOf(box) {
  if (!box) return 1;
  const text = box.style.values.opacity ?? '1';
  const own = parseFloat(text) / (text.endsWith('%') ? 100 : 1);
  return (own < 1 ? Math.max(own, 0) : 1) * opacityOf(box.parent);
}

/**
 * What the ancestors that hide their overflow leave of the viewport.
 * @param {Box} box
 * @returns {Rectangle | null}
 */
function clipOf(box) {
  let { parent } = box;
  while (box.outOfFlow && parent?.position === 'static' && !parent.transform) parent = parent.parent;
  if (!parent || box.position === 'fixed') return null;
  const outer = clipOf(parent);
  if (!parent.clips) return outer;
  const own = parent.matrix ? parent.bounds : parent.paddingBox;
  if (!outer) return own;
  const { x, y, width, height } = overlapOf(own, outer);
  return { x, y, width: Math.max(width, 0), height: Math.max(height, 0) };
}

/**
 * In the order of SIDES.
 * @param {Box} box
 */
function borderAreas({ x, y, width, height, border: [top, right, bottom, left], paddingBox: inner }) {
  return [
    { x, y, width, height: top },
    { x: x + width - right, y: inner.y, width: right, height: inner.height },
    { x, y: y + height - bottom, width, height: bottom },
    { x, y: inner.y, width: left, height: inner.height },
  ];
}

module.exports = { borderAreas, clipOf, opacityOf };
