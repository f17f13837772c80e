'use strict';

require('rastra/dom').install(window, { root: `${__dirname}/../..` });
