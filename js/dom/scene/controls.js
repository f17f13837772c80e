// A plain look for buttons, fields, tick boxes and sliders, so that what can be clicked can be seen.
'use strict';

const { LEFT } = require('../layout/box');
const { THUMB_WIDTH, rangeOf } = require('../input/slider');
const { WHITE } = require('./colours');

/** @typedef {import('../layout/box').Box} Box */
/** @typedef {import('../layout/layout').Rectangle} Rectangle */
/** @typedef {{ area: Rectangle, colour: number[] }} Part */

const RIM = [0.46, 0.46, 0.46, 1];
const FACE = [0.94, 0.94, 0.94, 1];
const ACCENT = [0, 0.46, 1, 1];
// In CSS pixels.
const TICK_BOX = 13;
const TRACK_HEIGHT = 4;
const INDENT = 3;
/** How far a line's baseline lies below its middle, in ems. */
const DROP = 0.35;

/** @type {(area: Rectangle, by: number) => Rectangle} */
const inset = ({ x, y, width, height }, by) =>
  ({ x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by });

/** @type {(area: Rectangle, colour: number[]) => Part[]} */
const framed = (area, colour) => [{ area, colour: RIM }, { area: inset(area, 1), colour }];

/** @type {(box: Box, x: number, width: number, height: number) => Rectangle} Halfway down the box. */
const band = (box, x, width, height) =>
  ({ x: box.x + x, y: box.y + (box.height - height) / 2, width, height });

/**
 * @param {Box} box
 * @param {HTMLInputElement} control
 * @returns {Part[]}
 */
function partsOf(box, control) {
  const { type, checked, value } = control;
  if (type === 'checkbox' || type === 'radio') {
    const area = band(box, 0, TICK_BOX, TICK_BOX);
    return [...framed(area, WHITE), ...checked ? [{ area: inset(area, 3), colour: ACCENT }] : []];
  }
  if (type === 'range') {
    const { min, max } = rangeOf(control);
    const x = ((Number(value) - min) / (max - min) || 0) * (box.width - THUMB_WIDTH);
    return [
      { area: band(box, 0, box.width, TRACK_HEIGHT), colour: RIM },
      { area: band(box, x, THUMB_WIDTH, THUMB_WIDTH), colour: ACCENT },
    ];
  }
  // A control that the page has styled has no look of its own.
  if (Object.keys(box.style.values).some((name) => /^(background|border-top-style)/.test(name))) return [];
  return framed(box, /^(button|submit|reset|select)/.test(type) ? FACE : WHITE);
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function labelOf(control) {
  if ('options' in control) return control.options[control.selectedIndex]?.text ?? '';
  if (/^(checkbox|radio|range|file)$/.test(control.type)) return '';
  return control.type === 'password' ? control.value.replace(/./gsu, '•') : control.value;
}

/**
 * Undefined for a box that is no control. `runs` take the place of the box's own text.
 * @param {Box} box
 */
function lookOfControl(box) {
  if (!/^(button|input|select|textarea)$/.test(box.tag)) return undefined;
  const control = /** @type {HTMLInputElement} */ (box.element);
  const { value, checked } = control;
  const text = box.tag === 'button' ? '' : labelOf(control);
  const x = box.edge[LEFT] + INDENT;
  const run = { text, x, baseline: box.height / 2 + DROP * box.style.fontSize, width: box.width - 2 * x };
  return {
    parts: partsOf(box, control),
    runs: box.tag === 'button' ? undefined : text ? [run] : [],
    hasChanged: () => control.value !== value || control.checked !== checked,
  };
}

module.exports = { lookOfControl };
