// Prints the results as Markdown tables, a row at a time, and judges them against their targets.
'use strict';

/** Prints the head, and returns what prints a row. @param {string} title @param {string[]} columns */
function startTable(title, columns, firstWidth = 12) {
  const widths = columns.map((column, i) => Math.max(column.length, i ? 7 : firstWidth));
  /** @param {(string | number)[]} cells */
  function printRow(cells) {
    const texts = cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(2) : cell));
    const padded = texts.map((text, i) => (i ? text.padStart(widths[i]) : text.padEnd(widths[i])));
    console.log(`| ${padded.join(' | ')} |`);
  }
  console.log(`\n## ${title}\n`);
  printRow(columns);
  printRow(widths.map((width, i) => (i ? ':'.padStart(width, '-') : '-'.repeat(width))));
  return printRow;
}

/**
 * The verdict on a target that each of the named figures must meet.
 * @param {string} target @param {[string, number][]} figures @param {(figure: number) => boolean} meets
 */
function judge(target, figures, meets) {
  const misses = figures.filter(([, figure]) => !meets(figure));
  const list = misses.map(([name, figure]) => `${name} ${figure.toFixed(2)}`).join(', ');
  return misses.length ? `MISSED: ${target} (${list})` : `Met: ${target}`;
}

module.exports = { judge, startTable };
