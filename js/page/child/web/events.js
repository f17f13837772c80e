// What Rastra's own event targets need of jsdom's events.
'use strict';

const { define } = require('../../../dom/bindings');
const { EventTargetImpl, implOf, override } = require('../jsdom');

/**
 * Defines an attribute such as onmessage.
 * @param {EventTarget} owner A prototype, or a global object.
 * @param {string} type
 * @param {object} [hooks]
 * @param {(target: any) => void} [hooks.onSet]
 * @param {(handler: Function, event: any) => unknown} [hooks.call] A result of false cancels the event.
 */
function defineHandler(owner, type, hooks = {}) {
  const { onSet, call = (handler, event) => handler.call(event.currentTarget, event) } = hooks;
  const { addEventListener } = owner;
  /** @type {WeakMap<object, Function | null>} */
  const handlers = new WeakMap();

  /** @param {any} event */
  function listener(event) {
    const handler = handlers.get(event.currentTarget);
    if (handler && call(handler, event) === false) event.preventDefault();
  }

  define(owner, {
    get [`on${type}`]() {
      return handlers.get(this) ?? null;
    },
    set [`on${type}`](/** @type {unknown} */ handler) {
      handlers.set(this, typeof handler === 'function' ? handler : null);
      addEventListener.call(this, type, listener);
      onSet?.(this);
    },
  });
}

/** jsdom reports a listener's exception through the target's document, and drops it if there is none. */
function reportAllListeners() {
  override(EventTargetImpl.prototype, '_dispatch', function (dispatch, ...args) {
    const document = this._globalObject._document;
    if (document && !this.nodeType && !this._ownerDocument?._defaultView) {
      Reflect.set(this, '_ownerDocument', implOf(document));
    }
    return dispatch(...args);
  });
}

module.exports = { defineHandler, reportAllListeners };
