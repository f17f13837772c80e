// `rastra/page`. Its types are in index.d.ts.
'use strict';

const { open } = require('./page');

module.exports = { open };
