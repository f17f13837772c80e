// Documents, and the [x, y, width, height] that Chromium gives their canvas in a window of 800 by 600.
'use strict';

const DOCTYPE = '<!DOCTYPE html>';
const styled = (css, body = '<canvas></canvas>') => `${DOCTYPE}<style>${css}</style>${body}`;

module.exports = {
  'the default margin': [`${DOCTYPE}<canvas></canvas>`, [8, 8, 300, 150]],
  'a border': [`${DOCTYPE}<canvas width=40 height=30 style="border: 2px solid"></canvas>`, [8, 8, 44, 34]],
  'a universal reset': [styled('* { margin: 0 }'), [0, 0, 300, 150]],
  'specificity before order': [styled('#c { width: 60px } canvas { width: 9px }', '<canvas id=c></canvas>'),
    [8, 8, 60, 30]],
  '!important before inline': [styled('canvas { height: 50px !important }', '<canvas style="height: 9px">'),
    [8, 8, 100, 50]],
  'viewport units': [styled('body { margin: 0 } canvas { width: 100vw; height: 100vh }'), [0, 0, 800, 600]],
  'percentages of sized ancestors': [styled('html, body, canvas { width: 100%; height: 100%; margin: 0 }'),
    [0, 0, 800, 600]],
  'a percentage of an automatic height': [styled('canvas { width: 100%; height: 100% }'), [8, 8, 784, 392]],
  'the same without a doctype': ['<canvas style="width: 100%; height: 100%"></canvas>', [8, 8, 784, 584]],
  'calc and variables': [styled(':root { --w: 50px } canvas { width: var(--w); height: calc(100vh - 2em) }'),
    [8, 8, 50, 568]],
  'max-width keeping the ratio': [styled('canvas { max-width: 100px }'), [8, 8, 100, 50]],
  'border-box': [styled('canvas { box-sizing: border-box; width: 100px; height: 90px; padding: 7px }'),
    [8, 8, 100, 90]],
  'automatic margins': [styled('canvas { display: block; margin: 20px auto }'), [250, 20, 300, 150]],
  'centred text': [styled('body { text-align: center }'), [250, 8, 300, 150]],
  '<center>': [`${DOCTYPE}<center><canvas style="display: block"></canvas></center>`, [250, 8, 300, 150]],
  'a heading and a paragraph': [`${DOCTYPE}<h1>Title</h1><p>Words</p><canvas></canvas>`, [8, 114, 300, 150]],
  'a heading without a doctype': ['<h1>Title</h1><canvas></canvas>', [8, 66, 300, 150]],
  'line breaks': [`${DOCTYPE}a<br><br><canvas></canvas>`, [8, 44, 300, 150]],
  'an image beside it': [`${DOCTYPE}<img width=50 height=200> <canvas></canvas>`, [62, 58, 300, 150]],
  'a line that wraps': [`${DOCTYPE}<img width=600 height=100> <canvas></canvas>`, [8, 112, 300, 150]],
  'a fixed position': [styled('canvas { position: fixed; inset: 0; width: 100%; height: 100% }'),
    [0, 0, 800, 600]],
  'right and bottom': [styled('canvas { position: absolute; right: 10px; bottom: 20px }'),
    [490, 430, 300, 150]],
  'a positioned container': [
    styled('div { position: relative; left: 5px; width: 200px; height: 100px; border: 1px solid }' +
      'canvas { position: absolute; top: 10%; width: 50%; height: 50% }', '<div><canvas></canvas></div>'),
    [14, 19, 100, 50]],
  'a container between insets': [
    styled('div { position: absolute; inset: 10px 20px } canvas { width: 100%; height: 100% }',
      '<div><canvas></canvas></div>'),
    [20, 10, 760, 580]],
  'a container that shrinks to fit': [
    styled('div { position: absolute; top: 0; right: 0; padding: 5px }', '<div><canvas></canvas></div>'),
    [495, 5, 300, 150]],
  'an aspect ratio': [
    styled('div { width: 320px; aspect-ratio: 16 / 9 } canvas { height: 100% }',
      '<div><canvas></canvas></div>'),
    [8, 8, 360, 180]],
  'media queries': [
    styled('@media (min-width: 700px) { canvas { width: 70px } } @media print { canvas { width: 9px } }' +
      '@media (width < 800px) { canvas { width: 9px } }'),
    [8, 8, 70, 35]],
  'a hidden ancestor': [`${DOCTYPE}<div hidden><canvas></canvas></div>`, [0, 0, 0, 0]],
};
