// Flattens style sheets into the rules that apply: through imports, media queries, layers and nesting.
'use strict';

const { matchesMedia } = require('./media');

/** @typedef {{ selector: string, style: CSSStyleDeclaration, layer: Layer }} Rule */

/** A cascade layer (CSS Cascade 5). The outermost holds the rules that are in none. */
class Layer {
  /** Of two rules, that whose layer has the higher rank wins. */
  rank = 0;
  /** @type {Map<string | symbol, Layer>} In the order in which they were first named. */
  #inner = new Map();

  /** @param {string} path Names parted by dots. Each layer that has none is a new one. */
  enter(path) {
    return (path ? path.split('.') : [Symbol()]).reduce((/** @type {Layer} */ outer, name) => {
      const layer = outer.#inner.get(name) ?? new Layer();
      outer.#inner.set(name, layer);
      return layer;
    }, this);
  }

  /**
   * Ranks the layers within, and then this one. Returns the next free rank.
   * @param {number} next
   */
  assignRanks(next) {
    for (const layer of this.#inner.values()) next = layer.assignRanks(next);
    this.rank = next;
    return next + 1;
  }
}

/**
 * A nested selector, written out. jsdom has put an ampersand wherever one is implied.
 * @param {string} selector
 * @param {string} outer
 */
function unnest(selector, outer) {
  if (!outer) return selector;
  // Without :is(), a selector of classes that no element has is cheap to dismiss.
  return selector.replaceAll('&', (_, at) => at === 0 && !outer.includes(',') ? outer : `:is(${outer})`);
}

/**
 * In the order of the sheets.
 * @param {(CSSStyleSheet | undefined)[]} sheets
 * @param {import('../index').Viewport} viewport
 */
function rulesOf(sheets, viewport) {
  /** @type {Rule[]} */
  const rules = [];

  /**
   * @param {any} item A sheet, or a rule of any kind.
   * @param {string} outer The selector of the style rule that it is in, if any.
   * @param {Layer} layer
   */
  function visit(item, outer, layer) {
    if (!item || item.disabled || !matchesMedia(item.media?.mediaText ?? '', viewport)) return;
    if (!item.media && item.conditionText?.startsWith('not ')) return;
    for (const name of item.nameList ?? []) layer.enter(name);
    const layerName = item.constructor.name === 'CSSLayerBlockRule' ? item.name : item.layerName;
    if (typeof layerName === 'string') layer = layer.enter(layerName);

    const selector = item.selectorText ? unnest(item.selectorText, outer) : outer;
    if (selector && item.style) rules.push({ selector, style: item.style, layer });
    for (const inner of (item.styleSheet ?? item).cssRules ?? []) visit(inner, selector, layer);
  }

  const outermost = new Layer();
  for (const sheet of sheets) visit(sheet, '', outermost);
  outermost.assignRanks(0);
  return rules;
}

module.exports = { rulesOf };
