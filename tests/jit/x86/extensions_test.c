// Whole routines against Zydis, on any machine: each back end uses only the extensions that its Isa asks for.
#include "jit/random_function.h"
#include "jit/schedule.h"
#include "jit/x86/targets.h"

#include <Zydis/Zydis.h>

typedef struct Check {
    Arena arena;
    const JitTarget *target;
    uint32_t seed;
} Check;

static bool is_allowed(const ZydisDecodedInstruction *instruction, const JitTarget *target) {
    static const char *const sets[] = {"I86",  "I186", "I386", "LONGMODE", "SSE_PREFETCH", "AVX",
                                       "AVX2", "FMA",  "F16C", "CMOV",     "BMI1",         "BMI2"};
    static const char *const avx512_families[] = {"AVX512F_", "AVX512BW_", "AVX512DQ_"};
    const char *set = ZydisISASetGetString(instruction->meta.isa_set);
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (strcmp(set, sets[i]) == 0)
            return true;
    for (size_t i = 0; target == &AVX512_TARGET && i < COUNT_OF(avx512_families); i++)
        if (strstr(set, avx512_families[i]) == set)
            return true;
    return false;
}

static void check_routine(void *context) {
    Check *check = context;
    IrBuilder *b = ir_begin(&check->arena);
    build_random_function(b, &(RandomFunction){.dice = {check->seed}, .steps = 300, .may_call = true});
    IrFunction function = jit_schedule(&check->arena, ir_finish(b));
    JitStages stages = jit_cut_stages(&check->arena, &function, check->target->longest_chain);
    Jit jit;
    jit_generate(&jit, &check->arena, check->target, &function, &stages);

    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZydisDecodedInstruction instruction;
    for (size_t at = 0; at < jit.out.size; at += instruction.length) {
        assert_true(ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&decoder, NULL, jit.out.bytes + at,
                                                               jit.out.size - at, &instruction)));
        if (!is_allowed(&instruction, check->target))
            fail_msg("%s needs %s", ZydisMnemonicGetString(instruction.mnemonic),
                     ZydisISASetGetString(instruction.meta.isa_set));
    }
}

static void routines_need_no_other_extension(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 400; seed++) {
        Check check = {.target = seed % 2 ? &AVX2_TARGET : &AVX512_TARGET, .seed = seed};
        assert_true(arena_try(&check.arena, check_routine, &check));
        arena_free(&check.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(routines_need_no_other_extension)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
