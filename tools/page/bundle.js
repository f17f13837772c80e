// Makes the bundle of jsdom that js/page/child/bundle.js describes and loads.
//
// Usage: node tools/page/bundle.js
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');
const { BUNDLE_FILE, PACKAGE, PARTS, installedVersion, runBundle } = require('../../js/page/child/bundle');
const { NODE_FLAGS } = require('../../js/page/node-flags');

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

// jsdom's two ways to files beside its own. Its worker for synchronous requests is never started.
const EDITS = {
  'computed-style.js': [/fs\.readFileSync\([^;]*\)/, JSON.stringify(fs.readFileSync(DEFAULT_SHEET, 'utf8'))],
  'XMLHttpRequest-impl.js': [/require\.resolve\(.*\)/, 'null'],
};

// V8 compiles a function when it is first called, and caches only those. So an everyday page is run first.
const EVERYDAY_PAGE = `<!doctype html><meta charset="utf-8"><title>A page</title>
  <style>
    html, body { margin: 0; padding: 0 1em; height: 100%; overflow: hidden; background: #000; color: white }
    @media (min-width: 1px) { #a > .b:not(p), canvas { display: block; position: absolute; top: 0; left: 0;
      width: calc(100vw - 2px); border: 1px solid rgba(0, 0, 0, 0.5); font: bold 12px/1.5 sans-serif } }
  </style>
  <div id="a" style="width: 10px"><canvas class="b" width="1"></canvas><img alt="&amp;"></div>
  <script>
    const canvas = document.querySelector('#a canvas.b');
    const span = document.body.appendChild(document.createElement('span'));
    span.innerHTML = '<b>' + new URL('a/b?c=d', location.href).href + '</b>';
    span.classList.add('c');
    canvas.style.height = '1px';
    canvas.matches('div > .b');
    document.getElementById('a').addEventListener('click', (event) => event.preventDefault());
    canvas.dispatchEvent(new MouseEvent('click', { bubbles: true }));
    new TextDecoder().decode(new TextEncoder().encode(document.querySelectorAll('b')[0].textContent));
    span.remove();
  </script>`;

const substitutions = {
  name: 'substitutions',
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$|^undici/`);
    build.onResolve({ filter }, ({ path: id, namespace }) => namespace === 'stand-in'
      ? undefined
      : { path: id in STAND_INS ? id : 'undici', namespace: 'stand-in' });
    build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path: id }) =>
      ({ contents: STAND_INS[id], resolveDir: JSDOM }));
    for (const [name, [pattern, replacement]] of Object.entries(EDITS)) {
      build.onLoad({ filter: new RegExp(`/${name}$`) }, ({ path: file }) =>
        ({ contents: fs.readFileSync(file, 'utf8').replace(pattern, () => replacement) }));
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
    banner: { js: '(function (require) { "use strict"; const module = {};' },
    footer: { js: 'return module.exports; })' },
    metafile: true,
    write: false,
  });
  const packageOf = (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
  const folders = new Set(Object.keys(metafile.inputs).map(packageOf).filter(Boolean));
  // esbuild escapes all but the insides of regular expressions.
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return { source: outputFiles[0].text.replace(/[^\0-\x7f]/g, escape), folders: [...folders] };
}

function compile(source) {
  const { script, parts: { api } } = runBundle({ source });
  const virtualConsole = new api.VirtualConsole().on('jsdomError', (error) => {
    throw error;
  });
  const options = { url: 'http://localhost/', runScripts: 'dangerously', includeNodeLocations: true };
  new api.JSDOM(Buffer.from(EVERYDAY_PAGE), { ...options, virtualConsole });
  return script.createCachedData();
}

async function main() {
  const { source, folders } = await joinFiles();
  const versions = Object.fromEntries(folders.map((folder) => [folder, installedVersion(folder)]));
  const header = JSON.stringify({ parts: PARTS, versions, scriptBytes: source.length });
  // A page may start at any moment, so the file appears whole.
  const temporary = `${BUNDLE_FILE}.${process.pid}`;
  fs.mkdirSync(path.dirname(BUNDLE_FILE), { recursive: true });
  fs.writeFileSync(temporary, Buffer.concat([Buffer.from(`${header}\n${source}`), compile(source)]));
  fs.renameSync(temporary, BUNDLE_FILE);
}

if (NODE_FLAGS.every((flag) => process.execArgv.includes(flag))) main();
else execFileSync(process.execPath, [...NODE_FLAGS, __filename], { stdio: 'inherit' });
