// What one thread needs to work on a pass. It is large, but only the parts in use take memory.
#pragma once

#include "cpu/pass.h"
#include "cpu/wave.h"

enum {
    BATCH_VERTICES = 3 * JOB_PRIMITIVES,
    SEEN_SLOTS = 4096,
    CULLED_AT_ONCE = 64,
    NEW_SHAPES = 64,
    SHAPE_CAPACITY = 2048,
    FIGURE_MAX_EDGES = 4,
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

    // For the job's last primitives, which have no bins yet: the first column and row of tiles, then the
    // last.
    uint32_t unbinned;
    _Alignas(CACHE_LINE) uint8_t spans[4][BIN_PRIMITIVES + CULLED_AT_ONCE];
} Geometry;

// One attachment of the current tile.
typedef struct Attachment {
    uint8_t *planes;
    TileState *state;
    uint32_t words, samples;
    TileState of_texture; // A texture has no tiles to keep it in.
} Attachment;

// A primitive in the current tile.
typedef struct Shape {
    float planes[sizeof(Record) / sizeof(float)]; // The start of its Record.
    const Vertex *vertices[3];
    const Batch *batch;
} Shape;

// At a sample of the tile's pixel (x, y), an edge is start + x * step[0] + y * step[1]: not negative inside.
typedef struct FigureEdge {
    int32_t step[2][NEW_SHAPES];
    int32_t start[DEVICE_SAMPLES][NEW_SHAPES];
} FigureEdge;

// What the rasteriser needs of the new shapes, with an array for each quantity.
typedef struct Figures {
    _Alignas(CACHE_LINE) int32_t box[4][NEW_SHAPES]; // The fields of a Box of pixels; all 0 if it is empty.
    FigureEdge edges[FIGURE_MAX_EDGES];
    float origin[2][NEW_SHAPES], depth[NEW_SHAPES], depth_slope[2][NEW_SHAPES];
    int32_t is_back[NEW_SHAPES];
    uint32_t edge_count;
} Figures;

// The pixels of one block that one shape covers: the block's number, the flags, and the shape's number.
typedef uint32_t Fragments;
enum {
    FRAGMENTS_WITHIN_EDGES = GRID_CELLS, // No edge crosses the block.
    FRAGMENTS_HIDE = 2 * GRID_CELLS,     // They replace all the colour under them.
    FRAGMENTS_SHAPE = 4 * GRID_CELLS,
};

// Quads of one pipeline and one set of constants, ready to be shaded in waves.
typedef struct Shading {
    const Batch *batch;
    uint32_t quad_count, record_count;
    uint16_t recorded[RECORD_BYTES / sizeof(Record) + 1]; // Each record's shape.
    bool any_split;
    Cells covered[GRID_CELLS * DEVICE_SAMPLES]; // By the quads, while blending.
    float given_depth[GRID_CELLS];              // A block's gl_FragDepth.
    _Alignas(CACHE_LINE) QuadTables quads;
    _Alignas(CACHE_LINE) uint8_t records[RECORD_BYTES];
} Shading;

typedef struct Tile {
    Point corner; // In pixels.
    Attachment attachments[ATTACHMENT_COUNT];

    // What is being rasterised.
    const Batch *batch;
    const Pipeline *pipeline;
    uint32_t corners;
    Box area;        // The pipeline's, within the tile.
    uint64_t passed; // The pipeline's samples that have passed all tests.

    // The shapes that have been rasterised, and those after them that have not.
    uint32_t shape_count, new_shapes;
    _Alignas(CACHE_LINE) int32_t details[NEW_SHAPES]; // Half a point's size, or which side of an outline.
    Figures figures;
    Shape shapes[SHAPE_CAPACITY];

    // What has passed the early tests and waits to be shaded.
    uint32_t fragment_count;
    bool any_hides;
    Fragments fragments[FRAGMENT_CAPACITY];
    Cells coverage[FRAGMENT_CAPACITY * DEVICE_SAMPLES]; // For each of `fragments`, a mask for each sample.
} Tile;

typedef struct Worker {
    Pass *pass;
    void *scratch;
    size_t scratch_size;
    uint64_t phase, unclocked_cost, clocked_at;
    bool is_caller; // It runs on the thread that called the device.

    Wave wave;
    Shading shading;
    Tile tile;
    Geometry geometry;
    _Alignas(CACHE_LINE) uint8_t rows[TILE_PIXELS * 4 * PIXEL_MAX_WORDS]; // A tile as rows of pixels.
    // For the attachments that are textures, and one to spare.
    _Alignas(CACHE_LINE) uint8_t planes[ATTACHMENT_COUNT][PIXEL_MAX_WORDS * PLANE_BYTES];
} Worker;

// Before and after each task of the pass.
void worker_take_seat(Worker *worker, Pass *pass);
void worker_leave_seat(Worker *worker);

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

// Runs a main routine of a stage of the batch's program on the wave, unless the pass is lost.
void worker_run_shader(Worker *worker, const Batch *batch, GlslStage stage, const IrRoutine *routine);
