// The cascade. jsdom parses the sheets. Its own getComputedStyle will not do: it ignores media queries, lets
// the default sheet beat the page's `* { margin: 0 }`, and can take time exponential in an element's depth.
'use strict';

const { shadowRootOf } = require('../bindings');
const { rulesOf } = require('./rules');
const { SelectorIndex } = require('./selectors');
const { expand } = require('./shorthands');

/** @typedef {import('../index').Viewport} Viewport */
/** @typedef {import('./shorthands').Values} Values */
/** @typedef {{ name: string, value: string, weight: number }} Declaration */

/** @param {string} patterns Parted by spaces. */
const oneOf = (patterns) => new RegExp(`^(${patterns.replaceAll(' ', '|')})$`);

const ROOT_FONT_SIZE = 16;
const INHERITED = oneOf('--.* color cursor direction font-.* line-height (letter|word)-spacing white-space ' +
  'text-(align|anchor|indent|shadow|transform) list-style-.* (fill|stroke)(-.*)? image-rendering ' +
  'pointer-events visibility');

/** Variables may name variables. One that leads back to itself is dropped after so many rounds. */
const MAX_SUBSTITUTIONS = 8;
const MAX_VALUE_LENGTH = 4096;

// A declaration's weight is its selector's specificity, a byte for each part, plus these.
const LAYER_WEIGHT = 2 ** 24;
const INLINE_WEIGHT = 2 ** 48;
const IMPORTANT_WEIGHT = 2 ** 50;

/** @type {[string, Values][]} From the rendering section of HTML. */
const DEFAULT_SHEET = [
  ['head script style title meta link template noscript dialog', { display: 'none' }],
  ['html body div p h1 h2 h3 h4 h5 h6 ul ol dl dt dd pre hr form fieldset center blockquote figure ' +
    'figcaption header footer main nav section article aside details summary',
  { display: 'block' }],
  ['li', { display: 'list-item' }],
  ['table', { display: 'table' }],
  ['thead tbody tfoot', { display: 'table-row-group' }],
  ['tr', { display: 'table-row' }],
  ['td th', { display: 'table-cell', 'vertical-align': 'middle' }],
  ['slot', { display: 'contents' }],
  ['button input select textarea', { display: 'inline-block', 'font-size': '13.333px' }],
  ['button', { ...expand('padding', '3px 8px'), 'box-sizing': 'border-box' }],
  ['input textarea', { width: '153px', height: '21px', 'vertical-align': 'middle' }],
  ['body', expand('margin', '8px')],
  ['p ul ol dl pre', expand('margin', '1em 0')],
  ['blockquote figure', expand('margin', '1em 40px')],
  ['ul ol', { 'padding-left': '40px' }],
  ['hr', { ...expand('margin', '0.5em 0'), height: '2px' }],
  ['h1', { 'font-size': '2em', ...expand('margin', '0.67em 0') }],
  ['h2', { 'font-size': '1.5em', ...expand('margin', '0.83em 0') }],
  ['h3', { 'font-size': '1.17em', ...expand('margin', '1em 0') }],
  ['h4 h5 h6', expand('margin', '1.33em 0')],
  ['center', { 'text-align': '-webkit-center' }],
];

/** @type {Map<string, Values>} */
const DEFAULTS = new Map();
for (const [tags, values] of DEFAULT_SHEET) {
  for (const tag of tags.split(' ')) DEFAULTS.set(tag, { ...DEFAULTS.get(tag), ...values });
}

/**
 * What HTML's attributes say of an element's style.
 * @param {Element} element
 */
function hintsOf(element) {
  /** @type {Values} */
  const hints = {};
  if (element.localName === 'dialog' && element.hasAttribute('open')) hints.display = 'block';
  if (element.hasAttribute('hidden') || element.getAttribute('type') === 'hidden') hints.display = 'none';
  if (element.getAttribute('align')?.toLowerCase() === 'center') hints['text-align'] = '-webkit-center';
  if (['img', 'iframe', 'video', 'svg', 'table', 'td'].includes(element.localName)) {
    for (const side of ['width', 'height']) {
      const [, number, percent] = /^\s*([\d.]+)(%?)/.exec(element.getAttribute(side) ?? '') ?? [];
      if (number) hints[side] = number + (percent || 'px');
    }
  }
  return hints;
}

/**
 * @param {CSSStyleDeclaration} block
 * @param {number} weight
 * @returns {Declaration[]}
 */
function declarationsOf(block, weight, layerRank = 0) {
  // Among important declarations the order of layers is reversed.
  const layer = layerRank * LAYER_WEIGHT;
  return Array.from(block).map((name) => ({
    name,
    value: block.getPropertyValue(name),
    weight: weight + (block.getPropertyPriority(name) ? IMPORTANT_WEIGHT - layer : layer),
  }));
}

/**
 * @param {string} value
 * @param {Values} values Where its variables are looked up.
 */
function substitute(value, values) {
  for (let round = 0; round < MAX_SUBSTITUTIONS && value.includes('var('); round++) {
    value = value.replace(/var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g, (_, name, fallback) =>
      values[name] ?? fallback ?? '').slice(0, MAX_VALUE_LENGTH);
  }
  return value.trim();
}

/** One element's values, and their lengths in CSS pixels. */
class Style {
  /** @type {Values | undefined} */
  #inherited;

  /**
   * @param {Values} values
   * @param {Style | null} parent
   * @param {Viewport} viewport
   */
  constructor(values, parent, viewport) {
    this.values = values;
    this.viewport = viewport;
    /** @type {number} The parent's size is the base of this element's own, in ems and percentages. */
    this.fontSize = parent?.fontSize ?? ROOT_FONT_SIZE;
    this.fontSize = this.length('font-size', this.fontSize) ?? this.fontSize;
    values['font-size'] = `${this.fontSize}px`;
    /** @type {number} */
    this.rootFontSize = parent?.rootFontSize ?? this.fontSize;
  }

  /** The values that its children start from. */
  get inherited() {
    const isInherited = (/** @type {[string, unknown]} */ [name]) => INHERITED.test(name);
    return (this.#inherited ??= Object.fromEntries(Object.entries(this.values).filter(isInherited)));
  }

  /**
   * Null for `auto`, and for a percentage of nothing.
   * @param {string} name
   * @param {number | null} base What 100% is.
   * @returns {number | null}
   */
  length(name, base) {
    const text = this.values[name];
    // Mobile pages fill the screen's height so. Margins are not taken off.
    if (text === '-webkit-fill-available' && name.endsWith('height')) return base ?? this.viewport.height;
    return this.resolve(text, base);
  }

  /**
   * The same for a part of a value.
   * @param {string | undefined} text
   * @param {number | null} base
   * @returns {number | null}
   */
  resolve(text, base) {
    if (text === undefined) return null;
    if (/^[\d.]+px$/.test(text)) return parseFloat(text);
    const resolved = text.replace(/(\d*\.?\d+(?:e[+-]?\d+)?)([a-z]+|%)/gi, (_, number, unit) =>
      `${Number(number) * this.#unit(unit.toLowerCase(), base)}px`);
    const pixels = parseFloat(text.includes('(') ? require('@csstools/css-calc').calc(resolved) : resolved);
    return Number.isFinite(pixels) ? pixels : null;
  }

  /**
   * @param {string} unit
   * @param {number | null} base
   */
  #unit(unit, base) {
    const { width, height } = this.viewport;
    /** @type {Record<string, number>} */
    const units = {
      px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4,
      em: this.fontSize, ex: this.fontSize / 2, ch: this.fontSize / 2,
      rem: this.rootFontSize ?? ROOT_FONT_SIZE,
      vw: width / 100, vh: height / 100,
      vmin: Math.min(width, height) / 100, vmax: Math.max(width, height) / 100,
      '%': (base ?? NaN) / 100,
    };
    return units[unit.replace(/^[dls]v/, 'v')];
  }
}

/**
 * jsdom gives no sheet to a style element in a shadow tree.
 * @param {HTMLStyleElement} element
 */
function sheetOf({ ownerDocument, textContent }) {
  const Sheet = ownerDocument.defaultView?.CSSStyleSheet;
  const sheet = Sheet && new Sheet();
  sheet?.replaceSync?.(textContent ?? '');
  return sheet;
}

/** The styles of a document as it is now. */
class Cascade {
  /** @type {Map<Element, Declaration[]>} In the order of the sheets. */
  #declared = new Map();
  /** @type {Map<Element, Style>} */
  #styles = new Map();
  #viewport;
  #onTree;

  /**
   * @param {Document} document
   * @param {Viewport} viewport
   * @param {(root: Node) => void} onTree
   */
  constructor(document, viewport, onTree) {
    this.#viewport = viewport;
    this.#onTree = onTree;
    this.#addTree(document);
  }

  /**
   * @param {Element} element
   * @returns {Style}
   */
  styleOf(element) {
    const known = this.#styles.get(element);
    if (known) return known;
    const above = element.assignedSlot ?? element.parentElement ?? Object(element.parentNode).host;
    const style = this.#compute(element, above ? this.styleOf(above) : null);
    if (element.isConnected) this.#styles.set(element, style);
    return style;
  }

  /**
   * For text that is given a box of its own.
   * @param {Style} parent
   */
  styleOfText(parent) {
    return new Style({ ...parent.inherited }, parent, this.#viewport);
  }

  /**
   * Applies the sheets of the document, or of a shadow tree, to its own elements.
   * @param {Document | ShadowRoot} root
   */
  #addTree(root) {
    this.#onTree(root);
    const sheets = 'host' in root ? [...root.querySelectorAll('style')].map(sheetOf) : [...root.styleSheets];
    const rules = rulesOf(sheets, this.#viewport);
    if (rules.length === 0) return;
    const index = new SelectorIndex(root);
    for (const { selector, style, layer } of rules) {
      for (const { specificity, elements } of index.match(selector)) {
        let declarations;
        for (const element of elements) {
          if (!this.#declared.has(element)) this.#declared.set(element, []);
          declarations ??= declarationsOf(style, specificity, layer.rank);
          this.#declared.get(element)?.push(...declarations);
        }
      }
    }
  }

  /**
   * @param {Element} element
   * @param {Style | null} parent
   */
  #compute(element, parent) {
    const shadowRoot = shadowRootOf(element);
    if (shadowRoot) this.#addTree(shadowRoot);
    const values = { ...parent?.inherited };
    Object.assign(values, DEFAULTS.get(element.localName), hintsOf(element));

    const { style } = element.hasAttribute('style') ? /** @type {HTMLElement} */ (element) : {};
    const inline = style ? declarationsOf(style, INLINE_WEIGHT) : [];
    const declarations = [...this.#declared.get(element) ?? [], ...inline];
    declarations.sort((a, b) => a.weight - b.weight);
    for (const { name, value } of declarations) if (name.startsWith('--')) values[name] = value;
    for (const { name, value } of declarations) {
      for (const [longhand, part] of Object.entries(expand(name, substitute(value, values)))) {
        const isInitial = part === 'initial' || part === 'unset' || part === '';
        values[longhand] = part === 'inherit' ? parent?.values[longhand] : isInitial ? undefined : part;
      }
    }
    return new Style(values, parent, this.#viewport);
  }
}

module.exports = { Cascade, Style };
