// The part of an x86-64 back end that is the same for every vector width: general registers, addresses,
// branches and calls. It follows the System V calling convention.
#pragma once

#include "jit/generator.h"
#include "jit/x86/encoder.h"

// The first three arrive where they stay, as IrRoutine's arguments.
#define X86_WAVE X86_RSI
#define X86_CONSTANTS X86_RDX
#define X86_SCRATCH X86_RCX
#define X86_LANE X86_RDI // The turn's first.
#define X86_ANY                                                                                              \
    X86_R10 // Not 0 once a lane has been found in the stage's mask; if that narrows, which vectors.
#define X86_TURNS X86_R9 // In a stage that picks its turns: a bit for each vector that it has yet to finish.
// RAX is free for any instruction's lowering. So is R8, if it clears jit->loaded_table.

// Ends the lowering of a test, with a bit in EAX for each of the turn's lanes that is in the mask.
void x86_note_lanes(Jit *jit);

// What a pointer value points to, within a stage.
X86Operand x86_pointed_at(const Jit *jit, IrValue pointer, int32_t offset);
// The turn's vector of an IrLanes.
X86Operand x86_lanes(const Jit *jit, JitLanes lanes);
// The turn's first entry in a table that has a word for each quad.
X86Operand x86_table_entry(const Jit *jit, IrValue table);

// For JitTarget.
void x86_enter(Jit *jit);
void x86_leave(Jit *jit);
void x86_prepare_stage(Jit *jit);
void x86_begin_turn(Jit *jit);
void x86_end_turn(Jit *jit);
void x86_call_routine(Jit *jit, IrValue routine, IrValue constants);
void x86_spend_budget(Jit *jit, uint32_t cost, uint32_t tag);
void x86_jump_if_none(Jit *jit, uint32_t *list);
void x86_narrow(Jit *jit, IrValue block);
void x86_loop_back(Jit *jit, uint32_t position);
