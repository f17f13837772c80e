// Drops the fragments that later ones hide, and packs the rest into quads, from any number of primitives.
#include "cpu/kernel/attachment.h"
#include "cpu/kernel/members.h"
#include "cpu/kernel/shade.h"

// Goes backwards, taking from each fragment what opaque ones after it replace. Tests have been done, so
// this needs no depth, and helps flat scenes as well. What is left ends the list; returns where it starts.
static ALWAYS_INLINE size_t remove_hidden(Worker *worker, const uint32_t samples) {
    Tile *tile = &worker->tile;
    Cells hidden[GRID_CELLS * DEVICE_SAMPLES];
    memset(hidden, 0, sizeof(Cells[GRID_CELLS]) * samples);
    size_t first = tile->fragment_count;
    for (size_t i = first; i-- > 0;) {
        Fragments fragments = tile->fragments[i];
        Cells hides = -(Cells)(fragments / FRAGMENTS_HIDE & 1);
        Cells seen[DEVICE_SAMPLES];
        for (size_t s = 0; s < samples; s++) {
            Cells *above = &hidden[(size_t)fragments_block(fragments) * samples + s];
            Cells own = tile->coverage[i * samples + s];
            seen[s] = own & ~*above;
            *above |= own & hides;
        }
        first -= fragments_keep(tile, first - 1, fragments, seen, samples);
    }

    Cells everywhere = ALL_CELLS;
    for (size_t i = 0; i < (size_t)GRID_CELLS * samples; i++)
        everywhere &= hidden[i];
    for (uint32_t i = 0; everywhere == ALL_CELLS && i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (worker->pass->targets.colors[i].image)
            tile->attachments[i].state->contents = TILE_DRAWN; // No need to fill it first.
    return first;
}

static uint32_t record_size(const Program *program) {
    return (uint32_t)(sizeof(Record) + program->varying_groups * sizeof(float[3][4]));
}

static ALWAYS_INLINE void write_records(Worker *worker, const uint32_t corners) {
    Shading *shading = &worker->shading;
    const Program *program = shading->batch->pipeline->program;
    size_t size = record_size(program);
    uint32_t groups = program->varying_groups;
    bool has_flats = program->has_flats;
    for (size_t i = 0, count = shading->record_count; i < count; i++) {
        const Shape *shape = &worker->tile.shapes[shading->recorded[i]];
        const Vertex *vertices[3] = {shape->vertices[0], shape->vertices[1], shape->vertices[2]};
        Record *record = (Record *)&shading->records[i * size];
        memcpy(record, shape->planes, sizeof shape->planes);
        for (uint32_t group = 0; group < groups; group++) {
            Float4 first = SIMD_AT(const Float4, vertices[0]->varyings[group]);
            SIMD_AT(Float4, record->varyings[group][0]) = first;
            if (UNLIKELY(has_flats))
                program_take_flats(program, group, record->varyings[group][0],
                                   vertices[corners - 1]->varyings[group]);
            for (uint32_t k = 1; k < corners; k++)
                SIMD_AT(Float4, record->varyings[group][k]) =
                    SIMD_AT(const Float4, vertices[k]->varyings[group]) - first;
            for (uint32_t k = corners; k < 3; k++)
                SIMD_AT(Float4, record->varyings[group][k]) = (Float4){0};
        }
    }
}

// Only a shape that still has a pixel gets its varyings set up.
static void shade_waiting(Worker *worker) {
    Shading *shading = &worker->shading;
    if (!shading->quad_count)
        return;
    if (shading->batch->corners == 3)
        write_records(worker, 3);
    else if (shading->batch->corners == 2)
        write_records(worker, 2);
    else
        write_records(worker, 1);
    shade_quads(worker);
}

// Appends the quads of each half of a block at once, and keeps as many as have coverage.
static ALWAYS_INLINE void add_quads(Shading *shading, uint32_t record, uint32_t block, const Cells covered[],
                                    const uint32_t samples, uint32_t shaded_sample) {
    Cells any = 0;
    for (uint32_t s = 0; s < samples; s++)
        any |= covered[s];
    any |= any >> 2;
    any = (any | any >> 1) & 0x1111111111111111; // Each quad's lowest bit.
    any = (any | any >> 3) & 0x0303030303030303;
    Point corner = block_corner(block);
    uint32_t position = (uint32_t)(corner.x | corner.y << 16) | shaded_sample << POSITION_SAMPLE_SHIFT;
    QuadTables *tables = &shading->quads;
    size_t count = shading->quad_count;
#pragma GCC unroll 2
    for (uint32_t first = 0; first < GRID_CELLS; first += GRID_CELLS / 2) {
        uint8_t set =
            (uint8_t)((uint32_t)(any >> first) * 0x01041040 >> 24); // Moves the eight bits together.
        Word8 quads;
        members_of(set, &quads);
        Word8 coverage = {0};
        for (uint32_t s = 0; s < samples; s++)
            coverage |= (((Word8){0} + (uint32_t)(covered[s] >> first)) >> 4 * quads & 15) << 4 * s;
        SIMD_AT(Word8, &tables->offset[count]) = quads * QUAD_BYTES + (block * BLOCK_BYTES + 4 * first);
        SIMD_AT(Word8, &tables->position[count]) =
            ((quads << 1 | quads << 15) & 0x20006) + (position + (first / GRID_SIDE << 16));
        SIMD_AT(Word8, &tables->record[count]) = (Word8){0} + record;
        SIMD_AT(Word8, &tables->coverage[count]) = coverage;
        count += (size_t)__builtin_popcount(set);
    }
    shading->quad_count = (uint32_t)count;
}

static void add_quads_for_each_sample(Shading *shading, uint32_t record, uint32_t block,
                                      const Cells covered[DEVICE_SAMPLES]) {
    for (uint32_t sample = 0; sample < DEVICE_SAMPLES; sample++) {
        Cells own[DEVICE_SAMPLES] = {0};
        own[sample] = covered[sample];
        add_quads(shading, record, block, own, DEVICE_SAMPLES, sample);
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
    if (!last || last->pipeline != batch->pipeline || last->constants != batch->constants ||
        last->corners != batch->corners) {
        shade_waiting(worker);
        for (uint32_t i = 0; i < batch->pipeline->output_count; i++)
            attachment_touch(worker, batch->pipeline->outputs[i].draw_buffer);
    }
    shading->batch = batch;
}

// Whether the waiting quads cover any of these pixels. If so, a blend must see them written first.
static ALWAYS_INLINE bool overlaps(const Shading *shading, uint32_t block, const Cells covered[],
                                   const uint32_t samples) {
    Cells overlap = 0;
    for (uint32_t s = 0; s < samples; s++)
        overlap |= shading->covered[block * samples + s] & covered[s];
    return overlap != 0;
}

// Packs the fragments from `i` on that are of the current batch, and returns the first that is not.
static ALWAYS_INLINE size_t pack_batch(Worker *worker, size_t i, const uint32_t samples) {
    const Tile *tile = &worker->tile;
    Shading *shading = &worker->shading;
    const Batch *batch = shading->batch;
    const Pipeline *pipeline = batch->pipeline;
    bool blends = pipeline->blends;
    uint32_t size = record_size(pipeline->program);
    uint32_t last_shape = SHAPE_CAPACITY;
    for (size_t end = tile->fragment_count; i < end; i++) {
        uint32_t shape = fragments_shape(tile->fragments[i]);
        uint32_t block = fragments_block(tile->fragments[i]);
        if (tile->shapes[shape].batch != batch)
            break;
        Cells covered[DEVICE_SAMPLES];
        memcpy(covered, &tile->coverage[i * samples], samples * sizeof(Cells));
        if (shading->quad_count >= QUAD_CAPACITY || (shading->record_count + 1) * size > RECORD_BYTES ||
            (blends && overlaps(shading, block, covered, samples))) {
            shade_waiting(worker);
            last_shape = SHAPE_CAPACITY;
        }
        shading->recorded[shading->record_count] = (uint16_t)shape;
        shading->record_count += shape != last_shape;
        last_shape = shape;
        uint32_t record = (shading->record_count - 1) * size;

        for (uint32_t s = 0; blends && s < samples; s++)
            shading->covered[block * samples + s] |= covered[s];
        if (samples > 1)
            split_if_needed(worker, block, covered);
        if (samples > 1 && pipeline->runs_per_sample)
            add_quads_for_each_sample(shading, record, block, covered);
        else
            add_quads(shading, record, block, covered, samples, 0);
    }
    return i;
}

static ALWAYS_INLINE void drain(Worker *worker, const uint32_t samples) {
    Tile *tile = &worker->tile;
    for (size_t i = tile->any_hides ? remove_hidden(worker, samples) : 0; i < tile->fragment_count;) {
        switch_batch(worker, tile->shapes[fragments_shape(tile->fragments[i])].batch);
        i = pack_batch(worker, i, samples);
    }
    shade_waiting(worker);
    worker->shading.batch = NULL;
    tile->fragment_count = 0;
    tile->any_hides = false;
}

void fragments_drain(Worker *worker) {
    if (!worker->tile.fragment_count)
        return;
    if (worker->wave.samples == 1)
        drain(worker, 1);
    else
        drain(worker, DEVICE_SAMPLES);
}
