// A point is a square (OpenGL ES 3.0, section 3.4.1). Its left and lower sides belong to it.
#include "cpu/kernel/raster.h"

// The first pixel whose sample is at or after a subpixel.
static int32_t pixel_from(int32_t subpixel, int32_t sample) {
    return (subpixel - sample + SUBPIXELS - 1) >> DEVICE_SUBPIXEL_BITS;
}

static ALWAYS_INLINE void fill(Tile *tile, const Shape *shape, const uint32_t samples) {
    Point low = shape->at[2];
    Point high = shape->at[1];
    Box bounds = raster_bounds(tile, low, high, samples);
    if (box_is_empty(bounds))
        return;
    for (Cells blocks = blocks_in_box(bounds); blocks; blocks &= blocks - 1) {
        Cells covered[DEVICE_SAMPLES];
        for (uint32_t i = 0; i < samples; i++) {
            Point sample = sample_position(samples, i);
            Box box = {pixel_from(low.x, sample.x), pixel_from(low.y, sample.y), pixel_from(high.x, sample.x),
                       pixel_from(high.y, sample.y)};
            covered[i] = pixels_in_box(box, first_cell(blocks));
        }
        raster_emit(tile, shape, first_cell(blocks), samples, covered);
    }
}

void raster_point(Tile *tile, const Job *job) {
    Shape shape;
    shape_place(&shape, tile, tile->pipeline, job, tile->next.primitive, 1);
    shape_find_planes(&shape, tile->pipeline, 1);
    if (tile->pipeline->samples == 1)
        fill(tile, &shape, 1);
    else
        fill(tile, &shape, DEVICE_SAMPLES);
}
