// A load may span the words between two gathers, but pass them only where ir_gather_word allows it.
#include "jit/gather.h"

#include "jit/registers.h"

enum {
    WORD = sizeof(uint32_t)
};

JitGatherRun jit_gather_run(const Jit *jit, IrValue position) {
    const IrInstruction *first = &jit->code[position];
    JitGatherRun run = jit_lone_gather(position);
    for (uint32_t i = 1; jit_shares_offsets(jit, position, position + i); i++) {
        uint32_t distance = first[i].n - first->n;
        bool goes_on = first[i].operands[0] == first->operands[0] && distance > first[i - 1].n - first->n;
        if (!goes_on || distance % WORD || distance > 3 * WORD)
            break;
        if (distance != 2 * WORD || first->op == IR_GATHER_WORDS)
            run = (JitGatherRun){position, i + 1, distance == WORD ? 2 : 4};
    }
    return run;
}

void jit_bind_gathered(Jit *jit, JitGatherRun run, JitRegister *vectors, JitRegister spare, JitUnzip *unzip) {
    for (uint32_t distance = 1; distance < run.words; distance *= 2) {
        for (uint32_t i = 0; i < run.words; i++) {
            if (i & distance)
                continue;
            JitRegister even = spare;
            unzip(jit, even, vectors[i], vectors[i + distance]);
            spare = vectors[i];
            vectors[i] = even;
        }
    }
    for (IrValue value = run.first; value < run.first + run.count; value++)
        jit_bind(jit, value, vectors[(jit->code[value].n - jit->code[run.first].n) / WORD]);
}
