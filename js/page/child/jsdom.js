// jsdom, with the parts of it that are not public. For their sake package.json holds it to one minor version.
'use strict';

const parts = require('./bundle').loadJsdom();

// jsdom would use the npm package `canvas` for images if it happened to be installed.
parts.utils.Canvas = null;

/**
 * Replaces a method. The replacement gets the original, bound, before the method's own arguments.
 * @param {any} owner
 * @param {string} name
 * @param {(this: any, original: Function, ...args: any[]) => unknown} replacement
 */
function override(owner, name, replacement) {
  const original = owner[name];
  owner[name] = function (/** @type {unknown[]} */ ...args) {
    return replacement.call(this, original.bind(this), ...args);
  };
}

module.exports = {
  JSDOM: parts.api.JSDOM,
  VirtualConsole: parts.api.VirtualConsole,
  override,
  /** @type {(wrapper: object) => any} The hidden object that holds the state of what a page sees. */
  implOf: parts.idl.implForWrapper,
  /** @type {symbol} The key under which it is kept. */
  IMPL: parts.idl.implSymbol,
  /** @type {(impl: object) => any} */
  wrapperOf: parts.idl.wrapperForImpl,
  /** @type {(name: string) => any} What installs, makes and recognises the objects of an interface. */
  interfaceOf: parts.interfaces.getInterfaceWrapper,
  fireEvent: parts.events.fireAnEvent,
  dispatchException: parts.errors,
  windows: parts.windows,
  EventTargetImpl: parts.eventTarget.implementation,
  ScriptImpl: parts.script.implementation,
  XhrImpl: parts.xhr.implementation,
  serializeFormData: parts.multipart.serializeEntryList,
  Parser: parts.parse5.Parser,
  parseDataUrl: parts.dataUrls,
  parseUrl: parts.urls.parseURL,
  sniffEncoding: parts.sniffer,
};
