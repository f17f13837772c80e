// Saves calls and makes them. Most of a draw's state is the unused ends of three arrays, which are left out.
#include "skip/call.h"

enum {
    STATE_PIECES = 4,
    CAPTURES_SIZE = GLSL_MAX_CAPTURE_BUFFERS * sizeof(DeviceRange),
};

// Bytes of a DeviceState.
typedef struct Piece {
    size_t start, end;
} Piece;

#define END_OF(field) (offsetof(DeviceState, field) + sizeof(((DeviceState *)NULL)->field))

static void find_pieces(const GlslProgram *source, Piece pieces[STATE_PIECES]) {
    size_t attributes = source->attribute_locations ? 32 - __builtin_clz(source->attribute_locations) : 0;
    pieces[0] = (Piece){0, offsetof(DeviceState, attributes) + attributes * sizeof(DeviceAttribute)};
    pieces[1] = (Piece){END_OF(attributes),
                        offsetof(DeviceState, textures) + source->sampler_count * sizeof(DeviceTexture)};
    pieces[2] =
        (Piece){END_OF(textures), offsetof(DeviceState, blocks) + source->block_count * sizeof(DeviceRange)};
    pieces[3] = (Piece){END_OF(blocks), sizeof(DeviceState)};
}

// A draw is saved as its captures, if any, the pieces of its state, and its uniforms.
static size_t saved_draw_size(const SkipDraw *draw) {
    Piece pieces[STATE_PIECES];
    find_pieces(draw->source, pieces);
    size_t size = (draw->draw.captures ? CAPTURES_SIZE : 0) + draw->source->uniform_words * sizeof(uint32_t);
    for (int i = 0; i < STATE_PIECES; i++)
        size += pieces[i].end - pieces[i].start;
    return size;
}

static void save_draw(SkipDraw *draw, void *storage) {
    char *next = storage;
    if (draw->draw.captures) {
        DeviceRange *captures = storage;
        for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
            captures[i] = draw->source->captured_words[i] ? draw->draw.captures[i] : (DeviceRange){0};
        draw->draw.captures = captures;
        next += CAPTURES_SIZE;
    }
    draw->saved = next;
    Piece pieces[STATE_PIECES];
    find_pieces(draw->source, pieces);
    for (int i = 0; i < STATE_PIECES; i++)
        next = mempcpy(next, (const char *)draw->state + pieces[i].start, pieces[i].end - pieces[i].start);
    memcpy(next, draw->state->uniforms, draw->source->uniform_words * sizeof(uint32_t));
    draw->state = NULL;
}

static void restore_state(const SkipDraw *draw, DeviceState *state) {
    const char *next = draw->saved;
    Piece pieces[STATE_PIECES];
    find_pieces(draw->source, pieces);
    for (int i = 0; i < STATE_PIECES; i++) {
        memcpy((char *)state + pieces[i].start, next, pieces[i].end - pieces[i].start);
        next += pieces[i].end - pieces[i].start;
    }
    state->uniforms = (const uint32_t *)next;
    state->raster.discard |= draw->only_captures;
}

static bool make_draw(SkipDevice *inner, const SkipDraw *draw) {
    DeviceState restored;
    if (!draw->state)
        restore_state(draw, &restored);
    bool follows_last = inner->last_draw && draw->number == inner->last_draw + 1 && !draw->only_captures;
    bool is_made = inner->functions->draw(inner->device, draw->state ? draw->state : &restored,
                                          follows_last ? draw->changes : CHANGED_EVERYTHING, &draw->draw);
    inner->last_draw = is_made && !draw->only_captures ? draw->number : 0;
    return is_made;
}

static size_t row_size(Pixels pixels, Rect area) {
    return (size_t)area.width * format_info(pixels.format)->size;
}

static Pixels save_pixels(Pixels from, Rect area, char *storage) {
    size_t size = row_size(from, area);
    for (int32_t y = 0; y < area.height; y++)
        memcpy(storage + (size_t)y * size, (const char *)from.data + y * from.stride, size);
    return (Pixels){storage, (ptrdiff_t)size, from.format};
}

size_t skip_saved_size(const SkipCall *call) {
    switch (call->kind) {
    case SKIP_WRITE_BUFFER:
        return call->write_buffer.data.size;
    case SKIP_WRITE_IMAGE:
        return row_size(call->write_image.from, call->write_image.area) *
               (size_t)call->write_image.area.height;
    case SKIP_CLEAR:
        return sizeof(DeviceTargets);
    case SKIP_DRAW:
        return saved_draw_size(&call->draw);
    default:
        return 0;
    }
}

void skip_save_call(SkipCall *call, void *storage) {
    switch (call->kind) {
    case SKIP_WRITE_BUFFER:
        call->write_buffer.data.data = memcpy(storage, call->write_buffer.data.data, skip_saved_size(call));
        break;
    case SKIP_WRITE_IMAGE:
        call->write_image.from = save_pixels(call->write_image.from, call->write_image.area, storage);
        break;
    case SKIP_CLEAR:
        call->clear.targets = memcpy(storage, call->clear.targets, skip_saved_size(call));
        break;
    case SKIP_DRAW:
        save_draw(&call->draw, storage);
        break;
    default:
        break;
    }
}

bool skip_make_call(SkipDevice *inner, const SkipCall *call) {
    const DeviceFunctions *functions = inner->functions;
    Device *device = inner->device;
    switch (call->kind) {
    case SKIP_WRITE_BUFFER:
        functions->write_buffer(device, call->write_buffer.buffer, call->write_buffer.offset,
                                call->write_buffer.data);
        break;
    case SKIP_WRITE_IMAGE:
        functions->write_image(device, call->write_image.to, call->write_image.area, call->write_image.from,
                               call->write_image.alpha);
        break;
    case SKIP_COPY_IMAGE:
        functions->copy_image(device, call->copy_image.to, call->copy_image.x, call->copy_image.y,
                              call->copy_image.from, call->copy_image.area);
        break;
    case SKIP_MIPMAPS:
        functions->generate_mipmaps(device, call->mipmaps.image, call->mipmaps.base_level,
                                    call->mipmaps.last_level);
        break;
    case SKIP_BLIT:
        return functions->blit(device, &call->blit);
    case SKIP_CLEAR:
        return functions->clear(device, call->clear.targets, &call->clear.values);
    case SKIP_DRAW:
        return make_draw(inner, &call->draw);
    }
    return true;
}
