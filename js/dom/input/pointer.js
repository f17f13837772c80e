// The mouse: the events of a move, a press, a release and the wheel, sent to the element under it.
'use strict';

const { define } = require('../bindings');
const { createSliding } = require('./slider');

/** @typedef {import('../index').PageWindow} PageWindow */

const POINTER = { pointerId: 1, pointerType: 'mouse', isPrimary: true, width: 1, height: 1 };
const [MAIN_BUTTON, SECONDARY_BUTTON] = [0, 2];
/** Each `button`'s bit in `buttons`. */
const BUTTON_BITS = [1, 4, 2];

/**
 * An element and its ancestors, innermost first.
 * @param {Element | null} element
 */
function lineage(element) {
  const elements = [];
  for (let at = element; at; at = at.parentElement ?? /** @type {ShadowRoot} */ (at.parentNode)?.host) {
    elements.push(at);
  }
  return elements;
}

/**
 * What jsdom's events lack.
 * @param {PageWindow} window
 * @param {import('../layout').LiveLayout} layout
 */
function completeEvents(window, layout) {
  /** @param {MouseEvent} event */
  function offsetOf({ target, clientX, clientY }) {
    const box = layout.current().boxes.get(/** @type {Element} */ (target));
    const [x, y] = box?.fromViewport(clientX, clientY) ?? [clientX, clientY];
    return { x: Math.round(x - (box?.paddingBox.x ?? 0)), y: Math.round(y - (box?.paddingBox.y ?? 0)) };
  }

  define(window.MouseEvent.prototype, {
    get offsetX() {
      return offsetOf(this).x;
    },
    get offsetY() {
      return offsetOf(this).y;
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
  // The older measures of the wheel count the other way, 120 to a notch of 100 pixels.
  define(window.WheelEvent.prototype, {
    get wheelDeltaX() {
      return Math.trunc(this.deltaX * -1.2) + 0;
    },
    get wheelDeltaY() {
      return Math.trunc(this.deltaY * -1.2) + 0;
    },
    get wheelDelta() {
      return Math.trunc((this.deltaY || this.deltaX) * -1.2) + 0;
    },
  });
}

/**
 * @param {PageWindow} window
 * @param {import('../layout').LiveLayout} layout
 * @param {() => EventModifierInit} modifiers The keys that are down.
 */
function installPointer(window, layout, modifiers) {
  const { MouseEvent, PointerEvent, WheelEvent, document } = window;
  const sliding = createSliding(window);
  let position = { clientX: 0, clientY: 0 };
  let buttons = 0;
  /** @type {Element | null} */
  let hovered = null;
  /** @type {Element | null} */
  let pressed = null;
  /** @type {Element | null} The element that has asked for the pointer. */
  let capturing = null;
  /** @type {Element | null} The one that has been told that it has it. */
  let captured = null;
  // Cancelling pointerdown holds back the mouse events until the release (Pointer Events, 11).
  let mouseEventsHeld = false;

  /**
   * Returns false if the page cancelled the event.
   * @param {Element} target
   * @param {string} type
   * @param {PointerEventInit & WheelEventInit} [init]
   */
  function fire(target, type, init) {
    const travels = !/(enter|leave)$/.test(type);
    const Event = type === 'wheel' ? WheelEvent : type.startsWith('mouse') ? MouseEvent : PointerEvent;
    return target.dispatchEvent(new Event(type, {
      ...POINTER,
      ...position,
      ...modifiers(),
      screenX: position.clientX,
      screenY: position.clientY,
      view: window,
      bubbles: travels,
      cancelable: travels,
      composed: travels,
      buttons,
      pressure: buttons ? 0.5 : 0,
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

  function updateCapture() {
    const [before, after] = [captured, capturing];
    if (before === after) return;
    captured = after;
    if (before) fire(before, 'lostpointercapture');
    if (after) fire(after, 'gotpointercapture');
  }

  /** Finds the element under the pointer, and tells those that the pointer has left and entered. */
  function retarget() {
    updateCapture();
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

  /** @param {Element} target */
  function moveFocus(target) {
    const focusable = lineage(target).find((element) =>
      /** @type {HTMLElement} */ (element).tabIndex >= 0 || element.hasAttribute('tabindex'));
    if (focusable) /** @type {HTMLElement} */ (focusable).focus();
    else /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  }

  completeEvents(window, layout);
  define(window.Element.prototype, {
    setPointerCapture() {
      if (buttons) capturing = this;
    },
    releasePointerCapture() {
      if (capturing === this) capturing = null;
    },
    hasPointerCapture() {
      return capturing === this;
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
      sliding.move(clientX);
    },

    /** `detail` counts the clicks in quick succession. */
    press(button = MAIN_BUTTON, detail = 1) {
      const target = retarget();
      const isFirst = buttons === 0;
      buttons |= BUTTON_BITS[button];
      pressed = target;
      // Pointer events tell of a second button by a move (Pointer Events, 4.1.1.1).
      if (isFirst) mouseEventsHeld = !fire(target, 'pointerdown', { button });
      else fire(target, 'pointermove', { button });
      if (mouseEventsHeld || fire(target, 'mousedown', { button, detail })) {
        moveFocus(target);
        if (button === MAIN_BUTTON) sliding.press(target, position.clientX);
      }
      if (button === SECONDARY_BUTTON) fire(target, 'contextmenu', { button });
    },

    release(button = MAIN_BUTTON, detail = 1) {
      const target = retarget();
      buttons &= ~BUTTON_BITS[button];
      fire(target, buttons ? 'pointermove' : 'pointerup', { button });
      if (!mouseEventsHeld) fire(target, 'mouseup', { button, detail });
      if (button === MAIN_BUTTON) sliding.release();
      if (buttons === 0) {
        capturing = null;
        mouseEventsHeld = false;
        updateCapture();
      }
      const pressedLineage = lineage(pressed);
      pressed = null;
      const clicked = lineage(target).find((element) => pressedLineage.includes(element));
      if (clicked) fire(clicked, button === MAIN_BUTTON ? 'click' : 'auxclick', { button, detail });
      if (clicked && button === MAIN_BUTTON && detail === 2) fire(clicked, 'dblclick', { button, detail });
    },

    /** The mouse has left the window. A drag goes on outside it. */
    leave() {
      if (!hovered || buttons) return;
      fireBoth(hovered, 'out');
      for (const element of lineage(hovered)) fireBoth(element, 'leave');
      hovered = null;
    },

    /**
     * In CSS pixels, right and down. Nothing scrolls.
     * @param {number} deltaX
     * @param {number} deltaY
     */
    wheel(deltaX, deltaY) {
      fire(retarget(), 'wheel', { deltaX, deltaY });
    },
  };
}

module.exports = { installPointer };
