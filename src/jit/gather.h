// Finds the gathers that a back end can serve with one load for each lane.
#pragma once

#include "jit/generator.h"

// Gathers that follow each other, from one pointer and at the same offsets. The load may take in words that
// none of them wants.
typedef struct JitGatherRun {
    IrValue first;
    uint32_t count; // Of instructions.
    uint32_t words; // To load: 1, 2 or 4.
} JitGatherRun;

static inline JitGatherRun jit_lone_gather(IrValue position) {
    return (JitGatherRun){position, 1, 1};
}

// The longest run from the gather at `position` on, within the stage.
JitGatherRun jit_gather_run(const Jit *jit, IrValue position);

// Whether `other` is in the stage, and is the same kind of gather at the same offsets.
static inline bool jit_shares_offsets(const Jit *jit, IrValue gather, IrValue other) {
    return other < jit->stage->end && jit->code[other].op == jit->code[gather].op &&
           jit->code[other].operands[1] == jit->code[gather].operands[1];
}

// Puts the even words of each quad of `first` and `second` in `even`, and the odd ones in `second`.
typedef void JitUnzip(Jit *jit, JitRegister even, JitRegister first, JitRegister second);
// Ends a run. Each quad's loaded words lie lane after lane along the temporary `vectors`.
void jit_bind_gathered(Jit *jit, JitGatherRun run, JitRegister *vectors, JitRegister spare, JitUnzip *unzip);
