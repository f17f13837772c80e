// One instruction set's table of loops.
#include "format/rows/set.h"

extern const FormatRows rows_table ROWS_NAME(rows);

const FormatRows rows_table = {.halve_bytes = rows_halve_bytes,
                               .halve_shorts = rows_halve_shorts,
                               .halve_floats = rows_halve_floats,
                               .mix_bytes = rows_mix_bytes,
                               .mix_floats = rows_mix_floats,
                               .pick = rows_pick,
#define X(coding, decoder) .decoders[FORMAT_##coding] = rows_decode_##decoder,
                               FORMAT_CODINGS(X)
#undef X
#define X(name) .name = rows_##name,
                                   FORMAT_STEPS(X)
#undef X
};
