// Works out the expression that each entry point of OpenGL ES comes to. Most call the function that has
// their name in snake case: src/gles's if there is one, and else the state tracker's.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const HEADERS = ['gl/gl.h', 'gl/es.h', 'gles/calls.h']; // The later ones come first.

/** What a name is compared by: gl_tex_image_2d and TexImage2D give the same. */
const keyOf = (name) => name.replace(/^gl(es)?_/, '').replaceAll('_', '').toLowerCase();

const functions = new Map(
  HEADERS.map((name) => fs.readFileSync(path.join(__dirname, '../../src', name), 'utf8'))
    .flatMap((header) => [...header.matchAll(/\b(gl(?:es)?_\w+)\((?:const )?Gl(?:es)?Context \*/g)])
    .map(([, name]) => [keyOf(name), name]),
);

/** The call of the first of these names that some function has. */
function call(names, ...args) {
  const target = [names].flat().map((name) => functions.get(keyOf(name))).find(Boolean);
  if (!target) throw new Error(`no function stands for gl${[names].flat()[0]}`);
  return `${target}(${[target.startsWith('gles') ? 'es' : 'es->gl', ...args].join(', ')})`;
}

const kindOf = (word) => `GLES_${word.replace(/(?<=.)[A-Z]/g, '_$&').toUpperCase()}`;

/** The parameters that name an object, and its kind. Only queries and transform feedback have an `id`. */
const OBJECTS = {
  buffer: 'Buffer',
  texture: 'Texture',
  renderbuffer: 'Renderbuffer',
  sampler: 'Sampler',
  framebuffer: 'Framebuffer',
  array: 'VertexArray',
};

function convert(command, { name, type }) {
  const kind = name === 'id' ? /Query|TransformFeedback/.exec(command)?.[0] : OBJECTS[name];
  if (kind && type === 'GLuint') {
    const creates = /^Bind(Buffer|Texture|Framebuffer|Renderbuffer)/.test(command);
    return `${creates ? 'gles_bindable' : 'gles_handle'}(es, ${kindOf(kind)}, ${name})`;
  }
  if (type === 'GLsync') return `gles_sync(${name})`;
  if (type === 'const GLchar *' && /name$/i.test(name)) return `gles_text(${name})`;
  if (name === 'pixels') return `gles_pixels(${name})`;
  return type === 'const void *' && /^(indices|pointer)$/.test(name) ? `(intptr_t)${name}` : name;
}

const RESULT_TYPES = {
  'GLboolean *': 'GLES_BOOLEAN',
  'GLint *': 'GLES_INT',
  'GLuint *': 'GLES_UINT',
  'GLint64 *': 'GLES_INT64',
  'GLuint64 *': 'GLES_UINT64',
  'GLfloat *': 'GLES_FLOAT',
};

const but = (args, count) => args.slice(0, -count);
const last = (args, count) => args.slice(-count).join(', ');

/** A query's function is named for what it asks about, without the type. */
const query = (subject, args) => call([`Get${subject}`, `Get${subject}Parameter`], ...args);

function setUniforms([name, matrix, columns, rows], [location, count, ...rest]) {
  const length = `(size_t)${count} * ${matrix ? columns * (rows ?? columns) : columns}`;
  const isPlain = functions.has(keyOf(name));
  return call(isPlain ? name : `${name}Range`, location, ...rest, length, ...(isPlain ? [] : [0, 0]));
}

function drawEach([, kind, instanced], args) {
  const [mode, ...rest] = args;
  const lists = kind === 'Arrays' ? ['firsts', 'counts'] : ['counts', 'index_type', 'indices'];
  const fields = [...lists, ...(instanced ? ['instances'] : []), 'count'];
  const settings = fields.map((field, i) => `.${field} = ${rest[i]}`);
  return call('DrawEach', `(GlesDraws){${mode}, ${settings.join(', ')}}`);
}

/**
 * The entry points that are no plain call, by their names without `gl` or a suffix. The first that matches
 * is given the match, the converted arguments, and the type and name of the last parameter as a place for
 * results.
 * @type {[RegExp, (match: string[], args: string[], to: string) => string][]}
 */
const RULES = [
  [/^(Gen|Delete)(\w+)s$/, ([, verb, kind], args) =>
    call(verb === 'Gen' ? 'Generate' : verb, kindOf(kind.replace(/ie$/, 'y')), ...args)],
  [/^Uniform(Matrix)?(\d)(?:x(\d))?u?[fi]v$/, setUniforms],
  [/^VertexAttribI?(\d)u?[fi]v$/, ([name, size], args) => call(name, ...args, size)],
  [/^ClearBufferu?[fi]v$/, ([name], args) => call(name, ...args, 4, 0)],
  [/^((?:Tex|Sampler)Parameter[fi])v$/, ([, name], args) => call(name, ...but(args, 1), `*${args.at(-1)}`)],
  [/^(ClearDepth|DepthRange)f$/, ([, name], args) => call(name, ...args)],
  [/^Compressed\w+([23])D$/, ([name, sides], args) => {
    const data = [...but(args, 2), 'gles_view(data, imageSize)'];
    return sides === '2' ? call(name, ...data) : call(`${name}Range`, ...data, 0, 0);
  }],
  [/^TexSubImage3D$/, ([name], args) => call(`${name}Range`, ...args, 0)],
  [/^ReadnPixels$/, (_, args) => call('ReadPixels', ...but(args, 2), 'gles_view(data, bufSize)')],
  [/^DrawBuffers$/, ([name], [count, list]) => call(name, list, count)],
  [/^(?:Invalidate|Discard)(\w+)$/, ([, rest], [target, count, list, ...area]) =>
    call(`Invalidate${rest}`, target, list, count, ...area)],
  [/^MultiDraw(Arrays|Elements)(Instanced)?$/, drawEach],
  [/^BindFragDataLocation$/, ([name], args) => call(`${name}Indexed`, ...but(args, 1), 0, args.at(-1))],
  [/^ReleaseShaderCompiler$/, () => ''], // A hint, and the compiler holds nothing between calls.
  [/^(Shader|Program)Binary$/, () => call('RefuseBinary', 'binaryFormat')],
  [/^GetProgramBinary$/, ([name]) => call(name, 'program', 'length')],

  [/^Get(Boolean|Float|Integer|Integer64)v$/, (_, [pname], to) => call('Get', pname, to)],
  [/^GetInteger(64)?i_v$/, (_, args, to) => call('Store', query('Indexed', but(args, 1)), to)],
  [/^Get(Active(Attrib|Uniform)|TransformFeedbackVarying)$/, ([name], args) =>
    `gles_store_active(${call(name, ...but(args, 5))}, ${last(args, 5)})`],
  [/^Get\w+(InfoLog|Source|BlockName)$/, ([name], args) =>
    `gles_store_string(${call(name, ...but(args, 3))}, ${last(args, 3)})`],
  [/^Get(AttachedShaders|Sync)(iv)?$/, ([, subject], args, to) =>
    call('StoreSome', query(subject, but(args, 3)), ...args.slice(-3, -1), to)],
  [/^Get(Internalformat)iv$/, ([, subject], args, to) =>
    call('StoreSome', query(subject, but(args, 2)), args.at(-2), 'NULL', to)],
  [/^Getn(Uniform)[fi]v$/, ([, subject], args, to) =>
    call('StoreWhole', query(subject, but(args, 2)), 'bufSize', to)],
  [/^Get(?!ActiveUniformsiv)(\w+?)I?u?(f|i|i64)v$/, ([, subject], args, to) =>
    call('Store', query(subject, but(args, 1)), to)],
];

/** The parameters that say how long a list is. */
const COUNTS = /^(n|count|bufSize|maxCount|uniformCount|numAttachments|drawcount|primcount|imageSize)$/;
/** The state tracker checks the first, and the second's size counts only if it has a log to fill. */
const SELF_CHECKED = /^(Draw(Range)?(Arrays|Elements)|GetDebugMessageLog)/;

/**
 * @param {string} name Without `gl` or a suffix.
 * @param {import('./registry').Declaration[]} parameters
 * @returns {{checks: string[], expression: string}}
 */
function describeBody(name, parameters) {
  const args = parameters.map((parameter) => convert(name, parameter));
  const [pattern, rule] = RULES.find(([candidate]) => candidate.test(name)) ?? [];
  const to = `${RESULT_TYPES[parameters.at(-1)?.type]}, ${args.at(-1)}`;
  const checks = (SELF_CHECKED.test(name) ? [] : parameters)
    .filter((parameter) => parameter.type === 'GLsizei' && COUNTS.test(parameter.name))
    .map((parameter) => `gles_check_count(es, ${parameter.name}, "${parameter.name}")`);
  return { checks, expression: rule ? rule(pattern.exec(name), args, to) : call(name, ...args) };
}

module.exports = { describeBody };
