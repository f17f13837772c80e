// Test data, and compiling and running a routine.
#include "jit/harness.h"

#include "base/guarded.h"

const uint32_t EDGE_WORDS[] = {
    0x00000000, 0x80000000, 0x00000001, 0x80000001, 0x007fffff, 0x807fffff, // Zeros and denormals.
    0x00800000, 0x80800000, 0x00800001, 0x3f7fffff, 0x3f800001, 0x1fffffff, // Products near the smallest.
    0x3f800000, 0xbf800000, 0x3f000000, 0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x3effffff,
    0x40000000, 0x4affffff, 0x4b000001, 0x4effffff, 0x4f000000, 0xcf000000, 0xcf000001, // Integers' limits.
    0x7e800000, 0x7f000000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000,             // The largest.
    0x7fc00000, 0xffc00000, 0x7fc12345, 0x7f812345, 0xffa00001, 0x7fffffff, 0xffffffff, // NaNs.
    0x33000000, 0x33000001, 0x387fe000, 0x38800000, 0x3f801000, 0x477fefff, 0x477ff000, // Halves' limits.
    0x00000002, 0x00000007, 0x0000001f, 0x00000020, 0x00000021, 0x00000100, 0x000003ff, 0x00007c00,
    0x00007c01, 0x00008001, 0x0000ffff, 0x00010000, 0xffff0001, 0xfffffff9, 0x12345678,
};
const uint32_t EDGE_WORD_COUNT = COUNT_OF(EDGE_WORDS);

uint32_t random_word(Dice *dice) {
    switch (dice_below(dice, 8)) {
    case 0:
    case 1:
        return EDGE_WORDS[dice_below(dice, EDGE_WORD_COUNT)];
    case 2:
        return dice_below(dice, 40) - 4;
    case 3:
        return dice_word(dice);
    default:
        return float_to_bits((float)(int32_t)dice_word(dice) * 0x1p-28F);
    }
}

static void fill_words(uint32_t *words, size_t count, Dice *dice) {
    for (size_t i = 0; i < count; i++)
        words[i] = random_word(dice);
}

void fill_wave(TestWave *wave, uint32_t lanes, Dice *dice) {
    wave->head = (IrWave){.lanes = lanes, .loop_budget = UINT32_MAX};
    for (uint32_t quad = 0; quad < IR_WAVE_QUADS; quad++) {
        wave->own_quads[quad] = (quad * 7 + 3) % IR_WAVE_QUADS * 16;
        wave->shared_quads[quad] = dice_below(dice, 3) * 16;
    }
    for (size_t i = 0; i < TEST_LANES; i++)
        fill_words(wave->lanes[i].words, IR_WAVE_LANES, dice);
    for (size_t i = 0; i < COUNT_OF(wave->far_lanes); i++)
        fill_words(wave->far_lanes[i].words, IR_WAVE_LANES, dice);
    for (size_t i = 0; i < TEST_PLANES; i++)
        fill_words(wave->planes[i], IR_WAVE_LANES, dice);
}

void fill_constants(TestConstants *constants, Dice *dice) {
    fill_words(constants->words, TEST_WORDS, dice);
    for (size_t i = 0; i < TEST_POINTERS; i++)
        constants->pointers[i] = (const char *)constants->words + 5 * i;
    constants->self = constants;
}

typedef struct Job {
    Arena arena;
    Build *build;
    const void *context;
    Isa isa;
    IrRoutine *routine, **uniform_work;
} Job;

static IrRoutine *verify_and_compile(Job *job, const IrFunction *function) {
    const char *fault = ir_verify(&job->arena, function);
    if (fault)
        fail_msg("%s", fault);
    return jit_compile(&job->arena, function, job->isa, "test");
}

static void build_and_compile(void *context) {
    Job *job = context;
    IrBuilder *b = ir_begin(&job->arena);
    job->build(b, job->context);
    IrFunction *function = ir_finish(b);
    if (job->uniform_work) {
        uint32_t size = offsetof(TestConstants, uniform_results);
        IrFunction *work = ir_split_uniform_work(&job->arena, function, &size);
        assert_true(size <= sizeof(TestConstants));
        *job->uniform_work = work ? verify_and_compile(job, work) : NULL;
    }
    job->routine = verify_and_compile(job, function);
}

IrRoutine *compile_split(Build *build, const void *context, Isa isa, IrRoutine **uniform_work) {
    Job job = {.build = build, .context = context, .isa = isa, .uniform_work = uniform_work};
    assert_true(arena_try(&job.arena, build_and_compile, &job));
    arena_free(&job.arena);
    return job.routine;
}

IrRoutine *compile(Build *build, const void *context, Isa isa) {
    return compile_split(build, context, isa, NULL);
}

void run(const IrRoutine *routine, TestWave *wave, const TestConstants *constants) {
    enum {
        RUBBISH = 0xa5
    };
    size_t size = align_up(routine->scratch_size, CACHE_LINE);
    void *scratch = memset(guarded_new(size), RUBBISH, size);
    wave->far = wave->far_lanes;

    FloatState saved = float_state_enter();
    routine->run(routine, &wave->head, constants, scratch);
    float_state_leave(saved);
    guarded_free(scratch, size);
}

static bool lanes_agree(const IrLanes *first, const IrLanes *second, size_t count, uint32_t lanes) {
    for (size_t i = 0; i < count; i++)
        if (memcmp(first[i].words, second[i].words, lanes * sizeof(uint32_t)) != 0)
            return false;
    return true;
}

bool waves_agree(const TestWave *first, const TestWave *second) {
    uint32_t lanes = first->head.lanes;
    return lanes_agree(first->lanes, second->lanes, TEST_LANES, lanes) &&
           lanes_agree(first->far_lanes, second->far_lanes, COUNT_OF(first->far_lanes), lanes) &&
           memcmp(first->planes, second->planes, sizeof first->planes) == 0;
}

Isa next_isa(Isa isa) {
    do
        isa++;
    while (isa < ISA_COUNT && !isa_is_present(isa));
    return isa;
}
