// What the mouse does to an <input type="range">: a press or a drag sets it, and the release commits it.
'use strict';

/** In CSS pixels. The thumb's centre stays half of this inside each end. */
const THUMB_WIDTH = 16;

/** @type {(text: string, fallback: number) => number} */
const numberOr = (text, fallback) => Number.isFinite(parseFloat(text)) ? parseFloat(text) : fallback;

/**
 * HTML, "Range state". A step of 0 allows any value.
 * @param {HTMLInputElement} slider
 */
function rangeOf(slider) {
  const [min, step] = [numberOr(slider.min, 0), numberOr(slider.step, 1)];
  const max = Math.max(numberOr(slider.max, 100), min);
  return { min, max, step: slider.step === 'any' ? 0 : step > 0 ? step : 1 };
}

/** @param {import('../index').PageWindow} window */
function createSliding({ Event, HTMLInputElement }) {
  /** @type {{ slider: HTMLInputElement, first: string } | null} */
  let held = null;

  /** @param {number} clientX */
  function move(clientX) {
    if (!held) return;
    const { slider } = held;
    const { min, max, step } = rangeOf(slider);
    const { left, width } = slider.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left - THUMB_WIDTH / 2) / (width - THUMB_WIDTH) || 0, 0), 1);
    const span = max - min;
    // The allowance and the precision hide the rounding of steps such as 0.1.
    const steps = Math.min(Math.round(share * span / step), Math.floor(span / step + 1e-9));
    const before = slider.value;
    slider.value = String(Number((min + (step ? steps * step : share * span)).toPrecision(12)));
    if (slider.value !== before) slider.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  }

  return {
    move,

    /** @type {(target: Element, clientX: number) => void} */
    press(target, clientX) {
      const isSlider = target instanceof HTMLInputElement && target.type === 'range' && !target.disabled;
      held = isSlider ? { slider: target, first: target.value } : null;
      move(clientX);
    },

    release() {
      const { slider, first } = held ?? {};
      held = null;
      if (slider?.value !== first) slider?.dispatchEvent(new Event('change', { bubbles: true }));
    },
  };
}

module.exports = { THUMB_WIDTH, createSliding, rangeOf };
