// Installs Rastra in a project outside the checkout, and uses it there.
//
// RASTRA_PACKAGE names the tarball or git URL to install; without it, the checkout's own binaries are packed.
// RASTRA_PICTURES names a file of what pictures.js should print. With both, no C has to be built.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after, before, test } = require('node:test');
const { devDependencies, version } = require('../../package.json');

const ROOT = path.resolve(__dirname, '../..');
const { RASTRA_PACKAGE, RASTRA_PICTURES } = process.env;
const isFromSource = RASTRA_PACKAGE?.startsWith('git+') ?? false;

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rastra-package-')));
const project = path.join(scratch, 'a project');
const installed = path.join(project, 'node_modules/rastra');
const cache = path.join(scratch, 'cache');
// On a terminal, `node --test` sets FORCE_COLOR.
const ENV = { ...process.env, XDG_CACHE_HOME: cache, FORCE_COLOR: undefined };

function run(program, args, env) {
  const options = { cwd: project, env: { ...ENV, ...env }, encoding: 'utf8' };
  return execFileSync(program, args, options).trim();
}

const node = (...args) => run(process.execPath, args);
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

function packCheckout() {
  const { platformName } = require('../../js/webgl/binaries');
  return node(path.join(ROOT, 'tools/package/pack.js'), scratch, `${platformName()}=${ROOT}/build`);
}

before(() => {
  fs.cpSync(path.join(__dirname, 'project'), project, { recursive: true });
  fs.cpSync(path.join(ROOT, 'examples'), path.join(project, 'site'), { recursive: true });
  fs.writeFileSync(path.join(project, 'package.json'), '{}');
  const source = RASTRA_PACKAGE ?? packCheckout();
  const tools = ['typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);
  // A second copy from git would be a second build.
  const alias = isFromSource ? 'gl@file:node_modules/rastra' : `gl@file:${source}`;
  // As under Yarn, a package that is only another's peer is not installed.
  const options = ['--prefer-offline', '--no-audit', '--no-fund', '--legacy-peer-deps'];
  if (isFromSource) options.push('--allow-git=root');
  for (const names of [[source, ...tools], [alias, '--no-bin-links']]) {
    run('npm', ['install', ...options, ...names]);
  }
});

after(() => fs.rmSync(scratch, { recursive: true }));

test('no package that comes with it runs a script or needs a compiler', () => {
  const { packages } = JSON.parse(fs.readFileSync(path.join(project, 'package-lock.json'), 'utf8'));
  assert.equal(packages['node_modules/rastra'].version, version);
  assert.deepEqual(Object.keys(packages).filter((name) => packages[name].hasInstallScript), []);
  assert.equal('scripts' in require(path.join(installed, 'package.json')), isFromSource);
});

test('it draws the same pictures as the checkout', () => {
  const picturesOf = (folder) => node(path.join(__dirname, 'pictures.js'), folder);
  const expected = RASTRA_PICTURES ? fs.readFileSync(RASTRA_PICTURES, 'utf8').trim() : picturesOf(ROOT);
  assert.equal(picturesOf(installed), expected);
});

test('the command renders alike with and without a snapshot, and leaves the package alone', () => {
  assert.ok(fs.realpathSync(path.join(project, 'node_modules/.bin/rastra')).startsWith(installed));
  const files = filesIn(installed);
  const [first, second] = ['first.png', 'second.png'].map((name) => {
    run('node_modules/.bin/rastra', ['render', 'site/06-cube.html', '-o', name]);
    assert.match(filesIn(path.join(cache, 'rastra')).join(), /^page-[^,]*\.snapshot$/);
    return fs.readFileSync(path.join(project, name));
  });
  assert.ok(first.length > 10_000 && first.equals(second));
  assert.deepEqual(filesIn(installed), files);
});

test('the command explains a page in a report', () => {
  run('node_modules/.bin/rastra', ['explain', 'site/02-triangle.html', '--report', 'report.html']);
  assert.match(fs.readFileSync(path.join(project, 'report.html'), 'utf8'), /<title>Rastra report/);
});

test('a page can use the packages that are loaded only when needed', () => {
  const args = ['render', 'dependencies.html', '-o', 'dependencies.png'];
  const { stdout, stderr, status } = spawnSync('node_modules/.bin/rastra', args, { cwd: project, env: ENV });
  assert.deepEqual([`${stdout}${stderr}`.trim(), status], ['64 0,0,255,255', 0]);
});

test('the command serves a user who has no name, home or environment, and cannot write the package', (t) => {
  fs.chmodSync(scratch, 0o755);
  const options = { cwd: project, env: {}, uid: 54321, gid: 54321 };
  if (process.geteuid() !== 0 || spawnSync(process.execPath, ['--version'], options).status !== 0) {
    return t.skip('it takes root, and a Node that every user may run');
  }
  const folder = path.join(project, 'theirs');
  fs.mkdirSync(folder);
  fs.chownSync(folder, options.uid, options.gid);
  const args = ['node_modules/.bin/rastra', 'render', 'site/06-cube.html', '-o', 'theirs/cube.png'];
  execFileSync(process.execPath, args, options);
  assert.ok(fs.statSync(path.join(folder, 'cube.png')).size > 10_000);
});

test("the window's program starts, and says what it lacks", () => {
  const env = { PATH: process.env.PATH, XDG_CACHE_HOME: '/dev/null' };
  const args = ['view', 'site/02-triangle.html'];
  const { stderr } = spawnSync('node_modules/.bin/rastra', args, { cwd: project, env, timeout: 30_000 });
  assert.match(String(stderr), /view needs SDL2|there is no display/);
});

test('require and import give every export', () => {
  const names = "[require('rastra'), require('rastra/dom').install, require('rastra/page').open]";
  assert.equal(node('--print', `${names}.every((value) => typeof value === 'function')`), 'true');
  assert.equal(node('imports.mjs'), 'true 2 800');
});

test("the types check, from a module and from CommonJS, and by TypeScript's older resolution", () => {
  fs.copyFileSync(path.join(project, 'types.mts'), path.join(project, 'types.cts'));
  const options = ['--strict', '--noEmit', '--lib', 'es2023', '--skipDefaultLibCheck', '--esModuleInterop'];
  for (const args of [['node16', 'types.mts', 'types.cts'], ['commonjs', 'types.cts']]) {
    const { stdout, status } =
      spawnSync('node_modules/.bin/tsc', [...options, '--module', ...args], { cwd: project });
    assert.equal(status, 0, String(stdout));
  }
});

test('a program written for gl runs under that name', () => {
  assert.equal(node('gl-program.js'), '00ff00ffff0000ff');
});

// Opens a page with a cache of its own, and gives the file that the page's Node started from.
function snapshotUsed(folder) {
  const script = `require('rastra/page').open('site/01-point.html').then(async (page) => {
    const fs = require('node:fs');
    const lines = fs.readFileSync('/proc/thread-self/children', 'utf8').trim().split(' ')
      .map((id) => fs.readFileSync('/proc/' + id + '/cmdline', 'utf8'));
    console.log(/--snapshot-blob\\0(.*?)\\0/.exec(lines.join())?.[1] ?? 'none');
    await page.close();
  })`;
  return run(process.execPath, ['--eval', script], { XDG_CACHE_HOME: folder });
}

test('the snapshot is made once, and is used only while no other user can write its folder', () => {
  const home = path.join(scratch, 'home');
  const folder = path.join(home, 'rastra');
  assert.equal(snapshotUsed(home), 'none');
  assert.equal(fs.statSync(folder).mode & 0o777, 0o700);
  assert.equal(snapshotUsed(home), path.join(folder, filesIn(folder)[0]));

  fs.chmodSync(folder, 0o770);
  assert.equal(snapshotUsed(home), 'none');
  fs.chmodSync(folder, 0o700);
  if (process.geteuid() === 0) {
    fs.chownSync(folder, 1, 1);
    assert.equal(snapshotUsed(home), 'none');
  }
});

test('pages run with no cache, or with a damaged snapshot in it', () => {
  assert.equal(snapshotUsed('/dev/null'), 'none');
  snapshotUsed(cache);
  fs.truncateSync(snapshotUsed(cache), 1000);
  assert.equal(snapshotUsed(cache), 'none');
});

test('making a snapshot clears old ones away, and nothing else', () => {
  const folder = path.join(scratch, 'old/rastra');
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const days = { 'notes.txt': 40, 'page-a.snapshot': 40, 'page-b.snapshot': 1, 'page-b.snapshot.claim': 1 };
  for (const [name, age] of Object.entries(days)) {
    const time = Date.now() / 1000 - age * 24 * 60 * 60;
    fs.writeFileSync(path.join(folder, name), '');
    fs.utimesSync(path.join(folder, name), time, time);
  }
  snapshotUsed(path.dirname(folder));
  assert.deepEqual(filesIn(folder).filter((name) => name in days), ['notes.txt', 'page-b.snapshot']);
});
