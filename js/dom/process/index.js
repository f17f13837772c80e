// rastra/dom: js/dom under a host that lives in the user's own process.
'use strict';

const { createStandalone } = require('./standalone');
const { install } = require('./window');

module.exports = { createStandalone, install };
