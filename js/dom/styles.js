// The cascade, for the few properties that size and place boxes. jsdom parses the sheets and matches the
// selectors. Its own getComputedStyle will not do: it ignores media queries and lets the default sheet beat
// the page's `* { margin: 0 }`.
'use strict';

const { matchesMedia } = require('./media');

/** @typedef {import('./index').Viewport} Viewport */
/** @typedef {Record<string, string | undefined>} Values */
/** @typedef {{ name: string, value: string, weight: number }} Declaration */

/** @param {string} patterns Parted by spaces. */
const oneOf = (patterns) => new RegExp(`^(${patterns.replaceAll(' ', '|')})$`);

const SIDES = ['top', 'right', 'bottom', 'left'];
const ROOT_FONT_SIZE = 16;
const INHERITED = oneOf('--.* line-height text-align pointer-events visibility');
const USED = oneOf('--.* line-height text-align pointer-events visibility font-size vertical-align ' +
  'display position float top right bottom left inset z-index overflow box-sizing aspect-ratio ' +
  '(min-|max-)?(width|height) (margin|padding)-.* border-.*-(width|style)');

// A declaration's weight is its selector's specificity, a byte for each part, plus these.
const INLINE_WEIGHT = 2 ** 24;
const IMPORTANT_WEIGHT = 2 ** 25;

/**
 * @param {string} prefix
 * @param {string} value One to four words, as `margin` takes them.
 */
function sides(prefix, value) {
  const [top, right = top, bottom = top, left = right] = value.match(/(?:[^\s(]|\(.*?\)(?=\s|$))+/g) ?? [];
  return Object.fromEntries([top, right, bottom, left].map((length, i) => [prefix + SIDES[i], length]));
}

/** @type {[string, Values][]} From the rendering section of HTML. */
const DEFAULT_SHEET = [
  ['head script style title meta link template noscript dialog', { display: 'none' }],
  ['html body div p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd pre hr form fieldset center blockquote figure ' +
    'figcaption header footer main nav section article aside details summary table tbody thead tr',
  { display: 'block' }],
  ['td th', { display: 'inline-block', 'vertical-align': 'middle' }],
  ['button input select textarea', { display: 'inline-block', 'font-size': '13.333px' }],
  ['button', sides('padding-', '3px 8px')],
  ['input textarea', { width: '153px', height: '21px', 'vertical-align': 'middle' }],
  ['body', sides('margin-', '8px')],
  ['p ul ol dl pre', sides('margin-', '1em 0')],
  ['blockquote figure', sides('margin-', '1em 40px')],
  ['ul ol', { 'padding-left': '40px' }],
  ['hr', { ...sides('margin-', '0.5em 0'), height: '2px' }],
  ['h1', { 'font-size': '2em', ...sides('margin-', '0.67em 0') }],
  ['h2', { 'font-size': '1.5em', ...sides('margin-', '0.83em 0') }],
  ['h3', { 'font-size': '1.17em', ...sides('margin-', '1em 0') }],
  ['h4 h5 h6', sides('margin-', '1.33em 0')],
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
  if (element.hasAttribute('hidden')) hints.display = 'none';
  if (element.getAttribute('align')?.toLowerCase() === 'center') hints['text-align'] = '-webkit-center';
  if (['img', 'iframe', 'video', 'table', 'td'].includes(element.localName)) {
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
function declarationsOf(block, weight) {
  return [...block].filter((name) => USED.test(name)).map((name) => ({
    name,
    value: block.getPropertyValue(name),
    weight: weight + (block.getPropertyPriority(name) ? IMPORTANT_WEIGHT : 0),
  }));
}

/**
 * @param {any} group A sheet, or a rule that holds rules.
 * @param {Viewport} viewport
 * @returns {Generator<CSSStyleRule>}
 */
function* styleRules(group, viewport) {
  if (!group || group.disabled || !matchesMedia(group.media?.mediaText ?? '', viewport)) return;
  for (const rule of (group.styleSheet ?? group).cssRules ?? []) {
    if (rule.selectorText) yield rule;
    else yield* styleRules(rule, viewport);
  }
}

/**
 * None for a selector that does not parse: a browser drops such a rule too.
 * @param {Document} document
 * @param {string} selectorList
 */
function matchesOf(document, selectorList) {
  try {
    /** @type {{ toArray(): number[], selectorString(): string }[]} */
    // @ts-expect-error The package does not export its types to `require`.
    const selectors = require('@bramus/specificity').default.calculate(selectorList);
    return selectors.map((selector) => ({
      specificity: selector.toArray().reduce((sum, part) => sum * 256 + Math.min(part, 255), 0),
      elements: document.querySelectorAll(selector.selectorString()),
    }));
  } catch {
    return [];
  }
}

/** One element's values, and their lengths in CSS pixels. */
class Style {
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
    /** @type {number} */
    this.rootFontSize = parent?.rootFontSize ?? this.fontSize;
  }

  /**
   * Null for `auto`, and for a percentage of nothing.
   * @param {string} name
   * @param {number | null} base What 100% is.
   * @returns {number | null}
   */
  length(name, base) {
    const text = this.values[name];
    if (text === undefined) return null;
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

/** The styles of a document as it is now. */
class Cascade {
  /** @type {Map<Element, Declaration[]>} In the order of the sheets. */
  #declared = new Map();
  #viewport;

  /**
   * @param {Document} document
   * @param {Viewport} viewport
   */
  constructor(document, viewport) {
    this.#viewport = viewport;
    for (const rule of [...document.styleSheets].flatMap((sheet) => [...styleRules(sheet, viewport)])) {
      if (![...rule.style].some((name) => USED.test(name))) continue;
      for (const { specificity, elements } of matchesOf(document, rule.selectorText)) {
        const declarations = declarationsOf(rule.style, specificity);
        for (const element of elements) {
          if (!this.#declared.has(element)) this.#declared.set(element, []);
          this.#declared.get(element)?.push(...declarations);
        }
      }
    }
  }

  /**
   * @param {Element} element
   * @param {Style | null} parent
   */
  styleOf(element, parent) {
    const inherited = Object.entries(parent?.values ?? {}).filter(([name]) => INHERITED.test(name));
    /** @type {Values} */
    const values = Object.fromEntries(inherited);
    Object.assign(values, DEFAULTS.get(element.localName), hintsOf(element));

    const { style } = element.hasAttribute('style') ? /** @type {HTMLElement} */ (element) : {};
    const inline = style ? declarationsOf(style, INLINE_WEIGHT) : [];
    const declarations = [...this.#declared.get(element) ?? [], ...inline];
    for (const { name, value } of declarations.sort((a, b) => a.weight - b.weight)) {
      if (name === 'inset') Object.assign(values, sides('', value));
      else values[name] = value === 'inherit' ? parent?.values[name] : value;
    }
    for (const [name, value] of Object.entries(values)) {
      values[name] = value?.replace(/var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)/g, (_, variable, fallback) =>
        values[variable] ?? fallback ?? '');
    }
    return new Style(values, parent, this.#viewport);
  }
}

module.exports = { Cascade, SIDES, Style };
