// require('rastra/dom'): what pages get, for a window or a script in the caller's own process.
'use strict';

// Jest would load each file anew for every suite, with its own globals and timers, and cannot load ES
// modules. So Node itself loads the rest of js/dom, once; only the realm that it serves is the caller's.
const { createRequire } = require('node:vm').runInThisContext('process').getBuiltinModule('node:module');

/** @type {import('./process')} */
const { createStandalone, install } = createRequire(__filename)('./process');
const standalone = createStandalone(globalThis);

// One assignment each, since that is how `import` finds the names.
exports.install = install;
exports.createCanvas = standalone.createCanvas;
exports.loadImage = standalone.loadImage;
exports.createImageBitmap = standalone.global.createImageBitmap;
exports.DOMMatrix = standalone.global.DOMMatrix;
exports.FontFace = standalone.global.FontFace;
exports.ImageData = standalone.global.ImageData;
exports.Path2D = standalone.global.Path2D;
exports.fonts = standalone.fonts;
