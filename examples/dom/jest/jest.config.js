'use strict';

module.exports = {
  testEnvironment: 'jsdom',
  // In place of a mock such as jest-webgl-canvas-mock.
  setupFiles: ['./setup.js'],
};
