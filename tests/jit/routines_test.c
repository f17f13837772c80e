// What builder.h and wave.h promise of memory, control flow and calls, on every instruction set.
#include "jit/harness.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Fixture {
    TestWave before, wave;
    TestConstants constants;
} Fixture;

static Fixture *prepare(void **state, uint32_t lanes) {
    Fixture *f = *state;
    Dice dice = {7};
    fill_wave(&f->wave, lanes, &dice);
    fill_constants(&f->constants, &dice);
    f->before = f->wave;
    return f;
}

static void compile_and_run(Fixture *f, Build *build, const void *context, Isa isa) {
    IrRoutine *routine = compile(build, context, isa);
    run(routine, &f->wave, &f->constants);
    jit_free(routine);
}

static IrValue plus(IrBuilder *b, IrValue x, uint32_t n) {
    return ir_binary(b, IR_IADD, x, ir_word(b, n));
}

static IrValue below(IrBuilder *b, IrValue x, IrValue y) {
    return ir_binary(b, IR_ILT, x, y);
}

static void build_reads(IrBuilder *b, const void *context) {
    (void)context;
    IrValue pair[2];
    ir_gather_pair(b, IN_CONSTANTS(b, words[1]), ir_binary(b, IR_IMUL, ir_lane_index(b), ir_word(b, 12)),
                   pair);
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), pair[0]);
    ir_store_lanes(b, IN_WAVE(b, lanes[1]), pair[1]);
    ir_store_lanes(b, IN_WAVE(b, lanes[2]), ir_load_quad_word(b, IN_CONSTANTS(b, words)));
    ir_store_lanes(b, IN_WAVE(b, lanes[3]),
                   ir_gather_quads(b, IN_CONSTANTS(b, words), IN_WAVE(b, own_quads)));
    IrValue words = ir_load_pointer(b, IN_CONSTANTS(b, pointers[4]));
    ir_store_lanes(b, IN_WAVE(b, lanes[4]), ir_load_word(b, (IrAddress){words, -4}));
    ir_store_lanes(b, IN_WAVE(b, lanes[5]),
                   ir_gather(b, (IrAddress){words, 0}, ir_load_word(b, IN_WAVE(b, head))));
}

static void reads_reach_the_words_that_they_name(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        compile_and_run(f, build_reads, NULL, isa);
        const uint32_t *words = f->constants.words;
        for (uint32_t i = 0; i < IR_WAVE_LANES; i++) {
            assert_int_equal(f->wave.lanes[0].words[i], words[1 + 3 * i]);
            assert_int_equal(f->wave.lanes[1].words[i], words[2 + 3 * i]);
            assert_int_equal(f->wave.lanes[2].words[i], words[i / 4]);
            assert_int_equal(f->wave.lanes[3].words[i], words[f->wave.own_quads[i / 4] / 4 + i % 4]);
            assert_int_equal(f->wave.lanes[4].words[i], words[4]);
            assert_int_equal(f->wave.lanes[5].words[i], words[5 + IR_WAVE_LANES / 4]);
        }
    }
}

static void build_quad_stores(IrBuilder *b, const void *context) {
    (void)context;
    IrValue mask = below(b, ir_load_lanes(b, IN_WAVE(b, lanes[0])), ir_word(b, 0));
    ir_store_quads(b, IN_WAVE(b, planes[0]), IN_WAVE(b, shared_quads), ir_lane_index(b), mask);
    ir_store_quads(b, IN_WAVE(b, planes[1]), IN_WAVE(b, shared_quads), ir_lane_index(b), ir_bool(b, true));
}

static void quads_that_share_an_address_are_stored_in_order(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        compile_and_run(f, build_quad_stores, NULL, isa);
        for (uint32_t i = 0; i < IR_WAVE_LANES; i++) {
            uint32_t word = f->wave.shared_quads[i / 4] / 4 + i % 4;
            if (f->before.lanes[0].words[i] >> 31)
                f->before.planes[0][word] = i;
            f->before.planes[1][word] = i;
        }
        assert_memory_equal(f->wave.planes, f->before.planes, sizeof f->wave.planes);
    }
}

static void build_array(IrBuilder *b, const void *context) {
    (void)context;
    IrArray array = ir_new_array(b, 10);
    IrValue lane = ir_lane_index(b);
    ir_set_element(b, array, plus(b, lane, -2), plus(b, lane, 100), below(b, lane, ir_word(b, 40)));
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), ir_get_element(b, array, ir_word(b, 0)));
    ir_store_lanes(b, IN_WAVE(b, lanes[1]), ir_get_element(b, array, plus(b, lane, 1000)));
}

static void arrays_start_as_zeros_and_clamp_the_index(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        compile_and_run(f, build_array, NULL, isa);
        for (uint32_t i = 0; i < IR_WAVE_LANES; i++) {
            assert_int_equal(f->wave.lanes[0].words[i], i == 2 ? 100 + i : 0);
            assert_int_equal(f->wave.lanes[1].words[i], i < 2 || (i >= 11 && i < 40) ? 100 + i : 0);
        }
    }
}

// Counts the turns until every lane has passed its own index. Two variables change places on each.
static void build_counting(IrBuilder *b, const void *context) {
    (void)context;
    IrVariable turns = ir_new_variable(b, ir_word(b, 0));
    IrVariable pair[2] = {ir_new_variable(b, ir_lane_index(b)), ir_new_variable(b, ir_word(b, 77))};
    ir_begin_loop(b, 42);
    ir_break_if_none(b, below(b, ir_get(b, turns), ir_lane_index(b)));
    IrValue first = ir_get(b, pair[0]);
    ir_set(b, pair[0], ir_get(b, pair[1]));
    ir_set(b, pair[1], first);
    ir_set(b, turns, plus(b, ir_get(b, turns), 1));
    ir_end_loop(b);
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), ir_get(b, turns));
    ir_store_lanes(b, IN_WAVE(b, lanes[1]), ir_get(b, pair[1]));
}

static void a_short_wave_ignores_the_lanes_past_it(void **state) {
    FOR_EACH_ISA(isa) {
        for (uint32_t lanes = IR_WIDEST_VECTOR; lanes <= IR_WAVE_LANES; lanes += IR_WIDEST_VECTOR) {
            Fixture *f = prepare(state, lanes);
            compile_and_run(f, build_counting, NULL, isa);
            for (uint32_t i = 0; i < IR_WAVE_LANES; i++) {
                assert_int_equal(f->wave.lanes[0].words[i],
                                 i < lanes ? lanes - 1 : f->before.lanes[0].words[i]);
                assert_int_equal(f->wave.lanes[1].words[i], i < lanes ? i : f->before.lanes[1].words[i]);
            }
        }
    }
}

static void a_loop_stops_when_the_budget_is_spent(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        compile_and_run(f, build_counting, NULL, isa);
        uint32_t cost = UINT32_MAX - f->wave.head.loop_budget;
        assert_in_range(cost / IR_WAVE_LANES, 10, 14); // A turn for each lane, of a dozen instructions.

        for (uint32_t missing = 0; missing < 2; missing++) {
            prepare(state, IR_WAVE_LANES)->wave.head.loop_budget = cost - missing;
            compile_and_run(f, build_counting, NULL, isa);
            assert_int_equal(f->wave.head.exhausted_loop, missing ? 42 : 0);
            assert_int_equal(f->wave.lanes[0].words[5],
                             missing ? f->before.lanes[0].words[5] : IR_WAVE_LANES - 1);
        }
    }
}

static void build_uniform_ifs(IrBuilder *b, const void *context) {
    (void)context;
    IrValue is_negative = below(b, ir_load_word(b, IN_CONSTANTS(b, words)), ir_word(b, 0));
    IrValue masks[] = {is_negative, ir_binary(b, IR_MASK_AND_NOT, ir_bool(b, true), is_negative),
                       ir_bool(b, true), ir_bool(b, false)};
    IrVariable taken = ir_new_variable(b, ir_word(b, 0));
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        assert_true(ir_is_uniform(b, masks[i]));
        ir_begin_if(b, masks[i]);
        ir_set(b, taken, plus(b, ir_get(b, taken), 1 << i));
        ir_end_if(b);
    }
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), ir_get(b, taken));
}

static void an_if_on_a_false_uniform_mask_is_skipped(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        f->constants.words[0] = 1;
        compile_and_run(f, build_uniform_ifs, NULL, isa);
        assert_int_equal(f->wave.lanes[0].words[63], 2 + 4);
    }
}

// Each lane whose first word is positive counts down from it, inside an `if` and then a loop that both
// narrow.
static void build_narrow_blocks(IrBuilder *b, const void *context) {
    (void)context;
    IrValue zero = ir_word(b, 0);
    IrVariable left = ir_new_variable(b, ir_load_lanes(b, IN_WAVE(b, lanes[0])));
    IrVariable sum = ir_new_variable(b, zero);
    IrVariable turns = ir_new_variable(b, zero);
    IrValue enters = below(b, zero, ir_get(b, left));
    ir_begin_narrow_if(b, enters);
    ir_begin_loop(b, 1);
    IrValue goes_on = below(b, zero, ir_get(b, left));
    ir_narrow_loop(b, goes_on);
    ir_set(b, turns, plus(b, ir_get(b, turns), 1));
    IrValue more = ir_binary(b, IR_IADD, ir_get(b, sum), ir_get(b, turns));
    for (int i = 0; i < 200; i++) // Short blocks are not narrowed.
        more = plus(b, more, i % 2 ? -i : i + 1);
    ir_set(b, sum, ir_ternary(b, IR_SELECT, goes_on, more, ir_get(b, sum)));
    ir_set(b, left, ir_ternary(b, IR_SELECT, goes_on, plus(b, ir_get(b, left), -1), ir_get(b, left)));
    ir_end_loop(b);
    IrValue quads = ir_gather_quads(b, IN_CONSTANTS(b, words), IN_WAVE(b, own_quads));
    ir_set(b, sum, ir_ternary(b, IR_SELECT, enters, ir_binary(b, IR_IADD, ir_get(b, sum), quads), zero));
    ir_end_if(b);
    ir_store_lanes(b, IN_WAVE(b, lanes[1]), plus(b, ir_get(b, sum), 1));
}

static void narrow_blocks_run_every_lane_that_needs_them(void **state) {
    FOR_EACH_ISA(isa) {
        for (uint32_t lanes = 4; lanes <= IR_WAVE_LANES; lanes += 4) {
            Fixture *f = prepare(state, lanes);
            Dice dice = {lanes};
            uint32_t *counts = f->wave.lanes[0].words;
            for (uint32_t i = 0; i < IR_WAVE_LANES; i++)
                counts[i] = dice_below(&dice, 12) ? 0 : dice_below(&dice, 9);
            compile_and_run(f, build_narrow_blocks, NULL, isa);
            for (uint32_t i = 0; i < lanes; i++) {
                uint32_t word = f->constants.words[f->wave.own_quads[i / 4] / 4 + i % 4];
                uint32_t sum = counts[i] ? counts[i] * (counts[i] + 1) / 2 + word : 0;
                assert_int_equal(f->wave.lanes[1].words[i], sum + 1);
            }
        }
    }
}

static void build_caller(IrBuilder *b, const void *context) {
    (void)context;
    IrValue old = ir_load_lanes(b, IN_WAVE(b, lanes[0]));
    IrValue kept = plus(b, old, 1);
    ir_store_lanes(b, IN_WAVE(b, lanes[1]), kept);
    ir_call(b, ir_load_pointer(b, IN_CONSTANTS(b, callee)), ir_constants(b));
    ir_store_lanes(b, IN_WAVE(b, lanes[2]), old);
    ir_store_lanes(b, IN_WAVE(b, lanes[3]), kept);
    ir_store_lanes(b, IN_WAVE(b, lanes[4]), ir_load_lanes(b, IN_WAVE(b, lanes[1])));
}

static void values_outlive_a_call_that_overwrites_their_lanes(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        IrRoutine *callee = compile(build_counting, NULL, isa);
        f->constants.callee = callee;
        compile_and_run(f, build_caller, NULL, isa);
        for (uint32_t i = 0; i < IR_WAVE_LANES; i++) {
            assert_int_equal(f->wave.lanes[2].words[i], f->before.lanes[0].words[i]);
            assert_int_equal(f->wave.lanes[3].words[i], f->before.lanes[0].words[i] + 1);
            assert_int_equal(f->wave.lanes[4].words[i], i);
        }
        jit_free(callee);
    }
}

enum {
    CHAIN_LENGTH = 250000,
    NESTING = 20000,
};

static void build_long_chain(IrBuilder *b, const void *context) {
    (void)context;
    IrValue value = ir_lane_index(b);
    for (uint32_t i = 0; i < CHAIN_LENGTH; i++)
        value = plus(b, value, i);
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), value);
}

static void a_long_function_reuses_its_slots(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        IrRoutine *routine = compile(build_long_chain, NULL, isa);
        assert_true(routine->scratch_size <= 4 * sizeof(IrLanes));
        run(routine, &f->wave, NULL);
        assert_int_equal(f->wave.lanes[0].words[9],
                         (uint32_t)(9 + (uint64_t)CHAIN_LENGTH * (CHAIN_LENGTH - 1) / 2));
        jit_free(routine);
    }
}

static void build_deep_nest(IrBuilder *b, const void *context) {
    (void)context;
    IrValue lane = ir_lane_index(b);
    IrValue never = below(b, lane, ir_word(b, 0));
    IrVariable sum = ir_new_variable(b, ir_word(b, 0));
    for (uint32_t i = 0; i < NESTING; i++) {
        ir_begin_loop(b, 1);
        ir_begin_if(b, below(b, lane, ir_word(b, 1 + i)));
        ir_set(b, sum, ir_binary(b, IR_IADD, ir_get(b, sum), lane));
    }
    for (uint32_t i = 0; i < NESTING; i++) {
        ir_end_if(b);
        ir_break_if_none(b, never);
        ir_end_loop(b);
    }
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), ir_get(b, sum));
}

static void blocks_nest_to_any_depth(void **state) {
    FOR_EACH_ISA(isa) {
        Fixture *f = prepare(state, IR_WAVE_LANES);
        compile_and_run(f, build_deep_nest, NULL, isa);
        assert_int_equal(f->wave.lanes[0].words[3], 3 * NESTING);
    }
}

static void machine_code_is_not_writable(void **state) {
    (void)state;
    IrRoutine *routine = compile(build_counting, NULL, isa_best());
    FILE *maps = fopen("/proc/self/maps", "re");
    assert_non_null(maps);
    char line[1024];
    int found = 0;
    while (fgets(line, sizeof line, maps)) {
        char *rest;
        uintptr_t start = strtoul(line, &rest, 16);
        uintptr_t end = strtoul(rest + 1, &rest, 16);
        if (start <= (uintptr_t)routine->run && (uintptr_t)routine->run < end)
            found += strncmp(rest, " r-x", 4) == 0;
    }
    assert_int_equal(fclose(maps), 0);
    assert_int_equal(found, 1);
    jit_free(routine);
}

typedef struct Attempt {
    Arena arena;
    Isa isa;
    uint32_t array_length;
} Attempt;

static void attempt_to_compile(void *context) {
    Attempt *attempt = context;
    IrBuilder *b = ir_begin(&attempt->arena);
    build_counting(b, NULL);
    IrArray array = ir_new_array(b, attempt->array_length);
    ir_store_lanes(b, IN_WAVE(b, lanes[2]), ir_get_element(b, array, ir_lane_index(b)));
    jit_free(jit_compile(&attempt->arena, ir_finish(b), attempt->isa, "test"));
}

static bool compiles(Attempt attempt) {
    bool succeeded = arena_try(&attempt.arena, attempt_to_compile, &attempt);
    arena_free(&attempt.arena);
    return succeeded;
}

static void lack_of_memory_abandons_the_arena(void **state) {
    (void)state;
    FOR_EACH_ISA(isa) {
        size_t limit = 1024;
        while (!compiles((Attempt){{.limit = limit}, isa, 4}))
            limit += 1024;
        assert_in_range(limit, 2048, 1 << 20);
        assert_false(compiles((Attempt){.isa = isa, .array_length = 1 << 23}));
    }
}

static int make_fixture(void **state) {
    static Fixture fixture;
    *state = &fixture;
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_reach_the_words_that_they_name),
        cmocka_unit_test(quads_that_share_an_address_are_stored_in_order),
        cmocka_unit_test(arrays_start_as_zeros_and_clamp_the_index),
        cmocka_unit_test(a_short_wave_ignores_the_lanes_past_it),
        cmocka_unit_test(a_loop_stops_when_the_budget_is_spent),
        cmocka_unit_test(an_if_on_a_false_uniform_mask_is_skipped),
        cmocka_unit_test(narrow_blocks_run_every_lane_that_needs_them),
        cmocka_unit_test(values_outlive_a_call_that_overwrites_their_lanes),
        cmocka_unit_test(a_long_function_reuses_its_slots),
        cmocka_unit_test(blocks_nest_to_any_depth),
        cmocka_unit_test(machine_code_is_not_writable),
        cmocka_unit_test(lack_of_memory_abandons_the_arena),
    };
    return cmocka_run_group_tests(tests, make_fixture, NULL);
}
