// Runs the vertex shader in waves, and turns its lanes into vertices in window coordinates.
#include "cpu/kernel/geometry.h"
#include "cpu/kernel/transpose.h"

static void run_wave(Worker *worker, uint32_t first, uint32_t lanes) {
    const Geometry *geometry = &worker->geometry;
    const Batch *batch = geometry->batch;
    Wave *wave = &worker->wave;
    wave->head.lanes = lanes;
    memcpy(&wave->vertex_id, &geometry->vertex_ids[first], sizeof(IrLanes));
    memcpy(&wave->instance_id, &geometry->instance_ids[first], sizeof(IrLanes));
    for (uint32_t i = 0; i < batch->streams->count; i++) {
        const Stream *stream = &batch->streams->streams[i];
        wave->operand = wave->attributes[stream->location];
        worker_run(worker, stream->fetch, &stream->source);
    }
    worker_run_shader(worker, batch, GLSL_VERTEX, batch->pipeline->program->stages[GLSL_VERTEX].main);
}

// Transform feedback. Each vertex has its own place, so jobs need no order among themselves.
static void capture(const Worker *worker, uint32_t lanes) {
    const Batch *batch = worker->geometry.batch;
    const Wave *wave = &worker->wave;
    size_t per_instance = batch->vertex_count - batch->vertex_count % batch->corners;
    const IrLanes *values = wave->captured;
    for (int buffer = 0; buffer < GLSL_MAX_CAPTURE_BUFFERS; buffer++) {
        size_t words = batch->pipeline->program->captured_words[buffer];
        for (uint32_t lane = 0; lane < lanes; lane++) {
            size_t place = wave->instance_id.words[lane] * per_instance +
                           (wave->vertex_id.words[lane] - batch->first_vertex);
            for (size_t i = 0; i < words; i++)
                memcpy(batch->captures[buffer] + 4 * (place * words + i), &values[i].words[lane], 4);
        }
        values += words;
    }
}

static ALWAYS_INLINE Ints find_outside(const Pipeline *pipeline, Floats x, Floats y, Floats z, Floats w) {
    Floats zero_if_finite = (x - x) + (y - y) + (z - z) + (w - w); // NOLINT(misc-redundant-expression)
    return ((w < CLIP_LEAST_W) & 1 << CLIP_W) | ((z < pipeline->near * w) & 1 << CLIP_NEAR) |
           ((z > w) & 1 << CLIP_FAR) | ((x < pipeline->guard_band[0][0] * w) & 1 << CLIP_LEFT) |
           ((x > pipeline->guard_band[0][1] * w) & 1 << CLIP_RIGHT) |
           ((y < pipeline->guard_band[1][0] * w) & 1 << CLIP_BOTTOM) |
           ((y > pipeline->guard_band[1][1] * w) & 1 << CLIP_TOP) |
           ((zero_if_finite != 0) & 1 << CLIP_NOT_FINITE);
}

static ALWAYS_INLINE Ints to_subpixels(const Pipeline *pipeline, int axis, Floats normalized) {
    Floats window = normalized * pipeline->scale[axis] + pipeline->center[axis];
    return simd_round(simd_clamp(window, GUARD_BAND_LOW * SUBPIXELS, GUARD_BAND_HIGH * SUBPIXELS));
}

// Keeps the clip coordinates, and replaces them in the wave with the four fields of a Vertex.
static void project(Worker *worker, uint32_t first, uint32_t lanes) {
    Geometry *geometry = &worker->geometry;
    const Pipeline *pipeline = geometry->batch->pipeline;
    const Program *program = pipeline->program;
    IrLanes *position = worker->wave.position;
    for (uint32_t i = 0; i < lanes; i += SIMD_LANES) {
        Floats clip[4];
        for (int axis = 0; axis < 4; axis++)
            SIMD_AT(Floats, &geometry->clip[axis][first + i]) = clip[axis] =
                SIMD_AT(Floats, &position[axis].floats[i]);
        Ints outside = find_outside(pipeline, clip[0], clip[1], clip[2], clip[3]);
        for (uint32_t k = 0; k < program->clip_distance_count + program->cull_distance_count; k++)
            outside |=
                (SIMD_AT(Floats, &worker->wave.varyings[program->first_distance_word + k].floats[i]) < 0) &
                1 << (CLIP_DISTANCE + k);
        outside &= (int32_t)pipeline->planes;
        SIMD_AT(Ints, &geometry->outside[first + i]) = outside;

        Floats inverse_w = 1 / clip[3];
        Ints x = to_subpixels(pipeline, 0, clip[0] * inverse_w);
        SIMD_AT(Ints, &position[0].words[i]) = simd_select(outside == 0, x, simd_ints(VERTEX_UNPLACED));
        SIMD_AT(Ints, &position[1].words[i]) = to_subpixels(pipeline, 1, clip[1] * inverse_w);
        // A true division, so that z = w lies exactly on the far plane.
        SIMD_AT(Floats, &position[2].floats[i]) =
            clip[2] / clip[3] * pipeline->scale[2] + pipeline->center[2];
        SIMD_AT(Floats, &position[3].floats[i]) = inverse_w;
    }
}

static void size_points(Worker *worker, uint32_t first, uint32_t lanes) {
    for (uint32_t i = 0; i < lanes; i += SIMD_LANES) {
        Floats size =
            simd_clamp(SIMD_AT(Floats, &worker->wave.point_size.floats[i]), 1, DEVICE_MAX_POINT_SIZE);
        SIMD_AT(Ints, &worker->geometry.half_sizes[first + i]) = simd_round(size * (SUBPIXELS / 2.0F));
    }
}

// Writes four components side by side for each lane, up to a whole vector.
static ALWAYS_INLINE void interleave(uint8_t *to, size_t stride, const IrLanes components[4],
                                     uint32_t lanes) {
    for (size_t i = 0; i < lanes; i += SIMD_LANES) {
        Floats words[4];
        for (size_t k = 0; k < 4; k++)
            words[k] = SIMD_AT(const Floats, &components[k].floats[i]);
        transpose_store(to + i * stride, stride, words);
    }
}

bool vertex_shade(Worker *worker) {
    Geometry *geometry = &worker->geometry;
    const Program *program = geometry->batch->pipeline->program;
    Job *job = geometry->job;
    size_t size = geometry->vertex_size = vertex_size(program);
    if (!ARRAY_RESERVE(&job->vertices, align_up(geometry->slot_count, SIMD_LANES) * size))
        return false;
    geometry->first_byte = (uint32_t)job->vertices.count;
    job->vertices.count += geometry->slot_count * size;

    for (uint32_t first = 0; first < geometry->slot_count; first += IR_WAVE_LANES) {
        uint32_t lanes = MIN(geometry->slot_count - first, IR_WAVE_LANES);
        run_wave(worker, first, lanes);
        if (geometry->batch->captures)
            capture(worker, lanes);
        project(worker, first, lanes);
        if (geometry->batch->corners == 1)
            size_points(worker, first, lanes);
        Vertex *vertices = slot_vertex(geometry, first);
        interleave((uint8_t *)vertices, size, worker->wave.position, lanes);
        for (size_t group = 0; group < program->varying_groups; group++)
            interleave((uint8_t *)vertices->varyings[group], size, &worker->wave.varyings[4 * group], lanes);
    }
    return true;
}
