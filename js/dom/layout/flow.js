// Normal flow inside one box: blocks stack with their margins collapsed, and the rest is set in lines. No
// font is read, so the width of text is an estimate; its height is that of the browsers' default font.
'use strict';

const { BOTTOM, LEFT, RIGHT, TOP } = require('./box');

/** @typedef {import('./box').Box} Box */
/** @typedef {{ text: string, x: number, baseline: number, width: number }} TextRun In its border box. */

// In ems.
const ASCENT = 0.891;
const DESCENT = 0.216;
const LINE_GAP = 0.042;
const LETTER_WIDTH = 0.45;
const SPACE_WIDTH = 0.25;
/** These are one em wide. */
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60]/gu;

/**
 * In ems.
 * @param {string} word
 */
function widthOf(word) {
  return word.replace(WIDE, '').length * LETTER_WIDTH + (word.match(WIDE)?.length ?? 0);
}

/**
 * How far a line of text reaches above and below its baseline.
 * @param {import('./styles').Style} style
 */
function strutOf(style) {
  const [ascent, descent, gap] = [ASCENT, DESCENT, LINE_GAP].map((part) => Math.round(part * style.fontSize));
  const factor = Number(style.values['line-height']);
  const height = factor >= 0
    ? factor * style.fontSize
    : style.length('line-height', style.fontSize) ?? ascent + descent + gap;
  const above = ascent + Math.floor((height - ascent - descent) / 2);
  return { above, below: height - above };
}

/**
 * @param {number} a
 * @param {number} b
 */
function collapse(a, b) {
  return Math.max(a, b, 0) + Math.min(a, b, 0);
}

/** Places children relative to their parent's border box, as they are added. */
class Flow {
  /** The height of all but the open line and the last margin. */
  #y = 0;
  /** The margin below what has been placed, which may yet collapse with the next. */
  #margin = 0;
  /** Whether nothing has parted the flow from the parent's top margin yet. */
  #atTop;
  #wanted = 0;
  #line = Flow.#emptyLine();
  #parent;
  #width;
  #quirks;
  #strut;

  static #emptyLine() {
    const [boxes, runs] = /** @type {[Box[], TextRun[]]} */ ([[], []]);
    return { boxes, runs, width: 0, hasText: false, space: 0 };
  }

  /**
   * @param {Box} parent
   * @param {number} width Of its content.
   * @param {boolean} quirks Whether the document lacks a doctype.
   */
  constructor(parent, width, quirks) {
    this.#parent = parent;
    parent.runs = [];
    this.#width = width;
    this.#quirks = quirks;
    this.#strut = strutOf(parent.style);
    this.#atTop = this.#sharesMargin(TOP);
  }

  /** @param {string} text */
  addText(text) {
    const { fontSize } = this.#parent.style;
    /** @type {TextRun | undefined} */
    let run;
    for (const [word] of text.matchAll(/[ \t\n\r\f]+|[^ \t\n\r\f]+/g)) {
      if (/^[ \t\n\r\f]/.test(word)) {
        if (this.#line.width > 0) this.#line.space = SPACE_WIDTH * fontSize;
      } else {
        const x = this.#extendLine(widthOf(word) * fontSize);
        if (run && run === this.#line.runs.at(-1)) run.text += ` ${word}`;
        else this.#line.runs.push(run = { text: word, x, baseline: 0, width: 0 });
        run.width = this.#line.width - run.x;
        this.#line.hasText = true;
      }
    }
  }

  addBreak() {
    this.#line.hasText ||= this.#line.boxes.length === 0;
    this.#endLine();
  }

  /** @param {Box} box One that has its size. */
  addInline(box) {
    box.x = this.#extendLine(box.width + box.margins('width')) + box.margin[LEFT];
    this.#line.boxes.push(box);
  }

  /** @param {Box} box One that has its size. */
  addBlock(box) {
    this.#endLine();
    const { 'margin-left': left, 'margin-right': right } = box.style.values;
    const spare = Math.max(0, this.#width - box.width - box.margins('width'));
    const centred = this.#parent.style.values['text-align'] === '-webkit-center';
    const share = left === 'auto' ? (right === 'auto' ? 0.5 : 1) : (centred ? 0.5 : 0);
    box.x = this.#parent.edge[LEFT] + box.margin[LEFT] + spare * share;
    if (left === 'auto') box.ownMargin[LEFT] = spare * share;
    if (right === 'auto') box.ownMargin[RIGHT] = spare * (1 - share);

    // Without a doctype, a heading or paragraph that opens the body loses its default margin.
    const dropsMargin = this.#quirks && this.#atTop && this.#parent.tag === 'body' &&
      /^(p|h\d|ul|ol)$/.test(box.tag);
    this.#margin = collapse(this.#margin, dropsMargin ? 0 : box.margin[TOP]);
    if (box.height > 0) this.#settleMargin();
    box.y = this.#parent.edge[TOP] + this.#y;
    this.#y += box.height;
    this.#margin = collapse(this.#margin, box.margin[BOTTOM]);
    this.#wanted = Math.max(this.#wanted, box.wanted);
  }

  /**
   * Notes where a box would have stood, had it been in the flow.
   * @param {Box} box
   */
  addOutOfFlow(box) {
    box.x = this.#parent.edge[LEFT] + this.#line.width;
    box.y = this.#parent.edge[TOP] + this.#y + (this.#atTop ? 0 : this.#margin);
  }

  /**
   * Returns the content's height and the width that it asks for.
   * @param {boolean} autoHeight
   */
  finish(autoHeight) {
    this.#endLine();
    const { margin } = this.#parent;
    if (autoHeight && this.#sharesMargin(BOTTOM)) margin[BOTTOM] = collapse(margin[BOTTOM], this.#margin);
    else this.#y += this.#margin;
    return { width: this.#wanted, height: this.#y };
  }

  /**
   * Whether the parent's margin on a side collapses with its children's (CSS 2.1, 8.3.1).
   * @param {number} side
   */
  #sharesMargin(side) {
    const { clips, edge, inLine, isItem, outOfFlow, tag } = this.#parent;
    return edge[side] === 0 && !inLine && !isItem && !outOfFlow && !clips && tag !== 'html';
  }

  #settleMargin() {
    if (this.#atTop) this.#parent.margin[TOP] = collapse(this.#parent.margin[TOP], this.#margin);
    else this.#y += this.#margin;
    this.#margin = 0;
    this.#atTop = false;
  }

  /**
   * Returns where the new piece starts in its line.
   * @param {number} width
   */
  #extendLine(width) {
    const { width: used, space } = this.#line;
    // The allowance keeps rounding from wrapping a line in a box that was sized to fit it.
    if (used > 0 && used + space + width > this.#width + 0.01) this.#endLine();
    const start = this.#line.width + this.#line.space;
    Object.assign(this.#line, { width: start + width, space: 0 });
    return start;
  }

  #endLine() {
    const { boxes, runs, width, hasText } = this.#line;
    this.#line = Flow.#emptyLine();
    if (!hasText && boxes.every((box) => box.height === 0)) return;
    this.#settleMargin();

    // Without a doctype, a line of images alone leaves no room for text.
    const strut = hasText || !this.#quirks ? this.#strut : { above: 0, below: 0 };
    const heightOf = (/** @type {Box} */ box) => box.height + box.margins('height');
    const onBaseline = (/** @type {Box} */ box) =>
      !box.floats && (box.style.values['vertical-align'] ?? 'baseline') === 'baseline';
    const aboveOf = (/** @type {Box} */ box) => heightOf(box) - (box.natural ? 0 : strut.below);
    const above = boxes.filter(onBaseline).reduce((most, box) => Math.max(most, aboveOf(box)), strut.above);

    const { edge, style } = this.#parent;
    const align = style.values['text-align'] ?? '';
    const share = align.endsWith('center') ? 0.5 : Number(align === 'right' || align === 'end');
    for (const box of boxes) {
      const floatsRight = box.floats && box.style.values.float === 'right';
      box.x += edge[LEFT] + Math.max(0, this.#width - width) * (box.floats ? Number(floatsRight) : share);
      box.y = edge[TOP] + this.#y + box.margin[TOP] + (onBaseline(box) ? above - aboveOf(box) : 0);
    }
    for (const run of runs) {
      run.x += edge[LEFT] + Math.max(0, this.#width - width) * share;
      run.baseline = edge[TOP] + this.#y + above;
      this.#parent.runs.push(run);
    }
    this.#y += boxes.reduce((most, box) => Math.max(most, heightOf(box)), above + strut.below);
    this.#wanted = Math.max(this.#wanted, width);
  }
}

module.exports = { Flow };
