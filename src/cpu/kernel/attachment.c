// A clear of a whole tile only sets its state; the planes are filled when something is drawn on them. A
// texture's tile is drawn in the worker's own planes, and loaded only if it was not cleared first.
#include "cpu/kernel/attachment.h"

#include "cpu/kernel/stencil.h"
#include "cpu/kernel/swizzle.h"

static bool is_in_texture(DeviceSurface surface, uint32_t index) {
    return surface.image->shape.is_texture && index != ATTACHMENT_STENCIL;
}

static void open_attachment(Worker *worker, Attachment *attachment, DeviceSurface surface, uint32_t index) {
    const Image *image = image_of(surface);
    attachment->words = image->words;
    attachment->samples = image->base.shape.samples;
    if (is_in_texture(surface, index)) {
        attachment->planes = worker->planes[index];
        attachment->of_texture = (TileState){.contents = TILE_IN_TEXTURE};
        attachment->state = &attachment->of_texture;
        return;
    }
    const Tiles *tiles = index == ATTACHMENT_STENCIL ? &image->stencil : &image->tiles;
    size_t at = surface_tile(surface, worker->tile.corner.x, worker->tile.corner.y);
    attachment->planes = tiles->planes + at * tiles->tile_size;
    attachment->state = &tiles->states[at];
}

void attachments_open(Worker *worker) {
    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++) {
        DeviceSurface surface = targets_attachment(&worker->pass->targets, i);
        if (surface.image)
            open_attachment(worker, &worker->tile.attachments[i], surface, i);
    }
}

static void fill_words(uint8_t *to, uint32_t value, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(Ints))
        SIMD_AT(Ints, to + at) = simd_ints((int32_t)value);
}

static Pixels worker_rows(Worker *worker, const Attachment *attachment, Format format) {
    return (Pixels){worker->rows, (ptrdiff_t)4 * TILE_SIDE * attachment->words, format};
}

static void load_from_texture(Worker *worker, const Attachment *attachment, DeviceSurface surface) {
    Pixels rows = surface_texels(surface, worker->tile.corner.x, worker->tile.corner.y);
    Box box = box_in_tile(&worker->tile, surface_box(surface));
    if (!box_equals(box, WHOLE_TILE)) {
        Pixels padded = worker_rows(worker, attachment, rows.format);
        format_convert(padded, rows.format, rows, ALPHA_KEEP, (uint32_t)box.x1, (uint32_t)box.y1);
        rows = padded;
    }
    swizzle_from_rows(attachment->planes, rows, attachment->words);
}

void attachment_fill(Worker *worker, uint32_t index) {
    Attachment *attachment = &worker->tile.attachments[index];
    TileState *state = attachment->state;
    if (state->contents == TILE_IN_TEXTURE)
        load_from_texture(worker, attachment, targets_attachment(&worker->pass->targets, index));
    else if (index == ATTACHMENT_STENCIL)
        memset(attachment->planes, (int)state->value[0], (size_t)STENCIL_PLANE_BYTES * attachment->samples);
    else if (index == ATTACHMENT_DEPTH)
        fill_words(attachment->planes, state->value[0], (size_t)PLANE_BYTES * attachment->samples);
    else
        for (uint32_t word = 0; word < attachment->words; word++)
            fill_words(attachment_block(attachment, word, 0), state->value[word],
                       sizeof(uint32_t[TILE_PIXELS]));
    state->contents = TILE_DRAWN;
}

void attachment_split(Attachment *attachment, uint32_t block) {
    for (uint32_t plane = attachment->words; plane < attachment->words * attachment->samples; plane++)
        memcpy(attachment_block(attachment, plane, block),
               attachment_block(attachment, plane - attachment->words, block), BLOCK_BYTES);
    attachment->state->split |= (Cells)1 << block;
}

static void clear_block(Tile *tile, uint32_t index, const ClearPart *part, uint32_t block, Cells pixels) {
    const Attachment *attachment = &tile->attachments[index];
    bool has_samples = index >= GLSL_MAX_DRAW_BUFFERS || attachment->state->split >> block & 1;
    for (uint32_t sample = 0; sample < (has_samples ? attachment->samples : 1); sample++) {
        if (index == ATTACHMENT_STENCIL) {
            StencilWrite write = {.mask = four_bytes((uint8_t)part->mask[0]),
                                  .flip = four_bytes((uint8_t)part->value[0])};
            stencil_write(stencil_block(tile, sample, block), &write, pixels);
            continue;
        }
        for (uint32_t word = 0; word < attachment->words; word++) {
            Ints *words = (Ints *)attachment_block(attachment, sample * attachment->words + word, block);
            for (uint32_t i = 0; i < GRID_CELLS / SIMD_LANES; i++) {
                Ints mask = simd_mask((uint32_t)(pixels >> i * SIMD_LANES)) & (int32_t)part->mask[word];
                words[i] = simd_select(mask, simd_ints((int32_t)part->value[word]), words[i]);
            }
        }
    }
}

void attachments_clear(Worker *worker, const Clear *clear) {
    Tile *tile = &worker->tile;
    Box area = box_in_tile(tile, clear->area);
    for (uint32_t rest = clear->attachments; rest; rest &= rest - 1) {
        uint32_t index = (uint32_t)__builtin_ctz(rest);
        const ClearPart *part = &clear->parts[index];
        if (!part->is_masked &&
            box_equals(area,
                       box_in_tile(tile, surface_box(targets_attachment(&worker->pass->targets, index))))) {
            TileState *state = tile->attachments[index].state;
            *state = (TileState){.contents = TILE_CLEARED};
            memcpy(state->value, part->value, sizeof state->value);
            continue;
        }
        attachment_touch(worker, index);
        for (Cells blocks = blocks_in_box(area); blocks; blocks &= blocks - 1)
            clear_block(tile, index, part, first_cell(blocks), pixels_in_box(area, first_cell(blocks)));
    }
}

static void resolve_block(Worker *worker, const IrRoutine *resolve, uint8_t *block, uint8_t *to) {
    worker->wave.head.lanes = GRID_CELLS;
    worker->wave.planes = block;
    worker->wave.operand = (IrLanes *)to;
    worker_run(worker, resolve, NULL);
}

// Where each block's final pixels are. Those that the planes do not have are made in the spare ones.
static void find_sources(Worker *worker, const Attachment *attachment, const IrRoutine *resolve, Cells wanted,
                         const uint8_t *sources[GRID_CELLS]) {
    uint8_t *spare = worker->planes[ATTACHMENT_STENCIL];
    const TileState *state = attachment->state;
    bool cleared = state->contents == TILE_CLEARED;
    for (uint32_t word = 0; cleared && word < attachment->words; word++)
        fill_words(spare + (size_t)word * PLANE_BYTES, state->value[word], BLOCK_BYTES);
    for (uint32_t block = 0; block < GRID_CELLS; block++)
        sources[block] = cleared ? spare : attachment_block(attachment, 0, block);
    for (Cells split = state->split & wanted; split; split &= split - 1) {
        uint32_t block = first_cell(split);
        uint8_t *resolved = spare + (size_t)block * BLOCK_BYTES;
        resolve_block(worker, resolve, attachment_block(attachment, 0, block), resolved);
        sources[block] = resolved;
    }
}

// Here the copy's area is within the tile, from its corner.
static void copy_out(Worker *worker, const Attachment *attachment, const TileCopy *copy) {
    Box box = copy->area;
    const uint8_t *sources[GRID_CELLS];
    find_sources(worker, attachment, copy->resolve, blocks_in_box(box), sources);
    bool direct = copy->rows.format == copy->storage && copy->through == copy->storage && !box.x0 &&
                  !box.y0 && (box.x1 | box.y1) % GRID_SIDE == 0;
    Pixels rows = direct ? copy->rows : worker_rows(worker, attachment, copy->storage);
    swizzle_to_rows(rows, sources, box_coarsen(box, BLOCK_SHIFT), attachment->words);
    if (!direct)
        format_convert(copy->rows, copy->through, pixels_from(rows, box.x0, box.y0), ALPHA_KEEP,
                       (uint32_t)(box.x1 - box.x0), (uint32_t)(box.y1 - box.y0));
}

static void copy_in(Worker *worker, const Attachment *attachment, const TileCopy *copy) {
    Box box = copy->area;
    bool direct = copy->rows.format == copy->storage && box_equals(box, WHOLE_TILE);
    Pixels rows = direct ? copy->rows : worker_rows(worker, attachment, copy->storage);
    if (!box_equals(box, WHOLE_TILE))
        copy_out(worker, attachment, &(TileCopy){copy->surface, rows.format, WHOLE_TILE, rows, rows.format});
    if (!direct)
        format_convert(pixels_from(rows, box.x0, box.y0), copy->through, copy->rows, ALPHA_KEEP,
                       (uint32_t)(box.x1 - box.x0), (uint32_t)(box.y1 - box.y0));
    swizzle_from_rows(attachment->planes, rows, attachment->words);
    attachment->state->contents = TILE_DRAWN;
}

static void copy_to_twin(Worker *worker, const Attachment *attachment, const TileCopy *copy) {
    Attachment twin;
    open_attachment(worker, &twin, copy->twin, 0);
    *twin.state = *attachment->state;
    twin.state->split = 0;
    if (twin.state->contents == TILE_CLEARED)
        return;
    for (uint32_t word = 0; word < twin.words; word++)
        memcpy(attachment_block(&twin, word, 0), attachment_block(attachment, word, 0),
               sizeof(uint32_t[TILE_PIXELS]));
    for (Cells split = attachment->state->split; split; split &= split - 1)
        resolve_block(worker, copy->resolve, attachment_block(attachment, 0, first_cell(split)),
                      attachment_block(&twin, 0, first_cell(split)));
}

void attachments_close(Worker *worker) {
    const Tile *tile = &worker->tile;
    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++) {
        DeviceSurface surface = targets_attachment(&worker->pass->targets, i);
        const Attachment *attachment = &tile->attachments[i];
        if (!surface.image || !is_in_texture(surface, i) || attachment->state->contents == TILE_IN_TEXTURE)
            continue;
        Pixels texels = surface_texels(surface, tile->corner.x, tile->corner.y);
        copy_out(worker, attachment,
                 &(TileCopy){surface, texels.format, box_in_tile(tile, surface_box(surface)), texels,
                             texels.format});
    }
}

void attachments_copy(Worker *worker, const TileCopy *copy) {
    const Tile *tile = &worker->tile;
    TileCopy own = *copy;
    own.area = box_in_tile(tile, copy->area);
    if (box_is_empty(own.area))
        return;
    Attachment attachment;
    open_attachment(worker, &attachment, copy->surface, 0);
    if (copy->twin.image) {
        copy_to_twin(worker, &attachment, copy);
        return;
    }
    own.rows = pixels_from(copy->rows, tile->corner.x + own.area.x0 - copy->area.x0,
                           tile->corner.y + own.area.y0 - copy->area.y0);
    (copy->is_write ? copy_in : copy_out)(worker, &attachment, &own);
}
