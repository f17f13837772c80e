// What a page can ask of an element's box: getBoundingClientRect, clientWidth and their kin (CSSOM View).
'use strict';

const { define } = require('../bindings');
const { NOWHERE } = require('./box');

/** @typedef {import('./layout').Rectangle} Rectangle */

/**
 * @param {import('../realm').Realm} realm
 * @param {import('./index').LiveLayout} layout
 * @param {import('../index').Viewport} viewport
 */
function installMeasures(realm, layout, viewport) {
  const { global: window, own: { Array: PageArray } } = realm;
  const { document } = window;
  const boxOf = (/** @type {Element} */ element) => element.isConnected
    ? layout.current().boxes.get(element)
    : undefined;

  /**
   * @param {Element} element
   * @returns {Rectangle}
   */
  function clientArea(element) {
    const viewportElement = document.compatMode === 'BackCompat' ? document.body : document.documentElement;
    if (element === viewportElement) return { ...NOWHERE, ...viewport };
    const box = boxOf(element);
    return box?.sizable ? box.paddingBox : NOWHERE;
  }

  /** @param {Element} element */
  function offsetParent(element) {
    const box = boxOf(element);
    if (!box || box.position === 'fixed' || element === document.body) return null;
    let parent = element.parentElement;
    while (parent && parent !== document.body && boxOf(parent)?.position === 'static') {
      parent = parent.parentElement;
    }
    return parent;
  }

  /**
   * @param {Element} element
   * @param {'x' | 'y'} axis
   */
  function offset(element, axis) {
    const box = boxOf(element);
    if (!box || element === document.body) return 0;
    const parent = offsetParent(element);
    const parentBox = parent && boxOf(parent);
    return box[axis] - (parentBox && parentBox.position !== 'static' ? parentBox.paddingBox[axis] : 0);
  }

  /** @type {Record<string, (element: Element) => number>} CSSOM View gives these in whole pixels. */
  const measures = {
    clientWidth: (element) => clientArea(element).width,
    clientHeight: (element) => clientArea(element).height,
    clientLeft: (element) => boxOf(element)?.border[3] ?? 0,
    clientTop: (element) => boxOf(element)?.border[0] ?? 0,
    scrollWidth: (element) => clientArea(element).width,
    scrollHeight: (element) => clientArea(element).height,
    offsetWidth: (element) => boxOf(element)?.width ?? 0,
    offsetHeight: (element) => boxOf(element)?.height ?? 0,
    offsetLeft: (element) => offset(element, 'x'),
    offsetTop: (element) => offset(element, 'y'),
  };
  for (const [name, measure] of Object.entries(measures)) {
    define(name.startsWith('offset') ? window.HTMLElement.prototype : window.Element.prototype, {
      get [name]() {
        return Math.round(measure(this));
      },
    });
  }

  // Nothing scrolls, so these have nowhere to go, as in a browser's page whose content fits.
  for (const scroller of [window, window.Element.prototype]) {
    define(scroller, { scroll() {}, scrollBy() {}, scrollTo() {} });
  }
  define(window.Element.prototype, {
    scrollIntoView() {},
    getBoundingClientRect() {
      return realm.get('DOMRect').fromRect(boxOf(this)?.bounds);
    },
    getClientRects() {
      return boxOf(this) ? PageArray.of(this.getBoundingClientRect()) : new PageArray();
    },
  });
  define(window.HTMLElement.prototype, {
    get offsetParent() {
      return offsetParent(this);
    },
    // Right for what is not displayed, such as a shader in a script element; elsewhere it keeps white space.
    get innerText() {
      return this.textContent;
    },
    set innerText(/** @type {string} */ text) {
      this.textContent = text;
    },
  });
  define(window.Document.prototype, {
    elementFromPoint(/** @type {number} */ x, /** @type {number} */ y) {
      let element = layout.current().elementAt(x, y) ?? this.documentElement;
      // What is in a shadow tree is shown as its host.
      for (let root; (root = element.getRootNode()) !== this && 'host' in root;) {
        element = /** @type {ShadowRoot} */ (root).host;
      }
      return element;
    },
  });
}

module.exports = { installMeasures };
