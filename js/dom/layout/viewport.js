// The window's size and the screen's, matchMedia and CSS.supports.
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
 * Returns a function that changes the viewport, and tells the page.
 * @param {Realm} realm
 * @param {import('../index').Viewport} viewport
 * @param {import('./index').LiveLayout} layout
 */
function installViewport(realm, viewport, layout) {
  const { global: window, own: { Event, EventTarget } } = realm;
  const { width, height } = viewport;
  /** @type {WeakMap<object, { media: string, matches: boolean }>} */
  const queries = new WeakMap();
  /** @type {Set<MediaQueryList>} Those that have been given a listener. */
  const heard = new Set();

  realm.provide(['MediaQueryList'], () => {
    class MediaQueryList extends EventTarget {
      addEventListener(/** @type {Parameters<EventTarget['addEventListener']>} */ ...args) {
        heard.add(/** @type {any} */ (this));
        super.addEventListener(...args);
      }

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
  const defineSize = () => define(window, {
    innerWidth: viewport.width,
    innerHeight: viewport.height,
    outerWidth: viewport.width,
    outerHeight: viewport.height,
    devicePixelRatio: viewport.scale,
  });
  defineSize();
  define(window, {
    matchMedia(/** @type {unknown} */ query) {
      const list = new (realm.get('MediaQueryList'))();
      const media = String(query);
      queries.set(list, {
        media,
        get matches() {
          return matchesMedia(media, viewport);
        },
      });
      return list;
    },
  });

  return (/** @type {import('../index').Viewport} */ size) => {
    const matched = [...heard].map((list) => ({ list, matches: list.matches }));
    Object.assign(viewport, size);
    const visual = Object.assign(realm.get('visualViewport'), { width: size.width, height: size.height });
    defineSize();
    layout.invalidate();
    for (const target of [window, visual]) target.dispatchEvent(new Event('resize'));
    for (const { list } of matched.filter((before) => before.matches !== before.list.matches)) {
      list.dispatchEvent(Object.assign(new Event('change'), { media: list.media, matches: list.matches }));
    }
  };
}

module.exports = { installViewport };
