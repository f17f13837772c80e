export default {
  test: {
    cache: false,
    environment: 'jsdom',
    // In place of a mock such as vitest-webgl-canvas-mock.
    setupFiles: ['./setup.mjs'],
  },
};
