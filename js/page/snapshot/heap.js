// Fills the heap of which Node, run by make.js with --build-snapshot, then writes an image. Here `require`
// gives only Node's own modules, and the heap may keep nothing native: no addon, and no context of `vm`.
// ../child/snapshot.js describes the result.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const v8 = require('node:v8');
const vm = require('node:vm');

const CHILD = path.resolve(__dirname, '../child');

// The files that every page's process loads, or nearly. Others are compiled when they are needed.
const OWN_FILES = /^js\/(webgl|dom(?!\/(process|ffmpeg|spawn))|page\/(child|channel|errors)|explain\/stack).*\.js$/;

// V8 compiles a function when it is first called. So jsdom is put through what an everyday page asks of it.
const EVERYDAY_PAGE = `<!doctype html><meta charset="utf-8"><title>A page</title>
  <style>
    html, body { margin: 0; padding: 0 1em; height: 100%; overflow: hidden; background: #000; color: white }
    @media (min-width: 1px) { #a > .b:not(p), canvas { display: block; position: absolute; top: 0; left: 0;
      width: calc(100vw - 2px); border: 1px solid rgba(0, 0, 0, 0.5); font: bold 12px/1.5 sans-serif } }
  </style>
  <div id="a" style="width: 10px"><canvas class="b" width="1"></canvas><img alt="&amp;"></div>
  <script id="b">/* ... */</script>`;

/** @param {any} jsdom */
function exercise({ JSDOM, VirtualConsole }) {
  const virtualConsole = new VirtualConsole().on('jsdomError', (/** @type {Error} */ error) => {
    throw error;
  });
  const options = { url: 'http://localhost/', includeNodeLocations: true, virtualConsole };
  const { window } = new JSDOM(Buffer.from(EVERYDAY_PAGE), options);
  const { MouseEvent, TextDecoder, TextEncoder, URL, document, location } = window;
  const canvas = document.querySelector('#a canvas.b');
  const span = document.body.appendChild(document.createElement('span'));
  span.innerHTML = `<b>${new URL('a/b?c=d', location.href).href}</b>`;
  span.classList.add('c');
  canvas.style.height = '1px';
  canvas.matches('div > .b');
  document.getElementById('a')
    .addEventListener('click', (/** @type {Event} */ event) => event.preventDefault());
  canvas.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  new TextDecoder().decode(new TextEncoder().encode(document.querySelectorAll('b')[0].textContent));
  span.remove();
  window.close();
}

/**
 * Node takes a snapshot only under the flags that were set when it was written.
 * @param {string} flag
 * @param {string} opposite
 * @param {() => unknown} work
 */
function underFlag(flag, opposite, work) {
  v8.setFlagsFromString(flag);
  const result = work();
  v8.setFlagsFromString(opposite);
  return result;
}

/**
 * @param {string} name
 * @returns {any}
 */
function requireChild(name) {
  const module = { exports: {} };
  const source = fs.readFileSync(path.join(CHILD, `${name}.js`), 'utf8');
  const requireSibling = (/** @type {string} */ id) => (id.startsWith('.') ? requireChild(id) : require(id));
  vm.compileFunction(source, ['module', 'require', '__dirname'])(module, requireSibling, CHILD);
  return module.exports;
}

/**
 * Node's own modules that a file loads as it starts.
 * @param {string} source
 */
function loadBuiltIns(source) {
  for (const [, id] of source.matchAll(/^const .* = require\('(node:.*?)'\)/gm)) require(id);
}

/** @param {typeof import('../child/snapshot')} loader */
function compileOwnFiles({ PACKAGE, compileFile }) {
  const names = fs.readdirSync(path.join(PACKAGE, 'js'), { recursive: true }).map((name) => `js/${name}`);
  const sources = names.filter((name) => OWN_FILES.test(name))
    .map((name) => [name, fs.readFileSync(path.join(PACKAGE, name), 'utf8')]);
  for (const [, source] of sources) loadBuiltIns(source);
  // These cannot be run here, so their functions are compiled without waiting for a call.
  return underFlag('--no-lazy', '--lazy', () =>
    new Map(sources.map(([name, source]) => [name, { source, run: compileFile(name, source) }])));
}

function main() {
  const loader = requireChild('snapshot');
  const parts = requireChild('bundle').loadJsdom();
  exercise(parts.api);
  Reflect.set(globalThis, loader.GLOBAL, { parts, Console: console.Console, files: compileOwnFiles(loader) });
}

// Node 20's V8 cannot write the machine code of a regular expression. Later ones discard that themselves.
if (!process.version.startsWith('v20.')) main();
else underFlag('--regexp-interpret-all', '--no-regexp-interpret-all --regexp-tier-up', main);
