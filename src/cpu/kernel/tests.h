// The stencil and depth tests (OpenGL ES 3.0, sections 4.1.4 and 4.1.5), on one sample of a block at a time.
#pragma once

#include "cpu/kernel/attachment.h"
#include "cpu/kernel/stencil.h"

// Depth across a block: `corner` at its first pixel, plus the slopes. Or else given for each pixel.
typedef struct BlockDepth {
    float corner, slope[2];
    const float *given;
} BlockDepth;

// Depth across a tile. It is evaluated from the origin each time, so no error builds up.
typedef struct DepthPlane {
    float origin[2], z, slope[2];
} DepthPlane;

static ALWAYS_INLINE BlockDepth depth_in_block(const DepthPlane *plane, uint32_t block, Point sample) {
    Point corner = block_corner(block);
    float x = (float)(corner.x * SUBPIXELS + sample.x) / SUBPIXELS - plane->origin[0];
    float y = (float)(corner.y * SUBPIXELS + sample.y) / SUBPIXELS - plane->origin[1];
    return (BlockDepth){
        plane->z + (plane->slope[0] * x + plane->slope[1] * y), {plane->slope[0], plane->slope[1]}, NULL};
}

// The x or y of the cells from `first` on, which is a multiple of the vector's width.
static ALWAYS_INLINE Ints cells_x(uint32_t first) {
    Ints cells = simd_lane_indices() + (int32_t)first;
    return (cells >> 1 & 6) | (cells & 1);
}

static ALWAYS_INLINE Ints cells_y(uint32_t first) {
    Ints cells = simd_lane_indices() + (int32_t)first;
    return (cells >> 3 & 6) | (cells >> 1 & 1);
}

// Returns the pixels that pass.
static ALWAYS_INLINE Cells depth_test(const DepthTest *test, uint8_t *block, BlockDepth depth, Cells pixels,
                                      bool write) {
    Words least = (Words){0} + test->least;
    Words span = (Words){0} + test->span;
    float nearest = test->range[0];
    float farthest = test->range[1];
    Cells passed = 0;
    // Where a band is one vector, testing an empty one costs less than the branch that would skip it.
    const bool skips_bands = SIMD_LANES < BAND_CELLS;
#pragma GCC unroll 4
    for (uint32_t band = 0; band < GRID_CELLS / BAND_CELLS; band++) {
        if (skips_bands && !(uint16_t)(pixels >> band * BAND_CELLS))
            continue;
        Floats rise = depth.corner + depth.slope[1] * simd_to_floats(cells_y(0) + 2 * (int32_t)band);
        for (uint32_t i = 0; i < BAND_CELLS; i += SIMD_LANES) {
            size_t first = band * BAND_CELLS + i;
            Floats z = rise + depth.slope[0] * simd_to_floats(cells_x(i));
            if (depth.given)
                z = SIMD_AT(const Floats, &depth.given[first]);
            Ints incoming = (Ints)simd_clamp(z, nearest, farthest);
            Ints *stored = (Ints *)(block + 4 * first);
            Words difference = (Words)*stored - (Words)incoming - least;
            passed |= (Cells)simd_store_if_at_most((uint32_t)(pixels >> first), difference, span,
                                                   write ? stored : NULL, incoming)
                      << first;
        }
    }
    return passed;
}

// Both tests and their writes. Returns the pixels that pass.
static ALWAYS_INLINE Cells tests_run(const Tile *tile, Face face, uint32_t sample, uint32_t block,
                                     BlockDepth depth, Cells pixels) {
    const Pipeline *pipeline = tile->pipeline;
    const DeviceTests *tests = &pipeline->tests;
    const StencilFace *stencil = &pipeline->stencil[face];
    Cells stencil_passed = pixels;
    if (tests->stencil_test)
        stencil_passed &= stencil_test(stencil_block(tile, sample, block), stencil);

    Cells passed = stencil_passed;
    if (tests->depth_test) {
        uint8_t *stored = attachment_block(&tile->attachments[ATTACHMENT_DEPTH], sample, block);
        passed = depth_test(&pipeline->depth, stored, depth, passed, tests->depth_write);
    }

    const Cells outcomes[] = {pixels & ~stencil_passed, stencil_passed & ~passed, passed};
#pragma GCC unroll 3
    for (int i = 0; i < STENCIL_OUTCOME_COUNT; i++)
        if (pipeline->stencil_outcomes >> i & 1)
            stencil_write(stencil_block(tile, sample, block), &stencil->writes[i], outcomes[i]);
    return passed;
}
