// Prints the C half of the bindings: one switch from an operation's number to its call in gl.h.
'use strict';

const { placeParameters } = require('./types');

function printCase(call) {
  const parameters = placeParameters(call);
  const declarations = parameters.flatMap(({ type, place }) => type.prepare?.(place) ?? []);
  const received = parameters.map(({ type, place }) => type.receive(place));
  const invocation = `${call.target.name}(${['gl', ...received].join(', ')})`;
  const { inC } = call.result;
  const statements = inC ? [`return ${inC}(call->env, ${invocation});`] : [`${invocation};`, 'return NULL;'];
  const body = [...declarations, ...statements].map((line) => `        ${line}`);
  return declarations.length > 0
    ? [`    case ${call.number}: {`, ...body, '    }']
    : [`    case ${call.number}:`, ...body];
}

function printOperations({ calls, fingerprint }) {
  return [
    '#include "node/values.h"',
    '',
    `const char node_fingerprint[] = "${fingerprint}";`,
    '',
    'napi_value node_run_operation(const NodeCall *call) {',
    '    const NodeBlock *block = call->addon->block;',
    '    GlContext *gl = call->gl;',
    '    switch (block->header.operation) {',
    ...calls.flatMap(printCase),
    '    default:',
    '        return NULL;',
    '    }',
    '}',
  ];
}

module.exports = { printOperations };
