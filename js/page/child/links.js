// What jsdom lacks of <link>: the events of a preload, and a sheet for a link that becomes a stylesheet.
// Pages use the two together, as in <link rel="preload" as="style" onload="rel = 'stylesheet'">.
'use strict';

const { watchAttributes, watchSteps } = require('../../dom/bindings');
const { implOf } = require('./jsdom');

/** @param {HTMLLinkElement} link */
function isPreload(link) {
  const types = link.rel.toLowerCase().split(/\s+/);
  if (!link.isConnected || !link.getAttribute('href') || types.includes('stylesheet')) return false;
  return types.includes('modulepreload') || (types.includes('preload') && link.hasAttribute('as'));
}

/** @param {HTMLLinkElement} link */
function isAwaited(link) {
  const { load, error } = implOf(link)._eventListeners;
  return load?.length > 0 || error?.length > 0;
}

/**
 * @param {import('./scope').Scope} scope A window's.
 * @param {import('./loader').DocumentLoader} loader
 */
function installLinks(scope, loader) {
  const { global: window } = scope;
  /** @type {WeakSet<HTMLLinkElement>} */
  const queued = new WeakSet();

  /**
   * No file is kept for later, so one is loaded only for the sake of a listener.
   * @param {HTMLLinkElement} link
   */
  function preload(link) {
    if (link.ownerDocument !== window.document || queued.has(link) || !isPreload(link)) return;
    queued.add(link);
    scope.queueTask(() => {
      queued.delete(link);
      if (isPreload(link) && isAwaited(link)) loader.fetch(link.href, { element: implOf(link), onLoad() {} });
    });
  }

  watchSteps(window, 'link', '_attach', preload);
  watchAttributes(window, 'link', (link, name, value, oldValue) => {
    if (value === oldValue) return;
    if (name === 'href' || name === 'as') preload(link);
    if (name !== 'rel' || link.sheet) return;
    // jsdom looks for a sheet, and the line above for a preload, when the href is set.
    implOf(link)._attrModified('href', link.getAttribute('href'));
  });
}

module.exports = { installLinks };
