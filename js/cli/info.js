// `rastra info`: what this build offers on this machine.
'use strict';

const { UsageError } = require('../page/errors');
const webgl = require('../webgl');
const { print } = require('./terminal');

const LIMITS = /** @type {const} */ ([
  'MAX_TEXTURE_SIZE', 'MAX_CUBE_MAP_TEXTURE_SIZE', 'MAX_RENDERBUFFER_SIZE', 'MAX_VIEWPORT_DIMS',
  'MAX_VERTEX_ATTRIBS', 'MAX_VERTEX_UNIFORM_VECTORS', 'MAX_FRAGMENT_UNIFORM_VECTORS', 'MAX_VARYING_VECTORS',
  'MAX_TEXTURE_IMAGE_UNITS', 'MAX_VERTEX_TEXTURE_IMAGE_UNITS', 'MAX_COMBINED_TEXTURE_IMAGE_UNITS',
  'ALIASED_POINT_SIZE_RANGE', 'ALIASED_LINE_WIDTH_RANGE',
]);

/** @param {string[]} args */
function info(args) {
  if (args.length > 0) throw new UsageError(`info takes no arguments, not ${args[0]}`);
  const { version, device, isa, threads } = webgl.info();
  const surface = webgl.bindWebGL(globalThis, { pixelsOf: () => undefined }).createSurface(1, 1, {}, {});
  const { gl } = surface;
  const width = Math.max(...LIMITS.map((name) => name.length));
  const extensions = gl.getSupportedExtensions() ?? [];
  print([
    `Rastra ${version}`,
    `Device: ${device}${device === 'gpu' ? `, ${gl.getParameter(gl.RENDERER)}` : ''}`,
    `Instruction set: ${isa}`,
    `Threads: ${threads}`,
    'Limits:',
    ...LIMITS.map((name) => `  ${name.padEnd(width)}  ${gl.getParameter(gl[name])}`),
    `Extensions:${extensions.length > 0 ? '' : ' none'}`,
    ...extensions.map((name) => `  ${name}`),
  ].join('\n'));
  surface.destroy();
  return 0;
}

module.exports = { info };
