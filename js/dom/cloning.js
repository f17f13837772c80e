// This folder's part of structuredClone and postMessage. An object becomes a record, which is a function that
// makes its counterpart in any realm.
'use strict';

const { backingOf } = require('./canvas/backing');
const { transferOffscreenCanvas } = require('./canvas/offscreen');
const { serializeGeometry } = require('./geometry');
const { bitmapOf, serializeImageBitmap } = require('./image/bitmap-state');
const { serializeImageData } = require('./image/data');
const { Realm } = require('./realm');

/** @typedef {(realm: Realm) => object} CloneRecord */

/** @param {object} value */
function offscreenBackingOf(value) {
  const backing = backingOf(value);
  return backing?.element ? undefined : backing;
}

/**
 * Undefined for an object of a class that is not this folder's.
 * @param {object} value
 * @returns {CloneRecord | undefined}
 */
function serialize(value) {
  const realm = offscreenBackingOf(value)?.realm;
  if (realm) throw realm.error('DataCloneError', 'An OffscreenCanvas must be transferred, not cloned.');
  return serializeImageData(value) ?? serializeImageBitmap(value) ?? serializeGeometry(value);
}

/** @param {object} value */
function isTransferable(value) {
  return Boolean(bitmapOf(value) ?? offscreenBackingOf(value));
}

/**
 * Detaches a transferable object.
 * @param {object} value
 * @returns {CloneRecord}
 */
function transfer(value) {
  return serializeImageBitmap(value, { detach: true }) ?? transferOffscreenCanvas(value);
}

/**
 * @param {CloneRecord} record
 * @param {object} global
 */
function deserialize(record, global) {
  return record(Realm.of(global));
}

module.exports = { deserialize, isTransferable, serialize, transfer };
