// In general a blit reads its source into rows, scales them, and writes rows to its target. But a texture is
// rows already, and the usual blit does not scale or even move, so most are a single step.
#include "cpu/blit.h"

#include "cpu/scale.h"
#include "cpu/transfer.h"

#include <math.h>

static bool is_in_rows(const TileCopy *end) {
    return end->surface.image->shape.is_texture && end->storage != STENCIL_ROWS;
}

// One end of the blit, as a copy to or from rows. It has none yet, unless they are a texture's own.
static TileCopy describe_end(DeviceSurface surface, Aspect aspect, Box area) {
    Format format = aspect == ASPECT_STENCIL ? STENCIL_ROWS : storage_as_linear(image_of(surface)->storage);
    TileCopy end = {surface, format, area, .through = format};
    if (is_in_rows(&end))
        end.rows = surface_texels(surface, area.x0, area.y0);
    end.rows.format = format;
    return end;
}

// False if there is no memory.
static bool find_rows(Queue *queue, TileCopy *end, Memory **memory) {
    if (is_in_rows(end))
        return true;
    end->rows.stride = (ptrdiff_t)(end->area.x1 - end->area.x0) * format_info(end->storage)->size;
    *memory = memory_create(&queue->heap, (size_t)(end->rows.stride * (end->area.y1 - end->area.y0)), false);
    end->rows.data = *memory ? (*memory)->data : NULL;
    return *memory != NULL;
}

static Pixels rows_of(const TileCopy *end, bool flips) {
    Pixels rows = pixels_from(end->rows, 0, flips ? end->area.y1 - end->area.y0 - 1 : 0);
    rows.stride = flips ? -rows.stride : rows.stride;
    return rows;
}

// Whether each tile of the target becomes a copy of the source's tile in the same place.
static bool copies_tiles(const TileCopy *to, const TileCopy *from) {
    Box area = to->area;
    Box tiles = {area.x0 & -TILE_SIDE, area.y0 & -TILE_SIDE, (int32_t)align_up((size_t)area.x1, TILE_SIDE),
                 (int32_t)align_up((size_t)area.y1, TILE_SIDE)};
    return !is_in_rows(to) && !is_in_rows(from) && to->storage == from->storage &&
           box_equals(area, from->area) && box_equals(area, box_intersect(tiles, surface_box(to->surface)));
}

static bool copy(Queue *queue, TileCopy to, TileCopy from, bool flips) {
    if (!flips && copies_tiles(&to, &from)) {
        from.twin = to.surface;
        return transfer_run(queue, from);
    }
    if (is_in_rows(&from)) {
        to.rows = rows_of(&from, flips);
        return transfer_run(queue, to);
    }
    Memory *memory = NULL;
    if (!find_rows(queue, &to, &memory))
        return false;
    from.rows = rows_of(&to, flips);
    from.through = to.through;
    bool is_done = transfer_run(queue, from) && (!memory || transfer_run(queue, to));
    memory_release(memory);
    return is_done;
}

static bool scale(Queue *queue, TileCopy to, TileCopy from, const ScaleAxis axes[2], Filter filter) {
    Memory *memory[2] = {NULL, NULL};
    bool fits = find_rows(queue, &from, &memory[0]) && find_rows(queue, &to, &memory[1]);
    fits = fits && (!memory[0] || transfer_run(queue, from));
    fits = fits && scale_rows(queue, to.rows, from.rows, axes, filter);
    fits = fits && (!memory[1] || transfer_run(queue, to));
    memory_release(memory[0]);
    memory_release(memory[1]);
    return fits;
}

bool blit_run(Queue *queue, const DeviceBlit *blit) {
    Box area = box_intersect(box_from_rect(blit->area), surface_box(blit->to));
    Box source = surface_box(blit->from);
    ScaleAxis axes[2] = {scale_map_axis(blit, 0, area.x0, area.x1, source.x1),
                         scale_map_axis(blit, 1, area.y0, area.y1, source.y1)};
    area = (Box){axes[0].first, axes[1].first, axes[0].end, axes[1].end};
    source = (Box){axes[0].from_first, axes[1].from_first, axes[0].from_end, axes[1].from_end};
    if (box_is_empty(area))
        return true;

    queue_wait_for(queue, &image_of(blit->to)->resource);
    TileCopy from = describe_end(blit->from, blit->aspect, source);
    TileCopy to = describe_end(blit->to, blit->aspect, area);
    to.is_write = true;
    if (is_in_rows(&from))
        transfer_await(queue, image_of(blit->from));

    double steps[2] = {axes[0].from_length / axes[0].to_length, axes[1].from_length / axes[1].to_length};
    bool keeps_size = fabs(steps[0]) == 1 && fabs(steps[1]) == 1;
    bool is_done = keeps_size && steps[0] > 0
                       ? copy(queue, to, from, steps[1] < 0)
                       : scale(queue, to, from, axes, keeps_size ? FILTER_NEAREST : blit->filter);
    surface_mark_written(blit->to, area);
    return is_done;
}
