// Where in the page's own files something happened.
'use strict';

const { implOf } = require('./jsdom');

/** @typedef {{ url: string, line: number, column?: number }} Place */

// V8 heads a syntax error's stack with its URL and line. A call's line ends in its URL, line and column.
const HEAD = /^(http:\/\/localhost\/\S*):(\d+)\n/;
const CALL = /^ +at (?:.*?[ (])?(http:\/\/localhost\/\S*?):(\d+):(\d+)(?:\)|$)/m;

/**
 * The innermost call that the page made, or else where the element's tag stands.
 * @param {import('../../dom').Cause} cause
 * @returns {Place | undefined}
 */
function placeOf({ stack = '', element }) {
  const [, url, line, column] = HEAD.exec(stack) ?? CALL.exec(stack) ?? [];
  if (url) return { url, line: Number(line), column: column ? Number(column) : undefined };
  const location = element && implOf(element)?.sourceCodeLocation;
  return location ? { url: element.ownerDocument.URL, line: location.startLine } : undefined;
}

module.exports = { placeOf };
