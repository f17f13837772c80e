// Prints the JavaScript half of the bindings: a table of the interfaces, and their methods.
//
// A method converts all its arguments before it writes any to the shared block, because a conversion can run
// the user's valueOf or getter, and that can make a GL call of its own.
'use strict';

const { placeParameters } = require('./types');

// What the methods may use, by where it comes from. Only the names that they do use are printed.
const IMPORTS = {
  "require('../addon')": ['doubles', 'floatList', 'floats', 'intList', 'ints'],
  "require('../arguments')": ['isBufferSource', 'isObject', 'sendImage', 'sendList'],
};
const HELPERS = {
  converters: [
    'enter', 'noOverload', 'toBufferSource', 'toImage', 'toList', 'toNumber', 'toRecord', 'toUtf8', 'toView',
  ],
  results: ['extensionOf', 'fromValue', 'newAttributes', 'newLocation', 'newObject', 'newPlain'],
};

const indent = (lines) => lines.map((line) => line && `  ${line}`);
const requiredCount = ({ parameters }) => parameters.filter(({ fallback }) => fallback === undefined).length;

// `sources` has the expression for each argument as the user passed it.
function printCall(name, call, sources) {
  const conversions = [];
  const writes = [];
  const values = [];
  for (const [i, { type, place, fallback }] of placeParameters(call).entries()) {
    const converted = type.convert(sources[i], { where: `'${name}', ${i + 1}` });
    const given = fallback === undefined ? '' : `${sources[i]} === undefined ? ${fallback} : `;
    conversions.push(`const a${i} = ${given}${converted};`);
    if (type.send) writes.push(type.send(`a${i}`, place));
    if (type.value) values.push(type.value(`a${i}`, place));
  }
  const run = `context.run(${[call.number, ...values].join(', ')})`;
  return [...conversions, ...writes, `return ${call.result.inJavaScript(run)};`];
}

// WebIDL's choice among overloads that take the same number of arguments: by the first type that differs.
function printChoice(name, calls, sources) {
  if (calls.length === 1) return printCall(name, calls[0], sources);
  const typeAt = (call, i) => call.parameters[i].type;
  const differs = (_, i) => new Set(calls.map((call) => typeAt(call, i).parameters.join())).size > 1;
  const at = calls[0].parameters.findIndex(differs);
  const ordered = calls.toSorted((a, b) => !typeAt(a, at).matches - !typeAt(b, at).matches);
  const last = ordered.pop();
  return [
    ...ordered.flatMap((call) => [
      `if (${typeAt(call, at).matches(sources[at])}) {`,
      ...indent(printCall(name, call, sources)),
      '}',
    ]),
    ...printCall(name, last, sources),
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

function printMethod(interfaceName, method) {
  const { name, overloads, isGetter } = method;
  const least = Math.min(...overloads.map(requiredCount));
  const most = Math.max(...overloads.map(({ parameters }) => parameters.length));
  // A method's length counts only what it requires, so the rest are read from `arguments`.
  const nameAt = (i) => (overloads.length > 1 ? `p${i}` : overloads[0].parameters[i].name);
  const sources = Array.from({ length: most }, (_, i) => (i < least ? nameAt(i) : `arguments[${i}]`));
  return [
    `${isGetter ? 'get ' : ''}${name}(${sources.slice(0, least).join(', ')}) {`,
    `  const context = enter(this, '${interfaceName}', '${name}', arguments.length, ${least});`,
    ...indent(printOverloads(method, least, sources)),
    '},',
  ];
}

function printMethods({ interfaces, fingerprint }) {
  const body = interfaces
    .filter(({ methods }) => methods.length > 0)
    .flatMap(({ name, methods }) => [
      `${name}: {`,
      ...indent(methods.flatMap((method) => printMethod(name, method))),
      '},',
    ]);
  const used = new Set(body.join().match(/\w+/g));
  const bindings = (sources) => Object.entries(sources).map(([source, names]) =>
    `const { ${names.filter((name) => used.has(name)).join(', ')} } = ${source};`);
  return [
    "'use strict';",
    '',
    ...bindings(IMPORTS),
    '',
    `if (require('../addon').fingerprint !== '${fingerprint}') {`,
    "  throw new Error('build/rastra.node was built from other sources: run make');",
    '}',
    '',
    '/**',
    " * Each interface's methods and getters, for one realm.",
    " * @param {import('../arguments').Converters} converters",
    " * @param {import('../results').Results} results",
    ' * @returns {Record<string, Record<string, (...values: any[]) => unknown>>}',
    ' */',
    'module.exports = function makeMethods(converters, results) {',
    ...indent([...bindings(HELPERS), 'return {', ...indent(body), '};']),
    '};',
  ];
}

function printInterface({ name, kind, parent, exposed, constants, fields }) {
  const listOf = (readonly) =>
    fields.filter((field) => field.readonly === readonly).map((field) => `'${field.name}'`).join(', ');
  const table = ['constants: {', ...indent(constants.map(([key, value]) => `${key}: ${value},`)), '},'];
  return [
    `${name}: {`,
    ...indent([
      `kind: '${kind}',`,
      ...(parent ? [`parent: '${parent}',`] : []),
      ...(exposed ? ['exposed: true,'] : []),
      ...(listOf(true) ? [`fields: [${listOf(true)}],`] : []),
      ...(listOf(false) ? [`strings: [${listOf(false)}],`] : []),
      ...(constants.length > 0 ? table : []),
    ]),
    '},',
  ];
}

function printInterfaces({ interfaces }) {
  return [
    "'use strict';",
    '',
    "/** @type {Record<string, import('../interfaces').Description>} */",
    'module.exports = {',
    ...indent(interfaces.flatMap(printInterface)),
    '};',
  ];
}

module.exports = { printInterfaces, printMethods };
