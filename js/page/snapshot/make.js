// Writes a snapshot of heap.js's heap, for the Node that runs this.
//
// Usage: node js/page/snapshot/make.js FILE
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { NODE_FLAGS } = require('../node-flags');

const HEAP = path.join(__dirname, 'heap.js');

const file = process.argv[2];
// A page may start at any moment, so the file appears whole.
const temporary = `${file}.${process.pid}`;
const args = [...NODE_FLAGS, '--snapshot-blob', temporary, '--build-snapshot', HEAP];
const { status, stderr } = spawnSync(process.execPath, args, { env: {}, encoding: 'utf8' });

if (status === 0) {
  const descriptor = fs.openSync(temporary, 'r');
  fs.fchmodSync(descriptor, 0o644);
  fs.fsyncSync(descriptor); // Or a power cut could leave a part of it, for good.
  fs.renameSync(temporary, file);
} else {
  fs.rmSync(temporary, { force: true });
  console.error(`Node made no snapshot, so pages start slowly:\n${stderr.slice(-2000)}`);
  process.exitCode = 1;
}
