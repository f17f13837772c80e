// Words a pixel's history.
'use strict';

const { formatPlace, quoteLines } = require('./findings');

/** @type {Record<string, string>} */
const REJECTIONS = {
  culled: 'culled, for the way that it faces',
  scissored: 'rejected by the scissor test',
  discarded: 'discarded by the shader',
  stencil: 'rejected by the stencil test',
  depth: 'rejected by the depth test',
  masked: 'not written, because of colorMask',
};

/** @param {(number | string)[]} values */
function formatValues(values) {
  const texts = values.map((value) => typeof value === 'number' ? Number(value.toPrecision(4)) : value);
  return texts.length === 1 ? String(texts[0]) : `(${texts.join(', ')})`;
}

/** @param {import('../page').PixelStep['fragments'][number]} fragment */
function fragmentLines({ primitive, instance, vertices, depth, varyings, color, rejected, result }) {
  const name = `primitive ${primitive}${instance > 0 ? ` of instance ${instance}` : ''}`;
  const outcome = rejected ? REJECTIONS[rejected] ?? rejected : 'drawn';
  return [
    `${name} (vertices ${vertices.join(', ')}) at depth ${formatValues([depth])}: ${outcome}`,
    ...varyings.map((varying) => `  ${varying.name} = ${formatValues(varying.values)}`),
    ...color ? [`  the shader gives ${formatValues(color)}`] : [],
    ...result && String(result) !== String(color) ? [`  which is stored as ${formatValues(result)}`] : [],
  ];
}

/** @param {import('../page').PixelHistory} history */
function formatPixel({ x, y, color, steps }) {
  const blocks = steps.map((step) => [
    `${formatPlace(step)}: ${step.call}${step.mode ? ` of ${step.mode}` : ''}`,
    ...quoteLines({ ...step, mark: undefined }),
    ...step.caller ? [`called from ${formatPlace(step.caller)}`] : [],
    ...step.fragments.flatMap(fragmentLines),
    `the pixel is then ${formatValues(step.after)}`,
  ].join('\n').replaceAll('\n', '\n    '));
  const summary = steps.length > 0 ? 'Its history:' : 'No WebGL clear or draw of the last frame reached it.';
  return [`Pixel ${x},${y} is rgba(${color.join(', ')}). ${summary}`, ...blocks].join('\n');
}

module.exports = { formatPixel };
