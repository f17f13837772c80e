// What the viewer tells beside the picture: a command's counts, inputs and shaders, findings, and a pixel.

import { counted, element, grouped, placeOf, timeOf } from './elements.mjs';

/** @typedef {import('../index.js').Contents} Contents */
/** @typedef {Contents['commands'][number]} Command */
/** @typedef {import('../../types.js').Finding} Finding */
/** @typedef {import('./elements.mjs').Child} Child */

/** What each step at which a draw can vanish means. @type {Record<string, string>} */
const VANISHED = {
  empty: 'It has too few vertices for a primitive.',
  'not-finite': 'Its positions are not finite numbers.',
  clipped: 'It lies outside clip space.',
  degenerate: 'Its primitives have no area.',
  culled: 'It faces the way that is culled.',
  'rasterizer-discard': 'RASTERIZER_DISCARD is enabled.',
  viewport: 'The viewport misses the target.',
  'no-coverage': 'It covers no sample.',
  scissored: 'It lies outside the scissor box.',
  discarded: 'The shader discards every fragment.',
  stencil: 'It fails the stencil test.',
  depth: 'It fails the depth test.',
  masked: 'The masks let nothing be written.',
  unchanged: 'It leaves every pixel as it was.',
};

/** Each total, and the counts that are lost from it, in the pipeline's order. */
const FUNNELS = {
  primitives: { notFinite: 'not finite', clipped: 'clipped', degenerate: 'degenerate', culled: 'culled' },
  samples: { scissored: 'scissored', discarded: 'discarded', stencil: 'stencil test', depth: 'depth test' },
};

const GLSL =
  /(\/\/.*|^\s*#\s*\w+)|\b(attribute|varying|uniform|in|out|const|precision|layout|struct|if|else|for|while|return|discard|void|bool|float|u?int|[biu]?vec\d|mat\d(?:x\d)?|[iu]?sampler\w+)\b/g;

/**
 * A matrix has its columns side by side.
 * @param {(number | string)[]} values
 */
function formatValues(values, type = '') {
  const texts = values.map((value) =>
    String(typeof value === 'number' ? Number(value.toPrecision(4)) : value),
  );
  const [, columns, rows = columns] =
    /^mat(\d)(?:x(\d))?$/
      .exec(type)
      ?.map(Number)
      .filter((n, i) => !i || n) ?? [];
  if (texts.length !== columns * rows) return texts.join(', ');
  const widthOf = (/** @type {number} */ column) =>
    Math.max(...texts.slice(column * rows, (column + 1) * rows).map(({ length }) => length));
  return Array.from({ length: rows }, (_, row) =>
    texts
      .filter((__, i) => i % rows === row)
      .map((text, column) => text.padStart(widthOf(column)))
      .join(' '),
  ).join('\n');
}

/** @type {(title: string, rows: Child[][]) => Child[]} */
function section(title, rows) {
  const body = rows.map((cells) => element('tr', ...cells.map((cell) => element('td', cell))));
  return rows.length > 0 ? [element('h2', title), element('table', ...body)] : [];
}

/** @param {Partial<import('../../types.js').Location>} location */
function quoteOf({ line, quote, mark }) {
  if (!quote) return undefined;
  const start = mark ?? quote.length;
  const [marked] = /^(?:[\w$]+|.?)/su.exec(quote.slice(start)) ?? [''];
  return element(
    'pre',
    element('span.number', String(line)),
    quote.slice(0, start).trimStart(),
    element('mark', marked),
    quote.slice(start + marked.length),
  );
}

/** @param {Finding} finding */
export function findingView(finding) {
  const { type, text, count, fix, notes, consequences } = finding;
  return element(
    `div.finding.${type}`,
    element('p.dim', `${placeOf(finding)} · ${type}${count > 1 ? ` · ${grouped(count)} times` : ''}`),
    element('p', text),
    quoteOf(finding),
    fix && element('p.good', `Fix: ${fix}`),
    ...notes.flatMap((note) => [element('p.dim', `${placeOf(note)} ${note.text}`), quoteOf(note)]),
    ...consequences.map((next) => element('p.dim', `So, at ${placeOf(next)}: ${next.text.split('\n')[0]}`)),
  );
}

/** @type {(label: string, count: number, total: number, kind: string, before?: number) => HTMLElement} */
function stageView(label, count, total, kind, before = 0) {
  const bar = element('div.bar');
  bar.style.width = `${(100 * count) / (total || 1)}%`;
  bar.style.marginLeft = `${(100 * before) / (total || 1)}%`;
  const sign = kind === 'warning' ? '−' : '';
  return element(
    `div.stage.${count > 0 ? kind : 'dim'}`,
    element('span', label),
    element('div', count > 0 && bar),
    element('span', count > 0 ? sign + grouped(count) : '0'),
  );
}

/** @param {Record<string, number>} counts */
function funnelViews(counts) {
  return Object.entries(FUNNELS).flatMap(([name, losses]) => {
    const total = counts[name] ?? 0;
    let left = total;
    const rows = Object.entries(losses).map(([key, label]) =>
      stageView(label, counts[key] ?? 0, total, 'warning', (left -= counts[key] ?? 0)),
    );
    const last = stageView(name === 'samples' ? 'passed' : 'rasterised', left, total, 'good');
    return [element('h2', name), stageView('in all', total, total, 'total'), ...rows, last];
  });
}

/** @type {(command: Command, contents: Contents) => Child[]} */
export function pipelinePanel(
  { call, mode, at, counts, vanished, cleared, state, milliseconds, inputs },
  { findings },
) {
  const isHere = (/** @type {import('../../types.js').Note} */ other) => placeOf(other) === placeOf(at);
  const facts = [
    mode,
    counts && `${grouped(counts.vertices)} vertices`,
    Number(counts?.instances) > 1 && `${counts?.instances} instances`,
    counts?.changed !== undefined && `${counted(counts.changed, 'pixel')} changed`,
    timeOf(milliseconds),
  ];
  return [
    element('h2', 'Call'),
    element('p', element('b', call), element('span.dim', ` at ${placeOf(at)}`)),
    quoteOf({ ...at, mark: undefined }),
    at.caller && element('div.dim', `called from ${placeOf(at.caller)}`),
    at.caller && quoteOf({ ...at.caller, mark: undefined }),
    element('div.dim', facts.filter(Boolean).join(' · ')),
    vanished && element('p.warning', `This draw leaves no mark. ${VANISHED[vanished] ?? ''}`),
    ...findings
      .filter((finding) => [finding, ...finding.notes, ...finding.consequences].some(isHere))
      .map(findingView),
    ...(counts ? funnelViews(counts) : []),
    ...section(
      'Cleared to',
      Object.entries(cleared ?? {}).map(([name, value]) => [name, formatValues([value ?? []].flat())]),
    ),
    ...section(
      'Undefined inputs',
      inputs.map(({ name, kind }) => [kind.replaceAll('-', ' '), name]),
    ),
    ...section('State', Object.entries(state)),
  ];
}

/** @type {(name: string, type: string) => HTMLElement} */
const declared = (name, type) => element('span', name, element('span.dim', ` ${type}`));

/** @type {(command: Command, contents: Contents) => Child[]} */
export function inputsPanel({ uniforms, attributes, textures }, { pictures }) {
  const textureViews = textures.map(({ name, unit, width, height, format, problem, picture }) => {
    const src = pictures[picture ?? -1]?.color;
    return element(
      'div.texture',
      src && Object.assign(element('img'), { src, alt: name }),
      element(
        'div',
        element('b', name),
        element('p.dim', `unit ${unit} · ${width} × ${height} · ${format}`),
        problem && element('p.warning', problem),
      ),
    );
  });
  return [
    ...(textures.length > 0 ? [element('h2', 'Textures'), ...textureViews] : []),
    ...section(
      'Attributes',
      attributes.map(({ name, type, source }) => [declared(name, type), source]),
    ),
    ...section(
      'Uniforms',
      uniforms.map(({ name, type, values, isSet }) => [
        declared(name, type),
        isSet
          ? element(`div.${type.startsWith('mat') ? 'matrix' : 'values'}`, formatValues(values, type))
          : element('span.warning', 'never set'),
      ]),
    ),
  ];
}

/** @param {string} source */
function shaderView(source) {
  const view = element('pre');
  for (const [index, line] of source.split(/\r\n?|\n/).entries()) {
    // split() gives the text between matches, and after each its two groups.
    const parts = line
      .split(GLSL)
      .map(
        (part, i) => part && (i % 3 === 0 ? part : element(i % 3 === 1 ? 'span.dim' : 'span.keyword', part)),
      );
    view.append(element('div', element('span.number', String(index + 1)), ...parts));
  }
  return view;
}

/** @type {(command: Command, contents: Contents) => Child[]} */
export function shadersPanel({ program }, { programs }) {
  const { vertex, fragment } = programs.find(({ id }) => id === program) ?? {};
  if (vertex === undefined || fragment === undefined) return [];
  return [
    element('h2', 'Vertex shader'),
    shaderView(vertex),
    element('h2', 'Fragment shader'),
    shaderView(fragment),
  ];
}

/** @param {(number | string)[]} color From 0 to 1. */
function colorView(color) {
  const swatch = element('span.swatch');
  swatch.style.background = `rgb(${color
    .slice(0, 3)
    .map((value) => Number(value) * 255)
    .join(' ')})`;
  return element('span', swatch, formatValues(color));
}

/** @type {(pixel: import('../../types.js').PixelHistory, goTo: (index: number) => void) => Child[]} */
export function pixelPanel({ x, y, color, steps }, goTo) {
  return [
    element('h2', `Pixel ${x},${y}`),
    colorView(color.map((value) => value / 255)),
    ...steps.flatMap((step) => [
      element(
        'p',
        Object.assign(element('button.link', `${step.index + 1} ${step.call}`), {
          onclick: () => goTo(step.index),
        }),
        element('span.dim', ` at ${placeOf(step)}`),
      ),
      colorView(step.after),
      ...step.fragments.flatMap((fragment) =>
        section(`Primitive ${fragment.primitive}`, [
          [
            'outcome',
            fragment.rejected ? element('span.warning', `rejected: ${fragment.rejected}`) : 'drawn',
          ],
          ['depth', formatValues([fragment.depth])],
          ...fragment.varyings.map(({ name, values }) => [name, formatValues(values)]),
          ['shader gives', fragment.color && colorView(fragment.color)],
        ]),
      ),
    ]),
  ];
}
