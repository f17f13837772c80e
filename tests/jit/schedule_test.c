// What the scheduler and the generator save, seen in the order of instructions and the need for slots.
#include "jit/schedule.h"

#include "jit/harness.h"
#include "jit/stages.h"

// Long enough for several stages.
static IrValue slow_function_of(IrBuilder *b, IrValue x) {
    for (int i = 0; i < 10; i++)
        x = ir_unary(b, IR_FSQRT, x);
    return x;
}

static size_t slots_needed(Build *build) {
    if (isa_best() == ISA_INTERPRETER)
        skip();
    IrRoutine *routine = compile(build, NULL, isa_best());
    size_t slots = routine->scratch_size / sizeof(IrLanes);
    jit_free(routine);
    return slots;
}

static void build_early_inputs(IrBuilder *b, const void *context) {
    (void)context;
    IrValue inputs[40];
    IrValue weight = ir_load_lanes(b, lanes_at(b, 0));
    for (int i = 0; i < 40; i++) {
        IrValue plane = ir_gather_quads(b, (IrAddress){ir_constants(b), 16 * i}, IN_WAVE(b, own_quads));
        IrValue slope = ir_immediate(b, IR_QUAD_SHUFFLE, plane, 0x55);
        inputs[i] = ir_ternary(b, IR_FMA, slope, weight, ir_immediate(b, IR_QUAD_SHUFFLE, plane, 0));
    }
    IrValue sum = weight;
    for (int i = 0; i < 40; i++)
        sum = ir_binary(b, IR_FDIV, ir_binary(b, IR_FMUL, sum, sum), inputs[i]);
    ir_store_lanes(b, lanes_at(b, 1), sum);
}

static void inputs_are_computed_where_they_are_used(void **state) {
    (void)state;
    assert_in_range(slots_needed(build_early_inputs), 1, 4);
}

static void build_late_stores(IrBuilder *b, const void *context) {
    (void)context;
    IrValue values[8];
    IrValue x = ir_load_lanes(b, lanes_at(b, 8));
    for (int i = 0; i < 8; i++)
        values[i] = x =
            slow_function_of(b, ir_binary(b, IR_FADD, x, ir_load_word(b, IN_CONSTANTS(b, words))));
    for (int i = 0; i < 8; i++)
        ir_store_lanes(b, lanes_at(b, i), values[i]);
}

static void stored_values_take_no_slots(void **state) {
    (void)state;
    assert_int_equal(slots_needed(build_late_stores), 1);
}

static void build_masked_loop(IrBuilder *b, const void *context) {
    (void)context;
    IrVariable variable = ir_new_variable(b, ir_load_lanes(b, lanes_at(b, 0)));
    ir_begin_loop(b, 1);
    IrValue old = ir_get(b, variable);
    IrValue next = slow_function_of(b, old);
    IrValue mask = ir_binary(b, IR_FLT, next, old);
    ir_set(b, variable, ir_ternary(b, IR_SELECT, mask, next, old));
    ir_break_if_none(b, mask);
    ir_end_loop(b);
    ir_store_lanes(b, lanes_at(b, 0), ir_get(b, variable));
}

static void a_loops_variable_is_not_copied(void **state) {
    (void)state;
    assert_int_equal(slots_needed(build_masked_loop), 2); // Its own, and one between the stages.
}

static IrValue first_of(const IrFunction *function, IrOp op) {
    IrValue value = IR_FIRST_VALUE;
    while (value < function->count && function->code[value].op != op)
        value++;
    assert_true(value < function->count);
    return value;
}

static void check_hoisting(void *arena) {
    IrBuilder *b = ir_begin(arena);
    IrValue x = ir_load_lanes(b, lanes_at(b, 0));
    IrValue rare = ir_unary(b, IR_FFLOOR, x);
    ir_begin_loop(b, 1);
    IrValue y = ir_load_lanes(b, lanes_at(b, 1));
    ir_break_if_none(b, ir_binary(b, IR_FLT, y, ir_unary(b, IR_FSQRT, x)));
    ir_store_lanes(b, lanes_at(b, 1), ir_binary(b, IR_FADD, y, y));
    ir_end_loop(b);
    ir_begin_if(b, ir_binary(b, IR_FEQ, x, x));
    ir_store_lanes(b, lanes_at(b, 2), rare);
    ir_end_if(b);

    IrFunction scheduled = jit_schedule(arena, ir_finish(b));
    assert_true(first_of(&scheduled, IR_FSQRT) < first_of(&scheduled, IR_BEGIN_LOOP));
    assert_true(first_of(&scheduled, IR_FFLOOR) > first_of(&scheduled, IR_BEGIN_IF));
}

static void check_gathers(void *arena) {
    IrBuilder *b = ir_begin(arena);
    IrValue offsets = ir_load_lanes(b, lanes_at(b, 0));
    for (int row = 0; row < 3; row++) {
        offsets = ir_binary(b, IR_IADD, offsets, ir_word(b, 64));
        ir_store_lanes(b, lanes_at(b, 1 + row), ir_gather(b, IN_CONSTANTS(b, words), offsets));
    }
    IrFunction scheduled = jit_schedule(arena, ir_finish(b));
    JitStages stages = jit_cut_stages(arena, &scheduled, UINT32_MAX);
    assert_int_equal(stages.count, 2);
    assert_int_equal(stages.items[1].first, first_of(&scheduled, IR_GATHER));
}

static void check_uniform_work(void *arena) {
    IrBuilder *b = ir_begin(arena);
    IrVariable counter = ir_new_variable(b, ir_float(b, 0));
    ir_begin_loop(b, 1);
    IrValue x = ir_unary(b, IR_FFLOOR, ir_load_lanes(b, lanes_at(b, 0)));
    ir_set(b, counter, ir_binary(b, IR_FADD, ir_get(b, counter), ir_float(b, 1)));
    ir_store_lanes(b, lanes_at(b, 0), ir_binary(b, IR_FMUL, x, slow_function_of(b, ir_get(b, counter))));
    ir_break_if_none(b, ir_binary(b, IR_FLT, ir_get(b, counter), ir_float(b, 9)));
    ir_end_loop(b);

    IrFunction scheduled = jit_schedule(arena, ir_finish(b));
    JitStages stages = jit_cut_stages(arena, &scheduled, 48);
    for (size_t i = 0; i < stages.count; i++) {
        for (IrValue value = stages.items[i].first; value < stages.items[i].end; value++) {
            unsigned op = scheduled.code[value].op;
            if (op < IR_ARITHMETIC_COUNT)
                assert_int_equal(stages.items[i].is_uniform, op != IR_FFLOOR && op != IR_FMUL);
        }
    }
}

static void in_arena(void (*check)(void *arena)) {
    Arena arena = {0};
    assert_true(arena_try(&arena, check, &arena));
    arena_free(&arena);
}

static void work_leaves_loops_and_enters_ifs(void **state) {
    (void)state;
    in_arena(check_hoisting);
}

static void offsets_come_a_stage_before_all_their_gathers(void **state) {
    (void)state;
    in_arena(check_gathers);
}

static void work_on_a_loops_counter_takes_one_turn(void **state) {
    (void)state;
    in_arena(check_uniform_work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_are_computed_where_they_are_used),
        cmocka_unit_test(stored_values_take_no_slots),
        cmocka_unit_test(a_loops_variable_is_not_copied),
        cmocka_unit_test(work_leaves_loops_and_enters_ifs),
        cmocka_unit_test(work_on_a_loops_counter_takes_one_turn),
        cmocka_unit_test(offsets_come_a_stage_before_all_their_gathers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
