// The classes of Geometry Interfaces, built when a script first names one.
'use strict';

/** @typedef {import('../realm').Realm} Realm */

/**
 * What each object holds, and how to make its like from that.
 * @typedef {{ values: any[], is2d?: boolean, copy: () => import('../cloning').CloneRecord }} State
 * @typedef {WeakMap<object, State>} States
 */

/** @type {States} */
const states = new WeakMap();

/** @param {Realm} realm */
function installGeometry(realm) {
  realm.provide(['DOMPointReadOnly', 'DOMPoint', 'DOMRectReadOnly', 'DOMRect', 'DOMQuad'],
    () => require('./shape-classes').buildShapeClasses(realm, states));
  realm.provide(['DOMMatrixReadOnly', 'DOMMatrix'],
    () => require('./matrix-classes').buildMatrixClasses(realm, states));
  if (!realm.document) return;
  realm.register(['WebKitCSSMatrix'], () => ({ WebKitCSSMatrix: realm.get('DOMMatrix') }));
  realm.expose('WebKitCSSMatrix');
}

/** @param {object} value */
function serializeGeometry(value) {
  return states.get(value)?.copy();
}

module.exports = { installGeometry, serializeGeometry };
