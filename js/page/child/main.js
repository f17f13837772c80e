// The start of a page's process, from the snapshot if Node was given one.
'use strict';

require('./snapshot').requireFrom('js/page/child', './server');
