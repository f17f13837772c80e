// For tests that compare instruction sets. RASTRA_ISA is read whenever a context is made.
'use strict';

const { info } = require('../../js/webgl');

function isPresent(isa) {
  process.env.RASTRA_ISA = isa;
  try {
    return info().isa === isa;
  } catch {
    return false;
  }
}

// Those that this CPU has, from the best.
module.exports = ['avx512', 'avx2', 'neon', 'interpreter'].filter(isPresent);
