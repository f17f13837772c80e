// A run of text as a white picture, drawn by Skia. The layout has only estimated its width, so it is squeezed
// if it would not fit.
'use strict';

const { fromSkiaCanvas, skia } = require('../image/skia');

// In ems: the room round the baseline and at the ends that any glyph is taken to stay within.
const ABOVE = 1.125;
const BELOW = 0.375;
const BESIDE = 0.125;
/** In pixels. Larger text is left out. */
const LARGEST = { width: 8192, height: 1024 };

/**
 * @param {import('../layout/flow').TextRun} run
 * @param {import('../layout/box').Box} box
 * @returns {{ area: import('../layout/layout').Rectangle, content: import('./index').Content }}
 */
function letter({ text, x, baseline, width: room }, box) {
  const { fontSize, values, viewport: { scale } } = box.style;
  const isBold = /^(h\d|b|strong|th)$/.test(box.tag);
  const isControl = /^(button|input|select|textarea)$/.test(box.tag);
  const { 'font-weight': weight = isBold ? 'bold' : 'normal', 'font-style': slant = 'normal' } = values;
  const family = values['font-family'] ?? (isControl ? 'sans-serif' : 'serif');
  const font = `${slant} ${weight} ${fontSize * scale}px ${family}`;

  const [above, below, beside] = [ABOVE, BELOW, BESIDE].map((ems) => Math.ceil(ems * fontSize * scale));
  const [width, height] = [Math.ceil(room * scale) + 2 * beside, above + below];
  function read() {
    if (width > LARGEST.width || height > LARGEST.height) return null;
    const canvas = skia().createCanvas(width, height);
    const context = Object.assign(canvas.getContext('2d'), { font, fillStyle: 'white' });
    context.fillText(text, beside, above, room * scale);
    return fromSkiaCanvas(canvas);
  }

  const area = {
    x: box.x + x - beside / scale,
    y: box.y + baseline - above / scale,
    width: width / scale,
    height: height / scale,
  };
  return { area, content: { key: [font, width, text].join('\n'), read } };
}

module.exports = { letter };
