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

const VERSIONS = /** @type {const} */ ([1, 2]);

/** @param {string[][]} lists One for each of VERSIONS. */
function describeExtensions(lists) {
  return [...new Set(lists.flat())].map((name) => {
    const versions = VERSIONS.filter((_, i) => lists[i].includes(name));
    return versions.length < VERSIONS.length ? `  ${name} (WebGL ${versions})` : `  ${name}`;
  });
}

/** @param {string[]} args */
function info(args) {
  if (args.length > 0) throw new UsageError(`info takes no arguments, not ${args[0]}`);
  const { version, device, isa, threads } = webgl.info();
  const { createSurface } = webgl.bindWebGL(globalThis, { pixelsOf: () => undefined });
  const surfaces = VERSIONS.map((each) => createSurface(1, 1, {}, { version: each }));
  const { gl } = surfaces[0];
  const width = Math.max(...LIMITS.map((name) => name.length));
  print([
    `Rastra ${version}`,
    `Device: ${device}${device === 'gpu' ? `, ${gl.getParameter(gl.RENDERER)}` : ''}`,
    `Instruction set: ${isa}`,
    `Threads: ${threads}`,
    'Limits:',
    ...LIMITS.map((name) => `  ${name.padEnd(width)}  ${gl.getParameter(gl[name])}`),
    'Extensions:',
    ...describeExtensions(surfaces.map((surface) => surface.gl.getSupportedExtensions() ?? [])),
  ].join('\n'));
  for (const surface of surfaces) surface.destroy();
  return 0;
}

module.exports = { info };
