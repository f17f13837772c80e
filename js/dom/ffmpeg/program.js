// Runs the ffmpeg program on one video. The video is a file without a name, on the standard input: ffmpeg can
// seek in it, nothing lies beside it for a container to refer to, and nothing is left behind.
'use strict';

const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { spawn } = require('../spawn');

/** @typedef {import('node:net').Socket} Socket */

/** @typedef {(program: string, input: string) => string[]} Confine The command that starts the program. */

/** @typedef {{ descriptor: number, confine: Confine }} VideoFile */

const MAX_FRAME_PIXELS = 8192 * 8192;
const INPUT = '/proc/self/fd/0';
const KEPT_LOG = 1 << 20;

/** The containers that browsers play. Playlists and the like, which name other files, are not among them. */
const CONTAINERS = 'mov,matroska,ogg';

function findFfmpeg() {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const file = folders.map((folder) => path.join(folder, 'ffmpeg')).find((name) => fs.existsSync(name));
  if (file) return fs.realpathSync.native(file);
  throw new Error('video takes the ffmpeg program, which is not on the PATH: `apt install ffmpeg`');
}

/**
 * Returns a descriptor that can only be read, and is the caller's to close.
 * @param {Uint8Array} bytes
 */
function createNamelessFile(bytes) {
  const name = path.join(os.tmpdir(), `rastra-${randomUUID()}`);
  const writable = fs.openSync(name, 'wx', 0o600);
  try {
    fs.unlinkSync(name);
    fs.writeFileSync(writable, bytes);
    return fs.openSync(`/proc/self/fd/${writable}`, 'r');
  } finally {
    fs.closeSync(writable);
  }
}

/** One run on a file's first video stream. It waits while its output is not read, and holds no process up. */
class Ffmpeg {
  /** What it has said, each line marked with its level. */
  log = '';
  #child;

  /**
   * @param {VideoFile} file
   * @param {string[]} inputOptions
   * @param {string[]} outputOptions They may name pipe:3, which is `notes`.
   */
  constructor({ descriptor, confine }, inputOptions, outputOptions) {
    const [command, ...args] = confine(findFfmpeg(), INPUT);
    args.push('-nostdin', '-hide_banner', '-nostats', '-loglevel', 'level+info', '-copyts',
      '-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS, '-max_pixels', String(MAX_FRAME_PIXELS),
      ...inputOptions, '-i', INPUT, '-map', '0:V:0', ...outputOptions, 'pipe:1');
    const child = spawn('ffmpeg', command, args, {
      cwd: '/',
      env: {},
      stdio: [descriptor, 'pipe', 'pipe', 'pipe'],
    });
    child.on('error', (error) => (this.log += `[error] ${error.message}\n`));
    const [, output, errors, notes] = /** @type {Socket[]} */ (/** @type {unknown} */ (child.stdio));
    this.#child = child;
    this.output = output;
    this.notes = notes;

    errors.setEncoding('utf8').on('data', (text) => {
      if (this.log.length < KEPT_LOG) this.log += text;
    });
    for (const socket of [output, errors, notes]) socket.on('error', () => {}).unref();
    child.unref();
    /** @type {Promise<unknown>} The log is complete. */
    this.silent = new Promise((resolve) => errors.on('close', resolve));
  }

  /** Why a run whose output has ended gave nothing. */
  async failure() {
    await this.silent;
    if (this.log.includes('Format not on whitelist')) return new Error('it is not MP4, WebM or Ogg');
    if (this.log.includes('matches no streams')) return new Error('it has no video track');
    // What precedes the level is an address, which differs from run to run.
    const said = this.log.match(/\[(?:error|fatal)\] (.*)/)?.[1] ?? this.log.match(/^[^[\s].*/)?.[0];
    return new Error(said?.replace(`${INPUT}: `, '').slice(0, 300) ?? 'it has no frame that can be decoded');
  }

  stop() {
    this.#child.kill('SIGKILL');
    this.output.destroy();
    this.notes.destroy();
  }
}

/**
 * The lines of a stream. Throws on one that is longer than any which ffmpeg writes.
 * @param {Socket} socket
 */
async function* linesOf(socket) {
  let rest = '';
  for await (const text of socket.setEncoding('latin1')) {
    const lines = (rest + text).split('\n');
    rest = /** @type {string} */ (lines.pop());
    if (rest.length > KEPT_LOG) throw new Error('ffmpeg wrote a line without end');
    yield* lines;
  }
}

module.exports = { Ffmpeg, MAX_FRAME_PIXELS, createNamelessFile, findFfmpeg, linesOf };
