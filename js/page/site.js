// The web site that a page believes it is on: the files under a root folder, at an http: origin. It runs in
// the parent, and is all that a confined page can see of the user's files.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { unescape } = require('node:querystring');
const { fileURLToPath } = require('node:url');
const { MAX_BODY_BYTES } = require('./channel');
const { UsageError } = require('./errors');

const ORIGIN = 'http://localhost';
/** The folders of node_modules that pnpm, Vite, Yarn, Bun and Deno fill. */
const PACKAGE_STORES = ['.pnpm', '.vite', '.store', '.bun', '.deno'];
/** The types of /proc and /sys. Their files would show this process's environment, or never end. */
const KERNEL_FILE_SYSTEMS = [0x9fa0, 0x62656572];

/** @type {Record<string, string>} No charset is named, so that each file's own declaration counts. */
const CONTENT_TYPES = {
  '.html': 'text/html', '.htm': 'text/html', '.css': 'text/css', '.js': 'text/javascript',
  '.mjs': 'text/javascript', '.json': 'application/json', '.xml': 'application/xml', '.txt': 'text/plain',
  '.wasm': 'application/wasm', '.png': 'image/png', '.jpg': 'image/jpeg', '.jpeg': 'image/jpeg',
  '.gif': 'image/gif', '.webp': 'image/webp', '.bmp': 'image/bmp', '.svg': 'image/svg+xml',
  '.avif': 'image/avif', '.cjs': 'text/javascript', '.gltf': 'model/gltf+json', '.glb': 'model/gltf-binary',
  '.geojson': 'application/geo+json', '.csv': 'text/csv', '.ktx2': 'image/ktx2', '.ttf': 'font/ttf',
  '.otf': 'font/otf', '.woff': 'font/woff', '.woff2': 'font/woff2', '.mp4': 'video/mp4',
  '.webm': 'video/webm',
};

/**
 * @typedef {object} Reply
 * @property {number} status HTTP's, or 0 where a browser would have no response at all.
 * @property {string} [statusText]
 * @property {string} [url] If it is not the one that was asked for.
 * @property {Record<string, string>} [headers]
 * @property {Buffer} [body]
 * @property {string} [problem] For the user alone, as it may tell of files outside the root.
 * @property {string} [file] The one that was served or refused. For the user alone too.
 */

/**
 * A path as the user would type it.
 * @param {string} file
 */
function displayPath(file) {
  const relative = path.relative(process.cwd(), file) || '.';
  return relative.length < file.length ? relative : file;
}

/**
 * @param {string} folder
 * @param {string} file
 */
function contains(folder, file) {
  return path.relative(folder, file).split(path.sep)[0] !== '..';
}

/**
 * Undefined for whatever cannot be looked up.
 * @param {string} file
 */
function statusOf(file) {
  try {
    return fs.statSync(file);
  } catch {
    return undefined;
  }
}

/**
 * The whole file, or the one range of it that a Range header names. Tile archives are read that way.
 * @param {string} file
 * @param {string} range
 * @returns {Reply & { body: Buffer }}
 */
function readFile(file, range) {
  const [, first, last] = /^bytes=(?=\d|-\d)(\d*)-(\d*)$/.exec(range) ?? [];
  if (first === undefined) return { status: 200, statusText: 'OK', body: fs.readFileSync(file) };

  const { size } = fs.statSync(file);
  const start = first ? Number(first) : Math.max(size - Number(last), 0);
  const end = first && last ? Math.min(Number(last) + 1, size) : size;
  if (start >= end) {
    const headers = { 'content-range': `bytes */${size}` };
    return { status: 416, statusText: 'Range Not Satisfiable', headers, body: Buffer.alloc(0) };
  }
  const body = Buffer.alloc(end - start);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, body, { position: start });
  } finally {
    fs.closeSync(descriptor);
  }
  const headers = { 'content-range': `bytes ${start}-${end - 1}/${size}` };
  return { status: 206, statusText: 'Partial Content', headers, body };
}

/**
 * A page may be named by a file: URL, as a browser's address bar or `import.meta.resolve` gives it.
 * @param {string | URL} page
 */
function pathOfPage(page) {
  if (typeof page === 'string') {
    if (!/^file:\/\//i.test(page)) return page;
    if (/[?#]/.test(page)) throw new UsageError(`cannot open ${page}: leave out its query or fragment`);
  }
  try {
    return fileURLToPath(page);
  } catch {
    // Node refuses a URL that has a host, an escaped slash or a broken escape.
    throw new UsageError(`cannot open ${page}: it names no file of this machine`);
  }
}

/**
 * Names that a site takes for the same have the same folded form.
 * @param {string} name
 */
function fold(name) {
  return name.normalize().toLowerCase();
}

class Site {
  /** @type {Map<string, Map<string, string | null>>} Entries by folded name; null where two share it. */
  #listings = new Map();

  /**
   * @param {string | URL} page
   * @param {string | undefined} root
   */
  constructor(page, root) {
    if (page instanceof URL ? page.protocol !== 'file:' : /^https?:\/\//i.test(page)) {
      throw new UsageError(`cannot open ${page}: a page must be a file; save a copy, and name that`);
    }
    const file = path.resolve(pathOfPage(page));
    const status = statusOf(file);
    if (!status) throw new UsageError(`cannot open ${displayPath(file)}: there is no such file`);
    if (!status.isFile()) throw new UsageError(`cannot open ${displayPath(file)}: it is not a file`);
    if (root !== undefined && !statusOf(root)?.isDirectory()) {
      throw new UsageError(`the root ${root} is not a folder`);
    }

    // The page itself may be a link to anywhere, since the user named it.
    this.page = path.join(fs.realpathSync.native(path.dirname(file)), path.basename(file));
    this.root = fs.realpathSync.native(root ?? path.dirname(file));
    if (!contains(this.root, this.page)) {
      throw new UsageError(`${displayPath(file)} is not under the root ${displayPath(this.root)}`);
    }
    const names = path.relative(this.root, this.page).split(path.sep);
    this.pageUrl = [ORIGIN, ...names.map(encodeURIComponent)].join('/');
  }

  /**
   * The file that a URL names, whether or not it exists; undefined for a URL of another site.
   * @param {string} url
   */
  fileOf(url) {
    const parsed = URL.parse(url);
    if (parsed?.protocol !== 'http:' || parsed.origin !== ORIGIN) return undefined;
    // The page chooses how many names there are, so only those that lead somewhere are looked up.
    const names = path.normalize(`.${unescape(parsed.pathname)}`).split('/');
    let file = this.root;
    let found = 0;
    while (found < names.length && names[found] !== '..' && statusOf(file)) {
      file = this.#entry(file, names[found++]);
    }
    return path.join(file, names.slice(found).join('/'));
  }

  /**
   * The path that a URL of this site spells, in whatever case.
   * @param {string} url
   */
  spellingOf(url) {
    return path.join(this.root, unescape(new URL(url).pathname));
  }

  /**
   * Undefined for a URL of another site.
   * @param {import('./child/resource').Ask} ask
   * @returns {Reply | undefined}
   */
  serve({ url, method = 'GET', headers = {} }) {
    let file = this.fileOf(url);
    if (file === undefined) return undefined;
    if (statusOf(file)?.isDirectory()) file = this.#entry(file, 'index.html');

    const name = displayPath(file);
    try {
      const refusal = file === this.page ? undefined : this.#refusal(file);
      if (refusal) {
        return { status: 404, statusText: 'Not Found', problem: `cannot load ${name}: ${refusal}`, file };
      }
      const reply = { ...readFile(file, String(headers.range)), file };
      reply.headers = {
        ...reply.headers,
        'accept-ranges': 'bytes',
        'content-length': String(reply.body.length),
        'content-type': CONTENT_TYPES[path.extname(file).toLowerCase()] ?? 'application/octet-stream',
      };
      return method === 'HEAD' ? { ...reply, body: undefined } : reply;
    } catch (error) {
      const problem = `cannot load ${name}: ${/** @type {Error} */ (error).message}`;
      return { status: 403, statusText: 'Forbidden', problem };
    }
  }

  /**
   * Why a file is not served; undefined if it is.
   * @param {string} file
   */
  #refusal(file) {
    const outside = `it is outside the root, ${displayPath(this.root)}`;
    const relative = path.relative(this.root, file);
    if (!contains(this.root, file)) return outside;
    if (this.#isHidden(file)) return 'hidden files are not served';

    const status = statusOf(file);
    if (!status) return this.#missing(relative);
    // Node's other realpath drops `link/..` from a link's text, where the kernel goes up from link's target.
    const target = fs.realpathSync.native(file);
    if (!contains(this.root, target)) return `${outside}, by a link; see --root`;
    if (this.#isHidden(target)) return 'it is a link to a hidden file';
    const isPlain = status.isFile() && !KERNEL_FILE_SYSTEMS.includes(fs.statfsSync(target).type);
    if (!isPlain) return 'it is not a plain file';
    return status.size > MAX_BODY_BYTES ? 'it is larger than 1 GiB' : undefined;
  }

  /**
   * The hidden folders that hold the page itself do not count, nor those in which packages are kept.
   * @param {string} file
   */
  #isHidden(file) {
    const names = path.relative(path.dirname(this.page), file).split(path.sep);
    return names.some((name, i) => name.startsWith('.') && name !== '..' &&
      !(names[i - 1] === 'node_modules' && PACKAGE_STORES.includes(name)));
  }

  /**
   * A URL loses each `..` that would climb past the root, so the file that was meant may lie further up.
   * @param {string} relative
   */
  #missing(relative) {
    for (let folder = this.root; folder !== path.dirname(folder);) {
      folder = path.dirname(folder);
      const file = path.join(folder, relative);
      if (statusOf(file)?.isFile()) {
        return `there is no such file; to serve ${displayPath(file)}, use --root ${displayPath(folder)}`;
      }
    }
    return 'there is no such file';
  }

  /**
   * Pages that were written on Windows or macOS rely on names matching in any case or Unicode form.
   * @param {string} folder
   * @param {string} name
   */
  #entry(folder, name) {
    const exact = path.join(folder, name);
    if (statusOf(exact)) return exact;
    return path.join(folder, this.#listing(folder).get(fold(name)) ?? name);
  }

  /** @param {string} folder */
  #listing(folder) {
    let listing = this.#listings.get(folder);
    if (listing) return listing;
    listing = new Map();
    try {
      for (const name of fs.readdirSync(folder)) {
        listing.set(fold(name), listing.has(fold(name)) ? null : name);
      }
      this.#listings.set(folder, listing);
    } catch {
      // What cannot be listed has no other spelling to offer.
    }
    return listing;
  }
}

module.exports = { Site, displayPath, fold, pathOfPage };
