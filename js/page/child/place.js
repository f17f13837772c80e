// Where in the page's own files something happened.
'use strict';

const { framesOf } = require('../../explain/stack');
const { implOf } = require('./jsdom');

/** @typedef {import('../../explain/stack').Frame} Place */

/**
 * The calls that the page made, the innermost first; or else where the element's tag stands.
 * @param {import('../../dom').Cause} cause
 * @returns {Place[]}
 */
function traceOf({ stack = '', element }) {
  const frames = framesOf(stack);
  const location = frames.length === 0 && element && implOf(element)?.sourceCodeLocation;
  return location ? [{ url: element.ownerDocument.URL, line: location.startLine }] : frames;
}

/** @param {import('../../dom').Cause} cause */
function placeOf(cause) {
  return traceOf(cause).at(0);
}

module.exports = { placeOf, traceOf };
