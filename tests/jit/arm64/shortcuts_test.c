// Where the NEON back end has a short way and a long one, both must give the interpreter's results: limits
// and conversions of floats about which it knows something, products with one lane of a quad, and addresses
// beyond an instruction's reach.
#include "ir/maths.h"
#include "jit/harness.h"

#include <math.h>

static void expect_agreement(Build *build, uint64_t seed) {
    static TestConstants constants;
    static TestWave expected;
    static TestWave wave;
    FOR_EACH_ISA(isa) {
        Dice dice = {seed};
        fill_wave(&wave, IR_WAVE_LANES, &dice);
        IrRoutine *routine = compile(build, &seed, isa);
        run(routine, &wave, &constants);
        jit_free(routine);
        if (isa == ISA_INTERPRETER)
            expected = wave;
        else if (!waves_agree(&expected, &wave))
            fail_msg("seed %u differs on %s", (unsigned)seed, isa_name(isa));
    }
}

static IrValue pick_operand(IrBuilder *b, Dice *dice) {
    static const float literals[] = {0, -0.0F, 1, -1, 255, 0x1p-130F, 0x1p16F, 0x1p31F, INFINITY, NAN};
    if (dice_below(dice, 4) == 0)
        return ir_load_lanes(b, lanes_at(b, 1));
    return ir_float(b, literals[dice_below(dice, COUNT_OF(literals))]);
}

static IrValue add_step(IrBuilder *b, Dice *dice, IrValue x) {
    static const IrOp ops[] = {IR_FMIN, IR_FMAX, IR_FMUL, IR_FADD};
    IrValue y = pick_operand(b, dice);
    IrValue z = pick_operand(b, dice);
    IrOp op = ops[dice_below(dice, COUNT_OF(ops))];
    switch (dice_below(dice, 9)) {
    case 0:
        return ir_binary(b, op, x, y);
    case 1:
        return ir_binary(b, op, y, x);
    case 2:
        return ir_fma(b, x, y, z);
    case 3:
        return ir_floor(b, x);
    case 4:
        return dice_below(dice, 2) ? ir_fabs(b, x) : ir_fneg(b, x);
    case 5:
        return ir_select(b, ir_flt(b, x, y), x, z);
    case 6:
        return ir_fmax(b, ir_fmin(b, x, y), z);
    default:
        return ir_fclamp(b, x, y, z);
    }
}

static void build_chain(IrBuilder *b, const void *context) {
    Dice dice = {*(const uint64_t *)context};
    IrValue x = ir_load_lanes(b, lanes_at(b, 0));
    for (uint32_t i = 0; i < 4; i++) {
        x = add_step(b, &dice, x);
        ir_store_lanes(b, lanes_at(b, 2 + 2 * i), ir_settle_nan(b, x));
        ir_store_lanes(b, lanes_at(b, 3 + 2 * i), ir_unary(b, i % 2 ? IR_TRUNC_TO_INT : IR_ROUND_TO_INT, x));
    }
}

static void chains_of_limits_and_conversions(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2000; seed++)
        expect_agreement(build_chain, seed);
}

static void build_products(IrBuilder *b, const void *context) {
    static const IrOp ops[] = {IR_FMUL, IR_FMA, IR_FNMA};
    Dice dice = {*(const uint64_t *)context};
    IrValue values[3];
    for (uint32_t i = 0; i < COUNT_OF(values); i++)
        values[i] = ir_load_lanes(b, lanes_at(b, i));
    for (uint32_t i = 0; i < 4; i++) {
        IrValue *changed = &values[dice_below(&dice, 3)];
        IrValue quad = values[dice_below(&dice, 3)];
        *changed = ir_immediate(b, IR_QUAD_SHUFFLE, quad, 0x55 * dice_below(&dice, 4));
        IrValue other = values[dice_below(&dice, 3)];
        IrOp op = ops[dice_below(&dice, COUNT_OF(ops))];
        IrValue addend = op == IR_FMUL ? 0 : values[dice_below(&dice, 3)];
        IrValue product = ir_add(b, ir_instruction(op, *changed, other, addend, 0));
        values[dice_below(&dice, 3)] = product;
        ir_store_lanes(b, lanes_at(b, 3 + i), ir_settle_nan(b, product));
    }
}

static void products_with_a_repeated_lane(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 500; seed++)
        expect_agreement(build_products, seed);
}

// The array pushes the other slots far away, and the loop's body the pool of constants and the loop's start.
static void build_giant(IrBuilder *b, const void *context) {
    (void)context;
    IrArray array = ir_new_array(b, 1000);
    IrValue first = ir_load_lanes(b, lanes_at(b, 0));
    ir_set_element(b, array, first, first, ir_bool(b, true));
    IrVariable sum = ir_new_variable(b, first);
    IrVariable turns = ir_new_variable(b, ir_word(b, 0));
    ir_begin_loop(b, 1);
    ir_break_if_none(b, ir_ilt(b, ir_get(b, turns), ir_word(b, 2)));
    IrValue x = ir_get(b, sum);
    for (uint32_t i = 0; i < 70000; i++)
        x = ir_xor(b, ir_imul(b, x, ir_word(b, 0x12345679 + 2 * i)), first);
    ir_set(b, sum, ir_iadd(b, x, ir_lane_index(b)));
    ir_set(b, turns, ir_iadd(b, ir_get(b, turns), ir_word(b, 1)));
    ir_end_loop(b);
    ir_store_lanes(b, lanes_at(b, 1), ir_get(b, sum));
    ir_store_lanes(b, lanes_at(b, 2), ir_get_element(b, array, ir_lane_index(b)));
}

static void a_routine_of_more_than_a_megabyte(void **state) {
    (void)state;
    expect_agreement(build_giant, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_of_limits_and_conversions),
        cmocka_unit_test(products_with_a_repeated_lane),
        cmocka_unit_test(a_routine_of_more_than_a_megabyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
