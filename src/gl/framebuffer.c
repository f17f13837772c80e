// Framebuffer objects: binding them, attaching to them and choosing their draw and read buffers.
#include "gl/context.h"

// The value is the point that a call on one framebuffer means.
static const GlChoice target_rows[] = {
    {GL_FRAMEBUFFER, GL_POINT_DRAW, GL_CORE},
    {GL_DRAW_FRAMEBUFFER, GL_POINT_DRAW, GL_ES3},
    {GL_READ_FRAMEBUFFER, GL_POINT_READ, GL_ES3},
};
static const GlChoices targets = GL_CHOICES("FRAMEBUFFER or another framebuffer target", target_rows);

static void release(GlContext *gl, void *object) {
    for (int point = 0; point < GL_ATTACHMENT_POINTS; point++)
        gl_drop(gl, ((GlFramebuffer *)object)->attachments[point].object);
}

static void bind(GlContext *gl, GlFramebufferPoint point, GlFramebuffer *framebuffer) {
    if (gl->bound.framebuffers[point] == framebuffer)
        return;
    GL_REBIND(gl, gl->bound.framebuffers[point], framebuffer);
    if (point == GL_POINT_DRAW)
        gl_touch(gl, CHANGED_TARGETS);
}

static void unbind(GlContext *gl, void *object) {
    for (GlFramebufferPoint point = 0; point < GL_FRAMEBUFFER_POINTS; point++)
        if (gl->bound.framebuffers[point] == object)
            bind(gl, point, gl_default_framebuffer(gl, point));
}

const GlKind gl_framebuffer_kind = {"framebuffer", sizeof(GlFramebuffer), release, unbind};

GlName gl_create_framebuffer(GlContext *gl) {
    return gl_create_object(gl, "createFramebuffer", &gl_framebuffer_kind);
}

void gl_delete_framebuffer(GlContext *gl, GlName framebuffer) {
    gl_delete_object(gl, "deleteFramebuffer", &gl_framebuffer_kind, framebuffer);
}

bool gl_is_framebuffer(GlContext *gl, GlName framebuffer) {
    return gl_is_object(gl, &gl_framebuffer_kind, framebuffer);
}

GlFramebuffer *gl_bound_framebuffer_or_error(GlContext *gl, GLenum target) {
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    return choice ? gl->bound.framebuffers[choice->value] : NULL;
}

void gl_bind_framebuffer(GlContext *gl, GLenum target, GlName framebuffer) {
    GlObject *object;
    if (!gl_enter(gl, "bindFramebuffer") ||
        !gl_check_bindable(gl, &gl_framebuffer_kind, framebuffer, &object) ||
        !gl_choice_or_error(gl, &targets, target))
        return;
    GlFramebuffer *chosen = (GlFramebuffer *)object;
    if (object && !object->was_bound) {
        object->was_bound = true;
        chosen->draw_buffers = 1;
    }
    if (target != GL_READ_FRAMEBUFFER) {
        gl_note(gl, GL_SET_FRAMEBUFFER, NULL, 0);
        bind(gl, GL_POINT_DRAW, chosen ? chosen : gl_default_framebuffer(gl, GL_POINT_DRAW));
    }
    if (target != GL_DRAW_FRAMEBUFFER)
        bind(gl, GL_POINT_READ, chosen ? chosen : gl_default_framebuffer(gl, GL_POINT_READ));
}

GLenum gl_check_framebuffer_status(GlContext *gl, GLenum target) {
    if (!gl_enter(gl, "checkFramebufferStatus"))
        return GL_FRAMEBUFFER_UNSUPPORTED;
    const GlFramebuffer *framebuffer = gl_bound_framebuffer_or_error(gl, target);
    return framebuffer ? gl_framebuffer_status(gl, framebuffer) : 0;
}

// ---- Attachments ----

GLenum gl_attachment_name(uint32_t point) {
    static const GLenum others[] = {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT, GL_DEPTH_STENCIL_ATTACHMENT};
    return point < GL_ATTACH_DEPTH ? GL_COLOR_ATTACHMENT0 + point : others[point - GL_ATTACH_DEPTH];
}

static bool is_color_attachment(GLenum name) {
    return name >= GL_COLOR_ATTACHMENT0 && name <= GL_COLOR_ATTACHMENT31;
}

// GL_ATTACHMENT_POINTS if there is none of that name.
static uint32_t find_point(GLenum name) {
    uint32_t point = 0;
    while (point < GL_ATTACHMENT_POINTS && gl_attachment_name(point) != name)
        point++;
    return point;
}

bool gl_check_attachment_point(GlContext *gl, const GlFramebuffer *framebuffer, GLenum name,
                               uint32_t *point) {
    *point = find_point(name);
    if (*point == GL_ATTACHMENT_POINTS)
        return gl_enum_error(gl, name, "an attachment point");
    if (*point > 0 && *point < GL_ATTACH_DEPTH && !gl_check_enabled(gl, GL_EXT_DRAW_BUFFERS, name))
        return false;
    return framebuffer->object.name || gl_error(gl, GL_INVALID_OPERATION, "no framebuffer is bound");
}

// The attachments that a call names: one, or in WebGL 2 perhaps both depth and stencil. None after an error.
typedef struct Attachments {
    GlAttachment *first;
    size_t count;
} Attachments;

static Attachments attachments_or_error(GlContext *gl, GLenum target, GLenum name) {
    GlFramebuffer *framebuffer = gl_bound_framebuffer_or_error(gl, target);
    uint32_t point;
    if (!framebuffer || !gl_check_attachment_point(gl, framebuffer, name, &point))
        return (Attachments){0};
    if (gl_is_es3(gl) && point == GL_ATTACH_DEPTH_STENCIL)
        return (Attachments){&framebuffer->attachments[GL_ATTACH_DEPTH], 2};
    return (Attachments){&framebuffer->attachments[point], 1};
}

static void attach(GlContext *gl, Attachments points, GlAttachment attached) {
    for (GlAttachment *point = points.first; point < points.first + points.count; point++) {
        GL_REBIND(gl, point->object, attached.object);
        *point = attached.object ? attached : (GlAttachment){0};
    }
    gl_touch(gl, CHANGED_TARGETS);
}

void gl_detach_from_framebuffers(GlContext *gl, const GlObject *object) {
    for (int bound = 0; bound < GL_FRAMEBUFFER_POINTS; bound++) {
        GlAttachment *attachments = gl->bound.framebuffers[bound]->attachments;
        for (int point = 0; point < GL_ATTACHMENT_POINTS; point++)
            if (attachments[point].object == object)
                attach(gl, (Attachments){&attachments[point], 1}, (GlAttachment){0});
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
    Attachments points = attachments_or_error(gl, target, attachment);
    GlObject *object;
    if (points.count && check_attachable(gl, &gl_renderbuffer_kind, renderbuffer, &object))
        attach(gl, points, (GlAttachment){object});
}

static bool check_flat_picture(GlContext *gl, const GlTexture *texture, GLenum target, int32_t level,
                               uint32_t *face) {
    GlslTextureKind kind;
    if (!texture && !gl->options.webgl) // Detaching ignores the rest.
        return true;
    if (!gl_check_image_target(gl, target, false, &kind, face))
        return false;
    if (level && !gl_has(gl, GL_EXT_RENDER_MIPMAP))
        return gl_error(gl, GL_INVALID_VALUE,
                        "the level is %d, and WebGL 1 can attach only level 0 without "
                        "getExtension('OES_fbo_render_mipmap')",
                        level);
    if (!texture)
        return true;
    if (texture->levels.kind != kind)
        return gl_error(gl, GL_INVALID_OPERATION, "the texture is a %s, so it cannot be attached as %s",
                        GL_NAME_OF(gl_texture_target(texture->levels.kind)), GL_NAME_OF(target));
    return gl_check_level(gl, kind, level);
}

void gl_framebuffer_texture_2d(GlContext *gl, GLenum target, GLenum attachment, GLenum texture_target,
                               GlName texture, int32_t level) {
    if (!gl_enter(gl, "framebufferTexture2D"))
        return;
    Attachments points = attachments_or_error(gl, target, attachment);
    GlObject *object;
    GlPlace place = {0, (uint32_t)level};
    if (points.count && check_attachable(gl, &gl_texture_kind, texture, &object) &&
        check_flat_picture(gl, (GlTexture *)object, texture_target, level, &place.layer))
        attach(gl, points, (GlAttachment){object, place});
}

static bool check_layer(GlContext *gl, const GlTexture *texture, int32_t level, int32_t layer) {
    GlslTextureKind kind = texture->levels.kind;
    if (!gl_kind_is_3d(kind))
        return gl_error(gl, GL_INVALID_OPERATION, "the texture is a %s, which has no layers",
                        GL_NAME_OF(gl_texture_target(kind)));
    int32_t limit = (int32_t)gl_abilities(gl)->layers;
    if (layer < 0 || layer >= limit)
        return gl_error(gl, GL_INVALID_VALUE, "the layer %d is not between 0 and %d", layer, limit - 1);
    return gl_check_level(gl, kind, level);
}

void gl_framebuffer_texture_layer(GlContext *gl, GLenum target, GLenum attachment, GlName texture,
                                  int32_t level, int32_t layer) {
    if (!gl_enter_es3(gl, "framebufferTextureLayer"))
        return;
    Attachments points = attachments_or_error(gl, target, attachment);
    GlObject *object;
    if (points.count && check_attachable(gl, &gl_texture_kind, texture, &object) &&
        (!object || check_layer(gl, (GlTexture *)object, level, layer)))
        attach(gl, points, (GlAttachment){object, {(uint32_t)layer, (uint32_t)level}});
}

static bool check_views(GlContext *gl, const GlTexture *texture, int32_t level, int32_t first,
                        int32_t count) {
    if (texture->levels.kind != GLSL_TEXTURE_2D_ARRAY)
        return gl_error(gl, GL_INVALID_OPERATION, "the texture is a %s, and views need a TEXTURE_2D_ARRAY",
                        GL_NAME_OF(gl_texture_target(texture->levels.kind)));
    if (count < 1 || count > GLSL_MAX_VIEWS)
        return gl_error(gl, GL_INVALID_VALUE, "the number of views, %d, is not between 1 and %d", count,
                        GLSL_MAX_VIEWS);
    return check_layer(gl, texture, level, first) && check_layer(gl, texture, level, first + count - 1);
}

void gl_framebuffer_texture_multiview(GlContext *gl, GLenum target, GLenum attachment, GlName texture,
                                      int32_t level, int32_t first_layer, int32_t view_count) {
    if (!gl_enter_extension(gl, "framebufferTextureMultiviewOVR", GL_EXT_MULTIVIEW))
        return;
    Attachments points = attachments_or_error(gl, target, attachment);
    GlObject *object;
    if (points.count && check_attachable(gl, &gl_texture_kind, texture, &object) &&
        (!object || check_views(gl, (GlTexture *)object, level, first_layer, view_count)))
        attach(gl, points,
               (GlAttachment){object, {(uint32_t)first_layer, (uint32_t)level}, (uint32_t)view_count});
}

// ---- Invalidating. WebGL lets the contents stay as they are, and they do. ----

static bool check_invalidated(GlContext *gl, const GlFramebuffer *framebuffer, GLenum name) {
    if (!framebuffer->object.name)
        return name == GL_COLOR || name == GL_DEPTH || name == GL_STENCIL ||
               gl_enum_error(gl, name, "COLOR, DEPTH or STENCIL, the parts of the drawing buffer");
    if (find_point(name) < GL_ATTACHMENT_POINTS)
        return true;
    if (is_color_attachment(name))
        return gl_error(gl, GL_INVALID_OPERATION, "%s is beyond MAX_COLOR_ATTACHMENTS (%d)", GL_NAME_OF(name),
                        GLSL_MAX_DRAW_BUFFERS);
    return gl_enum_error(gl, name, "an attachment point");
}

static void invalidate(GlContext *gl, GLenum target, const GLenum *attachments, size_t count) {
    const GlFramebuffer *framebuffer = gl_bound_framebuffer_or_error(gl, target);
    for (size_t i = 0; framebuffer && i < count; i++)
        if (!check_invalidated(gl, framebuffer, attachments[i]))
            return;
}

void gl_invalidate_framebuffer(GlContext *gl, GLenum target, const GLenum *attachments, size_t count) {
    if (gl_enter_es3(gl, "invalidateFramebuffer"))
        invalidate(gl, target, attachments, count);
}

void gl_invalidate_sub_framebuffer(GlContext *gl, GLenum target, const GLenum *attachments, size_t count,
                                   int32_t x, int32_t y, int32_t width, int32_t height) {
    (void)x, (void)y;
    if (gl_enter_es3(gl, "invalidateSubFramebuffer") && gl_check_size(gl, width, height))
        invalidate(gl, target, attachments, count);
}

// ---- Draw and read buffers ----

GLenum gl_color_buffer_name(const GlFramebuffer *framebuffer, size_t index) {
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
        GLenum buffer = buffers[i], expected = gl_color_buffer_name(framebuffer, i);
        if (buffer == GL_NONE || buffer == expected)
            continue;
        bool is_buffer = buffer == GL_BACK || is_color_attachment(buffer);
        return gl_error(gl, is_buffer ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
                        "draw buffer %zu can be NONE or %s, not %s", i, GL_NAME_OF(expected),
                        GL_NAME_OF(buffer));
    }
    return true;
}

void gl_draw_buffers(GlContext *gl, const GLenum *buffers, size_t count) {
    GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    if (!gl_enter_extension(gl, GL_PROMOTED(gl, "drawBuffers", "WEBGL"), GL_EXT_DRAW_BUFFERS) ||
        !check_draw_buffers(gl, framebuffer, buffers, count))
        return;
    framebuffer->draw_buffers = 0;
    for (size_t i = 0; i < count; i++)
        framebuffer->draw_buffers |= (buffers[i] != GL_NONE) << i;
    gl_touch(gl, CHANGED_TARGETS);
}

void gl_read_buffer(GlContext *gl, GLenum source) {
    GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_READ];
    if (!gl_enter_es3(gl, "readBuffer"))
        return;
    uint32_t index = is_color_attachment(source) ? source - GL_COLOR_ATTACHMENT0 : 0;
    if (source != GL_NONE && source != GL_BACK && !is_color_attachment(source)) {
        gl_enum_error(gl, source, "NONE, BACK or a colour attachment");
    } else if (source != GL_NONE &&
               (index >= GLSL_MAX_DRAW_BUFFERS || source != gl_color_buffer_name(framebuffer, index))) {
        gl_error(gl, GL_INVALID_OPERATION, "the %s has no %s",
                 framebuffer->object.name ? "read framebuffer" : "drawing buffer", GL_NAME_OF(source));
    } else {
        framebuffer->read_buffer = (uint8_t)index;
        framebuffer->reads_nothing = source == GL_NONE;
    }
}
