// `document.fonts`, and the faces that a document's @font-face rules add to it.
'use strict';

const { define } = require('../bindings');
const { decodeSheet } = require('../text');
const { faces } = require('./face');
const { faceSetOf, familiesIn } = require('./face-set');

/** @typedef {import('../realm').Realm} Realm */

const FONT_FACE_RULE = 5;

/**
 * The sheets that have @font-face rules of their own.
 * @param {any} sheet
 * @returns {Generator<CSSStyleSheet>}
 */
function* sheetsWithFaces(sheet) {
  const rules = [...sheet.cssRules];
  if (rules.some(({ type }) => type === FONT_FACE_RULE)) yield sheet;
  for (const { styleSheet } of rules) if (styleSheet) yield* sheetsWithFaces(styleSheet);
}

/**
 * The descriptors of each @font-face rule. They are read from the text, since jsdom drops `src`.
 * @param {string} text
 * @param {string} base What the sheet's URLs are relative to.
 * @returns {Record<string, string>[]}
 */
function parseFaces(text, base) {
  const blocks = text.replace(/\/\*.*?\*\//gs, '').matchAll(/@font-face\s*\{([^}]*)\}/gi);
  return [...blocks].map(([, block]) => {
    const declarations = block.matchAll(/([\w-]+)\s*:((?:url\([^)]*\)|[^;])*)/gi);
    return Object.fromEntries([...declarations].map(([, name, value]) => [
      name.toLowerCase().replace(/^font-/, '').replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
      value.trim().replace(/url\(\s*(["']?)(.*?)\1\s*\)/gis, (_, __, url) => `url("${URL.parse(url, base) ?? url}")`),
    ]));
  });
}

/**
 * @param {Realm} realm
 * @param {import('../layout').LiveLayout} layout
 */
function installDocumentFonts(realm, layout) {
  const { document } = realm.global;
  const set = faceSetOf(realm);
  /** @type {Map<CSSStyleSheet, import('./face').Face[]>} The sheets that have been seen, and their faces. */
  const known = new Map();

  /**
   * @param {CSSStyleSheet} sheet
   * @param {CSSStyleSheet} topSheet The document's sheet that is it or imports it.
   */
  function addFaces(sheet, topSheet) {
    const owner = /** @type {any} */ (sheet.ownerNode);
    const url = sheet.href ?? owner?.href;
    /** @param {string} text */
    const add = (text) => {
      for (const { family, src, ...descriptors } of parseFaces(text, url ?? document.baseURI)) {
        if (!family || !src || !known.has(topSheet)) continue;
        const face = realm.stateOf(faces, new (realm.get('FontFace'))(family, src, descriptors));
        known.get(topSheet)?.push(face);
        set.add(face);
      }
    };
    if (!url) return add(owner?.textContent ?? '');
    const response = realm.host.request(url, {});
    if ('body' in response) add(decodeSheet(response.body, document.characterSet));
  }

  set.refresh = () => {
    const sheets = [...document.styleSheets];
    for (const [sheet, declared] of known) {
      if (sheets.includes(sheet)) continue;
      known.delete(sheet);
      for (const face of declared) set.delete(face);
    }
    for (const topSheet of sheets.filter((sheet) => !known.has(sheet))) {
      const found = [...sheetsWithFaces(topSheet)];
      // A sheet that imports another may not have it yet.
      if (found.length > 0 || document.readyState === 'complete') known.set(topSheet, []);
      for (const sheet of found) addFaces(sheet, topSheet);
    }
  };

  /** Pages load a font for their canvas by setting some text in it. */
  function loadFacesOfText() {
    if (!set.members.some(({ status }) => status === 'unloaded')) return;
    for (const { contents, style } of layout.current().boxes.values()) {
      if (!contents.some((content) => typeof content === 'string' && content.trim())) continue;
      for (const face of set.matching(familiesIn(style.values['font-family'] ?? ''))) face.load();
    }
  }
  document.addEventListener('DOMContentLoaded', loadFacesOfText);
  document.addEventListener('load', ({ target }) => {
    if (/** @type {Element} */ (target).localName === 'link') loadFacesOfText();
  }, true);

  define(realm.global.Document.prototype, {
    get fonts() {
      loadFacesOfText();
      return realm.get('fonts');
    },
  });
}

module.exports = { installDocumentFonts };
