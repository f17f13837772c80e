// Any text as a pair of shaders, as far as it gets: compiled, printed, linked, translated for a GPU, lowered,
// and run both as machine code and by the interpreter. fuzz.h has the form of an input.
#include "cpu/shader/rig.h"
#include "fuzz/fuzz.h"
#include "glsl/print.h"
#include "glsl/translate.h"
#include "ir/function.h"

#include <math.h>
#include <stdlib.h>

// Larger shaders are legal, but would take the time of thousands of inputs.
enum {
    MOST_MEMORY = 4 << 20,
    MOST_INSTRUCTIONS = 10000,
    LOOP_BUDGET = 10000,
    LANES = IR_WIDEST_VECTOR,
    MOST_CAPTURES = 6,
};

typedef struct Trial {
    Arena arena;
    Bytes rest; // Of the input.
    uint8_t flags;
    GlslShader *shaders[GLSL_STAGE_COUNT];
    GlslProgram *program;
} Trial;

static Bytes next_part(Trial *t) {
    const char *start = t->rest.data, *separator = memchr(start, FUZZ_GLSL_SEPARATOR, t->rest.size);
    size_t size = separator ? (size_t)(separator - start) : t->rest.size, taken = size + (separator != NULL);
    t->rest = (Bytes){start + taken, t->rest.size - taken};
    return (Bytes){start, size};
}

static GlslShader *compile(Trial *t, GlslStage stage, Bytes source) {
    GlslOptions options = {.es3 = t->flags & FUZZ_GLSL_ES3,
                           .webgl = t->flags & FUZZ_GLSL_WEBGL,
                           .extensions = t->flags & FUZZ_GLSL_EXTENSIONS ? 2 * GLSL_OVR_MULTIVIEW2 - 1 : 0};
    // Nothing may follow a copy, and the shader may not need it afterwards.
    void *copy = malloc(MAX(source.size, 1));
    assert_non_null(copy);
    const char *log;
    GlslShader *shader = glsl_compile(
        &t->arena, stage, (Bytes){memcpy(copy, source.data, source.size), source.size}, &options, &log);
    free(copy);
    assert_true(shader || strstr(log, "ERROR: "));
    return shader;
}

// A shader that compiles alone gets a plain partner.
static bool compile_pair(Trial *t) {
    for (GlslStage stage = GLSL_VERTEX; stage < GLSL_STAGE_COUNT; stage++)
        t->shaders[stage] = compile(t, stage, next_part(t));
    for (GlslStage stage = GLSL_VERTEX; stage < GLSL_STAGE_COUNT; stage++) {
        if (!t->shaders[stage] && t->shaders[!stage]) {
            const char *plain =
                t->shaders[!stage]->version == 300 ? "#version 300 es\nvoid main() {}" : "void main() {}";
            t->shaders[stage] = compile(t, stage, (Bytes){plain, strlen(plain)});
        }
    }
    return t->shaders[GLSL_VERTEX];
}

static void link_pair(Trial *t) {
    const char *captures[MOST_CAPTURES], *log;
    GlslLinkOptions options = {.captures = captures,
                               .captures_separately = t->flags & FUZZ_GLSL_SEPARATE_CAPTURES};
    while (t->rest.size && options.capture_count < MOST_CAPTURES) {
        Bytes name = next_part(t);
        captures[options.capture_count++] = arena_string(&t->arena, name.data, name.size);
    }
    t->program = glsl_link(&t->arena, t->shaders[GLSL_VERTEX], t->shaders[GLSL_FRAGMENT], &options, &log);
    assert_true(t->program || strstr(log, "ERROR: "));
}

static void print_all(void *context) {
    Trial *t = context;
    Text text = {.arena = &t->arena};
    for (GlslStage stage = GLSL_VERTEX; stage < GLSL_STAGE_COUNT; stage++)
        glsl_print_shader(&text, t->shaders[stage]);
    if (t->program) {
        glsl_print_program(&text, t->program);
        glsl_translate(&t->arena, t->program, &(GlslTranslation){0});
    }
}

// As a float or as an index, it is often in range and often far out.
static uint32_t any_word(Dice *dice) {
    if (dice_one_in(dice, 4))
        return dice_word(dice);
    return dice_one_in(dice, 2) ? (uint32_t)dice_int(dice, -2, 9) : float_to_bits(dice_float(dice, -9, 9));
}

static void fill_uniforms(Rig *rig, Dice *dice) {
    for (uint32_t i = 0; i < rig->program->uniform_count; i++) {
        const GlslUniform *uniform = &rig->program->uniforms[i];
        if (uniform->block != GLSL_NOWHERE || uniform->shape.base == GLSL_SAMPLER)
            continue;
        for (uint32_t word = 0; word < uniform->length * uniform->shape.rows * uniform->shape.columns; word++)
            rig->constants[uniform->offset + word] =
                uniform->shape.base == GLSL_BOOL ? dice_one_in(dice, 2) : any_word(dice);
    }
    for (uint32_t i = 0; i < rig->program->block_count; i++)
        for (uint32_t word = 0; word < MIN(rig->program->blocks[i].size / 4, 64); word++)
            memcpy(&rig->blocks[i][4 * word], &(uint32_t){any_word(dice)}, sizeof(uint32_t));
}

static RigWave *run(Rig *rig, Isa isa, Dice dice) {
    RigWave *wave = rig_new_wave();
    wave->head.lanes = LANES;
    for (int i = 0; i < 16 * LANES; i++)
        wave->in.words[i / LANES].words[i % LANES] = any_word(&dice);
    rig_run(rig, isa, wave);
    return wave;
}

static void assert_lane_agrees(const IrLanes *first, const IrLanes *second, size_t count, int lane) {
    for (size_t i = 0; i < count; i++)
        if (first[i].words[lane] != second[i].words[lane])
            assert_true(isnan(first[i].floats[lane]) && isnan(second[i].floats[lane]));
}

static void assert_waves_agree(const Rig *rig, const RigWave *first, const RigWave *second) {
    assert_int_equal(first->head.exhausted_loop, second->head.exhausted_loop);
    if (first->head.exhausted_loop)
        return;
    for (int lane = 0; lane < LANES; lane++) {
        assert_lane_agrees(first->out.position, second->out.position, 4, lane);
        assert_lane_agrees(first->out.varyings, second->out.varyings, rig->program->varying_words, lane);
        assert_lane_agrees(&first->out.discarded, &second->out.discarded, 1, lane);
        // A quad that is wholly discarded may sit out the rest of the shader.
        if (!first->out.discarded.words[lane])
            assert_lane_agrees(first->out.colors[0], second->out.colors[0], 4, lane);
    }
}

static void lower_and_run(const GlslProgram *program, GlslStage stage, Dice dice) {
    Rig rig;
    if (rig_open_program(&rig, stage, program, MOST_MEMORY) && rig.function->count < MOST_INSTRUCTIONS) {
        rig.loop_budget = LOOP_BUDGET;
        fill_uniforms(&rig, &dice);
        Isa isa = (Isa)dice_int(&dice, ISA_INTERPRETER + 1, ISA_COUNT - 1);
        RigWave *expected = run(&rig, ISA_INTERPRETER, dice);
        RigWave *wave = run(&rig, isa_is_present(isa) ? isa : isa_best(), dice);
        assert_waves_agree(&rig, expected, wave);
        rig_free_wave(wave);
        rig_free_wave(expected);
    }
    rig_close(&rig);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    Trial t = {.rest = {data + 1, size - 1}, .flags = data[0]};
    if (compile_pair(&t)) {
        link_pair(&t);
        t.arena.limit = t.arena.size + MOST_MEMORY;
        arena_try(&t.arena, print_all, &t);
    }
    for (GlslStage stage = GLSL_VERTEX; stage < GLSL_STAGE_COUNT; stage++)
        glsl_shader_release(t.shaders[stage]);
    arena_free(&t.arena);
    for (GlslStage stage = GLSL_VERTEX; t.program && stage < GLSL_STAGE_COUNT; stage++)
        lower_and_run(t.program, stage, (Dice){size});
    glsl_program_release(t.program);
    return 0;
}
