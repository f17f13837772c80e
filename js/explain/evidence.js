// The shapes of what a page's process tells of itself. It runs a stranger's code, so each reader takes any
// JSON and gives a value of its shape, cut to size; the rest of this folder can then trust its types.
'use strict';

/**
 * @template T
 * @typedef {(value: any) => T} Reader
 */

/** @typedef {import('./blame').Call} Call */
/** @typedef {ReturnType<typeof evidenceReaders>} Readers */
/** @typedef {ReturnType<Readers['survey']>} Survey */
/** @typedef {ReturnType<Readers['recording']> & { pixels: Buffer }} Recording */
/** @typedef {Recording['commands'][number]} Command */
/** @typedef {{ file: string, written: string, calls: Call[] }} Miscased A file asked for in another case. */

/**
 * @typedef {object} Watch What a page's process is to note, beyond inspecting its contexts.
 * @property {boolean} [counts] Count each context's commands, to tell which are of its last frame.
 * @property {{ context: number, first: number, count: number }} [frame] Record these.
 * @property {{ x: number, y: number }} [pixel] With this pixel's history.
 * @property {boolean} [details] With pictures and state.
 */

/**
 * @typedef {object} Incident A finding as it arose.
 * @property {{ type: string, source: string, text: string, count: number }} message
 * @property {Call[]} calls
 * @property {ReturnType<Readers['gl']>} [gl]
 * @property {number[]} ids GL's for it and its repeats.
 * @property {string} [missing] The file that could not be loaded.
 */

const LONGEST_SHADER = 4 << 20;

/** @type {(most: number) => Reader<string>} */
const textUpTo = (most) => (value) => (typeof value === 'string' ? value.slice(0, most) : '');
const text = textUpTo(2000);
/** @type {Reader<number>} */
const number = (value) => (Number.isFinite(value) ? value : 0);
/** @type {Reader<number>} */
const whole = (value) => (Number.isSafeInteger(value) && value > 0 ? value : 0);
/** @type {Reader<number | string>} */
const real = (value) => (typeof value === 'number' ? value : textUpTo(10)(value));
/** @type {Reader<boolean>} */
const flag = (value) => value === true;

/** @type {<T>(read: Reader<T>) => Reader<T | undefined>} */
const optional = (read) => (value) => (value == null ? undefined : read(value));

/** @type {<T>(read: Reader<T>, most?: number) => Reader<T[]>} */
const list =
  (read, most = 1000) =>
    (value) =>
      Array.isArray(value) ? value.slice(0, most).map(read) : [];

/**
 * @template {Record<string, Reader<unknown>>} Shape
 * @param {Shape} shape
 * @returns {Reader<{ [Key in keyof Shape]: ReturnType<Shape[Key]> }>}
 */
function record(shape) {
  const fields = Object.entries(shape);
  return (value) =>
    /** @type {any} */ (Object.fromEntries(fields.map(([key, read]) => [key, read(value?.[key])])));
}

/** @type {<T>(read: Reader<T>) => Reader<Record<string, T>>} */
const table = (read) => (value) =>
  Object.fromEntries(
    Object.keys(typeof value === 'object' && !Array.isArray(value) ? (value ?? {}) : {})
      .slice(0, 32)
      .map((key) => [text(key), read(value[key])]),
  );

const reals = list(real, 64);
const names = list(textUpTo(200), 10_000);
const frames = list(record({ url: text, line: whole, column: whole, name: optional(textUpTo(200)) }), 40);

const history = record({
  after: reals,
  fragments: list(
    record({
      primitive: whole,
      instance: whole,
      vertices: list(whole, 3),
      depth: real,
      varyings: list(record({ name: text, values: reals }), 128),
      color: optional(reals),
      rejected: /** @type {Reader<import('../webgl/inspection').Fragment['rejected']>} */ (optional(text)),
      result: optional(reals),
    }),
    256,
  ),
});

const COMMAND = {
  index: whole,
  type: text,
  call: text,
  target: record({ framebuffer: whole, width: whole, height: whole }),
  cleared: optional(record({ color: optional(reals), depth: optional(real), stencil: optional(number) })),
  mode: optional(text),
  counts: optional(table(number)),
  vanished: optional(text),
  inputs: list(record({ kind: text, name: text })),
  history: optional(history),
  picture: optional(whole),
  milliseconds: optional(number),
  wireframe: list(number, 80_000),
  program: optional(whole),
  uniforms: list(record({ name: text, type: text, values: reals, isSet: flag })),
  attributes: list(record({ name: text, type: text, source: text }), 64),
  textures: list(
    record({
      name: text,
      unit: whole,
      width: whole,
      height: whole,
      format: text,
      problem: optional(text),
      picture: optional(whole),
    }),
    64,
  ),
  state: table(text),
};

/** @param {(url: string) => string | undefined} fileOf */
function evidenceReaders(fileOf) {
  /** @type {Map<string, string | undefined>} An error in every draw has the same few URLs many times. */
  const files = new Map();
  /** @type {Reader<Call[]>} */
  const calls = (value) =>
    frames(value).flatMap(({ url, line, column, name }) => {
      if (files.size > 1000) files.clear();
      if (!files.has(url)) files.set(url, fileOf(url));
      const file = files.get(url);
      return file && line ? [{ file, line, column: column || undefined, name }] : [];
    });

  return {
    calls,
    gl: optional(
      record({
        kind: text,
        fix: optional(text),
        id: whole,
        cause: whole,
        shader: optional(
          record({ stage: text, source: textUpTo(LONGEST_SHADER), line: whole, column: whole }),
        ),
        related: list(record({ note: text, frames: calls }), 8),
      }),
    ),
    survey: record({
      contexts: list(record({ kind: text, frames: calls, detached: flag, draws: whole, links: whole }), 100),
      lookups: list(
        record({
          call: text,
          argument: textUpTo(200),
          frames: calls,
          has: text,
          exists: flag,
          element: calls,
        }),
        16,
      ),
      members: list(record({ name: textUpTo(200), frames: calls }), 500),
      images: list(record({ src: text, loaded: flag, frames: calls }), 100),
      ids: names,
      scripts: list(record({ type: textUpTo(200), frames: calls })),
      names: record({ globals: names, common: names, webgl: names, webgl2: names, zeros: names }),
      lastFrame: optional(record({ context: whole, first: whole, count: whole, isShown: flag })),
    }),
    recording: record({
      commands: list(record({ ...COMMAND, frames: calls }), 12_000),
      programs: list(
        record({ id: whole, vertex: textUpTo(LONGEST_SHADER), fragment: textUpTo(LONGEST_SHADER) }),
      ),
      pictures: list(record({ width: whole, height: whole }), 4000),
    }),
  };
}

module.exports = { evidenceReaders };
