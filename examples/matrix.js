// 4x4 matrices as WebGL wants them: 16 numbers, column after column. Angles are in radians.
'use strict';

function translation(x, y, z) {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
}

function scaling(factor) {
  return [factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, 1];
}

function rotationX(angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1];
}

function rotationY(angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 0, 0, 0, 1];
}

function rotationZ(angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

// For an eye at the origin that looks along -z and sees from `near` to `far`.
function perspective(fieldOfView, aspect, near, far) {
  const zoom = 1 / Math.tan(fieldOfView / 2);
  const depth = near - far;
  return [
    zoom / aspect, 0, 0, 0,
    0, zoom, 0, 0,
    0, 0, (near + far) / depth, -1,
    0, 0, 2 * near * far / depth, 0,
  ];
}

// The last matrix is the first to act on a point.
function multiply(...matrices) {
  return matrices.reduce((a, b) => a.map((_, i) => {
    const row = i % 4;
    const column = i - row;
    return [0, 1, 2, 3].reduce((sum, k) => sum + a[row + 4 * k] * b[column + k], 0);
  }));
}
