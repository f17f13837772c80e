// Files that appear whole or not at all. A draft is written under a hidden name beside its file, and takes
// the file's place when it is complete. An earlier file stays as it was until then, and passes on its
// permissions.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const PERMISSIONS = 0o777;

/** @type {Set<Draft>} */
const unfinished = new Set();

class Draft {
  /** @readonly */
  file;
  #target = '';
  #temporary = '';
  /** For a program that writes the draft itself. */
  descriptor = -1;
  /** The bytes appended so far. */
  length = 0;

  /**
   * Makes the file's folder if need be.
   * @param {string} file
   */
  constructor(file) {
    this.file = file;
    this.#attempt(() => {
      const existing = fs.statSync(file, { throwIfNoEntry: false });
      if (existing && !existing.isFile()) {
        throw new Error(`it is ${existing.isDirectory() ? 'a directory' : 'not an ordinary file'}`);
      }
      // Renaming onto a link would replace the link, not the file that it names.
      this.#target = existing ? fs.realpathSync.native(file) : file;
      const folder = path.dirname(this.#target);
      fs.mkdirSync(folder, { recursive: true });
      this.#temporary = path.join(folder, `.rastra-${crypto.randomUUID()}.tmp`);
      this.descriptor = fs.openSync(this.#temporary, 'wx');
      unfinished.add(this);
      if (existing) fs.fchmodSync(this.descriptor, existing.mode & PERMISSIONS);
    });
  }

  /** @param {Uint8Array} bytes */
  append(bytes) {
    this.#attempt(() => fs.writeFileSync(this.descriptor, bytes));
    this.length += bytes.length;
  }

  /**
   * Writes over the start, for a header that tells what only the end knows.
   * @param {Uint8Array} bytes
   */
  amend(bytes) {
    this.#attempt(() => fs.writeSync(this.descriptor, bytes, 0, bytes.length, 0));
  }

  /** Ends the writing, so that any number of drafts can wait to be committed. */
  seal() {
    this.#attempt(() => this.#close());
    return this;
  }

  /** Takes a sealed draft. */
  commit() {
    this.#attempt(() => {
      fs.renameSync(this.#temporary, this.#target);
      unfinished.delete(this);
    });
  }

  /** Does nothing to a draft that is committed. */
  discard() {
    if (!unfinished.delete(this)) return;
    fs.rmSync(this.#temporary, { force: true });
    this.#close();
  }

  /**
   * Discards the draft, and gives the error to throw.
   * @param {string} reason
   */
  fail(reason) {
    this.discard();
    return new Error(`cannot write ${this.file}: ${reason}`);
  }

  #close() {
    const { descriptor } = this;
    this.descriptor = -1;
    if (descriptor >= 0) fs.closeSync(descriptor);
  }

  /** @param {() => void} action */
  #attempt(action) {
    try {
      action();
    } catch (error) {
      throw this.fail(/** @type {Error} */ (error).message.replace(/^\w+: |, \w+( '.*)?$/gs, ''));
    }
  }
}

/**
 * Gives a sealed draft.
 * @param {string} file
 * @param {Uint8Array} bytes
 */
function draftOf(file, bytes) {
  const draft = new Draft(file);
  draft.append(bytes);
  return draft.seal();
}

/** For a process that is about to end. */
function discardDrafts() {
  for (const draft of unfinished) draft.discard();
}

module.exports = { Draft, discardDrafts, draftOf };
