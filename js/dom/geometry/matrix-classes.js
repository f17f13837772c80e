// DOMMatrixReadOnly and DOMMatrix (Geometry Interfaces, 6).
'use strict';

const { define } = require('../bindings');
const {
  DEGREES, IDENTITY, PLACES_2D, apply, formatTransform, from2d, invert, isFlat, parseTransform, product,
  rotation, scaling, skewing, translation,
} = require('./matrix');
const { toJson } = require('./shape-classes');

/** @typedef {import('../realm').Realm} Realm */
/** @typedef {import('./matrix').Matrix} Matrix */

const NAMES = IDENTITY.map((_, i) => `m${(i >> 2) + 1}${i % 4 + 1}`);
const PLACES = new Map([
  ...PLACES_2D.map((place, i) => /** @type {const} */ (['abcdef'[i], place])),
  ...NAMES.map((name, place) => /** @type {const} */ ([name, place])),
]);

const scaleAbout = (x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0) =>
  [translation(originX, originY, originZ), scaling(x, y, z), translation(-originX, -originY, -originZ)];

/** @type {Record<string, (...args: any[]) => Matrix[]>} What each method multiplies a matrix by. */
const OPERATIONS = {
  translate: (x, y, z) => [translation(x, y, z)],
  scale: scaleAbout,
  scale3d: (scale = 1, ...origin) => scaleAbout(scale, scale, scale, ...origin),
  rotate: (x = 0, y, z) => y === undefined && z === undefined
    ? [rotation(0, 0, 1, x)]
    : [rotation(0, 0, 1, z), rotation(0, 1, 0, y), rotation(1, 0, 0, x)],
  rotateFromVector: (x = 0, y = 0) => [rotation(0, 0, 1, x || y ? Math.atan2(y, x) * DEGREES.rad : 0)],
  rotateAxisAngle: (x, y, z, angle) => [rotation(x, y, z, angle)],
  skewX: (angle) => [skewing(angle, 0)],
  skewY: (angle) => [skewing(0, angle)],
};

/**
 * What a constructor takes: nothing, CSS text, or 6 or 16 numbers.
 * @param {Realm} realm
 * @param {any} init
 */
function parseInit(realm, init) {
  if (init === undefined) return { values: [...IDENTITY], is2d: true };
  if (typeof init === 'object' && init?.[Symbol.iterator]) {
    const values = Array.from(init, Number);
    if (values.length === 6) return { values: from2d(values), is2d: true };
    if (values.length === 16) return { values, is2d: false };
    throw realm.error('TypeError', `A matrix takes 6 or 16 numbers, not ${values.length}.`);
  }
  const parsed = parseTransform(String(init), (length) => length.endsWith('px') ? parseFloat(length) : null);
  if (!parsed) throw realm.error('SyntaxError', `'${init}' is no list of transforms in pixels.`);
  return { values: [...parsed.matrix], is2d: parsed.is2d };
}

/**
 * "Validate and fixup" a DOMMatrixInit.
 * @param {Realm} realm
 * @param {any} init
 */
function parseDictionary(realm, init) {
  /** @type {number[]} */
  const stated = [];
  for (const [name, place] of PLACES) {
    if (init?.[name] === undefined) continue;
    const value = Number(init[name]);
    if (place in stated && ![stated[place]].includes(value)) {
      throw realm.error('TypeError', `${name} differs from its other name.`);
    }
    stated[place] = value;
  }
  const values = IDENTITY.map((usual, i) => stated[i] ?? usual);
  const is2d = init?.is2D === undefined ? isFlat(values) : Boolean(init.is2D);
  if (is2d && !isFlat(values)) throw realm.error('TypeError', 'is2D is true of a matrix that is not.');
  return { values, is2d };
}

/**
 * @param {Realm} realm
 * @param {import('./index').States} states
 */
function buildMatrixClasses(realm, states) {
  const stateOf = (/** @type {object} */ matrix) => realm.stateOf(states, matrix);

  /**
   * @template {object} T
   * @param {T} matrix
   * @param {{ values: number[], is2d?: boolean }} contents
   */
  function assign(matrix, { values, is2d }) {
    Object.assign(stateOf(matrix), { values: [...values], is2d });
    return matrix;
  }

  /** @type {(matrix: object) => any} */
  const writableCopy = (matrix) => assign(new DOMMatrix(), stateOf(matrix));

  class DOMMatrixReadOnly {
    constructor(/** @type {unknown} */ init = undefined) {
      const name = this instanceof DOMMatrix ? 'DOMMatrix' : 'DOMMatrixReadOnly';
      const copy = ({ values, is2d } = stateOf(this), now = [...values]) =>
        (/** @type {Realm} */ target) => assign(new (target.get(name))(), { values: now, is2d });
      states.set(this, { ...parseInit(realm, init), copy });
    }

    static fromMatrix(/** @type {unknown} */ init = undefined) {
      return assign(new this(), parseDictionary(realm, init));
    }

    static fromFloat32Array(/** @type {Float32Array} */ array) {
      return new this([...array]);
    }

    static fromFloat64Array(/** @type {Float64Array} */ array) {
      return new this([...array]);
    }

    get is2D() {
      return stateOf(this).is2d;
    }

    get isIdentity() {
      return stateOf(this).values.every((value, i) => value === IDENTITY[i]);
    }

    multiply(/** @type {unknown} */ other = undefined) {
      return writableCopy(this).multiplySelf(other);
    }

    inverse() {
      return writableCopy(this).invertSelf();
    }

    flipX() {
      return writableCopy(this).scaleSelf(-1, 1);
    }

    flipY() {
      return writableCopy(this).scaleSelf(1, -1);
    }

    scaleNonUniform(x = 1, y = 1) {
      return writableCopy(this).scaleSelf(x, y);
    }

    transformPoint(/** @type {unknown} */ point = undefined) {
      const DOMPoint = realm.get('DOMPoint');
      const { x, y, z, w } = DOMPoint.fromPoint(point);
      return new DOMPoint(...apply(stateOf(this).values, [x, y, z, w]));
    }

    toFloat32Array() {
      return new realm.own.Float32Array(stateOf(this).values);
    }

    toFloat64Array() {
      return new realm.own.Float64Array(stateOf(this).values);
    }

    toJSON() {
      return toJson(realm, this, [...PLACES.keys(), 'is2D', 'isIdentity']);
    }

    toString() {
      const { values, is2d = false } = stateOf(this);
      if (!values.every(Number.isFinite)) throw realm.error('InvalidStateError', 'The matrix is not finite.');
      return formatTransform(values, is2d);
    }
  }

  class DOMMatrix extends DOMMatrixReadOnly {
    multiplySelf(/** @type {unknown} */ other = undefined) {
      const [left, right] = [stateOf(this), parseDictionary(realm, other)];
      return assign(this, { values: product(left.values, right.values), is2d: left.is2d && right.is2d });
    }

    preMultiplySelf(/** @type {unknown} */ other = undefined) {
      return assign(this, stateOf(assign(new DOMMatrix(), parseDictionary(realm, other)).multiplySelf(this)));
    }

    invertSelf() {
      const { values, is2d } = stateOf(this);
      const inverse = invert(values);
      return assign(this, { values: inverse ?? values.map(() => NaN), is2d: is2d && inverse !== null });
    }

    setMatrixValue(/** @type {unknown} */ text) {
      return assign(this, parseInit(realm, String(text)));
    }
  }

  for (const [name, factorsOf] of Object.entries(OPERATIONS)) {
    /** @type {(matrix: object, args: unknown[]) => object} */
    const operate = (matrix, args) => {
      const factors = factorsOf(...args.map((value) => value === undefined ? value : Number(value)));
      const { values, is2d } = stateOf(matrix);
      return assign(matrix, { values: product(values, ...factors), is2d: is2d && factors.every(isFlat) });
    };
    define(DOMMatrixReadOnly.prototype, {
      [name](/** @type {unknown[]} */ ...args) {
        return operate(writableCopy(this), args);
      },
    });
    define(DOMMatrix.prototype, {
      [`${name}Self`](/** @type {unknown[]} */ ...args) {
        return operate(this, args);
      },
    });
  }

  for (const [name, place] of PLACES) {
    /** @type {PropertyDescriptor & ThisType<object>} */
    const { get, set } = {
      get() {
        return stateOf(this).values[place];
      },
      set(value) {
        const state = stateOf(this);
        state.values[place] = Number(value);
        state.is2d &&= isFlat(state.values);
      },
    };
    Object.defineProperty(DOMMatrixReadOnly.prototype, name, { get, configurable: true });
    Object.defineProperty(DOMMatrix.prototype, name, { get, set, configurable: true });
  }
  return [DOMMatrixReadOnly, DOMMatrix];
}

module.exports = { buildMatrixClasses };
