// Runs a generated shader on the rig in ways that must all give the same fragments.
#include "cpu/shader/random_shaders.h"

#include "cpu/shader/generator.h"
#include "cpu/shader/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    INPUTS = 8,
};

static const char varying_inputs[] = "varying vec4 inputs[2];\n#define a inputs[0]\n#define b inputs[1]";
static const char uniform_inputs[] = "uniform vec4 inputs[2];\n#define a inputs[0]\n#define b inputs[1]";

// By whether the version is 300.
static const char *const vertex_shaders[] = {
    "attribute vec4 p, q; varying vec4 inputs[2]; void main() { inputs[0] = p; inputs[1] = q; }",
    "#version 300 es\nin vec4 p, q; out vec4 inputs[2]; void main() { inputs = vec4[](p, q); }",
};

// Odd seeds make GLSL ES 3.00.
static void open_random(Rig *rig, Dice dice, GeneratorMode mode, const char *inputs) {
    uint64_t seed = dice.state;
    char *source = generate_shader(dice, seed % 2 ? 300 : 100, mode, inputs);
    if (!rig_open(rig, GLSL_FRAGMENT, vertex_shaders[seed % 2], source))
        fail_msg("seed %u: %s", (unsigned)seed, rig->log);
    free(source);
    for (size_t i = 0; rig->blocks[0] && i < rig->program->blocks[0].size / 4; i++)
        memcpy(&rig->blocks[0][4 * i], &(float){(float)(i * 7 % 17) - 8}, sizeof(float));
}

static RigWave *random_wave(uint64_t seed, GeneratorMode mode) {
    Dice dice = {seed};
    RigWave *wave = rig_new_wave();
    for (int i = 0; i < INPUTS; i++) {
        for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
            float value = (float)(dice_word(&dice) % 4096) / 256;
            wave->in.words[i].floats[lane] = (mode == GENERATE_EXACT ? (float)(int)value : value) - 8;
        }
    }
    return wave;
}

static void run(Rig *rig, Isa isa, RigWave *wave) {
    rig_run(rig, isa, wave);
    assert_int_equal(wave->head.exhausted_loop, 0);
}

typedef struct Lane {
    const RigWave *wave;
    int index;
} Lane;

// Unless `to_the_bit`, zeros of both signs are equal. Otherwise, all NaNs are.
static void assert_same_fragment(uint64_t seed, Lane x, Lane y, bool to_the_bit) {
    bool is_discarded = x.wave->out.discarded.words[x.index];
    if (is_discarded != y.wave->out.discarded.words[y.index])
        fail_msg("seed %u, lane %d: only one is discarded", (unsigned)seed, x.index);
    for (int i = 0; i < 4 && !is_discarded; i++) {
        float first = x.wave->out.colors[0][i].floats[x.index];
        float second = y.wave->out.colors[0][i].floats[y.index];
        bool is_same = float_to_bits(first) == float_to_bits(second) || (isnan(first) && isnan(second));
        if (to_the_bit ? !is_same : first != second)
            fail_msg("seed %u, lane %d: %.9g is not %.9g", (unsigned)seed, x.index, first, second);
    }
}

static void assert_instruction_sets_agree(Rig *rig, uint64_t seed, const RigWave *expected) {
    for (Isa isa = ISA_INTERPRETER + 1; isa < ISA_COUNT; isa++) {
        if (!isa_is_present(isa))
            continue;
        RigWave *wave = rig_new_wave();
        wave->in = expected->in;
        run(rig, isa, wave);
        for (int lane = 0; lane < IR_WAVE_LANES; lane++)
            assert_same_fragment(seed, (Lane){expected, lane}, (Lane){wave, lane}, true);
        rig_free_wave(wave);
    }
}

// Runs `count` of the quads in another order. The rest of the wave holds others, which do not run.
static void assert_quads_stand_alone(Rig *rig, uint64_t seed, const RigWave *expected, int count) {
    RigWave *wave = rig_new_wave();
    int sources[IR_WAVE_LANES];
    wave->head.lanes = 4 * count;
    for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
        sources[lane] = (lane / 4 * 7 + count + (int)(seed % IR_WAVE_QUADS)) % IR_WAVE_QUADS * 4 + lane % 4;
        wave->in.running.words[lane] = lane < 4 * count;
        for (int i = 0; i < INPUTS; i++)
            wave->in.words[i].words[lane] = expected->in.words[i].words[sources[lane]];
    }
    run(rig, isa_best(), wave);
    for (int lane = 0; lane < 4 * count; lane++)
        assert_same_fragment(seed, (Lane){expected, sources[lane]}, (Lane){wave, lane}, true);
    rig_free_wave(wave);
}

void check_shader_anywhere(Dice dice) {
    static const int quad_counts[] = {1, 2, 3, 5, 11, IR_WAVE_QUADS};
    uint64_t seed = dice.state;
    Rig rig;
    open_random(&rig, dice, GENERATE_ANYTHING, varying_inputs);
    RigWave *expected = random_wave(seed, GENERATE_ANYTHING);
    run(&rig, ISA_INTERPRETER, expected);
    assert_instruction_sets_agree(&rig, seed, expected);
    for (size_t i = 0; i < COUNT_OF(quad_counts); i++)
        assert_quads_stand_alone(&rig, seed, expected, quad_counts[i]);
    rig_free_wave(expected);
    rig_close(&rig);
}

// With uniform inputs the lanes never part, so branches are really taken and masks decide little.
static void assert_uniforms_agree(Dice dice, const RigWave *expected) {
    Rig rig;
    open_random(&rig, dice, GENERATE_EXACT, uniform_inputs);
    RigWave *wave = rig_new_wave();
    float *inputs = rig_uniform(&rig, "inputs");
    for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
        for (int i = 0; i < INPUTS; i++)
            inputs[i] = expected->in.words[i].floats[lane];
        run(&rig, isa_best(), wave);
        assert_same_fragment(dice.state, (Lane){expected, lane}, (Lane){wave, 0}, false);
    }
    rig_free_wave(wave);
    rig_close(&rig);
}

// With constant inputs most branches and indices are decided while lowering.
static void assert_constants_agree(Dice dice, const RigWave *expected, int lane) {
    int v[INPUTS];
    for (int i = 0; i < INPUTS; i++)
        v[i] = (int)expected->in.words[i].floats[lane];
    char inputs[160];
    snprintf(inputs, sizeof inputs, "const vec4 a = vec4(%d, %d, %d, %d), b = vec4(%d, %d, %d, %d);", v[0],
             v[1], v[2], v[3], v[4], v[5], v[6], v[7]);
    Rig rig;
    open_random(&rig, dice, GENERATE_EXACT, inputs);
    RigWave *wave = rig_new_wave();
    run(&rig, isa_best(), wave);
    assert_same_fragment(dice.state, (Lane){expected, lane}, (Lane){wave, 0}, false);
    rig_free_wave(wave);
    rig_close(&rig);
}

void check_shader_folded(Dice dice) {
    uint64_t seed = dice.state;
    Rig rig;
    open_random(&rig, dice, GENERATE_EXACT, varying_inputs);
    RigWave *expected = random_wave(seed, GENERATE_EXACT);
    run(&rig, isa_best(), expected);
    assert_uniforms_agree(dice, expected);
    assert_constants_agree(dice, expected, (int)(seed % IR_WAVE_LANES));
    rig_free_wave(expected);
    rig_close(&rig);
}
