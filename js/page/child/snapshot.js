// What a page's process finds in its memory when Node has started from ../snapshot/heap.js's image of a
// heap: jsdom, loaded and already used once, and Rastra's own files, compiled but not yet run. Those need
// therefore know nothing of snapshots, and one that has changed since is simply compiled again.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

/**
 * @typedef {object} Snapshot
 * @property {import('./bundle').Parts} parts
 * @property {typeof console.Console} Console
 * @property {Map<string, { source: string, run: Function }>} files By their paths in the package.
 */

const PACKAGE = path.resolve(__dirname, '../../..');
const GLOBAL = Symbol.for('rastra.snapshot');

/** @type {Snapshot | undefined} */
const snapshot = Reflect.get(globalThis, GLOBAL);
// Node 20 loses this on its way through a snapshot.
if (snapshot) console.Console = snapshot.Console;

/** @type {Map<string, { exports: any }>} */
const modules = new Map();

/**
 * @param {string} name
 * @param {string} source
 */
function compileFile(name, source) {
  const parameters = ['module', 'exports', 'require', '__filename', '__dirname'];
  return vm.compileFunction(source, parameters, { filename: `${PACKAGE}/${name}` });
}

/** @param {string} base A path in the package, without `.js`. */
function findFile(base) {
  const names = [`${base}.js`, `${base}/index.js`];
  return names.find((name) => snapshot?.files.has(name)) ??
    names.find((name) => fs.existsSync(`${PACKAGE}/${name}`));
}

/**
 * `require`, for one of Rastra's files. Node's own takes longer to find the files than they take to run.
 * @param {string} folder In the package.
 * @param {string} id
 */
function requireFrom(folder, id) {
  if (id.startsWith('node:')) return require(id);
  const name = id.startsWith('.') && findFile(path.join(folder, id));
  if (!name) return createRequire(path.join(PACKAGE, folder, '/'))(id);
  return (modules.get(name) ?? runFile(name)).exports;
}

/** @param {string} name */
function runFile(name) {
  const file = `${PACKAGE}/${name}`;
  const source = fs.readFileSync(file, 'utf8');
  const compiled = snapshot?.files.get(name);
  const run = compiled?.source === source ? compiled.run : compileFile(name, source);
  const module = { exports: {} };
  modules.set(name, module);
  const requireHere = (/** @type {string} */ id) => requireFrom(path.dirname(name), id);
  run(module, module.exports, requireHere, file, path.dirname(file));
  return module;
}

module.exports = { GLOBAL, PACKAGE, compileFile, requireFrom, snapshot };
