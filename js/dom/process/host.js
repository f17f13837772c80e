// The host for a window or a script in the user's own process: files from the disk, tasks on Node's loop, and
// findings on standard error.
'use strict';

const { resolveObjectURL } = require('node:buffer');
const fs = require('node:fs');
const path = require('node:path');
const { unescape } = require('node:querystring');
// Test runners replace the global ones.
const { setImmediate: nextTurn } = require('node:timers/promises');
const { fileURLToPath } = require('node:url');
const { makeCappedPrinter } = require('../../webgl/printer');

/** @typedef {import('../public').Options} Options */

// Taken now for the same reason. It is used for data: URLs alone.
const { fetch } = globalThis;

/**
 * @param {string} url
 * @param {string} root The folder that stands for the origin.
 * @param {string} origin
 * @returns {Uint8Array | Promise<ArrayBuffer>}
 */
function read(url, root, origin) {
  if (url.startsWith('data:')) return fetch(url).then((response) => response.arrayBuffer());
  if (url.startsWith('file:')) return fs.readFileSync(fileURLToPath(url));
  if (url.startsWith('blob:')) {
    const blob = resolveObjectURL(url);
    if (!blob) throw new Error('it has been revoked');
    return blob.arrayBuffer();
  }
  // The URLs of a document at about:blank stay relative.
  const absolute = URL.parse(url);
  if (absolute && absolute.origin !== origin) throw new Error('rastra/dom does not use the network');
  const file = path.join(root, unescape(new URL(url, 'file:///').pathname));
  if (path.relative(root, file).split(path.sep)[0] === '..') throw new Error(`it is outside ${root}`);
  return fs.readFileSync(file);
}

/**
 * @param {Options} options
 * @param {string} origin
 * @param {(error: unknown) => void} reportException
 * @returns {import('../index').BaseHost}
 */
function createHost({ root = '.', onFinding = makeCappedPrinter() }, origin, reportException) {
  const folder = path.resolve(root);
  let lastTask = Promise.resolve();

  /** @type {import('../index').BaseHost['report']} */
  function report({ type, text }, { stack = '', gl }) {
    const frames = stack.split('\n').filter((line) => /^\s+at /.test(line));
    const outside = frames.filter((line) => !line.includes(path.dirname(__dirname)) && !/\/jsdom\/|node:/.test(line));
    onFinding({ ...gl, severity: type, message: text, stack: outside.join('\n') });
  }

  return {
    report,
    reportException,

    request(url, cause) {
      const succeed = (/** @type {Uint8Array | ArrayBuffer} */ body) =>
        ({ status: 200, body: ArrayBuffer.isView(body) ? body : new Uint8Array(body) });
      const fail = (/** @type {any} */ error) => {
        const text = `cannot load ${url.slice(0, 200)}: ${error.message}`;
        report({ type: 'error', source: 'resource', text }, cause);
        return { status: 404, body: new Uint8Array() };
      };
      try {
        const body = read(url, folder, origin);
        return 'then' in body ? body.then(succeed, fail) : succeed(body);
      } catch (error) {
        return fail(error);
      }
    },

    queueTask(task, after) {
      const done = after?.catch(reportException);
      lastTask = lastTask.then(() => done).then(() => nextTurn()).then(task).catch(reportException);
    },
  };
}

module.exports = { createHost };
