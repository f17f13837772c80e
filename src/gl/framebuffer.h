// Framebuffer objects: their attachments (framebuffer.c), what those add up to (framebuffer_status.c), and
// what can be asked about them (framebuffer_query.c).
#pragma once

#include "gl/levels.h"
#include "gl/renderbuffer.h"

typedef enum GlFramebufferPoint {
    GL_POINT_DRAW,
    GL_POINT_READ,
    GL_FRAMEBUFFER_POINTS,
} GlFramebufferPoint;

// The colour attachments come first. In WebGL 1 and in the drawing buffer, DEPTH_STENCIL_ATTACHMENT is a
// point of its own; otherwise it names the two before it.
enum {
    GL_ATTACH_DEPTH = GLSL_MAX_DRAW_BUFFERS,
    GL_ATTACH_STENCIL,
    GL_ATTACH_DEPTH_STENCIL,
    GL_ATTACHMENT_POINTS,
};

typedef struct GlAttachment {
    GlObject *object; // A texture, a renderbuffer or NULL.
    GlPlace place;
    uint32_t view_count; // Layers, from the place's on. 0 unless OVR_multiview2 attached it.
} GlAttachment;

typedef struct GlFramebuffer {
    GlObject object;
    GlAttachment attachments[GL_ATTACHMENT_POINTS];
    uint8_t draw_buffers; // A bit for each that goes to the colour attachment of its number.
    uint8_t read_buffer;  // A colour attachment.
    bool reads_nothing;
} GlFramebuffer;

extern const GlKind gl_framebuffer_kind;

// What an attachment is at the moment. All zeros if it has no pixels.
typedef struct GlPicture {
    const GlFormat *format;
    DeviceSurface surface;
    uint32_t width, height;
    uint32_t samples; // 0 if it is not multisampled.
} GlPicture;

GlPicture gl_attachment_picture(const GlAttachment *attachment);
static inline bool gl_is_same_picture(const GlAttachment *a, const GlAttachment *b) {
    return a->object == b->object && a->place.layer == b->place.layer && a->place.level == b->place.level;
}

// The part of `area` that lies within the picture; all zeros if none does.
Rect gl_clip_to_picture(Rect area, const GlPicture *picture);
// The constant for an attachment point.
GLenum gl_attachment_name(uint32_t point);
// The depth and stencil attachments, each of which may be the one for both.
const GlAttachment *gl_depth_attachment(const GlFramebuffer *framebuffer);
const GlAttachment *gl_stencil_attachment(const GlFramebuffer *framebuffer);

// The one that readBuffer chose, which has no object if that is NONE.
const GlAttachment *gl_read_attachment(const GlFramebuffer *framebuffer);
// The constant for a draw or read buffer: BACK, or the colour attachment.
GLenum gl_color_buffer_name(const GlFramebuffer *framebuffer, size_t index);
// 0 if it is not multisampled.
uint32_t gl_framebuffer_samples(const GlFramebuffer *framebuffer);
// Of one that is complete. 0 unless OVR_multiview2 made its attachments.
uint32_t gl_framebuffer_views(const GlFramebuffer *framebuffer);

GlFramebuffer *gl_bound_framebuffer_or_error(GlContext *gl, GLenum target);
// Finds an attachment point of a framebuffer, which must be an object.
bool gl_check_attachment_point(GlContext *gl, const GlFramebuffer *framebuffer, GLenum name, uint32_t *point);

// Takes a texture or renderbuffer out of the framebuffers that are bound.
void gl_detach_from_framebuffers(GlContext *gl, const GlObject *object);

GLenum gl_framebuffer_status(const GlContext *gl, const GlFramebuffer *framebuffer);
// INVALID_FRAMEBUFFER_OPERATION, with the reason, unless it is complete.
bool gl_check_complete(GlContext *gl, const GlFramebuffer *framebuffer);
// The same, and if it has several views, which cannot be read.
bool gl_check_single_view(GlContext *gl, const GlFramebuffer *framebuffer);
// The colour attachment that reads take from. gl_prepare_framebuffer_or_error comes before the read itself.
const GlAttachment *gl_read_attachment_or_error(GlContext *gl);

typedef struct GlReadLayout {
    GLenum format, type;
} GlReadLayout;

// IMPLEMENTATION_COLOR_READ_FORMAT and IMPLEMENTATION_COLOR_READ_TYPE.
GlReadLayout gl_own_read_layout(const GlContext *gl, const GlFormat *source);

// getParameter, for what depends on the bound framebuffers. Any other name is an error.
GlValue gl_framebuffer_parameter(GlContext *gl, GLenum pname);
