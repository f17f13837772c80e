// The mouse: the pointer and mouse events of a move, a press and a release, sent to the element under it.
'use strict';

const { define } = require('./bindings');

const POINTER = { pointerId: 1, pointerType: 'mouse', isPrimary: true, width: 1, height: 1 };

/**
 * An element and its ancestors, innermost first.
 * @param {Element | null} element
 */
function lineage(element) {
  const elements = [];
  for (let at = element; at; at = at.parentElement) elements.push(at);
  return elements;
}

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./geometry').LiveLayout} layout
 */
function installPointer(window, layout) {
  const { MouseEvent, PointerEvent, document } = window;
  let position = { clientX: 0, clientY: 0 };
  /** @type {Element | null} */
  let hovered = null;
  /** @type {Element | null} */
  let pressed = null;
  /** @type {Element | null} */
  let captured = null;
  // Cancelling pointerdown holds back the mouse events until the release (Pointer Events, 11).
  let mouseEventsHeld = false;

  /**
   * Returns false if the page cancelled the event.
   * @param {Element} target
   * @param {string} type
   * @param {PointerEventInit} [init]
   */
  function fire(target, type, init) {
    const travels = !/(enter|leave)$/.test(type);
    const Event = type.startsWith('mouse') ? MouseEvent : PointerEvent;
    return target.dispatchEvent(new Event(type, {
      ...POINTER,
      ...position,
      screenX: position.clientX,
      screenY: position.clientY,
      view: window,
      bubbles: travels,
      cancelable: travels,
      composed: travels,
      buttons: pressed ? 1 : 0,
      pressure: pressed ? 0.5 : 0,
      ...init,
    }));
  }

  /**
   * @param {Element} target
   * @param {string} action
   * @param {PointerEventInit} [init]
   */
  function fireBoth(target, action, init) {
    fire(target, `pointer${action}`, { button: -1, ...init });
    if (!mouseEventsHeld) fire(target, `mouse${action}`, init);
  }

  /** Finds the element under the pointer, and tells those that the pointer has left and entered. */
  function retarget() {
    const { clientX, clientY } = position;
    const target = captured ?? layout.current().elementAt(clientX, clientY) ?? document.documentElement;
    if (target === hovered) return target;

    const [before, after] = [lineage(hovered), lineage(target)];
    if (hovered) fireBoth(hovered, 'out', { relatedTarget: target });
    for (const element of before) if (!after.includes(element)) fireBoth(element, 'leave');
    fireBoth(target, 'over', { relatedTarget: hovered });
    for (const element of after.reverse()) if (!before.includes(element)) fireBoth(element, 'enter');
    hovered = target;
    return target;
  }

  /** @param {MouseEvent} event */
  const targetArea = (event) => layout.current().boxes.get(/** @type {Element} */ (event.target))?.paddingBox;

  define(MouseEvent.prototype, {
    get offsetX() {
      return Math.round(this.clientX - (targetArea(this)?.x ?? 0));
    },
    get offsetY() {
      return Math.round(this.clientY - (targetArea(this)?.y ?? 0));
    },
    get layerX() {
      return this.offsetX;
    },
    get layerY() {
      return this.offsetY;
    },
    get which() {
      return this.button + 1;
    },
  });
  define(window.Element.prototype, {
    setPointerCapture() {
      if (pressed) captured = this;
    },
    releasePointerCapture() {
      if (captured === this) captured = null;
    },
    hasPointerCapture() {
      return captured === this;
    },
  });

  return {
    /**
     * @param {number} clientX
     * @param {number} clientY
     */
    move(clientX, clientY) {
      const from = hovered ? position : { clientX, clientY };
      position = { clientX, clientY };
      fireBoth(retarget(), 'move', { movementX: clientX - from.clientX, movementY: clientY - from.clientY });
    },

    press() {
      const target = retarget();
      pressed = target;
      mouseEventsHeld = !fire(target, 'pointerdown');
      if (mouseEventsHeld || fire(target, 'mousedown', { detail: 1 })) {
        /** @type {HTMLElement} */ (target).focus?.();
      }
    },

    release() {
      const target = retarget();
      const pressedLineage = lineage(pressed);
      pressed = null;
      fireBoth(target, 'up', { button: 0, detail: 1 });
      captured = null;
      mouseEventsHeld = false;
      const clicked = lineage(target).find((element) => pressedLineage.includes(element));
      if (clicked) fire(clicked, 'click', { detail: 1 });
    },
  };
}

module.exports = { installPointer };
