// Checks that folders depend one way. What each folder of src/ may include is read from the
// rastra_module lines of CMakeLists.txt; the folders of js/ are layers, listed below.
//
// Usage: node tools/check-includes.js [ROOT]
'use strict';

const fs = require('node:fs');
const path = require('node:path');

// Lowest first. A file may require its own layer and those before it.
const JS_LAYERS = ['webgl', 'index', 'dom', 'explain', 'page', 'view', 'film', 'cli'];

const INCLUDE = /^\s*#\s*include\s+"([^"]+)"/;
const RELATIVE_IMPORT = /\b(?:require\(|import\(|from )['"](\.\.?(?:\/[^'"]*)?)['"]/;

// The first part of a path, less any extension: 'gl/gl.h' is in 'gl', and 'index.d.ts' in 'index'.
const topOf = (file) => file.split(/[/.]/)[0];

// Each line under `folder` that matches `pattern`, as its file, its place and the pattern's group.
function* references(root, folder, extensions, pattern) {
  const base = path.join(root, folder);
  const files = fs.readdirSync(base, { recursive: true }).filter((file) => extensions.test(file));
  for (const file of files.sort()) {
    const lines = fs.readFileSync(path.join(base, file), 'utf8').split('\n');
    for (const [index, line] of lines.entries()) {
      const target = pattern.exec(line)?.[1];
      if (target) yield { file, place: `${folder}/${file}:${index + 1}`, target };
    }
  }
}

function* faultsInC(root) {
  const cmake = fs.readFileSync(path.join(root, 'CMakeLists.txt'), 'utf8');
  const allowed = new Map();
  for (const [, list] of cmake.matchAll(/^rastra_module\(([^)]+)\)/gm)) {
    const [name, ...dependencies] = list.trim().split(/\s+/);
    for (const later of dependencies.filter((dependency) => !allowed.has(dependency))) {
      yield `CMakeLists.txt: ${name} depends on ${later}, which must be listed before it`;
    }
    allowed.set(name, ['base', name, ...dependencies]);
  }

  for (const { file, place, target } of references(root, 'src', /\.(c|h|inc)$/, INCLUDE)) {
    const folder = topOf(file);
    if (!allowed.has(topOf(target)) || !target.includes('/') || target.includes('..')) {
      yield `${place}: write "${target}" as a path from src/`;
    } else if (!allowed.get(folder)?.includes(topOf(target))) {
      yield `${place}: src/${folder} may not include "${target}"`;
    }
  }
}

function* faultsInJavaScript(root) {
  for (const { file, place, target } of references(root, 'js', /\.[cm]?[jt]s$/, RELATIVE_IMPORT)) {
    const resolved = path.join(path.dirname(file), target);
    if (resolved.startsWith('..')) continue; // package.json and what is built.
    const from = JS_LAYERS.indexOf(topOf(file));
    const to = JS_LAYERS.indexOf(topOf(resolved) || 'index');
    if (to < 0 || to > from) yield `${place}: js/${topOf(file)} may not require '${target}'`;
  }
}

const root = process.argv[2] ?? path.join(__dirname, '..');
for (const fault of [...faultsInC(root), ...faultsInJavaScript(root)]) {
  console.error(fault);
  process.exitCode = 1;
}
