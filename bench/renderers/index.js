// The renderers that are installed: Rastra's package and EGL library, and their peers.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { deserialize } = require('node:v8');
const rastra = require('./rastra');

const OWN_EGL = path.join(__dirname, '../../build/lib/libEGL.so.1');
const MESA_VENDOR = '/usr/share/glvnd/egl_vendor.d/50_mesa.json';
const MESA = {
  __EGL_VENDOR_LIBRARY_FILENAMES: MESA_VENDOR, LIBGL_ALWAYS_SOFTWARE: '1', GALLIUM_DRIVER: 'llvmpipe',
  EGL_LOG_LEVEL: 'fatal',
};
const HEADER = '/usr/include/GLES3/gl3.h', CHROMIUM = '/usr/bin/chromium';

/** @param {string} library */
const overEgl = (library, env = {}) => ({
  run: (name, budget) => deserialize(execFileSync(
    process.execPath, [require.resolve('./egl'), library, name, String(budget)],
    { env: { ...process.env, ...env }, maxBuffer: Infinity })),
});

function launchChromium() {
  return require('playwright-core').chromium.launch({
    executablePath: CHROMIUM,
    args: [
      '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

async function startChromium() {
  const [script] = require('esbuild').buildSync({
    entryPoints: [require.resolve('../frames')], bundle: true, globalName: 'bench', write: false,
  }).outputFiles;
  const browser = await launchChromium();
  async function run(name, budget) {
    const page = await browser.newPage();
    await page.addScriptTag({ content: script.text });
    const [ms, base64] = await page.evaluate(([name, budget, size]) => {
      const { bench, document } = globalThis, canvas = Object.assign(document.createElement('canvas'), size);
      const gl = canvas.getContext('webgl2', bench.attributesOf(name));
      const { ms, pixels } = bench.measure(gl, name, budget);
      return [ms, pixels.toBase64()];
    }, [name, budget, require('../scenes').USUAL_JOB]);
    await page.close();
    return { ms, pixels: Buffer.from(base64, 'base64') };
  }
  return { run, stop: () => browser.close() };
}

/** `start` gives `run(scene, budget)`, which gives `{ms, pixels}`, and perhaps `stop()`. */
const RENDERERS = [
  { name: 'rastra', needs: [], start: () => rastra },
  { name: 'rastra-egl', needs: [HEADER, OWN_EGL], start: () => overEgl(OWN_EGL) },
  { name: 'llvmpipe', isPeer: true, needs: [HEADER, MESA_VENDOR], start: () => overEgl('libEGL.so.1', MESA) },
  { name: 'swiftshader', isPeer: true, needs: [CHROMIUM], start: startChromium },
];

const renderers = RENDERERS.filter(({ needs }) => needs.every((file) => fs.existsSync(file)));

module.exports = { CHROMIUM, launchChromium, renderers };
