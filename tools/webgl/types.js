// How each IDL type travels between JavaScript and C. An argument's type has:
//
//   parameters   the C types that it becomes in gl.h
//   convert      JavaScript that does WebIDL's conversion, which may throw or run the user's code
//   send         JavaScript that writes the converted value to the shared block, and runs nobody's code
//   value        JavaScript for what goes as a real argument instead, if anything does
//   receive      C for the parameters, after any declaration in `prepare`
//   slots        how many of the block's numbers it takes
//   matches      JavaScript that picks this overload over others; numbers take what is left
//   attempt      instead of that, JavaScript that converts, or gives undefined for a value of another type
//
// Each function is given the variable or the argument's place: {slot, index, where, isFirstList}.
'use strict';

const scalar = (parameter, array, receive) => ({
  parameters: [parameter],
  slots: 1,
  convert: (x) => `toNumber(${x})`,
  send: (x, { slot }) => `${array}[${slot}] = ${x};`,
  receive: ({ slot }) => receive(`block->${array}[${slot}]`),
});

// The sequence becomes an array of numbers; an array of the named type goes as it is.
const list = (item, typedArray) => ({
  parameters: [`const ${item} *`, 'size_t'],
  slots: 1,
  isList: true,
  convert: (x, { where }) => `toList(${x}, '${typedArray}', ${where})`,
  value: (x, { slot, isFirstList }) => {
    const room = item === 'float' ? 'floatList' : 'intList';
    return `sendList(${x}, ${slot}, ${room}, ${isFirstList})`;
  },
  prepare: ({ slot, index }) => [`NodeList list${index} = node_list(call, ${index}, ${slot});`],
  receive: ({ index }) => `list${index}.items, list${index}.count`,
});

const strings = () => ({
  parameters: ['const Bytes *', 'size_t'],
  slots: 1,
  convert: (x, { where }) => `toStrings(${x}, ${where})`,
  value: (x, { slot }) => `sendStrings(${x}, ${slot})`,
  prepare: ({ slot, index }) => [
    `NodeList list${index};`,
    `if (!node_strings(call, ${index}, ${slot}, &list${index}))`,
    '    return NULL;',
  ],
  receive: ({ index }) => `list${index}.items, list${index}.count`,
});

const memory = (parameter, converter, matches) => ({
  parameters: [parameter],
  slots: 0,
  matches,
  convert: (x, { where }) => `${converter}(${x}, ${where})`,
  value: (x) => x,
  receive: ({ index }) => `${parameter === 'Bytes' ? 'node_bytes' : 'node_view'}(call, ${index})`,
});

const wrapper = (base, name, toC) => ({
  ...base,
  convert: (x, { where }) => `toRecord(${x}, '${name}', ${where})`,
  send: (x, place) => base.send(`context.${toC}(${x})`, place),
});

const same = (x) => x;
const unsigned = (x) => `(uint32_t)${x}`;

const ARGUMENTS = {
  boolean: () => ({ ...scalar('bool', 'ints', same), convert: (x) => `${x} ? 1 : 0` }),
  long: () => scalar('int32_t', 'ints', same),
  'unsigned long': () => scalar('uint32_t', 'ints', unsigned),
  'long long': () => scalar('int64_t', 'doubles', (x) => `node_int64(${x})`),
  'unsigned long long': () => scalar('uint64_t', 'doubles', (x) => `(uint64_t)node_int64(${x})`),
  'unrestricted float': () => scalar('float', 'floats', same),
  DOMString: () => ({ ...memory('Bytes'), convert: (x) => `toUtf8(${x})` }),
  Float32Array: () => list('float', 'Float32Array'),
  Int32Array: () => list('int32_t', 'Int32Array'),
  Uint32Array: () => list('uint32_t', 'Uint32Array'),
  'sequence<unsigned long>': () => list('uint32_t', 'Uint32Array'),
  'sequence<DOMString>': strings,
  ArrayBufferView: () => memory('GlView', 'toView', (x) => `isView(${x})`),
  AllowSharedBufferSource: ({ nullable }) =>
    memory(nullable ? 'GlView' : 'Bytes', 'toBufferSource', (x) => `isBufferSource(${x})`),
  WebGLObject: ({ name }) => wrapper(scalar('GlName', 'ints', (x) => `(GlName)${x}`), name, 'nameOf'),
  WebGLUniformLocation: ({ name }) =>
    wrapper(scalar('GlLocation', 'doubles', (x) => `node_int64(${x})`), name, 'locationOf'),
  TexImageSource: () => ({
    parameters: ['GlImageSource'],
    slots: 4,
    attempt: (x) => `tryImage(context, ${x})`,
    convert: (x, { where }) => `toImage(context, ${x}, ${where})`,
    value: (x, { slot }) => `sendImage(${x}, ${slot})`,
    receive: ({ slot, index }) => `node_image_source(call, ${index}, ${slot})`,
  }),
};

// By the C type: the function of node/values.h that makes a JavaScript value of it.
const C_RESULTS = {
  void: null,
  bool: 'node_boolean',
  int32_t: 'node_number',
  uint32_t: 'node_number',
  int64_t: 'node_number',
  GlName: 'node_number',
  GlLocation: 'node_number',
  GlValue: 'node_value',
  GlActiveInfo: 'node_active_info',
  GlPrecisionFormat: 'node_precision_format',
  'const GlAttributes *': 'node_attributes',
  'const char *': 'node_string',
};

// By the IDL type: what js/webgl/results.js makes of that value. The others are returned as they are.
const JS_RESULTS = {
  WebGLObject: (x, name) => `newObject(context, '${name}', ${x})`,
  WebGLUniformLocation: (x) => `newLocation(context, ${x})`,
  WebGLActiveInfo: (x, name) => `newPlain('${name}', ${x})`,
  WebGLShaderPrecisionFormat: (x, name) => `newPlain('${name}', ${x})`,
  WebGLContextAttributes: (x) => `newAttributes(context, ${x})`,
  'sequence<DOMString>': (x) => `newWords(${x})`,
  object: (x) => `extensionOf(context, ${x})`,
};

function argumentType(description) {
  if (!ARGUMENTS[description.key]) throw new Error(`types.js has no entry for ${description.name}`);
  const type = ARGUMENTS[description.key](description);
  if (!description.nullable) return type;
  return {
    ...type,
    convert: (x, place) => `${x} == null ? null : ${type.convert(x, place)}`,
    matches: (x) => `${x} == null || ${type.matches(x)}`,
  };
}

function resultType({ key, name }, cType) {
  if (!(cType in C_RESULTS)) throw new Error(`types.js has no entry for the result ${cType}`);
  const fromValue = (x) => `fromValue(context, ${x})`;
  const build = cType === 'GlValue' ? fromValue : (JS_RESULTS[key] ?? same);
  return { inC: C_RESULTS[cType], inJavaScript: (x) => build(x, name) };
}

// Gives each of a call's parameters its place in the block and among the real arguments.
function placeParameters({ parameters }) {
  const firstList = parameters.find(({ type }) => type.isList);
  let slot = 0;
  let index = 0;
  return parameters.map((parameter) => {
    const place = { slot, index, isFirstList: parameter === firstList };
    slot += parameter.type.slots;
    index += parameter.type.value ? 1 : 0;
    return { ...parameter, place };
  });
}

module.exports = { argumentType, placeParameters, resultType };
