// Drops the fragments that later ones hide, and packs the rest into quads, from any number of primitives.
#include "cpu/kernel/shade.h"
#include "cpu/kernel/shape.h"

// Goes backwards, taking from each fragment what opaque ones after it replace. Tests have been done, so
// this needs no depth, and helps flat scenes as well. True if nothing of the tile's old colour is left.
static ALWAYS_INLINE bool remove_hidden(Tile *tile, const uint32_t samples) {
    Cells hidden[GRID_CELLS * DEVICE_SAMPLES];
    memset(hidden, 0, sizeof(Cells[GRID_CELLS]) * samples);
    for (size_t i = tile->fragment_count; i-- > 0;) {
        const Fragments *fragments = &tile->fragments[i];
        Cells hides = fragments->hides ? ALL_CELLS : 0;
        for (size_t s = 0; s < samples; s++) {
            Cells *above = &hidden[fragments->block * samples + s];
            Cells *own = &tile->coverage[i * samples + s];
            *own &= ~*above;
            *above |= *own & hides;
        }
    }
    Cells everywhere = ALL_CELLS;
    for (size_t i = 0; i < (size_t)GRID_CELLS * samples; i++)
        everywhere &= hidden[i];
    return everywhere == ALL_CELLS;
}

static ALWAYS_INLINE void write_record(Record *record, const Tile *tile, const Pipeline *pipeline,
                                       const Job *job, const Primitive *primitive, const uint32_t corners) {
    Shape shape;
    shape_place(&shape, tile, pipeline, job, primitive, corners);
    shape_find_planes(&shape, pipeline, corners);
    const Vertex *const *vertices = shape.vertices;
    float inverse_w = vertices[0]->inverse_w;
    float q[2] = {vertices[1]->inverse_w / inverse_w, vertices[2]->inverse_w / inverse_w};
    for (int axis = 0; axis < 2; axis++) {
        record->origin[axis] = shape.depth.origin[axis];
        record->weight[0][axis] = q[0] * shape.weights[0][axis];
        record->weight[1][axis] = q[1] * shape.weights[1][axis];
        record->q[axis] = (q[0] - 1) * shape.weights[0][axis] + (q[1] - 1) * shape.weights[1][axis];
        record->z_slope[axis] = shape.depth.slope[axis];
    }
    record->z = shape.depth.z;
    record->inverse_w = shape.face == FACE_BACK ? -inverse_w : inverse_w;

    for (uint32_t group = 0; group < pipeline->program->varying_groups; group++) {
        Float4 first = SIMD_AT(const Float4, vertices[0]->varyings[group]);
        SIMD_AT(Float4, record->varyings[group][0]) = first;
        if (UNLIKELY(pipeline->program->has_flats))
            program_take_flats(pipeline->program, group, record->varyings[group][0],
                               vertices[corners - 1]->varyings[group]);
        for (uint32_t k = 1; k < corners; k++)
            SIMD_AT(Float4, record->varyings[group][k]) =
                SIMD_AT(const Float4, vertices[k]->varyings[group]) - first;
        for (uint32_t k = corners; k < 3; k++)
            SIMD_AT(Float4, record->varyings[group][k]) = (Float4){0};
    }
}

static uint32_t record_size(const Pipeline *pipeline) {
    return (uint32_t)(sizeof(Record) + pipeline->program->varying_groups * sizeof(float[3][4]));
}

// Returns the record's offset.
static ALWAYS_INLINE uint32_t add_record(Worker *worker, const Fragments *fragments) {
    Shading *shading = &worker->shading;
    const Pipeline *pipeline = shading->batch->pipeline;
    const Job *job = &worker->pass->jobs[fragments->job];
    uint32_t offset = shading->record_bytes;
    Record *record = (Record *)&shading->records[offset];
    if (shading->batch->corners == 3)
        write_record(record, &worker->tile, pipeline, job, fragments->primitive, 3);
    else if (shading->batch->corners == 2)
        write_record(record, &worker->tile, pipeline, job, fragments->primitive, 2);
    else
        write_record(record, &worker->tile, pipeline, job, fragments->primitive, 1);
    shading->record_bytes += record_size(pipeline);
    return offset;
}

// For each set of a band's four quads, its members in order.
static const Word4 QUADS_IN_SET[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                       {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                       {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

// Appends a band's quads four at a time, and keeps as many as have coverage.
static ALWAYS_INLINE void add_quads(Shading *shading, uint32_t record, uint32_t block, const Cells covered[],
                                    Cells any, const uint32_t samples, uint32_t shaded_sample) {
    any |= any >> 2;
    any = (any | any >> 1) & 0x1111111111111111; // Each quad's lowest bit.
    uint32_t corner =
        (uint32_t)(cell_x(block) | cell_y(block) << 16) * GRID_SIDE | shaded_sample << POSITION_SAMPLE_SHIFT;
    QuadTables *tables = &shading->quads;
    uint32_t count = shading->quad_count;
    while (any) {
        uint32_t first = first_cell(any) & ~(BAND_CELLS - 1U);
        uint32_t band = (uint32_t)(any >> first) & 0xffff;
        Word4 quads = QUADS_IN_SET[band * 0x249 >> 9 & 15]; // Moves the four bits together.
        Word4 coverage = {0};
        for (uint32_t s = 0; s < samples; s++)
            coverage |= (((Word4){0} + (uint32_t)(covered[s] >> first)) >> 4 * quads & 15) << 4 * s;
        SIMD_AT(Word4, &tables->offset[count]) = quads * QUAD_BYTES + (block * BLOCK_BYTES + 4 * first);
        SIMD_AT(Word4, &tables->position[count]) = quads * 2 + (corner + (first / GRID_SIDE << 16));
        SIMD_AT(Word4, &tables->record[count]) = (Word4){0} + record;
        SIMD_AT(Word4, &tables->coverage[count]) = coverage;
        count += (uint32_t)__builtin_popcount(band);
        any ^= (Cells)band << first;
    }
    shading->quad_count = count;
}

static void add_quads_for_each_sample(Shading *shading, uint32_t record, uint32_t block,
                                      const Cells covered[DEVICE_SAMPLES]) {
    for (uint32_t sample = 0; sample < DEVICE_SAMPLES; sample++) {
        Cells own[DEVICE_SAMPLES] = {0};
        own[sample] = covered[sample];
        add_quads(shading, record, block, own, covered[sample], DEVICE_SAMPLES, sample);
    }
}

static void split_if_needed(Worker *worker, uint32_t block, const Cells covered[DEVICE_SAMPLES]) {
    Shading *shading = &worker->shading;
    const Pipeline *pipeline = shading->batch->pipeline;
    bool uneven = pipeline->tests_late || pipeline->runs_per_sample ||
                  ((covered[0] ^ covered[1]) | (covered[0] ^ covered[2]) | (covered[0] ^ covered[3]));
    for (uint32_t i = 0; i < pipeline->output_count; i++) {
        Attachment *attachment = &worker->tile.attachments[pipeline->outputs[i].draw_buffer];
        bool is_split = attachment->state->split >> block & 1;
        if (uneven && !is_split)
            attachment_split(attachment, block);
        shading->any_split |= uneven || is_split;
    }
}

// Batches that differ only in their vertices can share waves.
static void switch_batch(Worker *worker, const Batch *batch) {
    Shading *shading = &worker->shading;
    const Batch *last = shading->batch;
    if (!last || last->pipeline != batch->pipeline || last->constants != batch->constants) {
        shade_quads(worker);
        for (uint32_t i = 0; i < batch->pipeline->output_count; i++)
            attachment_touch(worker, batch->pipeline->outputs[i].draw_buffer);
    }
    shading->batch = batch;
}

// Whether the waiting quads must be written before these pixels can join them.
static ALWAYS_INLINE bool must_shade_first(const Shading *shading, uint32_t block, const Cells covered[],
                                           const uint32_t samples) {
    const Pipeline *pipeline = shading->batch->pipeline;
    Cells overlap = 0;
    for (uint32_t s = 0; pipeline->blends && s < samples; s++)
        overlap |= shading->covered[block * samples + s] & covered[s];
    return overlap || shading->quad_count > QUAD_CAPACITY - IR_WAVE_QUADS ||
           shading->record_bytes + record_size(pipeline) > RECORD_BYTES;
}

static ALWAYS_INLINE void drain(Worker *worker, const uint32_t samples) {
    Tile *tile = &worker->tile;
    Shading *shading = &worker->shading;
    if (remove_hidden(tile, samples))
        for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
            if (worker->pass->targets.colors[i].image)
                tile->attachments[i].state->contents = TILE_DRAWN; // No need to fill it first.

    const Primitive *recorded = NULL;
    uint32_t record = 0;
    for (size_t i = 0; i < tile->fragment_count; i++) {
        const Fragments *fragments = &tile->fragments[i];
        const Cells *covered = &tile->coverage[i * samples];
        Cells any = 0;
        for (uint32_t s = 0; s < samples; s++)
            any |= covered[s];
        if (!any)
            continue;

        const Batch *batch = &worker->pass->batches.items[fragments->primitive->batch];
        if (batch != shading->batch)
            switch_batch(worker, batch);
        if (must_shade_first(shading, fragments->block, covered, samples)) {
            shade_quads(worker);
            recorded = NULL;
        }
        if (fragments->primitive != recorded) {
            record = add_record(worker, fragments);
            recorded = fragments->primitive;
        }
        for (uint32_t s = 0; batch->pipeline->blends && s < samples; s++)
            shading->covered[fragments->block * samples + s] |= covered[s];
        if (samples > 1)
            split_if_needed(worker, fragments->block, covered);
        if (samples > 1 && batch->pipeline->runs_per_sample)
            add_quads_for_each_sample(shading, record, fragments->block, covered);
        else
            add_quads(shading, record, fragments->block, covered, any, samples, 0);
    }
    shade_quads(worker);
    shading->batch = NULL;
    tile->fragment_count = 0;
}

void fragments_drain(Worker *worker) {
    if (!worker->tile.fragment_count)
        return;
    if (worker->tile.pipeline->samples == 1)
        drain(worker, 1);
    else
        drain(worker, DEVICE_SAMPLES);
}
