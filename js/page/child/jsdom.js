// jsdom, with the parts of it that are not public. For their sake package.json holds it to one minor version.
'use strict';

const { createRequire } = require('node:module');

/** @type {(id: string) => any} Finds jsdom's own files and its own copies of its dependencies. */
const internal = createRequire(require.resolve('jsdom'));

// jsdom would use the npm package `canvas` for images if it happened to be installed.
internal('./jsdom/utils.js').Canvas = null;

const { JSDOM, VirtualConsole } = internal('./api.js');
const { implForWrapper, wrapperForImpl } = internal('./generated/idl/utils.js');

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
  JSDOM,
  VirtualConsole,
  override,
  /** @type {(wrapper: object) => any} The hidden object that holds the state of what a page sees. */
  implOf: implForWrapper,
  /** @type {(impl: object) => any} */
  wrapperOf: wrapperForImpl,
  fireEvent: internal('./jsdom/living/helpers/events.js').fireAnEvent,
  dispatchException: internal('./jsdom/living/helpers/runtime-script-errors.js'),
  windows: internal('./jsdom/browser/Window.js'),
  ProgressEvent: internal('./generated/idl/ProgressEvent.js'),
  ScriptImpl: internal('./jsdom/living/nodes/HTMLScriptElement-impl.js').implementation,
  XhrImpl: internal('./jsdom/living/xhr/XMLHttpRequest-impl.js').implementation,
  Parser: internal('parse5').Parser,
  parseDataUrl: internal('data-urls'),
  parseUrl: internal('whatwg-url').parseURL,
  sniffEncoding: internal('html-encoding-sniffer'),
};
