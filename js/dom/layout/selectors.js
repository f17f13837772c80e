// Matches the selectors of style sheets in one tree. jsdom's selector engine is slow to load and to run, and
// most of a library's sheet names classes that no element has; so it sees only what an index cannot settle.
'use strict';

/** @typedef {{ specificity: number, elements: Element[] }} Match Specificity is a byte a part. */

/** @type {Record<string, number>} */
const SPECIFICITIES = { '#': 2 ** 16, '.': 2 ** 8, ':': 2 ** 8, '*': 0 };

class SelectorIndex {
  /** @type {Map<string, Element[]>} By simple selector. */
  #elements = new Map();
  #root;

  /** @param {Document | ShadowRoot} root */
  constructor(root) {
    this.#root = root;
    if ('host' in root) this.#add(':host', root.host);
    else if (root.documentElement) this.#add(':root', root.documentElement);
    this.#addChildren(root);
  }

  /**
   * Nothing for a selector that does not parse: a browser drops such a rule too.
   * @param {string} list
   * @returns {Match[]}
   */
  match(list) {
    // With these, a comma may not part selectors, and a name may not be one that must be present.
    if (/[(["'\\]/.test(list)) {
      const first = /^[.#][\w-]+(?=[\s.#:[>][^,]*$)/.exec(list)?.[0];
      return first && !this.#elements.has(first) ? [] : this.#ask(list);
    }
    return list.split(',').map((selector) => selector.trim()).flatMap((selector) => {
      if (/^(\*|:root|:host|[.#][\w-]+|[a-z][a-z\d-]*)$/.test(selector)) {
        const elements = this.#elements.get(selector) ?? [];
        return [{ specificity: SPECIFICITIES[selector[0]] ?? 1, elements }];
      }
      const names = selector.match(/[.#][^\s.#:>+~]+/g) ?? [];
      const hopeless = /::|:(before|after)/.test(selector) || names.some((name) => !this.#elements.has(name));
      return hopeless ? [] : this.#ask(selector);
    });
  }

  /**
   * @param {string} key
   * @param {Element} element
   */
  #add(key, element) {
    if (!this.#elements.has(key)) this.#elements.set(key, []);
    this.#elements.get(key)?.push(element);
  }

  /** @param {ParentNode} parent */
  #addChildren(parent) {
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      this.#add('*', element);
      this.#add(element.localName, element);
      if (element.hasAttribute('id')) this.#add(`#${element.getAttribute('id')}`, element);
      for (const name of element.getAttribute('class')?.match(/\S+/g) ?? []) this.#add(`.${name}`, element);
      this.#addChildren(element);
    }
  }

  /**
   * @param {string} list
   * @returns {Match[]}
   */
  #ask(list) {
    try {
      /** @type {{ toArray(): number[], selectorString(): string }[]} */
      // @ts-expect-error The package does not export its types to `require`.
      const selectors = require('@bramus/specificity').default.calculate(list);
      return selectors.map((selector) => ({
        specificity: selector.toArray().reduce((sum, part) => sum * 256 + Math.min(part, 255), 0),
        elements: [...this.#root.querySelectorAll(selector.selectorString())],
      }));
    } catch {
      return [];
    }
  }
}

module.exports = { SelectorIndex };
