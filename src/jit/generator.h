// What the code generator and an instruction set's back end know of each other.
//
// The generator walks the stages and keeps track of where each value is. The back end, a JitTarget, writes
// the machine code for one instruction at a time, and asks registers.h for the registers that it wants.
#pragma once

#include "ir/slots.h"
#include "jit/code.h"
#include "jit/stages.h"

typedef struct Jit Jit;

// Vector and mask registers share one numbering, which is the target's.
typedef uint8_t JitRegister;
typedef uint64_t JitRegisterSet;

enum {
    JIT_MOST_REGISTERS = 64,
    JIT_NO_REGISTER = 0xff,
};

// An IrLanes, of which each turn of a stage sees its own vector.
typedef struct JitLanes {
    IrValue pointer;
    int32_t offset;
} JitLanes;

typedef struct JitTarget {
    uint32_t lanes;                                // In a vector.
    JitRegisterSet word_registers, mask_registers; // They may be the same.
    // The most registers that lowering any one instruction takes, its operands included.
    uint32_t working_registers;
    uint32_t longest_chain; // For jit_cut_stages. Fewer turns leave less to overlap, so cuts gain less.
    bool has_broadcasts;    // Whether an instruction can take one word from memory for all its lanes.

    // Around the whole routine.
    void (*enter)(Jit *jit);
    void (*leave)(Jit *jit);
    // A stage is: prepare_stage, loads of the values that all turns share, begin_turn, the body, end_turn.
    // The last is left out if one turn is enough.
    void (*prepare_stage)(Jit *jit);
    void (*begin_turn)(Jit *jit);
    void (*end_turn)(Jit *jit);

    // Between stages. A list of forward jumps is the target's to keep, and starts as 0.
    // The callee's scratch memory starts after the slots taken so far, which are all that are in use.
    void (*call)(Jit *jit, IrValue routine, IrValue constants);
    // If the wave's budget is below the cost, notes the tag and adds a jump to jit->jumps_to_exit.
    void (*spend_budget)(Jit *jit, uint32_t cost, uint32_t tag);
    // Jumps if the stage has found no lane in its mask.
    void (*jump_if_none)(Jit *jit, uint32_t *list);
    // Notes in the block's slot which vectors go on: those in which the stage has found a lane, or at the
    // start of a loop those that run now. NULL if the target always runs them all.
    void (*narrow)(Jit *jit, IrValue block);
    void (*jump_back)(Jit *jit, uint32_t position);
    void (*land)(JitCode *code, uint32_t list);

    // From the value's register if it has one; otherwise from its home, or as the leaf that it is.
    void (*load)(Jit *jit, JitRegister to, IrValue value);
    void (*store)(Jit *jit, JitLanes to, JitRegister from);
    // Any instruction with work for each lane, but for IR_LOAD and IR_STORE. For IR_BEGIN_IF and
    // IR_BREAK_IF_NONE that is to note whether any lane is in the mask.
    void (*lower)(Jit *jit, const IrInstruction *instruction);
} JitTarget;

typedef struct JitBlock {
    uint32_t start;         // In the code.
    uint32_t jumps_to_end;  // The head of a list that the target keeps.
    IrValue outer_narrowed; // What Jit.narrowed is around the block.
} JitBlock;

typedef struct JitValue {
    // Of the instruction: the next use of each of its operands.
    IrValue later_uses[IR_MAX_OPERANDS];
    IrValue next_use; // Of the value, after the current instruction.
    union {
        IrValue next_write; // For a load or store: what may next change its place.
        uint32_t uses;      // Of a leaf, in the stage that `seen_in` names.
    };
    IrValue seen_in; // The first instruction of the last stage that used it.
    union {
        JitLanes home;
        JitBlock block;
    };
    bool has_home;
    bool narrows; // Of a test, and of its block.
    JitRegister reg;
} JitValue;

struct Jit {
    const JitTarget *target;
    const IrInstruction *code;
    JitValue *values;
    IrSlots slots;
    JitCode out;

    const JitStage *stage;
    IrValue position; // The instruction being lowered.
    IrValue narrowed; // The innermost open block that narrows, or 0.

    // registers.c's
    IrValue holders[JIT_MOST_REGISTERS];
    JitRegisterSet occupied; // By the values in `holders`.
    JitRegisterSet pinned;   // For the whole stage.
    JitRegisterSet locked;   // For the current instruction.

    // The target's
    uint32_t most_pointers; // In any stage.
    uint32_t turn_start;
    IrValue loaded_table; // The table of quads whose offsets are in general registers, in this turn.
    uint32_t jumps_to_exit;
};

static inline bool jit_is_zero(const Jit *jit, IrValue value) {
    return jit->code[value].op == IR_LITERAL && jit->code[value].n == 0;
}

static inline bool jit_is_true(const Jit *jit, IrValue mask) {
    return jit->code[mask].op == IR_LITERAL && jit->code[mask].n != 0;
}

// Whether the stage ends in a test that leaves out the vectors in which it finds no lane.
static inline bool jit_stage_narrows(const Jit *jit) {
    IrValue last = jit->stage->end - 1;
    return jit->values[last].narrows && ir_tests_lanes(&jit->code[last]);
}

// Whether the stage goes through a set of vectors, instead of counting through them all.
static inline bool jit_picks_turns(const Jit *jit) {
    return !jit->stage->is_uniform && (jit->narrowed || jit_stage_narrows(jit));
}

// Writes the routine into jit->out. Call inside arena_try.
void jit_generate(Jit *jit, Arena *arena, const JitTarget *target, const IrFunction *function,
                  JitStages *stages);

// Where an IR_LOAD_POINTER value is among the current stage's pointers.
uint32_t jit_pointer_index(const Jit *jit, IrValue pointer);

// The pool's offset of an IrLanes in which each lane has its own number.
int32_t jit_lane_indices(Jit *jit);
