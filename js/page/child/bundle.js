// Loads jsdom. Finding and compiling its thousand files would take most of a short page's time, so
// tools/page/bundle.js joins them into one script, which the snapshot holds already run. The script is
// ASCII, and needs no package to be installed.
'use strict';

const fs = require('node:fs');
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

/** @returns {Parts} */
function loadJsdom() {
  if (snapshot) return snapshot.parts;
  const source = fs.readFileSync(BUNDLE_FILE, 'latin1');
  return vm.compileFunction(source, ['require'], { filename: BUNDLE_FILE })(require);
}

module.exports = { BUNDLE_FILE, PARTS, loadJsdom };
