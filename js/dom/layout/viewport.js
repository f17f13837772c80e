// The window's size and the screen's, matchMedia and CSS.supports. The viewport never changes.
'use strict';

const { define, defineEventHandlers, defineGetters } = require('../bindings');
const { matchesMedia } = require('./media');

/** @typedef {import('../realm').Realm} Realm */

/**
 * CSSOM, "serialize an identifier".
 * @param {unknown} identifier
 */
function escape(identifier) {
  // eslint-disable-next-line no-control-regex
  return String(identifier).replace(/(\0)|([\x01-\x1f\x7f]|(?<=^-?)\d)|^-$|[^\w\x80-\uffff-]/g,
    (character, isNull, byCode) => {
      if (isNull) return '\uFFFD';
      return byCode ? `\\${character.charCodeAt(0).toString(16)} ` : `\\${character}`;
    });
}

/** @param {Document} document */
function cssNamespace(document) {
  return {
    escape,
    /** @param {string[]} args A property and a value, or one declaration. */
    supports(...args) {
      const [name, value] = args.length > 1 ? args : /^\s*\(?([\w-]+)\s*:(.*?)\)?\s*$/s.exec(args[0])?.slice(1) ?? [];
      const { style } = document.createElement('div');
      if (name) style.setProperty(name, value);
      return style.length > 0;
    },
  };
}

/**
 * @param {Realm} realm
 * @param {import('../index').Viewport} viewport
 */
function installViewport(realm, viewport) {
  const { global: window, own: { EventTarget } } = realm;
  const { width, height, scale } = viewport;
  /** @type {WeakMap<object, { media: string, matches: boolean }>} */
  const queries = new WeakMap();

  realm.provide(['MediaQueryList'], () => {
    class MediaQueryList extends EventTarget {
      addListener(/** @type {EventListener} */ listener) {
        this.addEventListener('change', listener);
      }

      removeListener(/** @type {EventListener} */ listener) {
        this.removeEventListener('change', listener);
      }
    }
    defineGetters(MediaQueryList.prototype, ['media', 'matches'], (self) => realm.stateOf(queries, self));
    defineEventHandlers(MediaQueryList.prototype, ['change']);
    return [MediaQueryList];
  });

  const unscrolled = { offsetLeft: 0, offsetTop: 0, pageLeft: 0, pageTop: 0, scale: 1 };
  const orientation = { type: `${height >= width ? 'portrait' : 'landscape'}-primary`, angle: 0 };
  realm.register(['visualViewport', 'orientation', 'CSS'], () => ({
    visualViewport: Object.assign(new EventTarget(), { width, height }, unscrolled),
    orientation: Object.assign(new EventTarget(), orientation),
    CSS: cssNamespace(window.document),
  }));
  realm.expose('visualViewport');
  if (!window.CSS) realm.expose('CSS');

  define(window.screen, {
    width,
    height,
    availWidth: width,
    availHeight: height,
    get orientation() {
      return realm.get('orientation');
    },
  });
  define(window, {
    innerWidth: width,
    innerHeight: height,
    outerWidth: width,
    outerHeight: height,
    devicePixelRatio: scale,
    matchMedia(/** @type {unknown} */ query) {
      const list = new (realm.get('MediaQueryList'))();
      queries.set(list, { media: String(query), matches: matchesMedia(String(query), viewport) });
      return list;
    },
  });
}

module.exports = { installViewport };
