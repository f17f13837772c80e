// What the tests of machine code share: a wave with room for every kind of access, and a way to run on it.
#pragma once

#include "base/check.h"
#include "ir/function.h"
#include "jit/jit.h"

enum {
    TEST_LANES = 12,
    TEST_WORDS = 4 * IR_WAVE_LANES,
    TEST_POINTERS = 10,
    TEST_PLANES = 6,
    TEST_UNIFORM_ROOM = 4096,
};

typedef struct TestWave {
    IrWave head;
    uint32_t own_quads[IR_WAVE_QUADS];    // Offsets into a plane, all different.
    uint32_t shared_quads[IR_WAVE_QUADS]; // Likewise, with repeats.
    IrLanes *far;                         // Points at `far_lanes`.
    IrLanes lanes[TEST_LANES];
    IrLanes far_lanes[2];
    uint32_t planes[TEST_PLANES][IR_WAVE_LANES];
} TestWave;

typedef struct TestConstants {
    uint32_t words[TEST_WORDS];
    const void *pointers[TEST_POINTERS]; // Into `words`.
    const struct TestConstants *self;
    const IrRoutine *callee;
    uint32_t uniform_results[TEST_UNIFORM_ROOM];
} TestConstants;

#define IN_WAVE(b, field) ((IrAddress){ir_wave(b), (int32_t)offsetof(TestWave, field)})
#define IN_CONSTANTS(b, field) ((IrAddress){ir_constants(b), (int32_t)offsetof(TestConstants, field)})

static inline IrAddress lanes_at(IrBuilder *b, uint32_t index) {
    return (IrAddress){ir_wave(b), (int32_t)(offsetof(TestWave, lanes) + index * sizeof(IrLanes))};
}

// Floats and integers at which operations change their behaviour.
extern const uint32_t EDGE_WORDS[];
extern const uint32_t EDGE_WORD_COUNT;

// Mostly ordinary floats, with some edges, small integers and noise.
uint32_t random_word(Dice *dice);

void fill_wave(TestWave *wave, uint32_t lanes, Dice *dice);
void fill_constants(TestConstants *constants, Dice *dice);

typedef void Build(IrBuilder *b, const void *context);
// Fails the test unless the function is well formed. If `uniform_work` is not NULL, that is split off into
// it.
IrRoutine *compile_split(Build *build, const void *context, Isa isa, IrRoutine **uniform_work);
IrRoutine *compile(Build *build, const void *context, Isa isa);
// With exactly the scratch memory that the routine asks for, full of rubbish and between guard pages.
void run(const IrRoutine *routine, TestWave *wave, const TestConstants *constants);

// Whether the two have the same bits in the planes and in the lanes that were asked for.
bool waves_agree(const TestWave *first, const TestWave *second);

// The next instruction set that this machine has, or ISA_COUNT.
Isa next_isa(Isa isa);
#define FOR_EACH_ISA(isa) for (Isa isa = ISA_INTERPRETER; (isa) < ISA_COUNT; (isa) = next_isa(isa))
