// What is asked for by URL, and what comes back.
'use strict';

/**
 * @typedef {object} Ask
 * @property {string} url
 * @property {string} [method] Default: GET.
 * @property {Record<string, string>} [headers] By their names in lower case.
 * @property {Uint8Array} [body]
 */

/**
 * @typedef {object} Resource
 * @property {number} status HTTP's, or 0 where a browser would have no response at all.
 * @property {string} statusText
 * @property {string} url After any redirects.
 * @property {Record<string, string>} headers By their names in lower case.
 * @property {Buffer} body
 */

/** @param {Resource} resource */
function isOk({ status }) {
  return status >= 200 && status < 300;
}

module.exports = { isOk };
