// clear and clearBuffer (OpenGL ES 3.0, 4.2.3).
#include "gl/context.h"
#include "gl/draw_state.h"

enum {
    ALL_DRAW_BUFFERS = (1 << GLSL_MAX_DRAW_BUFFERS) - 1
};

// What a call asks for, before the masks and the framebuffer have their say.
typedef struct Request {
    uint32_t buffers;     // As clear's mask.
    uint8_t draw_buffers; // A bit for each.
    GlslBase base;        // Of the colour.
    const void *color;
    float depth;
    int32_t stencil;
} Request;

bool gl_check_buffer_bits(GlContext *gl, uint32_t mask) {
    return !(mask & ~(uint32_t)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)) ||
           gl_error(
               gl, GL_INVALID_VALUE,
               "the mask 0x%X has bits other than COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT and STENCIL_BUFFER_BIT",
               mask);
}

static bool add_colors_or_error(GlContext *gl, const Request *request, DeviceClear *clear) {
    memcpy(clear->color, request->color, sizeof clear->color);
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        const DeviceImage *image = gl->draw.device.targets.colors[i].image;
        if (!image || !(request->draw_buffers >> i & 1))
            continue;
        GlslBase base = gl_format_base(image->shape.format);
        if (base != request->base && !gl->options.webgl) // Undefined.
            continue;
        if (base != request->base)
            return gl_error(
                gl, GL_INVALID_OPERATION,
                "draw buffer %d holds %s, and this call clears to %s; use the clearBuffer call of that type",
                i, gl_base_name(base), gl_base_name(request->base));
        clear->color_masks[i] = gl->state.blends[i].write_mask;
    }
    return true;
}

static bool clear_views(GlContext *gl, const DeviceClear *clear) {
    for (uint32_t view = 0; view < gl->draw.view_count; view++) {
        DeviceTargets targets = gl_targets_of_view(&gl->draw.device.targets, view);
        if (!gl->device->functions->clear(gl->device, &targets, clear))
            return false;
    }
    return true;
}

static void clear_targets(GlContext *gl, Request request) {
    if (!gl_update_targets_or_error(gl) || !gl_check_views_untimed(gl))
        return;
    const GlState *state = &gl->state;
    const DeviceTargets *targets = &gl->draw.device.targets;
    bool clears_stencil = request.buffers & GL_STENCIL_BUFFER_BIT && targets->stencil.image;
    DeviceClear clear = {
        .area = gl_scissor_area(gl),
        .depth_mask = request.buffers & GL_DEPTH_BUFFER_BIT && targets->depth.image && state->depth_write,
        .stencil_mask = clears_stencil ? (uint8_t)state->stencil[FACE_FRONT].write_mask : 0,
        .depth = float_saturate(request.depth),
        .stencil = (uint8_t)request.stencil,
    };
    if (request.buffers & GL_COLOR_BUFFER_BIT && !add_colors_or_error(gl, &request, &clear))
        return;
    if (state->enabled[GL_CAN_DISCARD])
        return;
    bool is_taken = clear_views(gl, &clear);
    if (UNLIKELY(gl->inspector))
        gl_inspect_clear(gl, &clear, request.buffers);
    gl_leave_drawing(gl, is_taken);
}

void gl_clear(GlContext *gl, uint32_t mask) {
    const GlState *state = &gl->state;
    if (gl_enter(gl, "clear") && gl_check_buffer_bits(gl, mask))
        clear_targets(gl, (Request){mask, ALL_DRAW_BUFFERS, GLSL_FLOAT, state->clear_color,
                                    state->clear_depth, state->clear_stencil});
}

static bool check_index(GlContext *gl, GLenum buffer, int32_t index) {
    int32_t last = buffer == GL_COLOR ? GLSL_MAX_DRAW_BUFFERS - 1 : 0;
    return (index >= 0 && index <= last) ||
           gl_error(gl, GL_INVALID_VALUE, "the draw buffer %d is not between 0 and %d, as %s needs", index,
                    last, GL_NAME_OF(buffer));
}

// Besides colour, floats clear depth and signed integers clear stencil.
static bool check_buffer(GlContext *gl, GLenum buffer, GlslBase base) {
    if (buffer == GL_COLOR)
        return true;
    if (base == GLSL_FLOAT)
        return buffer == GL_DEPTH || gl_enum_error(gl, buffer, "COLOR or DEPTH");
    if (base == GLSL_INT)
        return buffer == GL_STENCIL || gl_enum_error(gl, buffer, "COLOR or STENCIL");
    return gl_enum_error(gl, buffer, "COLOR");
}

static void clear_buffer(GlContext *gl, GLenum buffer, int32_t index, GlslBase base, const void *values,
                         size_t count, uint64_t start) {
    size_t needed = buffer == GL_COLOR ? 4 : 1;
    if (!check_buffer(gl, buffer, base) || !gl_check_list_range(gl, count, start, &needed) ||
        !check_index(gl, buffer, index))
        return;
    const void *first = (const uint32_t *)values + start;
    if (buffer == GL_COLOR)
        clear_targets(gl, (Request){GL_COLOR_BUFFER_BIT, (uint8_t)(1 << index), base, first});
    else if (buffer == GL_DEPTH)
        clear_targets(gl, (Request){GL_DEPTH_BUFFER_BIT, .depth = *(const float *)first});
    else
        clear_targets(gl, (Request){GL_STENCIL_BUFFER_BIT, .stencil = *(const int32_t *)first});
}

void gl_clear_bufferfv(GlContext *gl, GLenum buffer, int32_t index, const float *values, size_t count,
                       uint64_t start) {
    if (gl_enter_es3(gl, "clearBufferfv"))
        clear_buffer(gl, buffer, index, GLSL_FLOAT, values, count, start);
}

void gl_clear_bufferiv(GlContext *gl, GLenum buffer, int32_t index, const int32_t *values, size_t count,
                       uint64_t start) {
    if (gl_enter_es3(gl, "clearBufferiv"))
        clear_buffer(gl, buffer, index, GLSL_INT, values, count, start);
}

void gl_clear_bufferuiv(GlContext *gl, GLenum buffer, int32_t index, const uint32_t *values, size_t count,
                        uint64_t start) {
    if (gl_enter_es3(gl, "clearBufferuiv"))
        clear_buffer(gl, buffer, index, GLSL_UINT, values, count, start);
}

void gl_clear_bufferfi(GlContext *gl, GLenum buffer, int32_t index, float depth, int32_t stencil) {
    if (!gl_enter_es3(gl, "clearBufferfi"))
        return;
    if (buffer != GL_DEPTH_STENCIL)
        gl_enum_error(gl, buffer, "DEPTH_STENCIL");
    else if (check_index(gl, buffer, index))
        clear_targets(
            gl, (Request){GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, .depth = depth, .stencil = stencil});
}
