// DOMPoint, DOMRect and DOMQuad.
'use strict';

const { define, defineGetters } = require('../bindings');

/** @typedef {import('../realm').Realm} Realm */

const POINT = { x: 0, y: 0, z: 0, w: 1 };
const RECTANGLE = { x: 0, y: 0, width: 0, height: 0 };
const EDGES = ['top', 'right', 'bottom', 'left'];
const CORNERS = ['p1', 'p2', 'p3', 'p4'];

/**
 * @param {Realm} realm
 * @param {any} object
 * @param {string[]} names
 */
function toJson(realm, object, names) {
  return realm.own.Object.fromEntries(names.map((name) => [name, object[name]]));
}

/**
 * A read-only class of a few numbers, and its writable subclass.
 * @param {Realm} realm
 * @param {import('./index').States} states
 * @param {'Point' | 'Rect'} noun
 * @param {Record<string, number>} defaults
 * @returns {any[]}
 */
function buildPair(realm, states, noun, defaults) {
  const fields = Object.keys(defaults);
  const names = [`DOM${noun}ReadOnly`, `DOM${noun}`];
  class ReadOnly {
    /** @param {unknown[]} args */
    constructor(...args) {
      const values = fields.map((field, i) => args[i] === undefined ? defaults[field] : Number(args[i]));
      const name = names[Number(this instanceof Writable)];
      const copy = (now = [...values]) => (/** @type {Realm} */ target) => new (target.get(name))(...now);
      states.set(this, { values, copy });
    }
  }
  class Writable extends ReadOnly {}

  for (const [index, type] of [ReadOnly, Writable].entries()) {
    Object.defineProperty(type, 'name', { value: names[index] });
    define(type, {
      [`from${noun}`]: (/** @type {any} */ init) => new type(...fields.map((name) => init?.[name])),
    });
    for (const [i, field] of fields.entries()) {
      /** @type {PropertyDescriptor & ThisType<object>} */
      const { get, set } = {
        get() {
          return realm.stateOf(states, this).values[i];
        },
        set(value) {
          realm.stateOf(states, this).values[i] = Number(value);
        },
      };
      Object.defineProperty(type.prototype, field, { get, set: index ? set : undefined, configurable: true });
    }
  }
  return [ReadOnly, Writable];
}

/**
 * @param {Realm} realm
 * @param {import('./index').States} states
 */
function buildShapeClasses(realm, states) {
  const [DOMPointReadOnly, DOMPoint] = buildPair(realm, states, 'Point', POINT);
  define(DOMPointReadOnly.prototype, {
    matrixTransform(/** @type {unknown} */ matrix = undefined) {
      return realm.get('DOMMatrix').fromMatrix(matrix).transformPoint(this);
    },
    toJSON() {
      return toJson(realm, this, Object.keys(POINT));
    },
  });

  const [DOMRectReadOnly, DOMRect] = buildPair(realm, states, 'Rect', RECTANGLE);
  defineGetters(DOMRectReadOnly.prototype, EDGES, (self) => {
    const [x, y, width, height] = realm.stateOf(states, self).values;
    return {
      top: Math.min(y, y + height),
      right: Math.max(x, x + width),
      bottom: Math.max(y, y + height),
      left: Math.min(x, x + width),
    };
  });
  define(DOMRectReadOnly.prototype, {
    toJSON() {
      return toJson(realm, this, [...Object.keys(RECTANGLE), ...EDGES]);
    },
  });

  class DOMQuad {
    /** @param {unknown[]} points */
    constructor(...points) {
      const values = CORNERS.map((_, i) => DOMPoint.fromPoint(points[i]));
      const copy = (now = values.map((point) => point.toJSON())) =>
        (/** @type {Realm} */ target) => new (target.get('DOMQuad'))(...now);
      states.set(this, { values, copy });
    }

    static fromRect(/** @type {unknown} */ init = undefined) {
      const { x, y, width, height } = DOMRect.fromRect(init);
      const [right, bottom] = [x + width, y + height];
      return new DOMQuad({ x, y }, { x: right, y }, { x: right, y: bottom }, { x, y: bottom });
    }

    static fromQuad(/** @type {any} */ init = undefined) {
      return new DOMQuad(...CORNERS.map((corner) => init?.[corner]));
    }

    getBounds() {
      const { values } = realm.stateOf(states, this);
      const [xs, ys] = ['x', 'y'].map((axis) => values.map((point) => point[axis]));
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
    }

    toJSON() {
      return toJson(realm, this, CORNERS);
    }
  }
  defineGetters(DOMQuad.prototype, CORNERS, (self) => {
    const [p1, p2, p3, p4] = realm.stateOf(states, self).values;
    return { p1, p2, p3, p4 };
  });

  return [DOMPointReadOnly, DOMPoint, DOMRectReadOnly, DOMRect, DOMQuad];
}

module.exports = { buildShapeClasses, toJson };
