// Loads jsdom. Finding and compiling its thousand files would take most of a short page's time, so
// tools/page/bundle.js joins them into one script, which the snapshot holds already run. Both are only
// caches: if they were made from anything but what is installed now, the installed files are loaded instead.
//
// The bundle's file is a line of JSON (a Header), and then the script in ASCII.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const vm = require('node:vm');
const { PACKAGE, snapshot } = require('./snapshot');

const BUNDLE_FILE = path.join(PACKAGE, 'build/jsdom.bundle');

/** What is taken from jsdom and from its own copies of its dependencies, as its main file would name them. */
const PARTS = {
  api: './api.js',
  utils: './jsdom/utils.js',
  idl: './generated/idl/utils.js',
  interfaces: './jsdom/living/interfaces.js',
  windows: './jsdom/browser/Window.js',
  events: './jsdom/living/helpers/events.js',
  errors: './jsdom/living/helpers/runtime-script-errors.js',
  eventTarget: './jsdom/living/events/EventTarget-impl.js',
  script: './jsdom/living/nodes/HTMLScriptElement-impl.js',
  xhr: './jsdom/living/xhr/XMLHttpRequest-impl.js',
  multipart: './jsdom/living/xhr/multipart-form-data.js',
  parse5: 'parse5',
  dataUrls: 'data-urls',
  urls: 'whatwg-url',
  sniffer: 'html-encoding-sniffer',
};

/** @typedef {Record<keyof PARTS, any>} Parts */

/**
 * @typedef {object} Header
 * @property {typeof PARTS} parts
 * @property {Record<string, string | undefined>} versions By the folder of each package in the bundle.
 */

/**
 * Undefined if no package is there.
 * @param {string} folder From Rastra's own.
 * @returns {string | undefined}
 */
function installedVersion(folder) {
  const manifest = path.join(PACKAGE, folder, 'package.json');
  return fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, 'utf8')).version : undefined;
}

/** @param {Header} header */
function isFresh({ parts, versions }) {
  return JSON.stringify(parts) === JSON.stringify(PARTS) &&
    Object.entries(versions).every(([folder, version]) => installedVersion(folder) === version);
}

/**
 * Undefined for a bundle that is absent or stale.
 * @param {string} file
 * @returns {{ header: Header, source: string } | undefined}
 */
function readBundle(file) {
  if (!fs.existsSync(file)) return undefined;
  const bytes = fs.readFileSync(file);
  const start = bytes.indexOf('\n') + 1;
  const header = JSON.parse(bytes.toString('utf8', 0, start));
  return isFresh(header) ? { header, source: bytes.toString('latin1', start) } : undefined;
}

/**
 * @param {string} source
 * @returns {Parts}
 */
function runBundle(source) {
  return vm.compileFunction(source, ['require'], { filename: BUNDLE_FILE })(require);
}

/** @returns {Parts} */
function loadJsdom() {
  if (snapshot && isFresh(snapshot.header)) return snapshot.parts;
  const bundle = readBundle(BUNDLE_FILE);
  if (bundle) return runBundle(bundle.source);
  const requirePart = createRequire(createRequire(`${PACKAGE}/`).resolve('jsdom'));
  const entries = Object.entries(PARTS).map(([name, id]) => [name, requirePart(id)]);
  return Object.fromEntries(entries);
}

module.exports = { BUNDLE_FILE, PARTS, installedVersion, loadJsdom, readBundle, runBundle };
