// How a page's Node is started. Its snapshot must be made by the same version, under the same flags.
'use strict';

const path = require('node:path');

const SNAPSHOT_FILE = path.resolve(__dirname, `../../build/page-${process.version}.snapshot`);

const NODE_FLAGS = [
  '--openssl-config=/dev/null',
  '--experimental-vm-modules',
  '--no-warnings',
  // Nearly all that jsdom and a library allocate as they load lives on, so collecting it early is waste.
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
  // A fresh seed for hashes guards against keys that are made to collide, by which a page slows only itself.
  '--no-rehash-snapshot',
  // The cache keeps each script that has run, and the realm that it ran in, through many collections.
  '--no-compilation-cache',
  // Node 20 optimises so soon that a short page does not repay the work. Later versions wait longer.
  ...process.version.startsWith('v20.') ? ['--interrupt-budget=500000'] : [],
];

module.exports = { NODE_FLAGS, SNAPSHOT_FILE };
