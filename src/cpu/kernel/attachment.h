// The current tile's pixels in each of the targets: finding them, clearing them and reading them out.
#pragma once

#include "cpu/kernel/kernel.h"

static const Box WHOLE_TILE = {0, 0, TILE_SIDE, TILE_SIDE};

// The part of a box that is in the tile, from the tile's corner.
static inline Box box_in_tile(const Tile *tile, Box box) {
    return box_intersect(box_move(box, -tile->corner.x, -tile->corner.y), WHOLE_TILE);
}

// Finds the tile at Tile.corner in every target.
void attachments_open(Worker *worker) KERNEL_NAME(attachments_open);
// Writes back to the targets that are textures.
void attachments_close(Worker *worker) KERNEL_NAME(attachments_close);
void attachments_clear(Worker *worker, const Clear *clear) KERNEL_NAME(attachments_clear);
// Does the tile's part of a copy.
void attachments_copy(Worker *worker, const TileCopy *copy) KERNEL_NAME(attachments_copy);

void attachment_fill(Worker *worker, uint32_t index) KERNEL_NAME(attachment_fill);
// Gives each sample of a block of colour its own copy.
void attachment_split(Attachment *attachment, uint32_t block) KERNEL_NAME(attachment_split);

// Call before using an attachment's planes.
static inline void attachment_touch(Worker *worker, uint32_t index) {
    if (worker->tile.attachments[index].state->contents != TILE_DRAWN)
        attachment_fill(worker, index);
}

static inline uint8_t *attachment_block(const Attachment *attachment, uint32_t plane, uint32_t block) {
    return attachment->planes + (size_t)plane * PLANE_BYTES + (size_t)block * BLOCK_BYTES;
}

static inline uint8_t *stencil_block(const Tile *tile, uint32_t sample, uint32_t block) {
    return tile->attachments[ATTACHMENT_STENCIL].planes + (size_t)sample * STENCIL_PLANE_BYTES +
           (size_t)block * GRID_CELLS;
}
