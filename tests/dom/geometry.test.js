'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { workerView } = require('./support');

const { DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMQuad, DOMRect } = workerView().global;

function assertClose(actual, expected) {
  const [a, b] = [actual, expected].map((matrix) => matrix.toFloat64Array());
  assert.ok(a.every((value, i) => Math.abs(value - b[i]) < 1e-9), `${actual} is not ${expected}`);
}

test('a list of transforms acts on a point from right to left', () => {
  const matrix = new DOMMatrix('translate(10px, 20px) rotate(0.25turn) scale(2)');
  assert.equal(String(matrix), 'matrix(0, 2, -2, 0, 10, 20)');
  const { x, y } = new DOMPoint(1, 0).matrixTransform(matrix);
  assert.deepEqual([x, y], [10, 22]);
  assertClose(new DOMMatrix().translate(10, 20).rotate(90).scale(2), matrix);
});

test('a matrix times its inverse is the identity', () => {
  const matrix = new DOMMatrix('perspective(90px) rotate3d(1, 2, 3, 40deg) skewX(9deg) translateZ(4px)');
  assertClose(matrix.multiply(matrix.inverse()), new DOMMatrix());
  assert.ok(Number.isNaN(new DOMMatrix([0, 0, 0, 0, 0, 0]).inverse().a));
});

test('a matrix stays 2D until something takes it out of the plane', () => {
  const flat = DOMMatrix.fromMatrix({ a: 2, m42: 3 }).rotate(30).inverse().flipX();
  const deep = Object.assign(new DOMMatrix(), { m33: 2 });
  assert.deepEqual([flat.is2D, flat.translate(0, 0, 1).is2D, deep.is2D], [true, false, false]);
});

test('a read-only matrix is not changed, and bad values are refused', () => {
  const matrix = new DOMMatrixReadOnly();
  assert.equal(matrix.scale(3).a, 3);
  assert.throws(() => (matrix.a = 2));
  assert.ok(matrix.isIdentity);
  for (const text of ['translate(1em)', 'rotate(3)', 'scale(1, 2, 3)', 'spin(1)', 'scale(2) x']) {
    assert.throws(() => new DOMMatrix(text), { name: 'SyntaxError' }, text);
  }
  assert.throws(() => new DOMMatrix([1]), { name: 'TypeError' });
  assert.throws(() => DOMMatrix.fromMatrix({ a: 1, m11: 2 }), { name: 'TypeError' });
});

test('a rectangle of negative width has its edges in order', () => {
  const rectangle = new DOMRect(5, 0, -2, 3);
  assert.deepEqual([rectangle.left, rectangle.right], [3, 5]);
  const { x, width } = DOMQuad.fromRect(rectangle).getBounds();
  assert.deepEqual([x, width], [3, 2]);
});
