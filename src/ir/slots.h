// Where values wait: slots of scratch memory, each an IrLanes, which are reused as values die. A back end
// walks the function once, in order, taking slots as it needs them and calling ir_slots_expire as it goes.
#pragma once

#include "base/array.h"
#include "ir/function.h"

// A slot's offset in scratch memory.
typedef uint32_t IrSlot;

typedef struct IrSlotRun {
    IrSlot first;
    uint32_t length;
} IrSlotRun;

// A slot, or an array's run of them, is held by the value that took it and by those that share it.
typedef struct IrSlotClaim {
    IrSlotRun run;
    uint32_t holders;
} IrSlotClaim;

typedef struct IrSlotUser {
    // The last instruction at which the value must be intact: its last use, or the end of a loop that uses
    // it on each turn. For a block, its END.
    IrValue end;
    uint32_t claim;        // One more than its index, or 0.
    IrValue first_expired; // A list of the holders that end at this instruction...
    IrValue next_expired;  // ...and its link.
} IrSlotUser;

typedef struct IrSlots {
    Arena *arena;
    IrSlotUser *values;
    ARRAY(IrSlotClaim) claims;
    ARRAY(IrSlotRun) free_slots, free_runs;
    uint32_t size; // In bytes: the words stored through IR_THE_SCRATCH, and after them all slots.
    bool has_calls;
} IrSlots;

// Finds where each value ends. This and the rest run inside arena_try.
IrSlots ir_slots_begin(Arena *arena, const IrFunction *function);

// Gives the value `length` slots in a row, until its end. Abandons the arena past a gigabyte.
IrSlot ir_slots_take(IrSlots *slots, IrValue value, uint32_t length);
// Keeps the slot that `holder` has until the value's end too.
void ir_slots_share(IrSlots *slots, IrValue value, IrValue holder);
// Frees the slots of the values that end at this instruction.
void ir_slots_expire(IrSlots *slots, IrValue position);

static inline IrSlot ir_slot_of(const IrSlots *slots, IrValue value) {
    return slots->claims.items[slots->values[value].claim - 1].run.first;
}

// For IrRoutine. A called routine's scratch memory starts after the slots, at `size`.
static inline size_t ir_slots_scratch_size(const IrSlots *slots) {
    return slots->size + (slots->has_calls ? IR_CALLEE_SCRATCH : 0);
}
