// What the files of the NEON back end share. A vector is one quad, and a mask is a vector of whole words.
#pragma once

#include "jit/arm64/encoder.h"
#include "jit/registers.h"

enum {
    ARM64_LANES = 4,
    ARM64_VECTOR = ARM64_LANES * sizeof(uint32_t),
};

// General registers. None has to be kept for the caller but the last, which every routine saves.
enum {
    ARM64_INDEX = 0, // Free for any instruction's lowering.
    // These three arrive where they stay, as IrRoutine's arguments.
    ARM64_WAVE,
    ARM64_CONSTANTS,
    ARM64_SCRATCH,
    ARM64_FIRST_POINTER,
    ARM64_TURN = ARM64_FIRST_POINTER + JIT_STAGE_POINTERS, // Its vector's offset in an IrLanes.
    ARM64_TURNS, // The offset at which they end or, if the stage picks them, a bit for each that is left.
    // No address has both an index and an offset, so these hold their pointer plus ARM64_TURN.
    ARM64_TURN_IN_WAVE,
    ARM64_TURN_IN_SCRATCH,
    ARM64_QUAD,              // A pointer plus the turn's entry in a table.
    ARM64_BASE = ARM64_LINK, // Free for any instruction's lowering.
};
static_assert((int)ARM64_QUAD < (int)ARM64_NEAR, "the stages' pointers must fit");

// The vector registers that are kept from the allocator.
enum {
    ARM64_ANY = 30,   // The union of the tested masks or, if the test narrows, of their turns' bits.
    ARM64_SPARE = 31, // Free for any instruction's lowering.
};

typedef struct Arm64Lowering Arm64Lowering;
struct Arm64Lowering {
    void (*lower)(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row);
    Arm64Opcode opcode, second_opcode;
};

// control.c

// The register of a pointer value, within a stage.
Arm64Register arm64_pointer(const Jit *jit, IrValue pointer);
// The next two may be based on ARM64_NEAR, so use them at once.
// The turn's vector of an IrLanes.
Arm64Address arm64_lanes(Jit *jit, JitLanes lanes);
// The turn's entry in a table that has a word for each quad.
Arm64Address arm64_table_entry(Jit *jit, IrValue table);

// arithmetic.c

extern const Arm64Lowering ARM64_ARITHMETIC[IR_ARITHMETIC_COUNT];

// memory.c, for JitTarget

void arm64_load(Jit *jit, JitRegister to, IrValue value);
void arm64_store(Jit *jit, JitLanes to, JitRegister from);
// The instructions that reach memory through pointers, tables and arrays.
void arm64_lower_memory(Jit *jit, const IrInstruction *instruction);
