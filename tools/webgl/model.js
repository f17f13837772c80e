// Reads the IDL, gl.h and the table of extensions into one description, from which the bindings are printed.
//
// gl.h names a function after its operation, less any extension suffix. Where an operation has overloads, the
// others add a word (gl_buffer_data_size), and their parameter types tell them apart.
'use strict';

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const webidl = require('webidl2');
const { argumentType, resultType } = require('./types');

const IDL_FOLDER = path.dirname(require.resolve('@webref/idl/webgl1.idl'));
const CORE_FILES = ['webgl1.idl', 'webgl2.idl'];
const CONTEXT = /RenderingContext$/;
// The generated file of each mixin. A file is loaded only when a class that needs it is first used.
const MIXIN_FILES = {
  WebGLRenderingContextBase: 'common',
  WebGLRenderingContextOverloads: 'webgl1',
  WebGL2RenderingContextBase: 'webgl2',
  WebGL2RenderingContextOverloads: 'webgl2',
};
// Members that js/webgl writes by hand because they are no call in gl.h.
const BY_HAND = ['canvas', 'drawingBufferColorSpace', 'unpackColorSpace', 'getSupportedExtensions'];

const parse = (file) => webidl.parse(fs.readFileSync(path.resolve(IDL_FOLDER, file), 'utf8'));
const attribute = (node, name) => node.extAttrs.find((candidate) => candidate.name === name);
const squash = (name) => name.replaceAll('_', '').toLowerCase();

// Each function that takes a context, as {name, result, parameters}, without that first parameter.
function readFunctions(header) {
  const prototypes = header.matchAll(/^([\w ]+?[ *])(gl_\w+)\((?:const )?GlContext \*gl([^)]*)\);/gm);
  const typeOf = (text) => text.trim().replace(/\s+/g, ' ').replace('GLenum', 'uint32_t');
  return [...prototypes].map(([, result, name, parameters]) => ({
    name,
    result: typeOf(result),
    parameters: parameters.split(',').slice(1).map((parameter) => typeOf(parameter.replace(/\w+$/, ''))),
  }));
}

class Reader {
  constructor(definitions, functions) {
    this.definitions = definitions;
    this.functions = functions;
    this.named = new Map(definitions.map((definition) => [definition.name, definition]));
  }

  isGlObject(name) {
    return this.named.get(name)?.inheritance === 'WebGLObject';
  }

  // A type with its typedefs resolved, as the key that types.js knows it by: 'long', 'sequence<long>'.
  spell(type) {
    if (type.union) return this.spell(type.idlType[0]);
    if (type.generic) return `${type.generic}<${this.spell(type.idlType[0])}>`;
    const definition = this.named.get(type.idlType);
    const isAlias = definition?.type === 'typedef' && type.idlType !== 'TexImageSource';
    return isAlias ? this.spell(definition.idlType) : type.idlType;
  }

  describe(type) {
    const name = this.spell(type);
    return { name, key: this.isGlObject(name) ? 'WebGLObject' : name, nullable: type.nullable };
  }

  mixinsOf({ name }) {
    const includes = this.definitions.filter((entry) => entry.type === 'includes' && entry.target === name);
    return includes.map((entry) => this.named.get(entry.includes));
  }

  // The functions that could do a member: the one of exactly its name, then those with a word more.
  candidates(member) {
    const name = attribute(member, 'ImplementedAs')?.rhs.value ?? member.name;
    const key = squash(`gl${name.replace(/(ANGLE|EXT|KHR|OES|OVR|WEBGL)$/, '')}`);
    const exact = this.functions.filter((entry) => squash(entry.name) === key);
    const longer = this.functions.filter((entry) => squash(entry.name.replace(/_[a-z]+$/, '')) === key);
    return [...exact, ...longer];
  }

  // One overload of an operation, or an attribute's getter.
  readCall(member) {
    const parameters = (member.arguments ?? []).map((argument) => ({
      name: argument.name,
      fallback: argument.optional ? argument.default.value : undefined,
      type: argumentType(this.describe(argument.idlType)),
    }));
    const signature = parameters.flatMap((parameter) => parameter.type.parameters).join(', ');
    const target = this.candidates(member).find((entry) => entry.parameters.join(', ') === signature);
    if (!target) throw new Error(`gl.h has no function for ${member.name} that takes (${signature})`);
    return { target, parameters, result: resultType(this.describe(member.idlType), target.result) };
  }

  // The constants and methods of a context's mixin or of an extension.
  readPart(definition) {
    const members = definition.members.filter((member) => !BY_HAND.includes(member.name));
    const ofType = (type) => members.filter((member) => member.type === type);
    const methods = new Map();
    for (const member of [...ofType('attribute'), ...ofType('operation')]) {
      const { name, type } = member;
      if (!methods.has(name)) methods.set(name, { name, isGetter: type === 'attribute', overloads: [] });
      methods.get(name).overloads.push(this.readCall(member));
    }
    return {
      name: definition.name,
      file: MIXIN_FILES[definition.name] ?? 'extensions',
      constants: ofType('const').map((member) => [member.name, member.value.value]),
      methods: [...methods.values()],
    };
  }

  readInterface(definition, kind) {
    const parts = { context: this.mixinsOf(definition), extension: [definition], plain: [] }[kind];
    return {
      name: definition.name,
      kind,
      parent: definition.inheritance,
      exposed: !attribute(definition, 'LegacyNoInterfaceObject'),
      fields: kind === 'plain' ? definition.members.map(({ name, readonly }) => ({ name, readonly })) : [],
      parts: parts.filter(({ members }) => members.length > 0).map(({ name }) => name),
    };
  }
}

// From the npm package, or from this folder for those that it lacks.
function parseExtension(name) {
  const own = path.join(__dirname, `${name}.idl`);
  return parse(fs.existsSync(own) ? own : `${name}.idl`);
}

// The names in the table of extensions.
const listExtensions = (header) => [...header.matchAll(/^ +X\(\w+, (\w+),/gm)].map(([, name]) => name);

// Gives {interfaces, parts, calls, fingerprint}. A call's index in `calls` is its `number`, by which
// JavaScript names it to C. The fingerprint changes with those numbers and with what each call takes.
function readModel(glHeader, extensionHeader) {
  const extensions = listExtensions(extensionHeader);
  const definitions = [...CORE_FILES.flatMap(parse), ...extensions.flatMap(parseExtension)];
  const reader = new Reader(definitions, readFunctions(glHeader));
  const kindOf = ({ name }) => {
    if (CONTEXT.test(name)) return 'context';
    return extensions.includes(name) ? 'extension' : 'plain';
  };
  const interfaces = definitions
    .filter(({ type, inheritance }) => type === 'interface' && inheritance !== 'Event')
    .map((definition) => reader.readInterface(definition, kindOf(definition)));
  const partNames = new Set(interfaces.flatMap(({ parts }) => parts));
  const parts = [...partNames].map((name) => reader.readPart(reader.named.get(name)));

  const calls = [];
  for (const call of parts.flatMap(({ methods }) => methods).flatMap(({ overloads }) => overloads)) {
    const twin = calls.find(({ target }) => target === call.target);
    call.number = twin?.number ?? calls.push(call) - 1;
  }
  const digest = createHash('sha256').update(JSON.stringify(calls.map(({ target }) => target))).digest('hex');
  return { interfaces, parts, calls, fingerprint: digest.slice(0, 16) };
}

module.exports = { listExtensions, parseExtension, readModel };
