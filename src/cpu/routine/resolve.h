// The routine that averages the samples of one block. Wave.planes has the block's first plane, and the
// result goes to planes at Wave.operand. Its key is the storage format, in a byte.
#pragma once

#include "cpu/routine/cache.h"

extern const RoutineKind RESOLVE_ROUTINE;
