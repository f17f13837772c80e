// Prints the JavaScript half of the bindings: a table of the interfaces, and the parts that they are made of.
//
// A method converts all its arguments before it writes any to the shared block, because a conversion can run
// the user's valueOf or getter, and that can make a GL call of its own.
'use strict';

const { placeParameters } = require('./types');

// What the methods may use, by where it comes from. Only the names that they do use are printed.
const IMPORTS = {
  "require('../addon')": ['doubles', 'floatList', 'floats', 'intList', 'ints'],
  "require('../arguments')": ['isBufferSource', 'sendImage', 'sendList', 'sendStrings'],
};
const HELPERS = {
  converters: [
    'enter', 'isView', 'noOverload', 'toBufferSource', 'toImage', 'toList', 'toNumber', 'toRecord',
    'toStrings', 'toUtf8', 'toView', 'tryImage',
  ],
  results: ['extensionOf', 'fromValue', 'newAttributes', 'newLocation', 'newObject', 'newPlain', 'newWords'],
};

const indent = (lines) => lines.map((line) => line && `  ${line}`);
const requiredCount = ({ parameters }) => parameters.filter(({ fallback }) => fallback === undefined).length;

// `sources` has the expression for each argument as the user passed it.
function printConversions(name, call, sources) {
  return call.parameters.map(({ type, fallback }, i) => {
    const converted = type.convert(sources[i], { where: `'${name}', ${i + 1}` });
    const given = fallback === undefined ? '' : `${sources[i]} === undefined ? ${fallback} : `;
    return `const a${i} = ${given}${converted};`;
  });
}

// The arguments before `first` are converted already.
function printCall(name, call, sources, first = 0) {
  const writes = [];
  const values = [];
  for (const [i, { type, place }] of placeParameters(call).entries()) {
    if (type.send) writes.push(type.send(`a${i}`, place));
    if (type.value) values.push(type.value(`a${i}`, place));
  }
  const run = `context.run(${[call.number, ...values].join(', ')})`;
  const conversions = printConversions(name, call, sources).slice(first);
  return [...conversions, ...writes, `return ${call.result.inJavaScript(run)};`];
}

// WebIDL's choice among overloads that take the same number of arguments: by the first type that differs,
// once the arguments before it are converted.
function printChoice(name, calls, sources) {
  if (calls.length === 1) return printCall(name, calls[0], sources);
  const differs = (_, i) => new Set(calls.map((call) => call.parameters[i].type.parameters.join())).size > 1;
  const at = calls[0].parameters.findIndex(differs);
  const typeOf = (call) => call.parameters[at].type;
  return [
    ...printConversions(name, calls[0], sources).slice(0, at),
    ...calls.filter((call) => typeOf(call).matches).flatMap((call) => [
      `if (${typeOf(call).matches(sources[at])}) {`,
      ...indent(printCall(name, call, sources, at)),
      '}',
    ]),
    ...calls.filter((call) => typeOf(call).attempt).flatMap((call) => [
      `const attempted = ${typeOf(call).attempt(sources[at])};`,
      'if (attempted !== undefined) {',
      ...indent([`const a${at} = attempted;`, ...printCall(name, call, sources, at + 1)]),
      '}',
    ]),
    ...printCall(name, calls.find((call) => !typeOf(call).matches && !typeOf(call).attempt), sources, at),
  ];
}

// WebIDL's choice by the number of arguments. Any beyond the longest overload's are ignored.
function printOverloads({ name, overloads }, least, sources) {
  const most = sources.length;
  const groups = [];
  for (let count = least; count <= most; count++) {
    const calls = overloads.filter((call) => requiredCount(call) <= count && count <= call.parameters.length);
    const key = calls.map((call) => overloads.indexOf(call)).join();
    if (groups.at(-1)?.key === key) groups.at(-1).upTo = count;
    else groups.push({ key, calls, upTo: count });
  }
  return groups.flatMap(({ calls, upTo }) => {
    const refusal = [`throw noOverload('${name}', arguments.length);`];
    const body = calls.length > 0 ? printChoice(name, calls, sources) : refusal;
    return upTo === most ? body : [`if (arguments.length <= ${upTo}) {`, ...indent(body), '}'];
  });
}

function printMethod(method) {
  const { name, overloads, isGetter } = method;
  const least = Math.min(...overloads.map(requiredCount));
  const most = Math.max(...overloads.map(({ parameters }) => parameters.length));
  const nameAt = (i) => (overloads.length > 1 ? `p${i}` : overloads[0].parameters[i].name);
  const sources = Array.from({ length: most }, (_, i) => nameAt(i));
  // A method's length counts only what it requires, so the rest have defaults.
  const parameters = sources.map((source, i) => (i < least ? source : `${source} = undefined`));
  return [
    `${isGetter ? 'get ' : ''}${name}(${parameters.join(', ')}) {`,
    `  const context = enter(this, className, '${name}', arguments.length, ${least});`,
    ...indent(printOverloads(method, least, sources)),
    '},',
  ];
}

// Takes from each source those of its names that the code uses.
function printBindings(sources, code) {
  const words = new Set(code.join().match(/\w+/g));
  return Object.entries(sources).flatMap(([source, names]) => {
    const used = names.filter((name) => words.has(name));
    return used.length > 0 ? `const { ${used.join(', ')} } = ${source};` : [];
  });
}

function printPart({ name, constants, methods }) {
  const table = ['constants: {', ...indent(constants.map(([key, value]) => `${key}: ${value},`)), '},'];
  const code = methods.flatMap(printMethod);
  const bindings = printBindings(HELPERS, code);
  const parameters = ['className', ...Object.keys(HELPERS).slice(0, bindings.length)];
  const maker = [
    `makeMethods(${parameters.join(', ')}) {`,
    ...indent([...bindings, 'return {', ...indent(code), '};']),
    '},',
  ];
  const members = [...(constants.length > 0 ? table : []), ...(methods.length > 0 ? maker : [])];
  return [`${name}: {`, ...indent(members), '},'];
}

function printParts(parts) {
  const code = parts.flatMap(printPart);
  return [
    "'use strict';",
    '',
    ...printBindings(IMPORTS, code),
    '',
    "/** @type {Record<string, import('../interfaces').Part>} */",
    'module.exports = {',
    ...indent(code),
    '};',
  ];
}

function printInterface({ name, kind, parent, exposed, fields, parts }, allParts) {
  const listOf = (readonly) =>
    fields.filter((field) => field.readonly === readonly).map((field) => `'${field.name}'`).join(', ');
  const loads = allParts
    .filter((part) => parts.includes(part.name))
    .map((part) => `require('./${part.file}').${part.name},`);
  return [
    `${name}: {`,
    ...indent([
      `kind: '${kind}',`,
      ...(parent ? [`parent: '${parent}',`] : []),
      ...(exposed ? ['exposed: true,'] : []),
      ...(listOf(true) ? [`fields: [${listOf(true)}],`] : []),
      ...(listOf(false) ? [`strings: [${listOf(false)}],`] : []),
      ...(loads.length > 0 ? ['parts: () => [', ...indent(loads), '],'] : []),
    ]),
    '},',
  ];
}

function printInterfaces({ interfaces, parts, fingerprint }) {
  return [
    "'use strict';",
    '',
    `if (require('../addon').fingerprint !== '${fingerprint}') {`,
    "  throw new Error('build/rastra.node was built from other sources: run make');",
    '}',
    '',
    "/** @type {Record<string, import('../interfaces').Description>} */",
    'module.exports = {',
    ...indent(interfaces.flatMap((description) => printInterface(description, parts))),
    '};',
  ];
}

module.exports = { printInterfaces, printParts };
