// Prints the scenes as one plain script, for another harness in Node or a browser. The script adds them to
// the global `scenes`, each with a `setup(gl)` for a 1280x720 WebGL 2 canvas.
'use strict';

const { buildSync } = require('esbuild');

const contents = `
  const { USUAL_JOB, scenes } = require('./scenes');
  globalThis.scenes ??= {};
  for (const [name, scene] of Object.entries(scenes)) {
    const setup = (gl) => {
      const draw = scene.setup(gl, USUAL_JOB);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      return draw;
    };
    globalThis.scenes[name] = { ...scene, webgl2: true, setup };
  }`;

buildSync({ stdin: { contents, resolveDir: __dirname }, bundle: true });
