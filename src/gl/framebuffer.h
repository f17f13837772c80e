// Framebuffer objects: their attachments (framebuffer.c), and what those add up to (framebuffer_status.c).
#pragma once

#include "gl/levels.h"
#include "gl/renderbuffer.h"

typedef enum GlFramebufferPoint {
    GL_POINT_DRAW,
    GL_POINT_READ,
    GL_FRAMEBUFFER_POINTS,
} GlFramebufferPoint;

// The colour attachments come first. In WebGL 1, DEPTH_STENCIL_ATTACHMENT is a point of its own.
enum {
    GL_ATTACH_DEPTH = GLSL_MAX_DRAW_BUFFERS,
    GL_ATTACH_STENCIL,
    GL_ATTACH_DEPTH_STENCIL,
    GL_ATTACHMENT_POINTS,
};

typedef struct GlAttachment {
    GlObject *object; // A texture, a renderbuffer or NULL.
    GlPlace place;
} GlAttachment;

typedef struct GlFramebuffer {
    GlObject object;
    GlAttachment attachments[GL_ATTACHMENT_POINTS];
    uint8_t draw_buffers; // A bit for each that goes to the colour attachment of its number.
} GlFramebuffer;

// What an attachment is at the moment. All zeros if it has no pixels.
typedef struct GlPicture {
    const GlFormat *format;
    DeviceSurface surface;
    uint32_t width, height;
} GlPicture;

GlPicture gl_attachment_picture(const GlAttachment *attachment);
// The part of `area` that lies within the picture; all zeros if none does.
Rect gl_clip_to_picture(Rect area, const GlPicture *picture);
// The constant for an attachment point.
GLenum gl_attachment_name(uint32_t point);
// The depth and stencil attachments, each of which may be the one for both.
const GlAttachment *gl_depth_attachment(const GlFramebuffer *framebuffer);
const GlAttachment *gl_stencil_attachment(const GlFramebuffer *framebuffer);

// Takes a texture or renderbuffer out of the framebuffers that are bound.
void gl_detach_from_framebuffers(GlContext *gl, const GlObject *object);

GLenum gl_framebuffer_status(const GlContext *gl, const GlFramebuffer *framebuffer);
// INVALID_FRAMEBUFFER_OPERATION, with the reason, unless it is complete.
bool gl_check_complete(GlContext *gl, const GlFramebuffer *framebuffer);
// The colour attachment that reads take from. gl_prepare_framebuffer_or_error comes before the read itself.
const GlAttachment *gl_read_attachment_or_error(GlContext *gl);

// getParameter, for what depends on the bound framebuffers. Any other name is an error.
GlValue gl_framebuffer_parameter(GlContext *gl, GLenum pname);
