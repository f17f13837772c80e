// ResizeObserver and IntersectionObserver. Both look at the layout once a frame, after the frame's callbacks.
'use strict';

const { defineGetters, tagOf } = require('../bindings');
const { NOWHERE, overlapOf } = require('./box');
const { fourSides } = require('./shorthands');

/** @typedef {import('../realm').Realm} Realm */
/** @typedef {import('./layout').Layout} Layout */
/** @typedef {import('./layout').Rectangle} Rectangle */

/**
 * @typedef {object} Observer
 * @property {object} wrapper
 * @property {Function} callback
 * @property {Map<Element, { options: any, last?: string }>} targets
 * @property {string} entryClass
 * @property {(layout: Layout, target: Element, options: any, time: number) => Sighting} look
 */

/** @typedef {{ key: string, entry: () => object }} Sighting An entry is due when the key changes. */
/** @typedef {ReturnType<typeof installObservers>} Observers */

const ENTRY_MEMBERS = {
  ResizeObserverEntry: ['target', 'contentRect', 'borderBoxSize', 'contentBoxSize',
    'devicePixelContentBoxSize'],
  IntersectionObserverEntry: ['target', 'time', 'rootBounds', 'boundingClientRect', 'intersectionRect',
    'isIntersecting', 'intersectionRatio'],
};
const OBSERVED_BOXES = /** @type {const} */ (['content-box', 'border-box', 'device-pixel-content-box']);

/**
 * Null if they do not even touch.
 * @param {Rectangle | null} a
 * @param {Rectangle} b
 */
function intersect(a, b) {
  const shared = a && overlapOf(a, b);
  return shared && shared.width >= 0 && shared.height >= 0 ? shared : null;
}

/**
 * @param {Realm} realm
 * @param {import('../index').Viewport} viewport
 * @returns {Observer['look']}
 */
function lookAtSize(realm, viewport) {
  return (layout, target, observedBox) => {
    const { scale } = viewport;
    const found = layout.boxes.get(target);
    const box = found?.sizable ? found : undefined;
    const content = box?.contentRect ?? NOWHERE;
    const device = { width: Math.round(content.width * scale), height: Math.round(content.height * scale) };
    const sizes = [content, box ?? NOWHERE, device];
    const { width, height } = sizes[OBSERVED_BOXES.indexOf(observedBox)];
    return {
      key: `${width} ${height}`,
      entry() {
        const [contentBoxSize, borderBoxSize, devicePixelContentBoxSize] =
          sizes.map((size) => realm.own.Array.of({ inlineSize: size.width, blockSize: size.height }));
        const contentRect = realm.get('DOMRectReadOnly').fromRect(content);
        return { target, contentRect, contentBoxSize, borderBoxSize, devicePixelContentBoxSize };
      },
    };
  };
}

/**
 * @param {Realm} realm
 * @param {import('../index').Viewport} viewport
 * @param {{ root: Element | null, margins: string[], thresholds: readonly number[] }} settings
 * @returns {Observer['look']}
 */
function lookAtIntersection(realm, viewport, { root, margins, thresholds }) {
  return (layout, target, _, time) => {
    const box = layout.boxes.get(target);
    const rootBox = root && tagOf(root) ? layout.boxes.get(root) : null;
    const area = rootBox === null ? { ...NOWHERE, ...viewport } : rootBox?.bounds ?? NOWHERE;
    const [top, right, bottom, left] = margins.map((margin, i) =>
      parseFloat(margin) * (margin.endsWith('%') ? (i % 2 ? area.width : area.height) / 100 : 1));
    const [width, height] = [area.width + left + right, area.height + top + bottom];
    const rootBounds = { x: area.x - left, y: area.y - top, width, height };

    /** @type {Rectangle | null} */
    let seen = box?.bounds ?? null;
    let ancestor = box?.parent ?? null;
    for (; ancestor && ancestor !== rootBox; ancestor = ancestor.parent) {
      if (ancestor.clips && box?.position !== 'fixed') seen = intersect(seen, ancestor.bounds);
    }
    seen = ancestor === rootBox ? intersect(seen, rootBounds) : null;

    const bounds = box?.bounds ?? NOWHERE;
    const whole = bounds.width * bounds.height;
    const intersectionRatio = seen ? (whole > 0 ? seen.width * seen.height / whole : 1) : 0;
    const passed = seen ? thresholds.filter((threshold) => threshold <= intersectionRatio).length : 0;
    return {
      key: String(passed),
      entry() {
        const { fromRect } = realm.get('DOMRectReadOnly');
        return {
          target,
          time,
          rootBounds: fromRect(rootBounds),
          boundingClientRect: fromRect(bounds),
          intersectionRect: fromRect(seen),
          isIntersecting: passed > 0,
          intersectionRatio,
        };
      },
    };
  };
}

/**
 * @param {Realm} realm
 * @param {any} options IntersectionObserverInit.
 */
function parseIntersectionOptions(realm, options) {
  const margins = fourSides(String(options?.rootMargin ?? '').trim() || '0px');
  if (!margins.every((margin) => /^(0|[-+]?[\d.]+(px|%))$/.test(margin))) {
    throw realm.error('SyntaxError', 'rootMargin must be in pixels or percentages.');
  }
  const thresholds = realm.own.Array.from([options?.threshold ?? []].flat(), Number).sort((a, b) => a - b);
  if (thresholds.length === 0) thresholds.push(0);
  if (!thresholds.every((threshold) => threshold >= 0 && threshold <= 1)) {
    throw realm.error('RangeError', 'A threshold must be from 0 to 1.');
  }
  return { root: options?.root ?? null, margins, rootMargin: margins.join(' '), thresholds };
}

/**
 * @param {Realm} realm
 * @param {import('./index').LiveLayout} layout
 * @param {import('../index').Viewport} viewport
 */
function installObservers(realm, layout, viewport) {
  /** @type {WeakMap<object, Observer & Record<string, unknown>>} */
  const states = new WeakMap();
  /** @type {WeakMap<object, object>} */
  const entries = new WeakMap();
  /** @type {Set<Observer>} Those that have targets. */
  const active = new Set();
  /** @type {Layout | null} What they last saw. */
  let seen = null;

  layout.onInvalidate = () => {
    if (active.size > 0) realm.host.wantFrame?.();
  };

  /**
   * @param {object} wrapper
   * @param {unknown} callback
   * @param {Pick<Observer, 'entryClass' | 'look'>} kind
   */
  function construct(wrapper, callback, kind) {
    if (typeof callback !== 'function') throw realm.error('TypeError', 'An observer takes a function.');
    states.set(wrapper, { wrapper, callback, targets: new Map(), ...kind });
  }

  /**
   * @param {object} wrapper
   * @param {any} target
   * @param {unknown} [options]
   */
  function observe(wrapper, target, options) {
    if (!tagOf(target)) throw realm.error('TypeError', 'Only an element can be observed.');
    const observer = realm.stateOf(states, wrapper);
    if (!observer.targets.has(target) || observer.targets.get(target)?.options !== options) {
      observer.targets.set(target, { options });
    }
    active.add(observer);
    seen = null;
    realm.host.wantFrame?.();
  }

  const stopping = {
    unobserve(/** @type {Element} */ target) {
      const observer = realm.stateOf(states, this);
      observer.targets.delete(target);
      if (observer.targets.size === 0) active.delete(observer);
    },
    disconnect() {
      const observer = realm.stateOf(states, this);
      observer.targets.clear();
      active.delete(observer);
    },
  };

  realm.provide(['ResizeObserver', 'IntersectionObserver', ...Object.keys(ENTRY_MEMBERS)], () => {
    class ResizeObserver {
      constructor(/** @type {unknown} */ callback) {
        const look = lookAtSize(realm, viewport);
        construct(this, callback, { entryClass: 'ResizeObserverEntry', look });
      }

      observe(/** @type {unknown} */ target, /** @type {unknown} */ options = undefined) {
        observe(this, target, realm.choice(options, 'box', OBSERVED_BOXES));
      }
    }

    class IntersectionObserver {
      constructor(/** @type {unknown} */ callback, /** @type {unknown} */ options = undefined) {
        const settings = parseIntersectionOptions(realm, options);
        const look = lookAtIntersection(realm, viewport, settings);
        construct(this, callback, { ...settings, entryClass: 'IntersectionObserverEntry', look });
      }

      observe(/** @type {unknown} */ target) {
        observe(this, target);
      }

      takeRecords() {
        return new realm.own.Array(); // Entries are delivered in the frame that makes them.
      }
    }
    const stateOf = (/** @type {object} */ self) => realm.stateOf(states, self);
    defineGetters(IntersectionObserver.prototype, ['root', 'rootMargin', 'thresholds'], stateOf);
    for (const { prototype } of [ResizeObserver, IntersectionObserver]) Object.assign(prototype, stopping);

    return [ResizeObserver, IntersectionObserver, ...Object.entries(ENTRY_MEMBERS).map(([name, members]) => {
      const type = Object.defineProperty(class {}, 'name', { value: name });
      defineGetters(type.prototype, members, (self) => realm.stateOf(entries, self));
      return type;
    })];
  });

  return {
    get due() {
      return active.size > 0 && !layout.isCurrent(seen);
    },

    /**
     * The callbacks that have entries, bound to them. What they change is seen in the next frame.
     * @param {number} time
     */
    gather(time) {
      if (!this.due) return [];
      const now = layout.current();
      seen = now;
      return [...active].flatMap((observer) => {
        const list = new realm.own.Array();
        for (const [target, observation] of observer.targets) {
          const { key, entry } = observer.look(now, target, observation.options, time);
          if (key === observation.last) continue;
          observation.last = key;
          list.push(realm.create(observer.entryClass));
          entries.set(list.at(-1), entry());
        }
        const { callback, wrapper } = observer;
        return list.length > 0 ? [() => active.has(observer) && callback.call(wrapper, list, wrapper)] : [];
      });
    },
  };
}

module.exports = { installObservers };
