// Starts a child process that is spoken to through pipes.
'use strict';

const childProcess = require('node:child_process');

/**
 * With no descriptors left, Node gives the child no pipes and emits an error later, which would end a
 * process that is not listening. This throws instead.
 * @param {string} name What to call the child in a message.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 */
function spawn(name, command, args, options) {
  const child = childProcess.spawn(command, args, options);
  if (child.stdio) return child;
  child.on('error', () => {});
  throw new Error(`${name} cannot start: too many files are open`);
}

module.exports = { spawn };
