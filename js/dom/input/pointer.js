// The mouse: the events of a move, a press, a release and the wheel, sent to the element under it.
'use strict';

const { define, dispatchTrusted } = require('../bindings');
const { createSliding } = require('./slider');

/** @typedef {import('../index').PageWindow} PageWindow */

const POINTER = { pointerId: 1, pointerType: 'mouse', isPrimary: true, width: 1, height: 1 };
const [MAIN_BUTTON, SECONDARY_BUTTON] = [0, 2];
/** Each `button`'s bit in `buttons`. */
const BUTTON_BITS = [1, 4, 2];
const NO_BUTTON = -1;

/** @type {WeakMap<Event, { clientX: number, clientY: number, which: number }>} With the exact place. */
const firedEvents = new WeakMap();

/** @param {{ clientX: number, clientY: number }} position */
const wholePixel = ({ clientX, clientY }) => ({ clientX: Math.floor(clientX), clientY: Math.floor(clientY) });

/** @param {string} type */
const isPointerType = (type) => type.includes('pointer');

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
  function offsetOf(event) {
    const { clientX, clientY } = firedEvents.get(event) ?? event;
    const box = layout.current().boxes.get(/** @type {Element} */ (event.target));
    const [x, y] = box?.fromViewport(clientX, clientY) ?? [clientX, clientY];
    const round = isPointerType(event.type) ? Number : Math.round;
    return { x: round(x - (box?.paddingBox.x ?? 0)), y: round(y - (box?.paddingBox.y ?? 0)) };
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
      return firedEvents.get(this)?.which ?? this.button + 1;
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
  function fire(target, type, { button = NO_BUTTON, ...init } = {}) {
    const travels = !/(enter|leave)$/.test(type);
    const Event = type === 'wheel' ? WheelEvent : type.startsWith('mouse') ? MouseEvent : PointerEvent;
    const isPointer = isPointerType(type);
    const place = isPointer ? position : wholePixel(position);
    const event = new Event(type, {
      ...POINTER,
      ...place,
      ...modifiers(),
      screenX: place.clientX,
      screenY: place.clientY,
      view: window,
      bubbles: travels,
      cancelable: travels,
      composed: travels,
      button: isPointer ? button : Math.max(button, MAIN_BUTTON),
      buttons,
      pressure: buttons ? 0.5 : 0,
      ...init,
    });
    // A mouse event that no button has caused names the one that is down.
    const named = isPointer || button !== NO_BUTTON ? button : BUTTON_BITS.findIndex((bit) => buttons & bit);
    firedEvents.set(event, { ...position, which: named + 1 });
    return dispatchTrusted(target, event);
  }

  /**
   * Tells the elements that the pointer leaves and enters: first by pointer events, and then by mouse events.
   * @param {Element | null} target
   * @param {number} button That which brought this about.
   */
  function hover(target, button = NO_BUTTON) {
    const previous = hovered;
    const [before, after] = [lineage(previous), lineage(target).reverse()];
    const [leaving, entering] = [{ button, relatedTarget: target }, { button, relatedTarget: previous }];
    hovered = target;
    for (const kind of mouseEventsHeld ? ['pointer'] : ['pointer', 'mouse']) {
      if (previous) fire(previous, `${kind}out`, leaving);
      for (const element of before) if (!after.includes(element)) fire(element, `${kind}leave`, leaving);
      if (target) fire(target, `${kind}over`, entering);
      for (const element of after) if (!before.includes(element)) fire(element, `${kind}enter`, entering);
    }
  }

  function updateCapture() {
    const [before, after] = [captured, capturing];
    if (before === after) return;
    captured = after;
    if (before) fire(before, 'lostpointercapture');
    if (after) fire(after, 'gotpointercapture');
  }

  /** Finds the element under the pointer, and hovers over it. */
  function retarget(button = NO_BUTTON) {
    updateCapture();
    const { clientX, clientY } = position;
    const target = captured ?? layout.current().elementAt(clientX, clientY) ?? document.documentElement;
    if (target !== hovered) hover(target, button);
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
    position: () => position,

    /**
     * @param {number} clientX
     * @param {number} clientY
     */
    move(clientX, clientY) {
      const to = wholePixel({ clientX, clientY });
      const from = hovered ? wholePixel(position) : to;
      position = { clientX, clientY };
      const target = retarget();
      const movement = { movementX: to.clientX - from.clientX, movementY: to.clientY - from.clientY };
      fire(target, 'pointermove', movement);
      if (!mouseEventsHeld) fire(target, 'mousemove', movement);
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
      fire(target, buttons ? 'pointermove' : 'pointerup', { button, pressure: 0 });
      if (!mouseEventsHeld) fire(target, 'mouseup', { button, detail: pressed ? detail : 0 });
      const wasCaptured = captured !== null;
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
      if (wasCaptured) retarget(button);
    },

    /** The mouse has left the window. A drag goes on outside it. */
    leave() {
      if (!buttons) hover(null);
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
