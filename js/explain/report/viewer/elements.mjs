// The viewer's small parts: numbers in words, and elements. Text reaches the document only as text nodes.

/** @typedef {Node | string | false | undefined} Child */

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const checkbox = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
export const canvasOf = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (byId(id));
export const colorOf = (/** @type {string} */ name) =>
  getComputedStyle(document.body).getPropertyValue(`--${name}`);
export const grouped = (/** @type {number} */ count) => count.toLocaleString('en');
export const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
export const timeOf = (/** @type {number | undefined} */ ms) =>
  ms === undefined ? '' : `${ms.toFixed(ms < 1 ? 3 : 1)} ms`;
export const placeOf = (/** @type {{ file?: string, line?: number }} */ { file, line }) =>
  file ? `${file}:${line}` : '';
export const isPresent = (/** @type {Child} */ child) => child !== undefined && child !== false;

/**
 * @param {string} selector A tag, and classes after dots.
 * @param {Child[]} children
 */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.filter(isPresent));
  return made;
}

/**
 * Clears a canvas at the size that it is shown at, and gives its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}
