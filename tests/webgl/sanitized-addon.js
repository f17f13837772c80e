// Given to `node --require`, this makes js/webgl load the addon that was built with the sanitizers.
'use strict';

const path = require('node:path');

const plain = path.join(__dirname, '../../build/rastra.node');
const sanitized = path.join(__dirname, '../../build/sanitize/rastra.node');
const loadAddon = require.extensions['.node'];

require.extensions['.node'] = (module, file) => loadAddon(module, file === plain ? sanitized : file);
