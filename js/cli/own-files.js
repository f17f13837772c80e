// Keeps the command from writing over a page or a file that one loads, as `-o %s.png` would over the cat.png
// of a cat.html. What a batch loads is known only when its last page has run, so until then it only adds
// files, and its changes to those that exist wait.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { UsageError } = require('../page/errors');

/**
 * A finished draft, or anything else that is about to happen to a file.
 * @typedef {{ file: string, commit: () => void, discard?: () => void }} Change
 */

/** @param {string} file */
const realPath = (file) => fs.existsSync(file) ? fs.realpathSync.native(file) : path.resolve(file);

class OwnFiles {
  #paths;
  #isBatch;
  /** @type {{ page: string, change: Change }[]} */
  #waiting = [];

  /** @param {string[]} pages */
  constructor(pages) {
    this.#paths = new Set(pages.map(realPath));
    this.#isBatch = pages.length > 1;
  }

  /** For each page's session. @type {(file: string, isServed: boolean) => void} */
  onFile = (file, isServed) => {
    if (isServed) this.#paths.add(realPath(file));
  };

  /**
   * Returns a file that is about to be written or removed, or else throws.
   * @param {string} file
   */
  guard(file) {
    if (!this.#paths.has(realPath(file))) return file;
    throw new UsageError(`${file} is one of ${this.#isBatch ? 'a' : 'the'} page's own files: name another`);
  }

  /**
   * Makes a page's change as soon as it is known to be safe.
   * @param {string} page
   * @param {Change} change
   */
  submit(page, change) {
    if (this.#isBatch && fs.existsSync(change.file)) this.#waiting.push({ page, change });
    else this.#make(change);
  }

  /**
   * Makes the changes that have waited, once every page has run.
   * @param {(page: string, error: Error) => void} onFailure
   */
  settle(onFailure) {
    for (const { page, change } of this.#waiting.splice(0)) {
      try {
        this.#make(change);
      } catch (error) {
        onFailure(page, /** @type {Error} */ (error));
      }
    }
  }

  /** @param {Change} change */
  #make(change) {
    try {
      this.guard(change.file);
      change.commit();
    } finally {
      change.discard?.();
    }
  }
}

module.exports = { OwnFiles, realPath };
