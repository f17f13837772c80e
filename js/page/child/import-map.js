// What a module's specifier stands for. HTML, "Module specifier resolution" and "Import maps".
'use strict';

/** @typedef {Map<string, string | null>} Specifiers URLs by specifier or prefix; null blocks one. */

/**
 * Undefined for a bare specifier, such as `three`.
 * @param {string} specifier
 * @param {string} baseUrl
 */
function urlOf(specifier, baseUrl) {
  return URL.parse(specifier, /^\.{0,2}\//.test(specifier) ? baseUrl : undefined)?.href;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function entriesOf(value, name) {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new TypeError(`${name} must be a JSON object`);
}

/**
 * The keys that are the text itself, or a prefix of it that ends in a slash; the longest first.
 * @param {Map<string, unknown>} map
 * @param {string} text
 */
function keysMatching(map, text) {
  return [...map.keys()].filter((key) => key === text || (key.endsWith('/') && text.startsWith(key)))
    .sort((a, b) => b.length - a.length);
}

class ImportMap {
  /** @type {Specifiers} */
  #imports = new Map();
  /** @type {Map<string, Specifiers>} */
  #scopes = new Map();

  /**
   * Adds the rules that no earlier map has. Throws a SyntaxError or TypeError on what is no import map.
   * @param {string} json
   * @param {string} baseUrl
   */
  add(json, baseUrl) {
    const { imports = {}, scopes = {} } = Object.fromEntries(entriesOf(JSON.parse(json), 'an import map'));
    const tables = [{ specifiers: this.#imports, rules: entriesOf(imports, '"imports"') }];
    for (const [prefix, rules] of entriesOf(scopes, '"scopes"')) {
      const url = URL.parse(prefix, baseUrl)?.href;
      if (!url) continue;
      const specifiers = this.#scopes.get(url) ?? new Map();
      this.#scopes.set(url, specifiers);
      tables.push({ specifiers, rules: entriesOf(rules, `the scope "${prefix}"`) });
    }

    for (const { specifiers, rules } of tables) {
      for (const [specifier, address] of rules) {
        const key = urlOf(specifier, baseUrl) ?? specifier;
        const url = typeof address === 'string' && urlOf(address, baseUrl);
        const valid = url && (url.endsWith('/') || !specifier.endsWith('/'));
        if (key && !specifiers.has(key)) specifiers.set(key, valid ? url : null);
      }
    }
  }

  /**
   * Throws a TypeError that says why there is no URL.
   * @param {string} specifier
   * @param {string} baseUrl The importing script's.
   */
  resolve(specifier, baseUrl) {
    const plainUrl = urlOf(specifier, baseUrl);
    const wanted = plainUrl ?? specifier;
    const failure = (/** @type {string} */ reason) =>
      new TypeError(`Failed to resolve module specifier "${specifier}": ${reason}`);

    const scoped = keysMatching(this.#scopes, baseUrl).flatMap((prefix) => this.#scopes.get(prefix) ?? []);
    for (const specifiers of [...scoped, this.#imports]) {
      const [key] = keysMatching(specifiers, wanted);
      if (key === undefined) continue;
      const address = specifiers.get(key);
      if (!address) {
        throw failure(`the import map's address for "${key}" must be a URL or begin with /, ./ or ../` +
          (key.endsWith('/') ? ', and end in /' : ''));
      }
      if (key === wanted) return address;
      const url = URL.parse(wanted.slice(key.length), address)?.href;
      if (url?.startsWith(address)) return url;
      throw failure(`it leads out of the import map's "${key}"`);
    }
    if (plainUrl) return plainUrl;
    throw failure('it must be in an import map, be a URL, or begin with /, ./ or ../');
  }
}

module.exports = { ImportMap };
