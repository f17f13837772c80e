// Windows and worker globals in the test's own process, which cost far less than a page.
'use strict';

const vm = require('node:vm');
const { JSDOM } = require('jsdom');
const { install } = require('rastra/dom');
const dom = require('../../js/dom');
const { createHost } = require('../../js/dom/process/host');

// A window with rastra/dom, whose findings are in `window.findings`.
function windowOf(html = '', options = {}) {
  const findings = [];
  const { window } = new JSDOM(html, {
    url: 'http://localhost/',
    runScripts: 'outside-only',
    beforeParse: (early) => install(early, {
      viewport: { width: 800, height: 600 },
      onFinding: ({ message }) => findings.push(message),
      ...options,
    }),
  });
  return Object.assign(window, { findings });
}

function hostOf() {
  return createHost({}, 'null', (error) => process.nextTick(() => {
    throw error;
  }));
}

// A window, and the parts of it that a browser would drive.
function viewOf(html, host = {}) {
  const { window } = new JSDOM(html, { runScripts: 'outside-only' });
  const viewport = { width: 800, height: 600, scale: 1 };
  return { window, ...dom.install(window, { ...hostOf(), viewport, ...host }) };
}

function workerView() {
  const global = vm.runInNewContext('globalThis', { Blob, DOMException, Event, EventTarget });
  return { global, ...dom.installWorker(global, hostOf()) };
}

// The bytes that a texture gets from a source.
function uploaded({ OffscreenCanvas }, source, prepare = () => {}) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl');
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  prepare(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixels = new Uint8Array(source.width * source.height * 4);
  gl.readPixels(0, 0, source.width, source.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

function clearTo(gl, ...colour) {
  gl.clearColor(...colour);
  gl.clear(gl.COLOR_BUFFER_BIT);
}

module.exports = { clearTo, uploaded, viewOf, windowOf, workerView };
