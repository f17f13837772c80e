// What a page can ask of its layout: the viewport, getBoundingClientRect, clientWidth and their kin. The
// layout is made when first asked for, and again after the document has changed.
'use strict';

const { define } = require('./bindings');
const { Layout } = require('./layout');
const { matchesMedia } = require('./media');

/** @typedef {import('./layout').Rectangle} Rectangle */
/** @typedef {{ current: () => Layout, invalidate: () => void }} LiveLayout */

/** @type {Rectangle} */
const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Viewport} viewport
 * @returns {LiveLayout}
 */
function liveLayout({ document, MutationObserver }, viewport) {
  /** @type {Layout | null} */
  let layout = null;
  let ruleCounts = '';
  const invalidate = () => {
    layout = null;
    observer.disconnect();
  };
  const observer = new MutationObserver(invalidate);

  function current() {
    // Sheets that load and rules that are inserted change no node.
    const counts = [...document.styleSheets].map((sheet) => sheet.cssRules.length).join();
    if (!layout || observer.takeRecords().length > 0 || counts !== ruleCounts) {
      layout = new Layout(document, viewport);
      ruleCounts = counts;
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    }
    return layout;
  }
  return { current, invalidate };
}

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Viewport} viewport
 */
function installViewport(window, viewport) {
  const { EventTarget } = window;
  const { width, height, scale } = viewport;
  define(window.screen, { width, height, availWidth: width, availHeight: height });
  define(window, {
    innerWidth: width,
    innerHeight: height,
    outerWidth: width,
    outerHeight: height,
    devicePixelRatio: scale,
    matchMedia(/** @type {unknown} */ query) {
      const media = String(query);
      // The viewport never changes, so no listener is ever called.
      const listeners = { onchange: null, addListener() {}, removeListener() {} };
      return Object.assign(new EventTarget(), { media, matches: matchesMedia(media, viewport) }, listeners);
    },
  });
}

/**
 * Makes getComputedStyle give the width and height that a box came to have.
 * @param {import('./index').PageWindow} window
 * @param {LiveLayout} layout
 */
function installUsedSizes(window, layout) {
  const { getComputedStyle } = window;
  window.getComputedStyle = (element, pseudoElement) => {
    const style = getComputedStyle(element, pseudoElement);
    const specified = style.getPropertyValue.bind(style);

    /** @param {string} name */
    function getPropertyValue(name) {
      if (name !== 'width' && name !== 'height') return specified(name);
      const box = layout.current().boxes.get(element);
      if (!box?.sizable) return specified(name);
      return `${box[name] - (box.style.values['box-sizing'] === 'border-box' ? 0 : box.edges(name))}px`;
    }
    define(style, {
      getPropertyValue,
      get width() {
        return getPropertyValue('width');
      },
      get height() {
        return getPropertyValue('height');
      },
    });
    return style;
  };
}

/**
 * @param {import('./index').PageWindow} window
 * @param {import('./index').Viewport} viewport
 * @returns {LiveLayout}
 */
function installGeometry(window, viewport) {
  const { Array: PageArray, DOMRect, document } = window;
  const layout = liveLayout(window, viewport);
  const boxOf = (/** @type {Element} */ element) => layout.current().boxes.get(element);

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

  define(window.Element.prototype, {
    getBoundingClientRect() {
      const { x, y, width, height } = boxOf(this) ?? NOWHERE;
      return new DOMRect(x, y, width, height);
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
      return layout.current().elementAt(x, y) ?? this.documentElement;
    },
  });

  installViewport(window, viewport);
  installUsedSizes(window, layout);
  return layout;
}

module.exports = { installGeometry };
