// How a page's process is started through the launcher (src/launcher), and what that process may read: Node,
// Rastra, their libraries, and fonts. The page's own files are not among them; the parent serves those.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { info } = require('../webgl');
const { LAUNCHER } = require('../webgl/binaries');
const { printable } = require('../webgl/printer');
const { driverEnvironment, driverGrants, filesIn } = require('./driver');
const { ceilingFor } = require('./memory');

const PACKAGE = path.resolve(__dirname, '../..');
const CANNOT_CONFINE = 125;
const C_LIBRARY = /\/(libc(-[\d.]+)?\.so[.\d]*|ld-musl-[^/]*)$/;

/** Where glibc and musl learn the places of libraries. musl searches nowhere if it cannot read its file. */
const LOADER_FILES = ['/etc/ld.so.cache', '/etc/ld-musl-x86_64.path', '/etc/ld-musl-aarch64.path'];

const SYSTEM_FILES = [
  '/dev/null',
  // Skia and sharp read this to tell which C library they run on, and have only slow ways besides.
  '/usr/bin/ldd',
  // Debian's and Fedora's Node keep some of their built-in modules in files, and Alpine's the data of Intl.
  '/usr/share/nodejs',
  '/usr/lib/node_modules/cjs-module-lexer',
  '/usr/lib/node_modules/undici',
  '/usr/share/icu',
  '/etc/fonts',
  '/usr/share/fonts',
  '/usr/local/share/fonts',
  '/var/cache/fontconfig',
];

/**
 * The folders of a package's dependencies and theirs, but not of whatever else is installed beside them.
 * @param {string} folder
 * @param {Set<string>} found
 */
function dependenciesOf(folder, found = new Set()) {
  const manifest = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const names = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  });
  for (const name of names) {
    const dependency = findPackage(folder, name);
    if (dependency && !found.has(dependency)) dependenciesOf(dependency, found.add(dependency));
  }
  return found;
}

/**
 * Where `require` would find a package.
 * @param {string} from
 * @param {string} name
 * @returns {string | undefined}
 */
function findPackage(from, name) {
  const folder = path.join(from, 'node_modules', name);
  if (fs.existsSync(`${folder}/package.json`)) return fs.realpathSync.native(folder);
  return from === path.dirname(from) ? undefined : findPackage(path.dirname(from), name);
}

/**
 * The launcher's arguments that let a program start and read some files.
 * @param {string} program
 * @param {string[]} files
 */
function grants(program, files) {
  const libraries = mappedLibraries();
  // musl's loader and C library are one file, which is named ld-musl-* on Alpine and libc.so elsewhere.
  const loaders = libraries.filter((file) => /\/(ld-[^/]*|libc\.so)$/.test(file));
  // The C library's folder holds the libraries that sharp, Skia and ffmpeg add.
  const systemFolders = libraries.filter((file) => C_LIBRARY.test(file)).map(path.dirname);
  return [
    ...[...files, ...systemFolders, ...LOADER_FILES].flatMap((file) => ['--read', file]),
    ...[program, ...loaders].flatMap((file) => ['--execute', file]),
  ];
}

function mappedLibraries() {
  const maps = fs.readFileSync('/proc/self/maps', 'utf8');
  // A library that has been upgraded since it was mapped is listed as deleted.
  return [...new Set(maps.match(/\/.*\.so(\.[\d.]+)?(?=( \(deleted\))?$)/gm))];
}

/** @type {Set<string> | undefined} */
let dependencies;

/** What a page's process needs. Being the same program, it needs the libraries that this one has mapped. */
function pageGrants() {
  return grants(process.execPath, [
    ...['package.json', 'js', 'build'].map((name) => path.join(PACKAGE, name)),
    ...(dependencies ??= dependenciesOf(PACKAGE)),
    ...mappedLibraries(),
    ...SYSTEM_FILES,
  ]);
}

/**
 * The command that starts a decoder of video, which may read libraries and its input.
 * @param {{ sandbox: boolean, memory: number }} settings
 * @param {string} program
 * @param {string} input
 */
function confineDecoder({ sandbox, memory }, program, input) {
  // A program from outside the system's packages has its libraries beside its bin folder. PulseAudio, to
  // which conda's ffmpeg is linked, keeps one in a folder of its own.
  const libraries = ['lib', 'lib/pulseaudio']
    .flatMap((folder) => filesIn(path.join(program, '../..', folder), /\.so(\.\d+)*$/));
  const access = sandbox ? grants(program, [input, ...libraries]) : ['--unconfined'];
  return [LAUNCHER, ...ceilingFor(memory), ...access, '--', program];
}

/** The variables of docs/performance.md, with absolute paths, since a page's process starts elsewhere. */
function profilingEnvironment() {
  const { RASTRA_PERF_MAP, RASTRA_JIT_DUMP, RASTRA_POOL_LOG } = process.env;
  return {
    RASTRA_PERF_MAP,
    RASTRA_JIT_DUMP: RASTRA_JIT_DUMP && path.resolve(RASTRA_JIT_DUMP),
    RASTRA_POOL_LOG: RASTRA_POOL_LOG && path.resolve(RASTRA_POOL_LOG),
  };
}

/**
 * All that tells one page's process from another's before it has been given its page.
 * @typedef {{ sandbox: boolean, memory: number, hasGpu: boolean, env: NodeJS.ProcessEnv }} Kind
 */

/**
 * @param {{ sandbox: boolean, memory: number, device?: string }} settings
 * @returns {Kind}
 */
function kindOf({ sandbox, memory, device }) {
  // The child cannot read the files that tell how many cores it may use. Trying a GPU here also maps its
  // driver's libraries, which are then granted with the rest.
  const { threads, isa, device: chosen } = info({ device });
  const hasGpu = chosen === 'gpu';
  const env = { RASTRA_THREADS: String(threads), RASTRA_ISA: isa, TZ: 'UTC', HOME: '/nonexistent' };
  Object.assign(env, hasGpu ? driverEnvironment(device) : {}, sandbox ? {} : profilingEnvironment());
  return { sandbox, memory, hasGpu, env };
}

/**
 * The launcher's arguments before the program.
 * @param {Kind} kind
 * @param {string} [snapshot] The file that Node starts from.
 */
function confinementOf({ sandbox, memory, hasGpu }, snapshot) {
  const ceiling = ceilingFor(memory);
  if (!sandbox) return [...ceiling, '--unconfined'];
  const start = snapshot ? ['--read', snapshot] : [];
  return [...ceiling, ...pageGrants(), ...start, ...hasGpu ? driverGrants(mappedLibraries()) : []];
}

/**
 * Why a page's process ended before it was told to.
 * @param {number | null} status
 * @param {string | null} signal
 * @param {string} output What it wrote to standard error.
 * @param {boolean} hasStarted If so, the page may have chosen the status and the output.
 */
function describeExit(status, signal, output, hasStarted = false) {
  if (!hasStarted && status === CANNOT_CONFINE) {
    return `this system cannot confine the page (${output.trim()}). That takes Linux 5.13 or later with ` +
      'Landlock and seccomp enabled. For a page that you trust, use --no-sandbox or `sandbox: false`';
  }
  if (!hasStarted && process.versions.pnp && output.includes('MODULE_NOT_FOUND')) {
    return "pages need a node_modules folder, which Yarn's Plug'n'Play does not make. Run " +
      '`yarn config set nodeLinker node-modules && yarn install`';
  }
  if (output.includes('heap out of memory')) {
    return "the page ran out of memory: its objects fill Node's heap";
  }
  if (output.includes('out of memory')) return 'the page ran out of memory';
  return `the page's process ended with ${signal ?? `status ${status}`}\n${printable(output)}`.trim();
}

module.exports = { LAUNCHER, confineDecoder, confinementOf, describeExit, kindOf };
