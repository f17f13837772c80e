// Lists what each kind of call reads and writes. A read or a write may be overstated, but never a cover.
#include "skip/uses.h"

enum {
    ALL_CHANNELS = 0xf
};

static void add(SkipUses *uses, SkipKind kind, void *handle, SkipAccess access, SkipRegion region) {
    if (!handle)
        return;
    assert(uses->count < SKIP_MOST_USES);
    uses->items[uses->count++] = (SkipUse){.handle = handle,
                                           .region = region,
                                           .kind = kind,
                                           .access = skip_is_empty(&region) ? SKIP_HOLDS : access};
}

static void add_buffer(SkipUses *uses, DeviceBuffer *buffer, SkipAccess access) {
    add(uses, SKIP_BUFFER, buffer, access, SKIP_WHOLE);
}

static void add_levels(SkipUses *uses, DeviceImage *image, SkipAccess access, uint32_t first, uint32_t last) {
    add(uses, SKIP_IMAGE, image, access, skip_narrow(SKIP_WHOLE, SKIP_LEVEL, first, last + 1));
}

static uint32_t side_of(DeviceSurface surface, SkipAxis axis) {
    const ImageShape *shape = &surface.image->shape;
    return MAX((axis == SKIP_X ? shape->width : shape->height) >> surface.level, 1);
}

static bool is_color(DeviceSurface surface) {
    return format_is_color(surface.image->shape.format);
}

// A region that reaches an edge goes on to the end of its axis, and colour has all aspects. So there is one
// way to say "all of it", whatever the call.
static void add_surface(SkipUses *uses, DeviceSurface surface, SkipAccess access, SkipRegion region) {
    if (!surface.image)
        return;
    for (SkipAxis axis = SKIP_X; axis <= SKIP_Y; axis++)
        if (region.high[axis] >= side_of(surface, axis))
            region.high[axis] = SKIP_END;
    if (is_color(surface))
        region.high[SKIP_ASPECT] = SKIP_END;
    region = skip_narrow(region, SKIP_LAYER, surface.layer, surface.layer + 1);
    add(uses, SKIP_IMAGE, surface.image, access,
        skip_narrow(region, SKIP_LEVEL, surface.level, surface.level + 1));
}

// An upload or copy of depth may leave stencil alone.
static void add_transfer(SkipUses *uses, DeviceSurface to, Rect area) {
    add_surface(uses, to, is_color(to) ? SKIP_COVERS : SKIP_WRITES, skip_narrow_to_rect(SKIP_WHOLE, area));
}

static void list_blit(SkipUses *uses, const DeviceBlit *blit) {
    SkipRegion all = skip_narrow_to_aspect(SKIP_WHOLE, blit->aspect);
    SkipRegion written = skip_narrow_to_rect(all, blit->area);
    bool lies_within_source = true;
    for (SkipAxis axis = SKIP_X; axis <= SKIP_Y; axis++) {
        int64_t from[] = {blit->from_corners[0][axis], blit->from_corners[1][axis]};
        int64_t to[] = {blit->to_corners[0][axis], blit->to_corners[1][axis]};
        written = skip_narrow(written, axis, MIN(to[0], to[1]), MAX(to[0], to[1]));
        lies_within_source &= from[0] != from[1] && MIN(from[0], from[1]) >= 0 &&
                              MAX(from[0], from[1]) <= side_of(blit->from, axis);
    }
    add_surface(uses, blit->from, SKIP_READS, all);
    add_surface(uses, blit->to, lies_within_source ? SKIP_COVERS : SKIP_WRITES, written);
}

static SkipAccess masked_access(uint32_t mask, uint32_t all) {
    if (mask == all)
        return SKIP_COVERS;
    return mask ? SKIP_WRITES : SKIP_HOLDS;
}

static void list_clear(SkipUses *uses, const DeviceTargets *targets, const DeviceClear *clear) {
    SkipRegion area = skip_narrow_to_rect(skip_targets_region(targets), clear->area);
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        add_surface(uses, targets->colors[i], masked_access(clear->color_masks[i], ALL_CHANNELS), area);
    add_surface(uses, targets->depth, masked_access(clear->depth_mask, true),
                skip_narrow_to_aspect(area, ASPECT_DEPTH));
    add_surface(uses, targets->stencil, masked_access(clear->stencil_mask, UINT8_MAX),
                skip_narrow_to_aspect(area, ASPECT_STENCIL));
}

SkipAccess skip_color_access(const DeviceState *state, uint32_t draw_buffer) {
    const DeviceBlend *blend = &state->blends[draw_buffer];
    if (!state->targets.colors[draw_buffer].image ||
        !(state->program->source->color_outputs >> draw_buffer & 1))
        return SKIP_HOLDS;
    return MIN(masked_access(blend->write_mask, ALL_CHANNELS), blend->enabled ? SKIP_WRITES : SKIP_COVERS);
}

SkipAccess skip_depth_access(const DeviceState *state) {
    const DeviceTests *tests = &state->tests;
    return state->targets.depth.image && tests->depth_test && tests->depth_write ? SKIP_COVERS : SKIP_HOLDS;
}

static void list_textures(SkipUses *uses, const SkipDraw *draw, bool of_vertices) {
    for (uint32_t i = 0; i < draw->source->sampler_count; i++) {
        const DeviceTexture *texture = &draw->state->textures[i];
        if ((draw->source->samplers[i].stages >> GLSL_VERTEX & 1) == of_vertices)
            add_levels(uses, texture->image, SKIP_READS, texture->base_level, texture->last_level);
    }
}

static void list_geometry(SkipUses *uses, const SkipDraw *draw) {
    const DeviceState *state = draw->state;
    add(uses, SKIP_PROGRAM, state->program, SKIP_READS, SKIP_WHOLE);
    add_buffer(uses, draw->draw.indices, SKIP_READS);
    for (uint32_t left = draw->source->attribute_locations; left; left &= left - 1)
        add_buffer(uses, state->attributes[__builtin_ctz(left)].buffer, SKIP_READS);
    for (uint32_t i = 0; i < draw->source->block_count; i++)
        add_buffer(uses, state->blocks[i].buffer, SKIP_READS);
    for (int i = 0; draw->draw.captures && i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        if (draw->source->captured_words[i])
            add_buffer(uses, draw->draw.captures[i].buffer, SKIP_WRITES);
    list_textures(uses, draw, true);
}

static void list_fragments(SkipUses *uses, const SkipDraw *draw) {
    const DeviceState *state = draw->state;
    const DeviceTargets *targets = &state->targets;
    const DeviceTests *tests = &state->tests;
    SkipAccess most = draw->covers ? SKIP_COVERS : SKIP_WRITES;
    SkipRegion area = skip_draw_region(state);

    list_textures(uses, draw, false);
    add(uses, SKIP_QUERY, tests->query, SKIP_WRITES, SKIP_WHOLE);
    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (targets->colors[i].image)
            add_surface(uses, targets->colors[i], MIN(skip_color_access(state, i), most), area);

    SkipRegion depth = skip_narrow_to_aspect(area, ASPECT_DEPTH);
    add_surface(uses, targets->depth, MIN(skip_depth_access(state), most), depth);
    if (tests->depth_test && tests->depth_compare != COMPARE_ALWAYS)
        add_surface(uses, targets->depth, SKIP_READS, depth);

    SkipRegion stencil = skip_narrow_to_aspect(area, ASPECT_STENCIL);
    add_surface(uses, targets->stencil, tests->stencil_test ? SKIP_WRITES : SKIP_HOLDS, stencil);
    if (tests->stencil_test)
        add_surface(uses, targets->stencil, SKIP_READS, stencil);
}

static void list_draw(SkipUses *uses, const SkipDraw *draw) {
    list_geometry(uses, draw);
    uint32_t first = uses->count;
    list_fragments(uses, draw);
    for (SkipUse *use = uses->items + first; use < uses->items + uses->count; use++) {
        use->is_of_fragments = true;
        if (draw->state->raster.discard)
            use->access = SKIP_HOLDS;
    }
}

void skip_list_uses(const SkipCall *call, SkipUses *uses) {
    uses->count = 0;
    switch (call->kind) {
    case SKIP_WRITE_BUFFER:
        add_buffer(uses, call->write_buffer.buffer,
                   call->write_buffer.data.size == call->write_buffer.buffer->size ? SKIP_COVERS
                                                                                   : SKIP_WRITES);
        break;
    case SKIP_WRITE_IMAGE:
        add_transfer(uses, call->write_image.to, call->write_image.area);
        break;
    case SKIP_COPY_IMAGE: {
        Rect area = call->copy_image.area;
        add_surface(uses, call->copy_image.from, SKIP_READS, skip_narrow_to_rect(SKIP_WHOLE, area));
        add_transfer(uses, call->copy_image.to,
                     (Rect){call->copy_image.x, call->copy_image.y, area.width, area.height});
        break;
    }
    case SKIP_BLIT:
        list_blit(uses, &call->blit);
        break;
    case SKIP_MIPMAPS:
        add_levels(uses, call->mipmaps.image, SKIP_READS, call->mipmaps.base_level, call->mipmaps.base_level);
        add_levels(uses, call->mipmaps.image, SKIP_COVERS, call->mipmaps.base_level + 1,
                   call->mipmaps.last_level);
        break;
    case SKIP_CLEAR:
        list_clear(uses, call->clear.targets, &call->clear.values);
        break;
    case SKIP_DRAW:
        list_draw(uses, &call->draw);
        break;
    }
}
