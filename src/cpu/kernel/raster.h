// The rasterisers find a primitive's pixels a block at a time, test them, and queue what passes in the
// tile's fragments. There must be room there for a whole tile's blocks, for each side of an outline.
#pragma once

#include "cpu/kernel/shape.h"

// Each draws Tile.next.primitive.
void raster_triangle(Tile *tile, const Job *job) KERNEL_NAME(raster_triangle);
void raster_line(Tile *tile, const Job *job) KERNEL_NAME(raster_line);
void raster_point(Tile *tile, const Job *job) KERNEL_NAME(raster_point);
// A line between any two points, with the shape's planes. If it is multisampled, it is a rectangle.
void raster_segment(Tile *tile, const Shape *shape, Point from, Point to) KERNEL_NAME(raster_segment);
void raster_line_rectangle(Tile *tile, const Shape *shape, Point from, Point to)
    KERNEL_NAME(raster_line_rectangle);

static ALWAYS_INLINE Cells test_sample(const Tile *tile, const Shape *shape, uint32_t block,
                                       const uint32_t samples, uint32_t sample, Cells pixels) {
    const Pipeline *pipeline = tile->pipeline;
    if (samples > 1 && !(pipeline->sample_mask >> sample & 1))
        return 0;
    if (pipeline->early_tests == EARLY_NONE)
        return pixels;
    BlockDepth depth = depth_in_block(&shape->depth, block, sample_position(samples, sample));
    if (pipeline->early_tests == EARLY_BOTH) {
        BlockDepth copy = depth; // Lets the usual path keep its own in registers.
        return tests_run(tile, shape->face, sample, block, &copy, pixels);
    }
    uint8_t *stored = attachment_block(&tile->attachments[ATTACHMENT_DEPTH], sample, block);
    if (pipeline->early_tests == EARLY_DEPTH_WRITE)
        return depth_test(pipeline, stored, depth, pixels, true);
    return depth_test(pipeline, stored, depth, pixels, false);
}

// Takes a mask for each sample. The shape needs its planes only if there are early tests.
static ALWAYS_INLINE void raster_emit(Tile *tile, const Shape *shape, uint32_t block, const uint32_t samples,
                                      const Cells covered[]) {
    uint32_t count = tile->fragment_count;
    Cells any = 0;
    for (uint32_t i = 0; i < samples; i++) {
        Cells passed = test_sample(tile, shape, block, samples, i, covered[i] & tile->area_pixels[block]);
        tile->coverage[count * samples + i] = passed;
        any |= passed;
        tile->passed += tile->pipeline->tests_late ? 0 : (uint64_t)__builtin_popcountll(passed);
    }
    tile->fragments[count] = tile->next;
    tile->fragments[count].block = (uint16_t)block;
    tile->fragment_count = count + (any && tile->pipeline->shades);
}

// The pixels of the tile's area whose samples can be from `low` to `high`, in subpixels.
static ALWAYS_INLINE Box raster_bounds(const Tile *tile, Point low, Point high, const uint32_t samples) {
    int32_t margin = SUBPIXELS / 2 + sample_reach(samples);
    Box box = {(low.x - margin + SUBPIXELS - 1) >> DEVICE_SUBPIXEL_BITS,
               (low.y - margin + SUBPIXELS - 1) >> DEVICE_SUBPIXEL_BITS,
               (high.x + margin) >> DEVICE_SUBPIXEL_BITS, (high.y + margin) >> DEVICE_SUBPIXEL_BITS};
    return box_intersect(box, tile->area);
}
