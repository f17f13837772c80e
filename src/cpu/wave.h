// The memory through which the kernels and the compiled routines talk to each other.
#pragma once

#include "cpu/tiling.h"
#include "ir/wave.h"

enum {
    QUAD_CAPACITY = 256,
    POSITION_SAMPLE_SHIFT = 8,
};

// Quads that wait to be shaded, from any number of primitives. A wave is any run of neighbours.
typedef struct QuadTables {
    // The spare entries are for a block's worth of overshoot, and for padding the last wave.
#define QUAD_TABLE(name) uint32_t name[QUAD_CAPACITY + (DEVICE_SAMPLES + 1) * GRID_CELLS / 4]
    QUAD_TABLE(offset);   // Bytes into a plane of the tile.
    QUAD_TABLE(position); // Its first pixel in the tile: a byte of x, a byte for the sample to shade, and y.
    QUAD_TABLE(record);   // Bytes into the wave's records.
    QUAD_TABLE(coverage); // Four bits for each sample.
#undef QUAD_TABLE
} QuadTables;

// What a fragment shader needs of a primitive. Each quantity is its value at the first vertex and its
// slopes along x and y. Routines load four floats at a time, so the order keeps the rare ones apart.
typedef struct Record {
    float origin[2];    // The first vertex, in pixels from the tile's corner.
    float weight[2][2]; // The weights of the other two vertices, times q. They start at 0.
    float q[2];         // 1/w, scaled to start at 1.
    float z, z_slope[2];
    float inverse_w; // At the origin. Negative for a back face.
    // For each four varyings: their values at the first vertex, then the differences to the other two.
    // A flat one has only its value, which is the last vertex's.
    float varyings[][3][4];
} Record;

typedef struct Wave {
    IrWave head;
    const uint32_t *quads;  // The wave's first entry of QuadTables.offset.
    const uint8_t *records; // Records.
    IrLanes *operand;       // The four components that a fetch writes or a blend reads.
    uint8_t *planes;        // The tile that a blend writes.
    float tile_corner[2];
    uint32_t samples;

    // These never change: the centre of each lane's pixel in its quad, and its bit of the coverage.
    IrLanes lane_center[2];
    IrLanes lane_bit;

    struct {
        IrLanes coordinates[3];
        IrLanes lod;
        IrLanes color[4];
        IrLanes reference;
        IrLanes offset[3];
        IrLanes gradients[2][3];
    } sample;

    IrLanes alive; // All ones, unless the fragment was discarded.
    IrLanes sample_mask;
    IrLanes depth;
    IrLanes colors[GLSL_MAX_DRAW_BUFFERS][4];

    IrLanes vertex_id, instance_id;
    IrLanes position[4];
    IrLanes point_size;
    IrLanes varyings[4 * GLSL_MAX_VARYING_VECTORS];
    IrLanes attributes[GLSL_MAX_ATTRIBUTES][4];
    IrLanes captured[GLSL_MAX_CAPTURED_WORDS];
} Wave;
