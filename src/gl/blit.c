// blitFramebuffer (OpenGL ES 3.0, 4.3.3). It becomes one of the device's blits for each picture written, and
// all of them are checked before any is done.
#include "gl/context.h"
#include "gl/draw_state.h"

typedef struct Transfer {
    const GlAttachment *from, *to;
    Aspect aspect;
} Transfer;

typedef struct Transfers {
    Transfer items[GLSL_MAX_DRAW_BUFFERS + 2];
    size_t count;
} Transfers;

static const char *const aspect_names[] = {"colour", "depth", "stencil"};

static bool check_arguments(GlContext *gl, const DeviceBlit *blit, uint32_t mask, GLenum filter) {
    if (filter != GL_NEAREST && filter != GL_LINEAR)
        return gl_enum_error(gl, filter, "NEAREST or LINEAR");
    if (!gl_check_buffer_bits(gl, mask))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        int32_t length;
        if (__builtin_sub_overflow(blit->from_corners[1][axis], blit->from_corners[0][axis], &length) ||
            length == INT32_MIN ||
            __builtin_sub_overflow(blit->to_corners[1][axis], blit->to_corners[0][axis], &length) ||
            length == INT32_MIN)
            return gl_error(gl, GL_INVALID_VALUE, "a rectangle is more than %d pixels across", INT32_MAX);
    }
    return filter == GL_NEAREST || !(mask & ~(uint32_t)GL_COLOR_BUFFER_BIT) ||
           gl_error(gl, GL_INVALID_OPERATION, "depth and stencil are blitted only with NEAREST");
}

static bool check_framebuffers(GlContext *gl, const DeviceBlit *blit, const GlFramebuffer *from,
                               const GlFramebuffer *to) {
    if (!gl_check_single_view(gl, from) || !gl_check_complete(gl, to))
        return false;
    if (gl_framebuffer_views(to))
        return gl_error(gl, GL_INVALID_FRAMEBUFFER_OPERATION,
                        "the draw framebuffer has views; attach one with framebufferTextureLayer");
    if (gl_framebuffer_samples(to))
        return gl_error(gl, GL_INVALID_OPERATION, "the draw framebuffer is multisampled%s",
                        to->object.name || !gl->options.webgl
                            ? ""
                            : ", because the context was created with antialias: true");
    return !gl_framebuffer_samples(from) ||
           memcmp(blit->from_corners, blit->to_corners, sizeof blit->to_corners) == 0 ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "the read framebuffer is multisampled, so the two rectangles must be the same");
}

// OpenGL ES passes over what either side lacks.
static void add_transfer(const GlContext *gl, Transfers *transfers, const GlAttachment *from,
                         const GlAttachment *to, Aspect aspect) {
    if (to->object && (from->object || gl->options.webgl))
        transfers->items[transfers->count++] = (Transfer){from, to, aspect};
}

static Transfers list_transfers(const GlContext *gl, const GlFramebuffer *from, const GlFramebuffer *to,
                                uint32_t mask) {
    Transfers transfers = {.count = 0};
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS && mask & GL_COLOR_BUFFER_BIT; i++)
        if (to->draw_buffers >> i & 1)
            add_transfer(gl, &transfers, gl_read_attachment(from), &to->attachments[i], ASPECT_COLOR);
    if (mask & GL_DEPTH_BUFFER_BIT)
        add_transfer(gl, &transfers, gl_depth_attachment(from), gl_depth_attachment(to), ASPECT_DEPTH);
    if (mask & GL_STENCIL_BUFFER_BIT)
        add_transfer(gl, &transfers, gl_stencil_attachment(from), gl_stencil_attachment(to), ASPECT_STENCIL);
    return transfers;
}

// A page cannot know whether the drawing buffer keeps depth and stencil in one format, and browsers differ.
// So there only the part that is blitted has to agree.
static bool formats_agree(Transfer transfer, Format from, Format to) {
    if (transfer.aspect == ASPECT_COLOR || (transfer.from->object->name && transfer.to->object->name))
        return from == to;
    return transfer.aspect == ASPECT_STENCIL || format_info(from)->depth_bits == format_info(to)->depth_bits;
}

static bool check_transfer(GlContext *gl, Transfer transfer, Filter filter) {
    const char *aspect = aspect_names[transfer.aspect];
    if (!transfer.from->object)
        return gl_error(gl, GL_INVALID_OPERATION, "the read framebuffer has no %s to read", aspect);
    if (gl_is_same_picture(transfer.from, transfer.to))
        return gl_error(gl, GL_INVALID_OPERATION, "both framebuffers have the same picture for %s", aspect);
    GlPicture from = gl_attachment_picture(transfer.from), to = gl_attachment_picture(transfer.to);
    bool is_resolved = from.samples != 0;
    if (!formats_agree(transfer, from.format->pixel, to.format->pixel) &&
        (is_resolved || transfer.aspect != ASPECT_COLOR))
        return gl_error(gl, GL_INVALID_OPERATION, "%s%s needs one format on both sides, not %s and %s",
                        is_resolved ? "multisampled " : "", aspect, GL_NAME_OF(from.format->name),
                        GL_NAME_OF(to.format->name));
    if (transfer.aspect != ASPECT_COLOR)
        return true;
    GlslBase base = gl_format_base(from.format->pixel), to_base = gl_format_base(to.format->pixel);
    if (base != to_base)
        return gl_error(gl, GL_INVALID_OPERATION, "the read buffer holds %s, and a draw buffer holds %s",
                        gl_base_name(base), gl_base_name(to_base));
    return base == GLSL_FLOAT || filter == FILTER_NEAREST ||
           gl_error(gl, GL_INVALID_OPERATION, "integers are blitted only with NEAREST");
}

void gl_blit_framebuffer(GlContext *gl, int32_t from_x0, int32_t from_y0, int32_t from_x1, int32_t from_y1,
                         int32_t to_x0, int32_t to_y0, int32_t to_x1, int32_t to_y1, uint32_t mask,
                         GLenum filter) {
    const GlFramebuffer *from = gl->bound.framebuffers[GL_POINT_READ],
                        *to = gl->bound.framebuffers[GL_POINT_DRAW];
    DeviceBlit blit = {
        .from_corners = {{from_x0, from_y0}, {from_x1, from_y1}},
        .to_corners = {{to_x0, to_y0}, {to_x1, to_y1}},
        .filter = filter == GL_LINEAR ? FILTER_LINEAR : FILTER_NEAREST,
    };
    if (!gl_enter_es3(gl, "blitFramebuffer") || !check_arguments(gl, &blit, mask, filter) ||
        !check_framebuffers(gl, &blit, from, to))
        return;
    Transfers transfers = list_transfers(gl, from, to, mask);
    for (size_t i = 0; i < transfers.count; i++)
        if (!check_transfer(gl, transfers.items[i], blit.filter))
            return;
    if (!gl_prepare_framebuffer_or_error(gl, from, false) || !gl_update_targets_or_error(gl))
        return;

    blit.area = gl_scissor_area(gl);
    bool is_done = true;
    for (size_t i = 0; i < transfers.count && is_done; i++) {
        blit.from = gl_attachment_picture(transfers.items[i].from).surface;
        blit.to = gl_attachment_picture(transfers.items[i].to).surface;
        blit.aspect = transfers.items[i].aspect;
        is_done = gl->device->functions->blit(gl->device, &blit);
    }
    gl_leave_drawing(gl, is_done);
}
