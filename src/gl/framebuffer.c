// Framebuffer objects: binding them, attaching to them and choosing their draw buffers.
#include "gl/context.h"

static void release(GlContext *gl, void *object) {
    for (int point = 0; point < GL_ATTACHMENT_POINTS; point++)
        gl_drop(gl, ((GlFramebuffer *)object)->attachments[point].object);
}

static void bind(GlContext *gl, GlFramebufferPoint point, GlFramebuffer *framebuffer) {
    if (gl->bound.framebuffers[point] == framebuffer)
        return;
    GL_REBIND(gl, gl->bound.framebuffers[point], framebuffer);
    gl_touch(gl, CHANGED_TARGETS);
}

static void unbind(GlContext *gl, void *object) {
    for (GlFramebufferPoint point = 0; point < GL_FRAMEBUFFER_POINTS; point++)
        if (gl->bound.framebuffers[point] == object)
            bind(gl, point, &gl->drawing_buffer.framebuffer);
}

static const GlKind framebuffer_kind = {"framebuffer", sizeof(GlFramebuffer), release, unbind};

GlName gl_create_framebuffer(GlContext *gl) {
    return gl_create_object(gl, "createFramebuffer", &framebuffer_kind);
}

void gl_delete_framebuffer(GlContext *gl, GlName framebuffer) {
    gl_delete_object(gl, "deleteFramebuffer", &framebuffer_kind, framebuffer);
}

bool gl_is_framebuffer(GlContext *gl, GlName framebuffer) {
    return gl_is_object(gl, &framebuffer_kind, framebuffer);
}

static bool check_target(GlContext *gl, GLenum target) {
    return target == GL_FRAMEBUFFER || gl_enum_error(gl, target, "FRAMEBUFFER");
}

void gl_bind_framebuffer(GlContext *gl, GLenum target, GlName framebuffer) {
    GlObject *object;
    if (!gl_enter(gl, "bindFramebuffer") || !gl_check_bindable(gl, &framebuffer_kind, framebuffer, &object) ||
        !check_target(gl, target))
        return;
    GlFramebuffer *chosen = object ? (GlFramebuffer *)object : &gl->drawing_buffer.framebuffer;
    if (object && !object->was_bound) {
        object->was_bound = true;
        chosen->draw_buffers = 1;
    }
    bind(gl, GL_POINT_DRAW, chosen);
    bind(gl, GL_POINT_READ, chosen);
}

GLenum gl_check_framebuffer_status(GlContext *gl, GLenum target) {
    if (!gl_enter(gl, "checkFramebufferStatus"))
        return GL_FRAMEBUFFER_UNSUPPORTED;
    return check_target(gl, target) ? gl_framebuffer_status(gl, gl->bound.framebuffers[GL_POINT_DRAW]) : 0;
}

// ---- Attachments ----

GLenum gl_attachment_name(uint32_t point) {
    static const GLenum others[] = {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT, GL_DEPTH_STENCIL_ATTACHMENT};
    return point < GL_ATTACH_DEPTH ? GL_COLOR_ATTACHMENT0 + point : others[point - GL_ATTACH_DEPTH];
}

static bool check_attachment_point(GlContext *gl, GLenum name, uint32_t *point) {
    for (*point = 0; *point < GL_ATTACHMENT_POINTS; ++*point)
        if (gl_attachment_name(*point) == name)
            return *point == 0 || *point >= GL_ATTACH_DEPTH ||
                   gl_check_enabled(gl, GL_EXT_DRAW_BUFFERS, name);
    return gl_enum_error(gl, name, "an attachment point");
}

static GlAttachment *attachment_or_error(GlContext *gl, GLenum target, GLenum name) {
    uint32_t point;
    if (!check_target(gl, target) || !check_attachment_point(gl, name, &point))
        return NULL;
    GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    if (framebuffer->object.name)
        return &framebuffer->attachments[point];
    gl_error(gl, GL_INVALID_OPERATION, "no framebuffer is bound");
    return NULL;
}

static void attach(GlContext *gl, GlAttachment *attachment, GlObject *object, GlPlace place) {
    GL_REBIND(gl, attachment->object, object);
    attachment->place = place;
    gl_touch(gl, CHANGED_TARGETS);
}

void gl_detach_from_framebuffers(GlContext *gl, const GlObject *object) {
    for (int bound = 0; bound < GL_FRAMEBUFFER_POINTS; bound++) {
        GlAttachment *attachments = gl->bound.framebuffers[bound]->attachments;
        for (int point = 0; point < GL_ATTACHMENT_POINTS; point++)
            if (attachments[point].object == object)
                attach(gl, &attachments[point], NULL, (GlPlace){0, 0});
    }
}

static bool check_attachable(GlContext *gl, const GlKind *kind, GlName name, GlObject **object) {
    if (!gl_check_bindable(gl, kind, name, object))
        return false;
    return !*object || (*object)->was_bound ||
           gl_error(gl, GL_INVALID_OPERATION, "the %s has never been bound", kind->name);
}

void gl_framebuffer_renderbuffer(GlContext *gl, GLenum target, GLenum attachment, GLenum renderbuffer_target,
                                 GlName renderbuffer) {
    if (!gl_enter(gl, "framebufferRenderbuffer") || !gl_check_renderbuffer_target(gl, renderbuffer_target))
        return;
    GlAttachment *point = attachment_or_error(gl, target, attachment);
    GlObject *object;
    if (point && check_attachable(gl, &gl_renderbuffer_kind, renderbuffer, &object))
        attach(gl, point, object, (GlPlace){0, 0});
}

void gl_framebuffer_texture_2d(GlContext *gl, GLenum target, GLenum attachment, GLenum texture_target,
                               GlName texture, int32_t level) {
    GlAttachment *point =
        gl_enter(gl, "framebufferTexture2D") ? attachment_or_error(gl, target, attachment) : NULL;
    GlObject *object;
    GlslTextureKind kind;
    GlPlace place = {0, 0};
    if (!point || !check_attachable(gl, &gl_texture_kind, texture, &object) ||
        !gl_check_image_target(gl, texture_target, &kind, &place.face))
        return;
    if (level)
        gl_error(gl, GL_INVALID_VALUE, "the level is %d, and WebGL 1 can attach only level 0", level);
    else if (object && ((GlTexture *)object)->kind != kind)
        gl_error(gl, GL_INVALID_OPERATION, "the texture is %s cube map, so it cannot be attached as %s",
                 kind == GLSL_TEXTURE_CUBE ? "no" : "a", GL_NAME_OF(texture_target));
    else
        attach(gl, point, object, place);
}

static GlValue component_type(GlContext *gl, const GlAttachment *attachment, GLenum name) {
    GLenum pname = GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE;
    if (!gl_has(gl, GL_EXT_COLOR_BUFFER_HALF_FLOAT) &&
        !gl_check_enabled(gl, GL_EXT_COLOR_BUFFER_FLOAT, pname))
        return GL_NULL_VALUE;
    if (name == GL_DEPTH_STENCIL_ATTACHMENT) {
        gl_error(gl, GL_INVALID_OPERATION, "depth and stencil together have no one component type");
        return GL_NULL_VALUE;
    }
    const GlFormat *format = gl_attachment_picture(attachment).format;
    if (!format)
        return gl_int_value(GL_NONE);
    if (name == GL_STENCIL_ATTACHMENT)
        return gl_int_value(GL_UNSIGNED_INT);
    return gl_int_value(format_info(format->pixel)->kind == FORMAT_FLOAT ? GL_FLOAT : GL_UNSIGNED_NORMALIZED);
}

GlValue gl_get_framebuffer_attachment_parameter(GlContext *gl, GLenum target, GLenum attachment,
                                                GLenum pname) {
    const GlAttachment *point = gl_enter(gl, "getFramebufferAttachmentParameter")
                                    ? attachment_or_error(gl, target, attachment)
                                    : NULL;
    if (!point)
        return GL_NULL_VALUE;
    const GlObject *object = point->object;
    bool is_texture = object && object->kind == &gl_texture_kind;
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
        GLenum type = is_texture ? GL_TEXTURE : GL_RENDERBUFFER;
        return gl_int_value(object ? type : GL_NONE);
    }
    if (object && pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
        return gl_object_value(object);
    if (object && pname == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
        return component_type(gl, point, attachment);
    if (is_texture && pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL)
        return gl_int_value(point->place.level);
    if (is_texture && pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE) {
        bool is_cube = ((const GlTexture *)object)->kind == GLSL_TEXTURE_CUBE;
        return gl_int_value(is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + point->place.face : 0);
    }
    gl_error(gl, GL_INVALID_ENUM, "%s is not a parameter of %s, which has %s%s attached", GL_NAME_OF(pname),
             GL_NAME_OF(attachment), object ? "a " : "nothing", object ? object->kind->name : "");
    return GL_NULL_VALUE;
}

// ---- Draw buffers ----

// The one buffer that a draw buffer may name, besides NONE.
static GLenum draw_buffer_name(const GlFramebuffer *framebuffer, size_t index) {
    return framebuffer->object.name ? GL_COLOR_ATTACHMENT0 + (GLenum)index : GL_BACK;
}

static bool check_draw_buffers(GlContext *gl, const GlFramebuffer *framebuffer, const GLenum *buffers,
                               size_t count) {
    if (count > GLSL_MAX_DRAW_BUFFERS)
        return gl_error(gl, GL_INVALID_VALUE, "%zu buffers are more than MAX_DRAW_BUFFERS (%d)", count,
                        GLSL_MAX_DRAW_BUFFERS);
    if (!framebuffer->object.name && count != 1)
        return gl_error(gl, GL_INVALID_OPERATION, "the drawing buffer takes one draw buffer, not %zu", count);
    for (size_t i = 0; i < count; i++) {
        GLenum buffer = buffers[i], expected = draw_buffer_name(framebuffer, i);
        if (buffer == GL_NONE || buffer == expected)
            continue;
        bool is_buffer =
            buffer == GL_BACK || (buffer >= GL_COLOR_ATTACHMENT0 && buffer <= GL_COLOR_ATTACHMENT31);
        return gl_error(gl, is_buffer ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
                        "draw buffer %zu can be NONE or %s, not %s", i, GL_NAME_OF(expected),
                        GL_NAME_OF(buffer));
    }
    return true;
}

void gl_draw_buffers(GlContext *gl, const GLenum *buffers, size_t count) {
    GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    if (!gl_enter_extension(gl, "drawBuffersWEBGL", GL_EXT_DRAW_BUFFERS) ||
        !check_draw_buffers(gl, framebuffer, buffers, count))
        return;
    framebuffer->draw_buffers = 0;
    for (size_t i = 0; i < count; i++)
        framebuffer->draw_buffers |= (buffers[i] != GL_NONE) << i;
    gl_touch(gl, CHANGED_TARGETS);
}

// ---- getParameter ----

static const FormatInfo *attachment_info(const GlAttachment *attachment) {
    const GlFormat *format = gl_attachment_picture(attachment).format;
    return format_info(format ? format->pixel : FORMAT_NONE);
}

static GlValue read_format(GlContext *gl, GLenum pname) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_READ];
    if (gl_framebuffer_status(gl, framebuffer) != GL_FRAMEBUFFER_COMPLETE ||
        !framebuffer->attachments[0].object) {
        gl_error(gl, GL_INVALID_OPERATION, "%s needs a complete framebuffer with a colour attachment",
                 GL_NAME_OF(pname));
        return GL_NULL_VALUE;
    }
    if (pname == GL_IMPLEMENTATION_COLOR_READ_FORMAT)
        return gl_int_value(GL_RGBA);
    return gl_int_value(gl_read_type(gl_attachment_picture(&framebuffer->attachments[0]).format));
}

GlValue gl_framebuffer_parameter(GlContext *gl, GLenum pname) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    uint32_t draw_buffer = pname - GL_DRAW_BUFFER0;
    if (draw_buffer < GLSL_MAX_DRAW_BUFFERS) {
        GLenum name = framebuffer->draw_buffers >> draw_buffer & 1
                          ? draw_buffer_name(framebuffer, draw_buffer)
                          : GL_NONE;
        return gl_check_enabled(gl, GL_EXT_DRAW_BUFFERS, pname) ? gl_int_value(name) : GL_NULL_VALUE;
    }
    const DeviceImage *color = gl_attachment_picture(&framebuffer->attachments[0]).surface.image;
    uint32_t samples = color && color->shape.samples > 1 ? color->shape.samples : 0;
    switch (pname) {
    case GL_RED_BITS:
    case GL_GREEN_BITS:
    case GL_BLUE_BITS:
    case GL_ALPHA_BITS:
        return gl_int_value(
            attachment_info(&framebuffer->attachments[0])->channels[pname - GL_RED_BITS].bits);
    case GL_DEPTH_BITS:
        return gl_int_value(attachment_info(gl_depth_attachment(framebuffer))->depth_bits);
    case GL_STENCIL_BITS:
        return gl_int_value(attachment_info(gl_stencil_attachment(framebuffer))->stencil_bits);
    case GL_SAMPLES:
        return gl_int_value(samples);
    case GL_SAMPLE_BUFFERS:
        return gl_int_value(samples != 0);
    case GL_IMPLEMENTATION_COLOR_READ_FORMAT:
    case GL_IMPLEMENTATION_COLOR_READ_TYPE:
        return read_format(gl, pname);
    default:
        gl_enum_error(gl, pname, "a parameter of WebGL 1");
        return GL_NULL_VALUE;
    }
}
