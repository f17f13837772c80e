// Tells when any of a set of files has changed. It watches their folders and compares the files' own status,
// since an editor may save by renaming another file into place, and a missing file has nothing to watch.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { fold } = require('../page/site');

/** A change counts once the files have been at rest for this long, so that half a save is not loaded. */
const REST_MS = 40;
const MOST_FILES = 20_000;

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * A text that changes when the file does. A missing one would be served under any case of its name.
 * @param {string} file
 */
function stateOf(file) {
  const status = attempt(() => fs.statSync(file, { bigint: true }));
  if (status) return [status.ino, status.size, status.mtimeNs, status.mode].join();
  const names = attempt(() => fs.readdirSync(path.dirname(file))) ?? [];
  return names.filter((name) => fold(name) === fold(path.basename(file))).join('/');
}

/**
 * The nearest folder above a file that exists.
 * @param {string} file
 * @returns {string}
 */
function folderOf(file) {
  const folder = path.dirname(file);
  return attempt(() => fs.statSync(folder).isDirectory()) || folder === file ? folder : folderOf(folder);
}

class Watcher {
  /** @type {Map<string, string>} Each file's state. */
  #files = new Map();
  /** @type {Map<string, fs.FSWatcher>} By folder. */
  #watches = new Map();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  /** @type {string | undefined} The first that changed, while the files are not yet at rest. */
  #changed;
  #hasComplained = false;
  #listener;

  /**
   * @param {object} listener
   * @param {(file: string) => void} listener.onChange
   * @param {(error: Error) => void} listener.onFailure Told once, of a folder that cannot be watched.
   */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {string} file As it is now. It need not exist. */
  add(file) {
    if (this.#files.has(file) || this.#files.size === MOST_FILES) return;
    this.#watchFoldersOf(file);
    this.#files.set(file, stateOf(file));
  }

  close() {
    clearTimeout(this.#timer);
    this.#unwatch();
  }

  #unwatch() {
    for (const watch of this.#watches.values()) watch.close();
    this.#watches.clear();
  }

  /** @param {string} file It may be a link into another folder. */
  #watchFoldersOf(file) {
    for (const folder of [file, attempt(() => fs.realpathSync.native(file)) ?? file].map(folderOf)) {
      if (this.#watches.has(folder)) continue;
      try {
        const notice = () => this.#compareSoon();
        this.#watches.set(folder, fs.watch(folder, notice).on('error', notice));
      } catch (error) {
        const hasVanished = /** @type {NodeJS.ErrnoException} */ (error).code === 'ENOENT';
        if (hasVanished) this.#compareSoon();
        else if (!this.#hasComplained) this.#listener.onFailure(/** @type {Error} */ (error));
        this.#hasComplained ||= !hasVanished;
      }
    }
  }

  #compareSoon() {
    this.#timer ??= setTimeout(() => this.#compare(), REST_MS);
  }

  #compare() {
    this.#timer = undefined;
    // Folders may have come, gone or been replaced.
    this.#unwatch();
    let isAtRest = true;
    for (const [file, before] of this.#files) {
      this.#watchFoldersOf(file);
      const state = stateOf(file);
      if (state === before) continue;
      this.#files.set(file, state);
      this.#changed ??= file;
      isAtRest = false;
    }

    const file = this.#changed;
    if (!isAtRest) return this.#compareSoon();
    this.#changed = undefined;
    if (file) this.#listener.onChange(file);
  }
}

module.exports = { Watcher };
