// Answers the parent's calls with the methods of a Runtime.
'use strict';

const { PacketReader } = require('../channel');
const { PageError, UsageError } = require('../errors');
const parent = require('./parent');
const { Runtime } = require('./runtime');

// Deep enough to reach the page's own line from within jsdom.
Error.stackTraceLimit = 40;

/** @type {Runtime} */
let runtime;

/** @param {{ name: string, args: any[], timeout: number, timedOut: string }} call */
async function answer({ name, args, timeout, timedOut }) {
  try {
    if (name === 'start') {
      runtime = new Runtime(args[0], args[1] ?? undefined);
      parent.send({ kind: 'result' });
    } else {
      const { value, body } = await runtime.call(name, args, { timeout, timedOut });
      parent.send({ kind: 'result', value }, body);
    }
  } catch (error) {
    const usage = error instanceof UsageError;
    const expected = usage || error instanceof PageError;
    const { message, stack } = /** @type {Error} */ (error);
    parent.send({ kind: 'failure', usage, text: expected ? message : stack });
  }
}

const reader = new PacketReader();
process.stdin.on('data', (/** @type {Buffer} */ chunk) => {
  for (const { head } of reader.push(chunk)) answer(head);
});
process.stdin.on('end', () => process.exit());
