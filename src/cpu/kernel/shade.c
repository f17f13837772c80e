// For each wave of quads: the fragment shader, the tests that waited for it, and the blend routines.
#include "cpu/kernel/shade.h"

#include "cpu/kernel/tests.h"

// Takes eight quads at a time. Only the last wave is short, so any past its end are spare.
static void drop_discarded(const Wave *wave, uint32_t *coverage) {
    const Word8 shifts = {0, 4, 8, 12, 16, 20, 24, 28};
    for (uint32_t first = 0; first < wave->head.lanes; first += 32) {
        uint32_t alive = 0;
        for (uint32_t i = 0; i < 32; i += SIMD_LANES)
            alive |= simd_signs(SIMD_AT(const Ints, &wave->alive.words[first + i])) << i;
        SIMD_AT(Word8, &coverage[first / 4]) &=
            (((Word8){0} + alive) >> shifts & 15) * 0x1111; // For every sample.
    }
}

// Alpha keeps a share of the samples, to the nearest quarter.
static uint32_t samples_of_alpha(float alpha) {
    return alpha > 0 ? (1U << (uint32_t)(MIN(alpha, 1) * DEVICE_SAMPLES + 0.5F)) - 1 : 0;
}

static void mask_samples(const Pipeline *pipeline, const Wave *wave, uint32_t *coverage) {
    bool by_alpha = pipeline->alpha_to_coverage && pipeline->program->color_outputs & 1;
    for (uint32_t lane = 0; lane < wave->head.lanes; lane++) {
        uint32_t dropped = (by_alpha ? ~samples_of_alpha(wave->colors[0][3].floats[lane]) : 0) |
                           (pipeline->masks_samples ? ~wave->sample_mask.words[lane] : 0);
        for (uint32_t sample = 0; sample < DEVICE_SAMPLES; sample++)
            coverage[lane / 4] &= ~((dropped >> sample & 1) << (4 * sample + lane % 4));
    }
}

// Quads can be tested together if they are of one primitive, and in order within one block. Returns a bit for
// each of the wave's quads that is the last of such a group.
static uint32_t find_group_ends(const QuadTables *quads, uint32_t first, uint32_t count) {
    _Static_assert(IR_WAVE_QUADS <= 32, "A word has a bit for each quad of a wave");
    uint32_t ends = 1U << (count - 1);
    for (uint32_t i = 0; i < count; i += SIMD_LANES) {
        Ints offset = SIMD_AT(const Ints, &quads->offset[first + i]);
        Ints next = SIMD_AT(const Ints, &quads->offset[first + i + 1]);
        const uint32_t *records = &quads->record[first + i];
        ends |= simd_signs(((offset ^ next) >= BLOCK_BYTES) | (offset >= next) |
                           (SIMD_AT(const Ints, records) != SIMD_AT(const Ints, records + 1)))
                << i;
    }
    return ends & UINT32_MAX >> (32 - count);
}

// `depths` has the first quad's gl_FragDepth.
static ALWAYS_INLINE void test_group(Worker *worker, size_t first, size_t end, const float *depths,
                                     const uint32_t samples) {
    Shading *shading = &worker->shading;
    const Pipeline *pipeline = shading->batch->pipeline;
    QuadTables *quads = &shading->quads;
    uint32_t block = quads->offset[first] / BLOCK_BYTES;
    Cells pixels[DEVICE_SAMPLES] = {0};
    for (size_t i = first; i < end; i++)
        for (uint32_t s = 0; s < samples; s++)
            pixels[s] |= (Cells)(quads->coverage[i] >> 4 * s & 15) << quads->offset[i] / 4 % GRID_CELLS;
    for (size_t i = first; pipeline->program->writes_depth && i < end; i++)
        memcpy(&shading->given_depth[quads->offset[i] / 4 % GRID_CELLS], &depths[4 * (i - first)],
               QUAD_BYTES);

    const Record *record = (const Record *)&shading->records[quads->record[first]];
    DepthPlane plane = {
        {record->origin[0], record->origin[1]}, record->z, {record->z_slope[0], record->z_slope[1]}};
    Face face = float_to_bits(record->inverse_w) >> 31 ? FACE_BACK : FACE_FRONT;
    Cells failed = 0;
    for (uint32_t s = 0; s < samples; s++) {
        BlockDepth depth = depth_in_block(&plane, block, sample_position(samples, s));
        depth.given = pipeline->program->writes_depth ? shading->given_depth : NULL;
        Cells passed = tests_run(&worker->tile, face, s, block, depth, pixels[s]);
        worker->tile.passed += (uint64_t)__builtin_popcountll(passed);
        failed |= pixels[s] ^ passed;
        pixels[s] = passed;
    }

    for (size_t i = first; failed && i < end; i++) {
        uint32_t passed = 0;
        for (uint32_t s = 0; s < samples; s++)
            passed |= (uint32_t)(pixels[s] >> quads->offset[i] / 4 % GRID_CELLS & 15) << 4 * s;
        quads->coverage[i] = passed;
    }
}

static void test_late(Worker *worker, uint32_t first, uint32_t count) {
    size_t start = 0;
    for (uint32_t ends = find_group_ends(&worker->shading.quads, first, count); ends; ends &= ends - 1) {
        size_t end = (size_t)__builtin_ctz(ends) + 1;
        const float *depths = &worker->wave.depth.floats[4 * start];
        if (worker->wave.samples == 1)
            test_group(worker, first + start, first + end, depths, 1);
        else
            test_group(worker, first + start, first + end, depths, DEVICE_SAMPLES);
        start = end;
    }
}

// Records are in order, so the ends of a wave tell whether it has only one.
static void run_fragment_shader(Worker *worker, uint32_t first, uint32_t count) {
    Shading *shading = &worker->shading;
    const Stage *stage = &shading->batch->pipeline->program->stages[GLSL_FRAGMENT];
    const uint32_t *records = &shading->quads.record[first];
    bool has_one = stage->main_for_one_record && records[0] == records[count - 1];
    worker->wave.records = &shading->records[has_one ? records[0] : 0];
    worker_run_shader(worker, shading->batch, GLSL_FRAGMENT,
                      has_one ? stage->main_for_one_record : stage->main);
}

// Whether a whole wave's quads are all covered and lie end to end, as they do inside a large primitive.
static bool is_solid(const QuadTables *quads, uint32_t first) {
    Ints flaws = {0};
    Ints expected = simd_lane_indices() * QUAD_BYTES + (int32_t)quads->offset[first];
    for (uint32_t i = first; i < first + IR_WAVE_QUADS; i += SIMD_LANES, expected += SIMD_LANES * QUAD_BYTES)
        flaws |= (SIMD_AT(const Ints, &quads->offset[i]) ^ expected) |
                 (~SIMD_AT(const Ints, &quads->coverage[i]) & 15);
    return !simd_signs(flaws != 0);
}

static void shade_wave(Worker *worker, uint32_t first, uint32_t count) {
    Shading *shading = &worker->shading;
    const Pipeline *pipeline = shading->batch->pipeline;
    const Program *program = pipeline->program;
    Wave *wave = &worker->wave;
    wave->head.lanes = 4 * count;
    wave->quads = &shading->quads.offset[first];
    run_fragment_shader(worker, first, count);

    if (program->discards)
        drop_discarded(wave, &shading->quads.coverage[first]);
    if (pipeline->alpha_to_coverage || pipeline->masks_samples)
        mask_samples(pipeline, wave, &shading->quads.coverage[first]);
    if (pipeline->tests_late)
        test_late(worker, first, count);

    BlendLayout layout = shading->any_split ? BLEND_SPLIT_QUADS : BLEND_QUADS;
    if (layout == BLEND_QUADS && count == IR_WAVE_QUADS && is_solid(&shading->quads, first))
        layout = BLEND_SOLID;
    for (uint32_t i = 0; i < pipeline->output_count; i++) {
        const Output *output = &pipeline->outputs[i];
        wave->operand = wave->colors[program->color_slots[output->draw_buffer]];
        wave->planes = worker->tile.attachments[output->draw_buffer].planes +
                       (layout == BLEND_SOLID ? shading->quads.offset[first] : 0);
        worker_run(worker, output->blend[layout], pipeline->blend_color);
    }
}

// Routines round their lanes up. Those past the end repeat the last quad, and cover nothing.
static void pad(QuadTables *quads, uint32_t count) {
    _Static_assert(sizeof(Word4) == IR_WIDEST_VECTOR, "One Word4 has a word for each quad of a vector");
    SIMD_AT(Word4, &quads->offset[count]) = (Word4){0} + quads->offset[count - 1];
    SIMD_AT(Word4, &quads->position[count]) = (Word4){0} + quads->position[count - 1];
    SIMD_AT(Word4, &quads->record[count]) = (Word4){0} + quads->record[count - 1];
    SIMD_AT(Word4, &quads->coverage[count]) = (Word4){0};
}

void shade_quads(Worker *worker) {
    Shading *shading = &worker->shading;
    uint32_t count = shading->quad_count;
    pad(&shading->quads, count);
    for (uint32_t first = 0; first < count; first += IR_WAVE_QUADS)
        shade_wave(worker, first, MIN(count - first, IR_WAVE_QUADS));

    const Pipeline *pipeline = shading->batch->pipeline;
    if (pipeline->blends)
        memset(shading->covered, 0, sizeof(Cells[GRID_CELLS]) * pipeline->samples);
    shading->quad_count = shading->record_count = 0;
    shading->any_split = false;
}
