// What one thread needs to work on a pass. It is large, but only the parts in use take memory.
#pragma once

#include "cpu/pass.h"
#include "cpu/wave.h"

enum {
    BATCH_VERTICES = 3 * JOB_PRIMITIVES,
    SEEN_SLOTS = 4096,
    FRAGMENT_CAPACITY = 4096,
    RECORD_BYTES = 16 << 10,
};

// One batch on its way from indices to bins. A slot is a vertex's place among those shaded for the batch.
typedef struct Geometry {
    Job *job;
    const Batch *batch;
    uint32_t first_byte; // Of slot 0, in the job's vertices.
    uint32_t vertex_size;
    uint32_t slot_count;
    _Alignas(CACHE_LINE) uint32_t corners[BATCH_VERTICES]; // Each primitive's slots.
    // By slot. The spare entries fill the last wave.
    uint32_t vertex_ids[BATCH_VERTICES + IR_WAVE_LANES];
    uint32_t instance_ids[BATCH_VERTICES + IR_WAVE_LANES];
    float clip[4][BATCH_VERTICES + IR_WAVE_LANES];
    int32_t outside[BATCH_VERTICES + IR_WAVE_LANES]; // A bit for each clipping plane.
    int32_t half_sizes[BATCH_VERTICES + IR_WAVE_LANES];
    uint16_t seen[SEEN_SLOTS]; // A guess at a vertex's slot, by the low bits of its id.
} Geometry;

// One attachment of the current tile.
typedef struct Attachment {
    uint8_t *planes;
    TileState *state;
    uint32_t words, samples;
    TileState of_texture; // A texture has no tiles to keep it in.
} Attachment;

// The pixels of one block that one primitive covers, and that passed the tests.
typedef struct Fragments {
    const Primitive *primitive;
    uint32_t job;
    uint16_t block;
    bool hides;
} Fragments;

// Quads of one pipeline and one set of constants, ready to be shaded in waves.
typedef struct Shading {
    const Batch *batch;
    uint32_t quad_count, record_bytes;
    bool any_split;
    Cells covered[GRID_CELLS * DEVICE_SAMPLES]; // By the quads, while blending.
    float given_depth[GRID_CELLS];              // A block's gl_FragDepth.
    _Alignas(CACHE_LINE) QuadTables quads;
    _Alignas(CACHE_LINE) uint8_t records[RECORD_BYTES];
} Shading;

typedef struct Tile {
    Point corner; // In pixels.
    Attachment attachments[ATTACHMENT_COUNT];

    // For the primitive being drawn.
    const Pipeline *pipeline;
    Box area; // The pipeline's, within the tile.
    Cells area_pixels[GRID_CELLS];
    Fragments next;
    uint64_t passed; // The pipeline's samples that have passed all tests.

    uint32_t fragment_count;
    Fragments fragments[FRAGMENT_CAPACITY];
    Cells coverage[FRAGMENT_CAPACITY * DEVICE_SAMPLES]; // For each of `fragments`, a mask for each sample.
} Tile;

typedef struct Worker {
    Pass *pass;
    void *scratch;
    size_t scratch_size;
    uint64_t phase, unclocked_cost, clocked_at;

    Wave wave;
    Shading shading;
    Tile tile;
    Geometry geometry;
    _Alignas(CACHE_LINE) uint8_t rows[TILE_PIXELS * 4 * PIXEL_MAX_WORDS]; // A tile as rows of pixels.
    // For the attachments that are textures, and one to spare.
    _Alignas(CACHE_LINE) uint8_t planes[ATTACHMENT_COUNT][PIXEL_MAX_WORDS * PLANE_BYTES];
} Worker;

// Readies a seat's worker for a task of the pass, creating it if need be. NULL, with the pass lost, if
// there is no memory.
Worker *worker_take_seat(Worker **seat, Pass *pass);
void worker_leave_seat(Worker *worker);
void worker_destroy(Worker *worker);

void worker_read_clock(Worker *worker, const Batch *batch);

// Counts work done for a batch, in units of about one IR instruction on a wave. Now and then the time since
// the last look is charged to the draw at hand, so each draw pays in proportion without being timed.
static inline void worker_charge(Worker *worker, const Batch *batch, uint64_t cost) {
    worker->unclocked_cost += cost;
    if (UNLIKELY(worker->unclocked_cost > 1 << 16))
        worker_read_clock(worker, batch);
}

static inline void worker_run(Worker *worker, const IrRoutine *routine, const void *constants) {
    routine->run(routine, &worker->wave.head, constants, worker->scratch);
}

// Runs a stage of the batch's program on the wave, unless the pass is lost.
void worker_run_shader(Worker *worker, const Batch *batch, GlslStage stage);
