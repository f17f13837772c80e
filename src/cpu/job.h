// Queued work. A job is one clear, or a couple of thousand primitives from any number of draws. One thread
// shades a job's vertices and notes which tiles each primitive touches; then each tile goes through all the
// jobs in order.
#pragma once

#include "base/array.h"
#include "cpu/pipeline.h"
#include "cpu/routine/fetch.h"

#include <stdatomic.h>

enum {
    JOB_PRIMITIVES = 2048,
    BIN_PRIMITIVES = 512,
};

typedef struct Stream {
    const IrRoutine *fetch;
    FetchSource source;
    uint32_t location;
    float constant[4 + FETCH_OVERREAD / 4]; // The source's data, when there is no buffer to read.
} Stream;

typedef struct Streams {
    uint32_t count;
    Stream streams[];
} Streams;

// The nanoseconds of wall time that one draw has taken. Threads that work at once each add their share.
typedef _Atomic(uint64_t) DrawClock;

// The part of one draw that is in one job: a run of its primitives, for a run of its instances.
typedef struct Batch {
    const Pipeline *pipeline;
    const Streams *streams;
    ShaderConstants *constants; // Shared only with neighbours in the same job, which prepares them.
    DrawClock *clock;
    uint8_t *const *captures;            // NULL, or where the draw's first vertex goes in each buffer.
    const void *indices;                 // NULL to count from first_vertex.
    uint32_t first_vertex, vertex_count; // Of the whole draw.
    uint32_t first_primitive, primitive_count;
    uint32_t first_instance, instance_count;
    uint8_t mode; // DrawMode
    uint8_t index_size;
    uint8_t corners; // Of a primitive: 1, 2 or 3.
} Batch;

// A shaded vertex, in window coordinates.
typedef struct Vertex {
    Point at; // In subpixels. x is VERTEX_UNPLACED if the vertex needs clipping.
    float z, inverse_w;
    float varyings[][4];
} Vertex;

enum {
    VERTEX_UNPLACED = -(1 << 29)
};

static inline uint32_t vertex_size(const Program *program) {
    return (uint32_t)(sizeof(Vertex) + program->varying_groups * sizeof(float[4]));
}

typedef struct Primitive {
    uint32_t vertices[3]; // Bytes into the job's vertices. A line or point repeats its first.
    uint32_t batch : 12;  // In the job.
    // Half a point's size, in subpixels. For a triangle, a bit for each side that was made by cutting a
    // clipped one into pieces.
    uint32_t detail : 20;
} Primitive;

// A bit for each of a run of primitives.
typedef struct Bin {
    uint8_t bits[BIN_PRIMITIVES / 8];
} Bin;

typedef struct ClearPart {
    uint32_t value[PIXEL_MAX_WORDS];
    uint32_t mask[PIXEL_MAX_WORDS];
    bool is_masked;
} ClearPart;

typedef struct Clear {
    Box area;
    uint32_t attachments;
    ClearPart parts[ATTACHMENT_COUNT];
} Clear;

// The arrays keep their memory from one pass to the next.
typedef struct Job {
    _Alignas(CACHE_LINE) Box tiles; // Those that it may touch.
    const Clear *clear;
    ARRAY(Batch) batches;
    bool is_starved; // There was no memory for its geometry, so it draws nothing.
    ARRAY(uint8_t) vertices;
    ARRAY(Primitive) primitives;
    // For each BIN_PRIMITIVES primitives, a bin for each column of tiles and then one for each row, of those
    // that reach into it. So a tile's primitives are an AND away, in order, and the memory does not grow with
    // their area.
    ARRAY(Bin) bins;
} Job;
