// Reads the calls that a page's own files made out of a V8 stack trace.
'use strict';

/**
 * @typedef {object} Frame
 * @property {string} url
 * @property {number} line
 * @property {number} [column]
 * @property {string} [name] Of the function that made the call.
 */

// V8 heads a syntax error's stack with its URL and line, then quotes that line and indents to the column.
const HEAD = /^(http:\/\/localhost\/\S*):(\d+)\n(?:.*\n([ \t]*)[\^\n])?/;
// A call's line starts with its function, if that has a name, and ends in its URL, line and column.
const CALL = /^ +at (?:(?:async |new )?(.{0,500}?)[ (])??(http:\/\/localhost\/\S*?):(\d+):(\d+)(?:\)|$)/gm;

/**
 * The innermost first.
 * @param {string} stack
 * @returns {Frame[]}
 */
function framesOf(stack) {
  const [, url, line, indent] = HEAD.exec(stack) ?? [];
  if (url) return [{ url, line: Number(line), column: indent === undefined ? undefined : indent.length + 1 }];
  return [...stack.matchAll(CALL)].map((call) => ({
    url: call[2],
    line: Number(call[3]),
    column: Number(call[4]),
    name: call[1]?.trim(),
  }));
}

module.exports = { framesOf };
