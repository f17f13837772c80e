// Loads jsdom. Finding and compiling its thousand files would take most of a short page's time, so
// tools/page/bundle.js joins them into one script and stores it with V8's compiled code. The bundle is only a
// cache: if it was made from anything but what is installed now, the installed files are loaded instead.
//
// The bundle's file is a line of JSON (a Header), the script in ASCII, and then the compiled code.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

const PACKAGE = path.resolve(__dirname, '../../..');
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
 * @property {number} scriptBytes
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

/**
 * Undefined for a bundle that is absent or stale.
 * @param {string} file
 */
function readBundle(file) {
  if (!fs.existsSync(file)) return undefined;
  const bytes = fs.readFileSync(file);
  const start = bytes.indexOf('\n') + 1;
  /** @type {Header} */
  const { parts, versions, scriptBytes } = JSON.parse(bytes.toString('utf8', 0, start));
  if (JSON.stringify(parts) !== JSON.stringify(PARTS)) return undefined;
  if (Object.keys(versions).some((folder) => installedVersion(folder) !== versions[folder])) return undefined;
  const end = start + scriptBytes;
  return { source: bytes.toString('latin1', start, end), cachedData: bytes.subarray(end) };
}

/**
 * V8 itself passes over compiled code that is from another version, or was made under other flags.
 * @param {{ source: string, cachedData?: Buffer }} bundle
 * @returns {{ script: vm.Script, parts: Parts }}
 */
function runBundle({ source, cachedData }) {
  const script = new vm.Script(source, { filename: BUNDLE_FILE, cachedData });
  return { script, parts: script.runInThisContext()(require) };
}

/** @returns {Parts} */
function loadJsdom() {
  const bundle = readBundle(BUNDLE_FILE);
  if (bundle) return runBundle(bundle).parts;
  const requirePart = createRequire(require.resolve('jsdom'));
  const entries = Object.entries(PARTS).map(([name, id]) => [name, requirePart(id)]);
  return Object.fromEntries(entries);
}

module.exports = { BUNDLE_FILE, PACKAGE, PARTS, installedVersion, loadJsdom, readBundle, runBundle };
