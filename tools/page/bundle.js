// Makes the bundle of jsdom that js/page/child/bundle.js describes and loads, and beside it the licences of
// the packages that are in it.
//
// Usage: node tools/page/bundle.js
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');
const { BUNDLE_FILE, PARTS } = require('../../js/page/child/bundle');
const { PACKAGE } = require('../../js/page/child/snapshot');

const JSDOM = path.dirname(require.resolve('jsdom'));
const DEFAULT_SHEET = path.join(JSDOM, 'jsdom/browser/default-stylesheet.css');

// What jsdom and its dependencies get in place of the packages that they name.
const STAND_INS = {
  // A page's requests go to the parent, so jsdom's HTTP client is only ever subclassed.
  undici: 'module.exports = { Dispatcher: class {}, DecoratorHandler: class {}, getGlobalDispatcher() {} };',
  canvas: 'module.exports = null;',
  // These build large tables as they load, for cookies and for getComputedStyle.
  tldts: 'exports.getDomain = (...args) => require("tldts").getDomain(...args);',
  '@bramus/specificity': 'exports.default = new Proxy({}, ' +
    '{ get: (_, name) => require("@bramus/specificity").default[name] });',
  // Its ES module reads its data through createRequire, which a bundler cannot follow.
  'css-tree': 'module.exports = require("css-tree");',
};

// CSSStyleProperties has the same getter and setter written out for each of 1,600 names, which is a fifth of
// all the code. The first pair is made to serve for all.
function foldAccessors(source) {
  const [accessors] = / {4}get cssFloat\(\).*?\n(?= {2}\})/s.exec(source);
  const [pair] = /.*?set cssFloat.*?\n {4}\}/s.exec(accessors);
  const [flags] = /(?: {4}\S+: \{ enumerable: true \},\n)+/.exec(source);
  const names = flags.match(/[\w-]+(?="?: \{)/g);
  const methods = pair.replaceAll('"cssFloat"', 'name').replace(/([gs]et) cssFloat\(/g, ', $1(')
    .replaceAll('cssFloat', '" + name + "');
  const loop = `for (const name of "${names}".split(",")) {
    const descriptor = { enumerable: true, configurable: true ${methods} };
    Object.defineProperty(CSSStyleProperties.prototype, name, descriptor);
  }`;
  return source.replace(accessors, '').replace(flags, '')
    .replace(/(?= {2}Object\.defineProperties)/, () => loop);
}

const EDITS = {
  // jsdom's two ways to files beside its own. Its worker for synchronous requests is never started.
  'computed-style.js': (source) =>
    source.replace(/fs\.readFileSync\([^;]*\)/, () => JSON.stringify(fs.readFileSync(DEFAULT_SHEET, 'utf8'))),
  'XMLHttpRequest-impl.js': (source) => source.replace(/require\.resolve\(.*\)/, 'null'),
  'CSSStyleProperties.js': foldAccessors,
};

// A snapshot cannot hold the decoders that jsdom's dependencies make as they load, so each is made when used.
const PROLOGUE = `"use strict";
  const module = {};
  class LazyDecoder {
    constructor(...settings) { this.settings = settings; }
    decode(...args) { return (this.decoder ??= new TextDecoder(...this.settings)).decode(...args); }
  }`;
const LOAD_TIME_DECODER = /new TextDecoder\((?=['"])/g;
// Nor has V8 shared or resizable buffers while it makes one, so their getters are looked up when called.
const BUFFER_GETTER = /Object\.getOwnPropertyDescriptor\(\s*(\w*ArrayBuffer\.prototype),\s*("\w+")\)\.\s*get/g;

const substitutions = {
  name: 'substitutions',
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$|^undici/`);
    build.onResolve({ filter }, ({ path: id, namespace }) => namespace === 'stand-in'
      ? undefined
      : { path: id in STAND_INS ? id : 'undici', namespace: 'stand-in' });
    build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path: id }) =>
      ({ contents: STAND_INS[id], resolveDir: JSDOM }));
    for (const [name, edit] of Object.entries(EDITS)) {
      build.onLoad({ filter: new RegExp(`/${name}$`) }, ({ path: file }) =>
        ({ contents: edit(fs.readFileSync(file, 'utf8')) }));
    }
  },
};

async function joinFiles() {
  const parts = Object.entries(PARTS).map(([name, id]) => `${name}: require('${id}')`);
  const { outputFiles, metafile } = await esbuild.build({
    stdin: { contents: `module.exports = { ${parts} };`, resolveDir: JSDOM },
    absWorkingDir: PACKAGE,
    plugins: [substitutions],
    bundle: true,
    platform: 'node',
    minify: true,
    // Pages see the names of jsdom's classes, and jsdom itself goes by them.
    keepNames: true,
    lineLimit: 200,
    banner: { js: PROLOGUE },
    footer: { js: 'return module.exports;' },
    metafile: true,
    write: false,
  });
  const packageOf = (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
  const folders = new Set(Object.keys(metafile.inputs).map(packageOf).filter(Boolean));
  // esbuild escapes all but the insides of regular expressions.
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = outputFiles[0].text.replace(/[^\0-\x7f]/g, escape)
    .replace(LOAD_TIME_DECODER, 'new LazyDecoder(')
    .replace(BUFFER_GETTER, 'function () { return Reflect.get($1, $2, this); }');
  return { source, folders: [...folders] };
}

function licenceOf(folder) {
  const read = (file) => fs.readFileSync(path.join(PACKAGE, folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = fs.readdirSync(path.join(PACKAGE, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`==== ${name} ${version} (${license}) ====`, ...files.map(read), ''].join('\n\n');
}

async function main() {
  const { source, folders } = await joinFiles();
  fs.mkdirSync(path.dirname(BUNDLE_FILE), { recursive: true });
  fs.writeFileSync(path.join(BUNDLE_FILE, '../jsdom.licenses'), folders.sort().map(licenceOf).join(''));
  // A page may start at any moment, so the file appears whole.
  const temporary = `${BUNDLE_FILE}.${process.pid}`;
  fs.writeFileSync(temporary, source);
  fs.renameSync(temporary, BUNDLE_FILE);
}

main();
