// What the builder and the passes leave of a function, and what the verifier says of a broken one.
#include "ir/function.h"

#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Test {
    Arena arena;
    void (*body)(Arena *arena, IrBuilder *b);
} Test;

static void run_body(void *context) {
    Test *test = context;
    test->body(&test->arena, ir_begin(&test->arena));
}

static void run_in_arena(void **state) {
    Test *test = *state;
    assert_true(arena_try(&test->arena, run_body, test));
    arena_free(&test->arena);
}

static IrAddress lanes(IrBuilder *b, int index) {
    return (IrAddress){ir_wave(b), 256 * index};
}

static IrValue input(IrBuilder *b, int index) {
    return ir_load_lanes(b, lanes(b, index));
}

static IrValue uniform(IrBuilder *b, int index) {
    return ir_load_word(b, (IrAddress){ir_constants(b), 4 * index});
}

static void assert_prints(Arena *arena, const IrFunction *function, const char *expected) {
    Text text = {.arena = arena};
    ir_print(&text, function);
    assert_string_equal(text_string(&text), expected);
}

static void folding_ignores_the_callers_float_state(Arena *arena, IrBuilder *b) {
    (void)arena;
    assert_int_equal(fesetround(FE_UPWARD), 0);
    IrValue sum = ir_binary(b, IR_FADD, ir_float(b, 1), ir_float(b, 0x1p-30F));
    IrValue tiny = ir_binary(b, IR_FMUL, ir_float(b, 0x1p-100F), ir_float(b, 0x1p-30F));
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_int_equal(sum, ir_float(b, 1));
    assert_int_equal(tiny, ir_word(b, 0));
}

static void equal_values_are_shared_within_their_block(Arena *arena, IrBuilder *b) {
    (void)arena;
    IrValue x = input(b, 1);
    IrValue y = input(b, 2);
    IrValue sum = ir_binary(b, IR_FADD, x, y);
    ir_begin_if(b, ir_binary(b, IR_FLT, x, y));
    assert_int_equal(ir_binary(b, IR_FADD, y, x), sum);
    IrValue inside = ir_binary(b, IR_FMUL, x, y);
    ir_end_if(b);
    assert_int_not_equal(ir_binary(b, IR_FMUL, x, y), inside);
}

static void only_exact_identities_are_used(Arena *arena, IrBuilder *b) {
    (void)arena;
    IrValue x = input(b, 1);
    IrValue root = ir_unary(b, IR_FSQRT, x);
    IrValue one = ir_float(b, 1);
    IrValue quarter = ir_binary(b, IR_FMUL, x, ir_float(b, 0.25F));
    assert_int_not_equal(ir_binary(b, IR_FMUL, x, one), x);
    assert_int_equal(ir_binary(b, IR_FMUL, one, root), root);
    assert_int_not_equal(ir_binary(b, IR_FADD, root, ir_float(b, 0)), root);
    assert_int_equal(ir_binary(b, IR_FDIV, x, ir_float(b, 4)), quarter);

    IrValue mask = ir_binary(b, IR_FLT, x, one);
    IrValue opposite = ir_binary(b, IR_MASK_AND_NOT, ir_bool(b, true), mask);
    IrValue then = ir_ternary(b, IR_SELECT, mask, root, x);
    IrValue both = ir_ternary(b, IR_SELECT, opposite, quarter, then);
    assert_int_equal(both, ir_ternary(b, IR_SELECT, mask, root, quarter));
}

static void stores_are_forwarded_until_something_may_change_them(Arena *arena, IrBuilder *b) {
    (void)arena;
    IrValue x = input(b, 1);
    IrVariable variable = ir_new_variable(b, x);
    ir_store_lanes(b, lanes(b, 2), x);
    assert_int_equal(input(b, 2), x);
    ir_call(b, ir_constants(b), ir_constants(b));
    assert_int_not_equal(input(b, 2), x);
    assert_int_equal(ir_get(b, variable), x);
    ir_begin_loop(b, 1);
    assert_int_not_equal(ir_get(b, variable), x);
}

static void what_has_no_effect_is_removed(Arena *arena, IrBuilder *b) {
    IrValue x = input(b, 1);
    IrVariable unread = ir_new_variable(b, input(b, 2));
    ir_begin_if(b, ir_binary(b, IR_FLT, x, uniform(b, 0)));
    ir_set(b, unread, ir_unary(b, IR_FSQRT, ir_get(b, unread)));
    ir_set_element(b, ir_new_array(b, 3), x, x, ir_bool(b, true));
    ir_end_if(b);
    ir_load_quads(b, lanes(b, 4), lanes(b, 5));
    ir_store_lanes(b, lanes(b, 3), ir_get(b, unread));
    ir_store_lanes(b, lanes(b, 3), x);
    assert_prints(arena, ir_finish(b),
                  "v5 = LOAD wave+256\n"
                  "STORE wave+768, v5\n");
}

static void uniform_work_leaves_ifs_and_loops(Arena *arena, IrBuilder *b) {
    ir_begin_loop(b, 9);
    IrValue root = ir_unary(b, IR_FSQRT, ir_binary(b, IR_FADD, uniform(b, 0), ir_float(b, 2)));
    ir_begin_if(b, ir_binary(b, IR_FLT, root, uniform(b, 1)));
    IrValue x = input(b, 1);
    ir_store_lanes(b, lanes(b, 1), ir_binary(b, IR_FMUL, root, x));
    ir_end_if(b);
    ir_end_loop(b);
    IrFunction *function = ir_finish(b);
    uint32_t size = 8;
    IrFunction *work = ir_split_uniform_work(arena, function, &size);
    assert_int_equal(size, 16);
    assert_prints(arena, function,
                  "v4 = BEGIN_LOOP [9]\n"
                  "  v5 = LOAD_WORD constants [8]\n"
                  "  v6 = LOAD_WORD constants [12]\n"
                  "  v7 = BEGIN_IF v6\n"
                  "    v9 = LOAD wave+256\n"
                  "    v10 = FMUL v9, v5\n"
                  "    STORE wave+256, v10\n"
                  "  END_IF v7\n"
                  "END_LOOP v4 [13]\n");
    assert_non_null(work);
    assert_null(ir_split_uniform_work(arena, function, &size));
}

static void a_counter_is_uniform_unless_lanes_steer_it(Arena *arena, IrBuilder *b) {
    (void)arena;
    IrVariable counters[2] = {ir_new_variable(b, ir_word(b, 0)), ir_new_variable(b, ir_word(b, 0))};
    ir_begin_loop(b, 1);
    for (int i = 0; i < 2; i++) {
        IrValue count = ir_get(b, counters[i]);
        ir_store_lanes(b, lanes(b, 2 + i), count);
        ir_set(b, counters[i], ir_binary(b, IR_IADD, count, i ? input(b, 1) : uniform(b, 0)));
    }
    ir_end_loop(b);
    const IrFunction *function = ir_finish(b);
    IrSpread spreads[2] = {0};
    for (IrValue value = 0; value < function->count; value++) {
        const IrInstruction *store = &function->code[value];
        const IrInstruction *place = &function->code[store->operands[0]];
        if (store->op == IR_STORE && place->op == IR_ADDRESS)
            spreads[place->n / 256 - 2] = function->code[store->operands[1]].spread;
    }
    assert_int_equal(spreads[0], IR_UNIFORM);
    assert_int_equal(spreads[1], IR_VARYING);
}

static void a_turn_costs_its_own_work_and_not_an_inner_loops(Arena *arena, IrBuilder *b) {
    (void)arena;
    ir_begin_loop(b, 1);
    ir_call(b, ir_constants(b), ir_constants(b));
    ir_begin_loop(b, 2);
    ir_new_array(b, 5000);
    ir_end_loop(b);
    ir_end_loop(b);
    const IrFunction *function = ir_finish(b);
    assert_in_range(function->code[function->count - 2].n, 5000, 5010);
    assert_in_range(function->code[function->count - 1].n, 100, 110);
}

static void the_verifier_names_the_fault(Arena *arena, IrBuilder *b) {
    IrValue x = input(b, 1);
    ir_begin_if(b, ir_binary(b, IR_FLT, x, input(b, 2)));
    ir_store_lanes(b, lanes(b, 1), ir_unary(b, IR_FSQRT, x));
    ir_end_if(b);
    ir_store_lanes(b, lanes(b, 2), x);
    IrFunction *function = ir_finish(b);
    assert_null(ir_verify(arena, function));

    IrValue *stored = &function->code[function->count - 1].operands[1];
    *stored = 10;
    assert_string_equal(ir_verify(arena, function), "v13 (STORE): an operand's block has ended");
    *stored = 8;
    assert_string_equal(ir_verify(arena, function), "v13 (STORE): the place holds another type");
    *stored = IR_THE_WAVE;
    assert_string_equal(ir_verify(arena, function), "v13 (STORE): an operand has the wrong type");
    *stored = 13;
    assert_string_equal(ir_verify(arena, function), "v13 (STORE): an operand is made after its use");
    function->count -= 2;
    assert_string_equal(ir_verify(arena, function), "a block does not end");
}

#define BUILDER_TEST(function)                                                                               \
    {                                                                                                        \
#function, run_in_arena, NULL, NULL, &(Test) {                                                       \
            .body = (function)                                                                               \
        }                                                                                                    \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        BUILDER_TEST(folding_ignores_the_callers_float_state),
        BUILDER_TEST(equal_values_are_shared_within_their_block),
        BUILDER_TEST(only_exact_identities_are_used),
        BUILDER_TEST(stores_are_forwarded_until_something_may_change_them),
        BUILDER_TEST(what_has_no_effect_is_removed),
        BUILDER_TEST(uniform_work_leaves_ifs_and_loops),
        BUILDER_TEST(a_counter_is_uniform_unless_lanes_steer_it),
        BUILDER_TEST(a_turn_costs_its_own_work_and_not_an_inner_loops),
        BUILDER_TEST(the_verifier_names_the_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
