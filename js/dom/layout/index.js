// The sizes and places of a document's elements, and all that a page can ask of them. The layout is made when
// first asked for, and again after the document has changed.
'use strict';

const { keepComparisonFunctions } = require('../bindings');
const { installComputedStyle } = require('./computed-style');
const { installMeasures } = require('./measures');
const { installObservers } = require('./observers');
const { installViewport } = require('./viewport');

/** @typedef {import('./layout').Layout} Layout */

/**
 * @typedef {object} LiveLayout
 * @property {() => Layout} current
 * @property {(layout: Layout | null) => boolean} isCurrent Without laying anything out.
 * @property {() => void} invalidate
 * @property {() => void} onInvalidate To be replaced by whoever wants to know.
 */

const EVERY_CHANGE = { subtree: true, childList: true, attributes: true, characterData: true };

/**
 * @param {import('../index').PageWindow} window
 * @param {import('../index').Viewport} viewport
 */
function liveLayout({ document, MutationObserver }, viewport) {
  /** @type {Layout | null} */
  let latest = null;
  let ruleCounts = '';
  const observer = new MutationObserver(() => live.invalidate());
  // Sheets that load and rules that are inserted change no node.
  const countRules = () => [...document.styleSheets].map((sheet) => sheet.cssRules.length).join();

  /** @type {LiveLayout} */
  const live = {
    current() {
      if (latest && live.isCurrent(latest)) return latest;
      const { Layout } = require('./layout'); // Many pages never ask.
      latest = new Layout(document, viewport, (root) => observer.observe(root, EVERY_CHANGE));
      ruleCounts = countRules();
      return latest;
    },
    isCurrent(layout) {
      if (latest && (observer.takeRecords().length > 0 || countRules() !== ruleCounts)) live.invalidate();
      return layout !== null && layout === latest;
    },
    invalidate() {
      latest = null;
      observer.disconnect();
      live.onInvalidate();
    },
    onInvalidate() {},
  };
  return live;
}

/**
 * @param {import('../realm').Realm} realm
 * @param {import('../index').Viewport} viewport
 */
function installLayout(realm, viewport) {
  const layout = liveLayout(realm.global, viewport);
  keepComparisonFunctions(realm.global);
  const resize = installViewport(realm, viewport, layout);
  installMeasures(realm, layout, viewport);
  installComputedStyle(realm.global, layout);
  return { layout, observers: installObservers(realm, layout, viewport), resize };
}

module.exports = { installLayout };
