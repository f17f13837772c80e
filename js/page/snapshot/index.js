// Finds the snapshot that a page's Node starts from. One serves a single build of Node and a single place of
// the package, so none is shipped. A checkout has the one that `make` wrote. Otherwise it is made in the
// user's cache while the first page runs without it.
//
// Every later page runs what a snapshot holds. So it is made by a process that runs no page, and is taken
// only from a folder that no other user can write. A confined page may read that file, and can write none.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const v8 = require('node:v8');
const { version } = require('../../../package.json');
const { spawn } = require('../../dom/spawn');
const { BUNDLE_FILE } = require('../child/bundle');
const { NODE_FLAGS, SNAPSHOT_FILE } = require('../node-flags');

const MAKER = path.join(__dirname, 'make.js');
/** A maker that has not finished by then has failed or was killed. */
const CLAIM_MS = 10 * 60 * 1000;
/** Upgrades leave snapshots behind. One that is removed while still of use is made again. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Throws if there is no folder that can be trusted. */
function cacheFolder() {
  const named = process.env.XDG_CACHE_HOME ?? '';
  const folder = path.join(path.isAbsolute(named) ? named : path.join(os.homedir(), '.cache'), 'rastra');
  if (!path.isAbsolute(folder)) throw new Error('there is no home folder');
  if (!fs.existsSync(folder)) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  const isShared = stats.mode & (fs.constants.S_IWGRP | fs.constants.S_IWOTH);
  if (!stats.isDirectory() || isShared || ![0, process.geteuid?.()].includes(stats.uid)) {
    throw new Error(`others can write ${folder}`);
  }
  return folder;
}

/** It differs for all that a snapshot depends on. V8's tag stands for the CPU's features. */
function cachedName() {
  const { size, mtimeMs } = fs.statSync(BUNDLE_FILE);
  // An image of a container keeps whole seconds.
  const bundle = [BUNDLE_FILE, size, Math.floor(mtimeMs / 1000)];
  const node = [process.execPath, process.versions, NODE_FLAGS, v8.cachedDataVersionTag()];
  const hash = require('node:crypto').hash('sha256', JSON.stringify([version, bundle, node]));
  return `page-${process.version}-${hash.slice(0, 16)}.snapshot`;
}

/** @param {string} folder */
function removeOld(folder) {
  for (const name of fs.readdirSync(folder).filter((entry) => /^page-.*\.snapshot/.test(entry))) {
    const file = path.join(folder, name);
    const age = Date.now() - fs.lstatSync(file).mtimeMs;
    if (age > (name.endsWith('.snapshot') ? KEPT_MS : CLAIM_MS)) fs.rmSync(file, { force: true });
  }
}

/**
 * Of all the programs that want it at once, one gets to make the file. The others throw.
 * @param {string} file
 */
function startMaker(file) {
  removeOld(path.dirname(file));
  const claim = `${file}.claim`;
  fs.writeFileSync(claim, '', { flag: 'wx' });
  spawn('the maker of the snapshot', process.execPath, [MAKER, file], { cwd: '/', env: {}, stdio: 'ignore' })
    .on('error', () => {})
    .on('exit', (status) => status === 0 && fs.rm(claim, () => {}));
}

/** @returns {string | undefined} Undefined while there is none. */
function findSnapshot() {
  if (fs.existsSync(SNAPSHOT_FILE)) return SNAPSHOT_FILE;
  try {
    const file = path.join(cacheFolder(), cachedName());
    if (fs.existsSync(file)) return file;
    startMaker(file);
  } catch {
    // Pages run without a snapshot, only more slowly.
  }
  return undefined;
}

module.exports = { findSnapshot };
