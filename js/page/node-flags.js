// The flags of the Node that runs a page. Code that V8 is to cache for it must be compiled under the same.
'use strict';

const NODE_FLAGS = [
  '--openssl-config=/dev/null',
  '--experimental-vm-modules',
  '--no-warnings',
  // Nearly all that jsdom and a library allocate as they load lives on, so collecting it early is waste.
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
];

module.exports = { NODE_FLAGS };
