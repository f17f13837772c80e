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
  'flex centring': [
    styled('body { display: flex; justify-content: center; align-items: center; height: 100vh; margin: 0 }'),
    [250, 225, 300, 150]],
  'flex centring in a least height': [
    styled('body { display: flex; flex-flow: column; place-content: center; min-height: 100vh; margin: 0 }' +
      'canvas { align-self: center }'),
    [250, 225, 300, 150]],
  'a flex item that stretches': [styled('body { display: flex; flex-direction: column }'),
    [8, 8, 784, 392]],
  'a flex item that stretches across a row': [styled('body { display: flex; height: 200px }'),
    [8, 8, 400, 200]],
  'a side bar': [
    styled('body { display: flex; gap: 10px; height: 500px } nav { width: 200px } main { flex: 1 }' +
      'canvas { display: block; width: 100%; height: 100% }', '<nav></nav><main><canvas></canvas></main>'),
    [218, 8, 574, 500]],
  'a header and a footer': [
    styled('body { display: flex; flex-direction: column; height: 100vh; margin: 0 } p { margin: 9px }' +
      'main { flex: 1; min-height: 0 } canvas { width: 100%; height: 100% }',
    '<p>Head</p><main><canvas></canvas></main><p>Foot</p>'),
    [0, 36, 800, 528]],
  'a canvas that grows': [
    styled('body { display: flex; height: 400px } nav { flex: 0 0 25% } canvas { flex: 1; min-width: 0 }',
      '<nav></nav><canvas></canvas>'),
    [204, 8, 588, 400]],
  'wrapping and order': [
    styled('body { display: flex; flex-wrap: wrap; gap: 5px } canvas { order: 1 }',
      '<canvas></canvas><img width=600 height=40>'),
    [8, 53, 300, 150]],
  'automatic margins of a flex item': [
    styled('body { display: flex; height: 400px } canvas { margin: auto }'),
    [250, 133, 300, 150]],
  'an inline flex container': [
    styled('body { text-align: center } div { display: inline-flex; padding: 4px }',
      '<div><img width=20 height=10><canvas></canvas></div>'),
    [260, 12, 300, 150]],
  'an absolute child of a flex container': [
    styled('body { display: flex; justify-content: center; align-items: end; height: 400px }' +
      'canvas { position: absolute }'),
    [250, 258, 300, 150]],
  'grid centring': [styled('body { display: grid; place-items: center; min-height: 100vh; margin: 0 }'),
    [250, 225, 300, 150]],
  'a canvas in a grid, which does not stretch': [styled('body { display: grid; height: 400px }'),
    [8, 8, 300, 150]],
  'grid tracks': [
    styled('body { display: grid; grid-template-columns: 100px repeat(2, minmax(0, 1fr)); gap: 12px;' +
      'grid-template-rows: 50px 1fr; height: 500px } canvas { grid-area: 2 / 2 / 3 / span 2; width: 100%;' +
      'height: 100% }'),
    [120, 70, 672, 438]],
  'grid areas': [
    styled('body { display: grid; grid-template: "a a" 40px "b c" 1fr / 1fr 3fr;' +
      'height: 300px } main { grid-area: c; position: relative }' +
      'canvas { position: absolute; width: 100%; height: 100% }', '<main><canvas></canvas></main>'),
    [204, 48, 588, 260]],
  'centring by a transform': [
    styled('canvas { position: absolute; top: 50%; left: 50%; transform: translate(-50%, -50%) }'),
    [250, 225, 300, 150]],
  'a transformed ancestor': [
    styled('div { transform: scale(0.5) rotate(90deg); transform-origin: top left; margin: 200px }',
      '<div><canvas></canvas></div>'),
    [133, 200, 75, 150]],
  'a variable in a shorthand': [styled(':root { --a: 9px; --b: var(--a) 20px } body { margin: var(--b) }'),
    [20, 9, 300, 150]],
  'display: contents': [
    styled('body { display: flex; justify-content: end } div { display: contents }',
      '<div><canvas></canvas></div>'),
    [492, 8, 300, 150]],
  'a float to the right': [styled('canvas { float: right }'), [492, 8, 300, 150]],
  'a width that fits its content': [
    styled('div { width: fit-content; margin: auto }', '<div><canvas></canvas></div>'),
    [250, 8, 300, 150]],
  'descendant and attribute selectors': [
    styled('.a > .b, .none { width: 50px } .a [data-x] { height: 20px } .none canvas { height: 9px }',
      '<div class=a><canvas class=b data-x></canvas></div>'),
    [8, 8, 50, 20]],
  'centring by translate': [
    styled('canvas { position: absolute; top: 50%; left: 50%; translate: -50% -50% }'),
    [250, 225, 300, 150]],
  'rotate and scale': [styled('canvas { rotate: z 90deg; scale: 2 1 }'), [83, -217, 150, 600]],
  'nested rules': [
    styled('#a, p { width: 500px; canvas { width: 100% }' +
      '& > canvas { @media (width > 1px) { height: 90px } } }',
    '<div id=a><canvas></canvas></div>'),
    [8, 8, 500, 90]],
  'the order of layers before specificity': [
    styled('@layer a, b; @layer b { canvas { width: 400px } } @layer a { body canvas { width: 100px } }'),
    [8, 8, 400, 200]],
  'no layer before any, unless important': [
    styled('canvas { width: 50px; height: 5px !important }' +
      '@layer a { body canvas { width: 9px } * > canvas { height: 20px !important } }'),
    [8, 8, 50, 20]],
  'logical sizes and sides': [
    styled('canvas { inline-size: 50%; block-size: 50vh; margin-inline-start: 2px; padding-block: 4px }'),
    [10, 8, 392, 308]],
  'the available height': [
    styled('html, body { height: 100%; margin: 0 } canvas { width: 9px; height: -webkit-fill-available }'),
    [0, 0, 9, 600]],
  'a hidden ancestor': [`${DOCTYPE}<div hidden><canvas></canvas></div>`, [0, 0, 0, 0]],
};
