// Every arithmetic operation on every combination of edge values, with its operands in each kind of place.
#include "ir/evaluate.h"
#include "ir/maths.h"
#include "jit/harness.h"

enum {
    RESULT = IR_MAX_OPERANDS
};

typedef struct Case {
    IrOp op;
    int literal;    // The operand that is a literal, or -1.
    uint32_t bits;  // That literal's.
    uint32_t early; // Operands with these bits are in registers already, and...
    uint32_t late;  // ...with these, are needed afterwards.
    uint32_t n;     // For IR_BYTES.
} Case;

static bool is_ternary(IrOp op) {
    return ir_operations[op].operands[2] != IR_VOID;
}

static uint32_t immediate_of(const Case *test) {
    return test->op == IR_QUAD_SHUFFLE ? 0x8d : test->n;
}

// A mask is the sign of its word.
static void build_case(IrBuilder *b, const void *context) {
    const Case *test = context;
    const IrOperation *operation = &ir_operations[test->op];
    IrValue words[IR_MAX_OPERANDS] = {0};
    IrValue operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < IR_MAX_OPERANDS && operation->operands[i]; i++) {
        words[i] = i == test->literal ? ir_word(b, test->bits) : ir_load_lanes(b, lanes_at(b, i));
        if (test->early >> i & 1)
            ir_store_lanes(b, lanes_at(b, RESULT + 1 + i), words[i]);
        operands[i] =
            operation->operands[i] == IR_MASK ? ir_binary(b, IR_ILT, words[i], ir_word(b, 0)) : words[i];
    }
    IrValue result =
        ir_add(b, ir_instruction(test->op, operands[0], operands[1], operands[2], immediate_of(test)));
    if (ir_leaves_nan_open(test->op))
        result = ir_settle_nan(b, result);
    if (operation->result == IR_MASK)
        result = ir_ternary(b, IR_SELECT, result, ir_word(b, ~0U), ir_word(b, 0));
    ir_store_lanes(b, lanes_at(b, RESULT), result);
    for (int i = 0; i < IR_MAX_OPERANDS && words[i]; i++)
        if (test->late >> i & 1)
            ir_store_lanes(b, lanes_at(b, RESULT + 4 + i), ir_binary(b, IR_IADD, words[i], result));
}

static bool is_nan(uint32_t bits) {
    return bits << 1 > 0xff000000;
}

static void check_meaning(const Case *test, const TestWave *wave) {
    const IrOperation *operation = &ir_operations[test->op];
    uint32_t inputs[IR_MAX_OPERANDS][IR_WAVE_LANES];
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
            uint32_t word = i == test->literal ? test->bits : wave->lanes[i].words[lane];
            inputs[i][lane] = operation->operands[i] == IR_MASK ? 0 - (word >> 31) : word;
        }
    }
    uint32_t expected[IR_WAVE_LANES];
    FloatState saved = float_state_enter();
    ir_evaluate(test->op, immediate_of(test), IR_WAVE_LANES, expected, inputs[0], inputs[1], inputs[2]);
    float_state_leave(saved);
    for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
        uint32_t a = inputs[0][lane];
        uint32_t b = inputs[1][lane];
        uint32_t got = wave->lanes[RESULT].words[lane];
        uint32_t c = is_ternary(test->op) ? inputs[2][lane] : 0;
        if (ir_leaves_nan_open(test->op) && is_nan(expected[lane]))
            expected[lane] = IR_SETTLED_NAN;
        if (got != expected[lane])
            fail_msg("%s(%#x, %#x, %#x) gave %#x, not %#x", operation->name, a, b, c, got, expected[lane]);
    }
}

// Takes every `stride`th combination of edge values.
static void check_case(const Case *test, uint32_t stride) {
    IrRoutine *routines[ISA_COUNT] = {0};
    FOR_EACH_ISA(isa)
    routines[isa] = compile(build_case, test, isa);
    uint32_t combinations = 1;
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        if (ir_operations[test->op].operands[i] && i != test->literal)
            combinations *= EDGE_WORD_COUNT;

    for (uint32_t next = 0; next < combinations;) {
        TestWave first = {.head.lanes = IR_WAVE_LANES};
        for (int lane = 0; lane < IR_WAVE_LANES; lane++, next += stride) {
            for (uint32_t i = 0, rest = next; i < IR_MAX_OPERANDS; i++) {
                first.lanes[i].words[lane] = EDGE_WORDS[rest % EDGE_WORD_COUNT];
                rest /= (int)i == test->literal ? 1 : EDGE_WORD_COUNT;
            }
        }
        FOR_EACH_ISA(isa) {
            TestWave wave = first;
            run(routines[isa], &wave, NULL);
            check_meaning(test, &wave);
            if (isa == ISA_INTERPRETER)
                first = wave;
            else if (!waves_agree(&first, &wave))
                fail_msg("%s changes an operand on %s", ir_operations[test->op].name, isa_name(isa));
        }
    }
    FOR_EACH_ISA(isa)
    jit_free(routines[isa]);
}

static void operations_on_all_edge_values(void **state) {
    (void)state;
    for (IrOp op = 0; op < IR_NOTHING; op++)
        check_case(&(Case){.op = op, .literal = -1}, 1);
}

static void operations_with_operands_in_registers_or_memory(void **state) {
    (void)state;
    for (IrOp op = 0; op < IR_NOTHING; op++) {
        uint32_t sets = is_ternary(op) ? 8 : 4;
        for (uint32_t i = 1; i < sets * sets; i++)
            check_case(&(Case){op, -1, 0, i % sets, i / sets, 0}, is_ternary(op) ? 97 : 3);
    }
}

static void operations_with_a_literal_are_simplified_exactly(void **state) {
    (void)state;
    for (IrOp op = 0; op < IR_NOTHING; op++)
        for (int i = 0; i < IR_MAX_OPERANDS && ir_operations[op].operands[i]; i++)
            for (uint32_t edge = 0; edge < EDGE_WORD_COUNT; edge++)
                check_case(&(Case){.op = op, .literal = i, .bits = EDGE_WORDS[edge]}, is_ternary(op) ? 5 : 1);
}

static void every_choice_of_bytes(void **state) {
    (void)state;
    static const uint32_t choices[] = {0, 1, 2, 3, 0x80};
    for (uint32_t i = 0; i < 5 * 5 * 5 * 5; i++) {
        uint32_t n =
            choices[i % 5] | choices[i / 5 % 5] << 8 | choices[i / 25 % 5] << 16 | choices[i / 125] << 24;
        check_case(&(Case){.op = IR_BYTES, .literal = -1, .n = n}, 1);
    }
}

static void check_random_values(Isa isa) {
    Dice dice = {1};
    for (IrOp op = 0; op < IR_NOTHING; op++) {
        Case test = {.op = op, .literal = -1};
        IrRoutine *routine = compile(build_case, &test, isa);
        for (int round = 0; round < 100; round++) {
            TestWave wave;
            fill_wave(&wave, IR_WAVE_LANES, &dice);
            run(routine, &wave, NULL);
            check_meaning(&test, &wave);
        }
        jit_free(routine);
    }
}

static void operations_on_random_values(void **state) {
    (void)state;
    FOR_EACH_ISA(isa) {
        check_random_values(isa);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_on_all_edge_values),
        cmocka_unit_test(operations_with_operands_in_registers_or_memory),
        cmocka_unit_test(operations_with_a_literal_are_simplified_exactly),
        cmocka_unit_test(every_choice_of_bytes),
        cmocka_unit_test(operations_on_random_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
