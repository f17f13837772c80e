// The ES modules of one scope. A graph is fetched and parsed whole, then linked, and only then evaluated, so
// that none of it runs unless all of it can.
'use strict';

const vm = require('node:vm');
const { currentStack } = require('../../dom/bindings');
const { decodeText } = require('../../dom/text');
const { ImportMap } = require('./import-map');
const { parseJson } = require('./json');
const { isOk } = require('./resource');

/** @typedef {import('../../dom').Cause} Cause */

/**
 * @typedef {object} Source
 * @property {string} source
 * @property {string} url
 * @property {string} [baseUrl] This and the offsets are for a script that is written in its page.
 * @property {number} [lineOffset]
 * @property {number} [columnOffset]
 */

/**
 * @typedef {object} Entry
 * @property {vm.Module} module
 * @property {Map<string, string>} imports The URL for each of its specifiers.
 * @property {(specifier: string) => Cause} causeOf Where it imports that.
 */

/** A file of a graph did not load. That has been reported, and is no exception of the page's. */
class FetchFailure extends Error {}

/**
 * Node knows where a module's syntax error is, but heads a stack with that only when a script throws it.
 * @param {unknown} error
 */
function withPlace(error) {
  try {
    vm.runInNewContext('throw error', { error });
  } catch {
    // It is the same error.
  }
  return error;
}

class ModuleMap {
  importMap = new ImportMap();
  /** @type {Map<string, Entry | { error: unknown }>} By the URL that was asked for. */
  #entries = new Map();
  /** @type {WeakMap<vm.Module, Entry>} */
  #entryOf = new WeakMap();
  /** @type {Promise<unknown>} Node cannot link two graphs at once that share a module. */
  #lastLink = Promise.resolve();
  #scope;

  /** @param {import('./scope').Scope} scope */
  constructor(scope) {
    this.#scope = scope;
  }

  /**
   * Makes ready the graph of a script element or a worker. The promise does not wait for the loop. It gives
   * a function that runs the graph, or reports why it cannot; or null if a file did not load.
   * @param {{ url: string, cause: Cause } | Source} root
   * @returns {Promise<(() => void) | null>}
   */
  async prepare(root) {
    const scope = this.#scope;
    try {
      const entry = 'cause' in root ? this.#fetch(root.url, root.cause) : this.#parse(root);
      const module = await this.#link(entry);
      return () => module.evaluate().catch((error) => scope.reportException(error));
    } catch (error) {
      return error instanceof FetchFailure ? null : () => scope.reportException(error);
    }
  }

  /**
   * import()
   * @param {string} specifier
   * @param {string} baseUrl
   */
  async import(specifier, baseUrl) {
    const scope = this.#scope;
    const cause = { stack: currentStack() };
    const link = async () => this.#link(this.#fetch(this.#resolve(specifier, baseUrl, cause), cause));
    const module = await scope.settleInTask(link()).catch((error) => {
      throw error instanceof FetchFailure ? this.#typeError(error.message, cause) : error;
    });
    await module.evaluate();
    return module;
  }

  /**
   * Throws on a syntax error, and on a specifier that stands for nothing.
   * @param {Source} file
   * @returns {Entry}
   */
  #parse({ source, url, baseUrl = url, lineOffset = 0, columnOffset = 0 }) {
    const resolve = (/** @type {unknown} */ specifier) => this.#resolve(String(specifier), baseUrl, {});
    let module;
    try {
      module = new vm.SourceTextModule(source, {
        context: this.#scope.global,
        identifier: url,
        lineOffset,
        columnOffset,
        initializeImportMeta: (meta) => Object.assign(meta, { url: baseUrl, resolve }),
        ...this.#scope.scriptOptions(baseUrl),
      });
    } catch (error) {
      throw withPlace(error);
    }

    // V8 does not tell where an import stands. It is as good as always where its specifier is first quoted.
    const causeOf = (/** @type {string} */ specifier) => ({
      get stack() {
        const offsets = ['"', "'"].map((quote) => source.indexOf(quote + specifier + quote));
        const offset = Math.min(...offsets.filter((at) => at >= 0), source.length);
        return `${url}:${lineOffset + source.slice(0, offset).split('\n').length}\n`;
      },
    });
    const imports = new Map(module.dependencySpecifiers.map((specifier) =>
      [specifier, this.#resolve(specifier, baseUrl, causeOf(specifier))]));
    return { module, imports, causeOf };
  }

  /**
   * @param {string} specifier
   * @param {string} baseUrl
   * @param {Cause} cause
   */
  #resolve(specifier, baseUrl, cause) {
    try {
      return this.importMap.resolve(specifier, baseUrl);
    } catch (error) {
      throw this.#typeError(/** @type {Error} */ (error).message, cause);
    }
  }

  /**
   * @param {string} message
   * @param {Cause} cause
   */
  #typeError(message, { stack }) {
    const error = new this.#scope.realm.TypeError(message);
    if (stack) error.stack = stack.replace(/^Error$/m, () => String(error));
    return error;
  }

  /**
   * A URL is fetched once, and fails in the same way ever after.
   * @param {string} url
   * @param {Cause} cause
   */
  #fetch(url, cause) {
    let entry = this.#entries.get(url);
    try {
      entry ??= this.#load(url, cause);
    } catch (error) {
      entry = { error };
    }
    this.#entries.set(url, entry);
    if ('error' in entry) throw entry.error;
    return entry;
  }

  /**
   * @param {string} url
   * @param {Cause} cause
   * @returns {Entry}
   */
  #load(url, cause) {
    const { global, realm, services } = this.#scope;
    const resource = services.network.load({ url }, cause);
    if (!isOk(resource)) throw new FetchFailure(`Failed to fetch the module ${url}`);
    if (!/^[^;]*[/+]json\b/.test(resource.headers['content-type'] ?? '')) {
      return this.#parse({ source: decodeText(resource.body), url: resource.url });
    }
    const value = parseJson(realm, resource.body, resource.url);
    const module = new vm.SyntheticModule(['default'], function () {
      this.setExport('default', value);
    }, { context: global, identifier: url });
    return { module, imports: new Map(), causeOf: () => cause };
  }

  /**
   * Fetches at once what the root needs, and links it all.
   * @param {Entry} root
   */
  #link(root) {
    const graph = new Set([root]);
    for (const entry of graph) {
      this.#entryOf.set(entry.module, entry);
      if (entry.module.status !== 'unlinked') continue;
      for (const [specifier, url] of entry.imports) graph.add(this.#fetch(url, entry.causeOf(specifier)));
    }

    /** @type {vm.ModuleLinker} */
    const find = (specifier, importer) =>
      this.#fetch(String(this.#entryOf.get(importer)?.imports.get(specifier)), {}).module;
    const { module } = root;
    const linked = this.#lastLink.then(async () => {
      const failed = [...graph].find((entry) => entry.module.status === 'errored');
      if (failed) throw failed.module.error;
      if (module.status !== 'unlinked') return module;
      await module.link(find).catch((error) => Promise.reject(withPlace(error)));
      return module;
    });
    this.#lastLink = linked.catch(() => {});
    return linked;
  }
}

module.exports = { ModuleMap };
