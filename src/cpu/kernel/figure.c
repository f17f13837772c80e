// Turns triangles, lines and points alike into figures: a box of pixels, cut by up to four edges. All of it
// is in integers, and exact.
#include "cpu/kernel/raster.h"

#include <math.h>

_Static_assert((int64_t)(GUARD_BAND_HIGH - GUARD_BAND_LOW) * SUBPIXELS * SUBPIXELS < INT32_MAX,
               "An edge's step, times a pixel, fits in 32 bits");

enum {
    // An edge's steps add less than this across a tile, so of a larger value only the sign matters.
    FAR_FROM_EDGE = 1 << 30
};

static ALWAYS_INLINE Ints negate_if(Ints mask, Ints x) {
    return (x ^ mask) - mask;
}

static ALWAYS_INLINE Ints magnitude(Ints x) {
    return simd_max(x, -x);
}

static ALWAYS_INLINE Points swap_if(Ints mask, Points at) {
    return (Points){simd_select(mask, at.y, at.x), simd_select(mask, at.x, at.y)};
}

// The product of `step` and the way from `from` to `sample`, less one where `exclusive`, in whole pixels. It
// needs 47 bits. So integers give its low bits, which are all of it near the edge, and floats say where that
// is.
static ALWAYS_INLINE Ints edge_value(Points step, Points from, Point sample, Ints exclusive) {
    Points way = {sample.x - from.x, sample.y - from.y};
    Points pixels = {(way.x + SUBPIXELS / 2) >> DEVICE_SUBPIXEL_BITS,
                     (way.y + SUBPIXELS / 2) >> DEVICE_SUBPIXEL_BITS};
    Ints rest = step.x * (way.x - pixels.x * SUBPIXELS) + step.y * (way.y - pixels.y * SUBPIXELS) + exclusive;
    Words low = (Words)step.x * (Words)pixels.x + (Words)step.y * (Words)pixels.y +
                (Words)(rest >> DEVICE_SUBPIXEL_BITS);
    Floats rough =
        simd_to_floats(step.x) * simd_to_floats(pixels.x) + simd_to_floats(step.y) * simd_to_floats(pixels.y);
    Floats limited = simd_clamp(rough, -(float)FAR_FROM_EDGE, (float)FAR_FROM_EDGE);
    return simd_select(limited == rough, (Ints)low, simd_truncate(limited));
}

static ALWAYS_INLINE void store_step(FigureEdge *edge, uint32_t first, Points step) {
    SIMD_AT(Ints, &edge->step[0][first]) = step.x;
    SIMD_AT(Ints, &edge->step[1][first]) = step.y;
}

// `low` is the first pixel, and `end` the one after the last.
static ALWAYS_INLINE void store_box(Tile *tile, uint32_t first, Points low, Points end, Ints absent) {
    Box area = tile->area;
    const Ints sides[4] = {simd_max(low.x, simd_ints(area.x0)), simd_max(low.y, simd_ints(area.y0)),
                           simd_min(end.x, simd_ints(area.x1)), simd_min(end.y, simd_ints(area.y1))};
    absent |= (sides[0] >= sides[2]) | (sides[1] >= sides[3]);
    for (int i = 0; i < 4; i++)
        SIMD_AT(Ints, &tile->figures.box[i][first]) = sides[i] & ~absent;
}

// The first pixel whose centre is at or after a point that is moved by `shift` along both axes.
static ALWAYS_INLINE Points pixel_from(Points at, int32_t shift) {
    shift += SUBPIXELS / 2 - 1;
    return (Points){(at.x + shift) >> DEVICE_SUBPIXEL_BITS, (at.y + shift) >> DEVICE_SUBPIXEL_BITS};
}

// A sample exactly on an edge belongs to the polygon that lies to its right or, if it is level, above it.
static ALWAYS_INLINE void polygons(Tile *tile, uint32_t first, const Points at[], const uint32_t count,
                                   Ints clockwise, Ints absent) {
    uint32_t samples = tile->pipeline->samples;
    Points low = at[0];
    Points high = at[0];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        Points from = at[i];
        Points to = at[(i + 1) % count];
        low = (Points){simd_min(low.x, to.x), simd_min(low.y, to.y)};
        high = (Points){simd_max(high.x, to.x), simd_max(high.y, to.y)};

        FigureEdge *edge = &tile->figures.edges[i];
        Points step = {negate_if(clockwise, from.y - to.y), negate_if(clockwise, to.x - from.x)};
        Ints exclusive = (step.x < 0) | ((step.x == 0) & (step.y <= 0));
        store_step(edge, first, step);
        for (uint32_t s = 0; s < samples; s++)
            SIMD_AT(Ints, &edge->start[s][first]) =
                edge_value(step, from, sample_position(samples, s), exclusive);
    }
    tile->figures.edge_count = count;
    store_box(tile, first, pixel_from(low, -sample_reach(samples)), pixel_from(high, sample_reach(samples)),
              absent);
}

void figure_triangles(Tile *tile, uint32_t first, const Points at[3], Ints clockwise, Ints absent) {
    polygons(tile, first, at, 3, clockwise, absent);
}

static void quadrilaterals(Tile *tile, uint32_t first, const Points counterclockwise[4], Ints absent) {
    polygons(tile, first, counterclockwise, 4, simd_ints(0), absent);
}

// Points (OpenGL ES 3.0, section 3.4.1). Unless they are multisampled, the box says all.
void figure_squares(Tile *tile, uint32_t first, const Points *low, const Points *high) {
    if (tile->pipeline->samples > 1) {
        const Points corners[4] = {*low, {high->x, low->y}, *high, {low->x, high->y}};
        quadrilaterals(tile, first, corners, simd_ints(0));
        return;
    }
    tile->figures.edge_count = 0;
    store_box(tile, first, pixel_from(*low, 0), pixel_from(*high, 0), simd_ints(0));
}

// A multisampled line is a rectangle, one pixel wide.
static void line_rectangles(Tile *tile, uint32_t first, Points from, Points to, Ints absent) {
    Floats x = simd_to_floats(simd_select(absent, simd_ints(1), to.x - from.x));
    Floats y = simd_to_floats(to.y - from.y);
    Floats length = x * x + y * y;
    for (int i = 0; i < SIMD_LANES; i++)
        length[i] = sqrtf(length[i]);
    Floats scale = SUBPIXELS / 2.0F / length;
    Points left = {simd_round(-y * scale), simd_round(x * scale)};
    const Points corners[4] = {{from.x - left.x, from.y - left.y},
                               {to.x - left.x, to.y - left.y},
                               {to.x + left.x, to.y + left.y},
                               {from.x + left.x, from.y + left.y}};
    quadrilaterals(tile, first, corners, absent);
}

// The first column whose diamond a line would leave, going along x from this point. The specification
// settles ties by moving the point a little to the left, and far less downwards.
static ALWAYS_INLINE Ints first_column(Points at, Ints backwards, Ints steep) {
    Ints along = 4 * at.x - 2 - steep;
    Ints across = 4 * at.y - 1 + steep;
    Ints past_middle = negate_if(backwards, (along & (4 * SUBPIXELS - 1)) - 2 * SUBPIXELS);
    Ints off_middle = magnitude((across & (4 * SUBPIXELS - 1)) - 2 * SUBPIXELS);
    Ints has_left = past_middle + off_middle > 2 * SUBPIXELS;
    return (along >> (DEVICE_SUBPIXEL_BITS + 2)) + (has_left & (backwards | 1));
}

// The diamond-exit rule (OpenGL ES 3.0, section 3.5.1). Here x is the axis along which the line is longer.
// Wherever the line crosses the middle of a column it is inside exactly one diamond, that of the pixel whose
// lower side it is above and whose upper side it is below. Those are two edges, and the ends are the box's.
static ALWAYS_INLINE void thin_lines(Tile *tile, uint32_t first, Points from, Points to, Ints absent) {
    Ints steep = magnitude(to.y - from.y) > magnitude(to.x - from.x);
    from = swap_if(steep, from);
    to = swap_if(steep, to);
    Ints backwards = to.x < from.x;
    Ints run = negate_if(backwards, to.x - from.x);
    Ints rise = negate_if(backwards, to.y - from.y);

    Points step = {rise, -run};
    Ints above = edge_value(step, from, (Point){SUBPIXELS / 2, 0}, steep | (rise <= 0));
    FigureEdge *edges = tile->figures.edges;
    SIMD_AT(Ints, &edges[0].start[0][first]) = above;
    SIMD_AT(Ints, &edges[1].start[0][first]) = run - 1 - above;
    store_step(&edges[0], first, swap_if(steep, step));
    store_step(&edges[1], first, swap_if(steep, (Points){-rise, run}));
    tile->figures.edge_count = 2;

    Ints start = first_column(from, backwards, steep);
    Ints stop = first_column(to, backwards, steep);
    Points low = {simd_select(backwards, stop + 1, start),
                  (simd_min(from.y, to.y) - 1) >> DEVICE_SUBPIXEL_BITS};
    Points end = {simd_select(backwards, start + 1, stop),
                  (simd_max(from.y, to.y) >> DEVICE_SUBPIXEL_BITS) + 1};
    store_box(tile, first, swap_if(steep, low), swap_if(steep, end), absent);
}

void figure_lines(Tile *tile, uint32_t first, const Points ends[2], Ints absent) {
    absent |= (ends[0].x == ends[1].x) & (ends[0].y == ends[1].y);
    if (tile->pipeline->samples > 1)
        line_rectangles(tile, first, ends[0], ends[1], absent);
    else
        thin_lines(tile, first, ends[0], ends[1], absent);
}
