// Runs a random function in ways that must give the same bits.
#include "base/guarded.h"
#include "jit/random_function.h"

typedef struct Variant {
    Isa isa, callee_isa;
    bool is_opaque, is_split;
} Variant;

static TestWave run_variant(RandomFunction options, Variant variant, uint32_t budget) {
    Dice dice = {options.dice.state};
    TestConstants *constants = guarded_new(sizeof *constants);
    TestWave *wave = guarded_new(sizeof *wave);
    fill_constants(constants, &dice);
    fill_wave(wave, dice_below(&dice, 2) ? IR_WAVE_LANES : 1 + dice_below(&dice, IR_WAVE_LANES), &dice);
    wave->lanes[TEST_LANES - 1] = (IrLanes){0};
    wave->head.loop_budget = budget;

    RandomFunction callee_options = {.dice = {~options.dice.state}, .steps = 20};
    IrRoutine *callee = compile(build_random_function, &callee_options, variant.callee_isa);
    constants->callee = callee;
    options.is_opaque = variant.is_opaque;
    IrRoutine *uniform_work = NULL;
    IrRoutine *routine =
        compile_split(build_random_function, &options, variant.isa, variant.is_split ? &uniform_work : NULL);
    if (uniform_work)
        run(uniform_work, &(TestWave){.head.lanes = 1}, constants);
    run(routine, wave, constants);
    jit_free(uniform_work);
    jit_free(routine);
    jit_free(callee);

    TestWave result = *wave;
    guarded_free(wave, sizeof *wave);
    guarded_free(constants, sizeof *constants);
    return result;
}

static RandomFunction function_for(Dice dice) {
    return (RandomFunction){.dice = dice, .steps = 10 + dice.state * 37 % 500, .may_call = true};
}

void check_function_on(Isa isa, Dice dice) {
    uint32_t seed = (uint32_t)dice.state, budget = seed % 7 ? UINT32_MAX : 300;
    bool is_split = seed % 3 == 0;
    TestWave expected = run_variant(function_for(dice), (Variant){.is_split = is_split}, budget);
    Variant variant = {isa, seed % 5 ? isa : ISA_INTERPRETER, .is_split = is_split};
    TestWave wave = run_variant(function_for(dice), variant, budget);
    if (!waves_agree(&expected, &wave) || memcmp(&expected.head, &wave.head, sizeof wave.head) != 0)
        fail_msg("seed %u differs on %s", seed, isa_name(isa));
}

void check_function_optimised(Dice dice) {
    TestWave expected = run_variant(function_for(dice), (Variant){.is_opaque = true}, UINT32_MAX);
    TestWave wave = run_variant(function_for(dice), (Variant){.is_split = dice.state % 3}, UINT32_MAX);
    if (!waves_agree(&expected, &wave))
        fail_msg("seed %u differs", (uint32_t)dice.state);
}
