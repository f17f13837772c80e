// Turns a clear's values and masks into the words that tiles hold.
#include "cpu/clear.h"

static void set_color(Clear *clear, uint32_t draw_buffer, const Image *image, const DeviceClear *request) {
    ClearPart *part = &clear->parts[draw_buffer];
    float color[4];
    memcpy(color, request->color, sizeof color);
    FormatKind kind = format_info(image->storage)->kind;
    Format given = kind == FORMAT_INT    ? FORMAT_RGBA32I
                   : kind == FORMAT_UINT ? FORMAT_RGBA32UI
                                         : FORMAT_RGBA32F;
    Format stored = storage_as_linear(image->storage);
    format_convert((Pixels){part->value, 0, stored}, stored, (Pixels){color, 0, given}, ALPHA_KEEP, 1, 1);
    storage_mask_bits(image->storage, request->color_masks[draw_buffer], part->mask);
    for (uint32_t i = 0; i < image->words; i++)
        part->is_masked |= part->mask[i] != UINT32_MAX;
}

static Clear describe(const DeviceTargets *targets, const DeviceClear *request) {
    uint32_t wanted = (uint32_t)request->depth_mask << ATTACHMENT_DEPTH |
                      (uint32_t)(request->stencil_mask != 0) << ATTACHMENT_STENCIL;
    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        wanted |= (uint32_t)(request->color_masks[i] != 0) << i;
    Clear clear = {
        .area = box_intersect(box_from_rect(request->area), targets_box(targets)),
        .attachments = wanted & targets_attached(targets),
        .parts[ATTACHMENT_DEPTH] = {{float_to_bits(float_saturate(request->depth))}, {UINT32_MAX}, false},
        .parts[ATTACHMENT_STENCIL] = {{request->stencil},
                                      {request->stencil_mask},
                                      request->stencil_mask != 0xff},
    };
    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (clear.attachments >> i & 1)
            set_color(&clear, i, image_of(targets->colors[i]), request);
    return clear;
}

// Whether nothing that the pass has done so far could be seen afterwards.
static bool erases_pass(const Queue *queue, const Clear *clear) {
    uint32_t erased = clear->attachments;
    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++)
        erased &= ~((uint32_t)clear->parts[i].is_masked << i);
    return !(queue->written & ~erased) && box_equals(clear->area, targets_box(&queue->pass.targets));
}

bool clear_record(Queue *queue, const DeviceTargets *targets, const DeviceClear *request) {
    Clear clear = describe(targets, request);
    if (!clear.attachments || box_is_empty(clear.area))
        return true;

    queue_open(queue, targets);
    if (queue->written && erases_pass(queue, &clear))
        queue_drop(queue);
    else if (queue_is_full(queue))
        queue_finish(queue, NULL);
    queue_open(queue, targets);

    const Clear *kept = arena_copy(&queue->arena, &clear, sizeof clear);
    if (!kept)
        return false;
    Job *job = queue_add_job(queue);
    job->clear = kept;
    job->tiles = box_coarsen(clear.area, TILE_SHIFT);
    queue->written |= clear.attachments;
    return true;
}
