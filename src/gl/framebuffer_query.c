// What can be asked about a framebuffer: getFramebufferAttachmentParameter, and getParameter's part.
#include "gl/context.h"

static const FormatInfo *attachment_info(const GlAttachment *attachment) {
    const GlFormat *format = gl_attachment_picture(attachment).format;
    return format_info(format ? format->pixel : FORMAT_NONE);
}

// ---- Attachments ----

static const GlAttachment *default_attachment_or_error(GlContext *gl, const GlFramebuffer *framebuffer,
                                                       GLenum name) {
    switch (name) {
    case GL_BACK:
        return &framebuffer->attachments[0];
    case GL_DEPTH:
        return gl_depth_attachment(framebuffer);
    case GL_STENCIL:
        return gl_stencil_attachment(framebuffer);
    default:
        gl_enum_error(gl, name, "BACK, DEPTH or STENCIL, the attachments of the drawing buffer");
        return NULL;
    }
}

static const GlAttachment *attachment_or_error(GlContext *gl, GLenum target, GLenum name) {
    const GlFramebuffer *framebuffer = gl_bound_framebuffer_or_error(gl, target);
    if (framebuffer && gl_is_es3(gl) && !framebuffer->object.name)
        return default_attachment_or_error(gl, framebuffer, name);
    uint32_t point;
    if (!framebuffer || !gl_check_attachment_point(gl, framebuffer, name, &point))
        return NULL;
    const GlAttachment *attachments = framebuffer->attachments;
    if (!gl_is_es3(gl) || point != GL_ATTACH_DEPTH_STENCIL)
        return &attachments[point];
    if (attachments[GL_ATTACH_DEPTH].object == attachments[GL_ATTACH_STENCIL].object)
        return &attachments[GL_ATTACH_DEPTH];
    gl_error(gl, GL_INVALID_OPERATION,
             "DEPTH_ATTACHMENT and STENCIL_ATTACHMENT have different objects attached");
    return NULL;
}

static GLenum object_type(const GlObject *object) {
    if (!object)
        return GL_NONE;
    if (!object->name)
        return GL_FRAMEBUFFER_DEFAULT;
    return object->kind == &gl_texture_kind ? GL_TEXTURE : GL_RENDERBUFFER;
}

static GlValue component_type(GlContext *gl, const GlAttachment *attachment, GLenum name) {
    static const GLenum types[] = {
        [FORMAT_UNORM] = GL_UNSIGNED_NORMALIZED,
        [FORMAT_SNORM] = GL_SIGNED_NORMALIZED,
        [FORMAT_FLOAT] = GL_FLOAT,
        [FORMAT_INT] = GL_INT,
        [FORMAT_UINT] = GL_UNSIGNED_INT,
    };
    if (!gl_is_es3(gl) && !gl_has(gl, GL_EXT_COLOR_BUFFER_HALF_FLOAT) &&
        !gl_check_enabled(gl, GL_EXT_COLOR_BUFFER_FLOAT, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE))
        return GL_NULL_VALUE;
    if (name == GL_DEPTH_STENCIL_ATTACHMENT) {
        gl_error(gl, GL_INVALID_OPERATION, "depth and stencil together have no one component type");
        return GL_NULL_VALUE;
    }
    const GlFormat *format = gl_attachment_picture(attachment).format;
    if (!format)
        return gl_int_value(GL_NONE);
    bool is_stencil = name == GL_STENCIL_ATTACHMENT || name == GL_STENCIL;
    return gl_int_value(types[is_stencil ? FORMAT_UINT : format_info(format->pixel)->kind]);
}

// These two give null if the parameter is none of theirs.
static GlValue format_parameter(const GlContext *gl, const GlAttachment *attachment, GLenum pname) {
    const FormatInfo *info = attachment_info(attachment);
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING && (gl_is_es3(gl) || gl_has(gl, GL_EXT_SRGB)))
        return gl_int_value(format_is_srgb(info->storage) ? GL_SRGB : GL_LINEAR);
    switch (gl_is_es3(gl) ? pname : GL_NONE) {
    case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE:
        return gl_int_value(gl_color_bits(info, pname - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE));
    case GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE:
        return gl_int_value(info->depth_bits);
    case GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE:
        return gl_int_value(info->stencil_bits);
    default:
        return GL_NULL_VALUE;
    }
}

static GlValue place_parameter(const GlContext *gl, const GlAttachment *attachment, GLenum pname) {
    GlslTextureKind kind = ((const GlTexture *)attachment->object)->levels.kind;
    GlPlace place = attachment->place;
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL)
        return gl_int_value(place.level);
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE)
        return gl_int_value(kind == GLSL_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + place.layer : 0);
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER && gl_is_es3(gl))
        return gl_int_value(gl_kind_is_3d(kind) ? place.layer : 0);
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR && gl_has(gl, GL_EXT_MULTIVIEW))
        return gl_int_value(attachment->view_count);
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_BASE_VIEW_INDEX_OVR && gl_has(gl, GL_EXT_MULTIVIEW))
        return gl_int_value(attachment->view_count ? place.layer : 0);
    return GL_NULL_VALUE;
}

GlValue gl_get_framebuffer_attachment_parameter(GlContext *gl, GLenum target, GLenum attachment,
                                                GLenum pname) {
    const GlAttachment *point = gl_enter(gl, "getFramebufferAttachmentParameter")
                                    ? attachment_or_error(gl, target, attachment)
                                    : NULL;
    if (!point)
        return GL_NULL_VALUE;
    const GlObject *object = point->object;
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
        return gl_int_value(object_type(object));
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && (object ? object->name != 0 : gl_is_es3(gl)))
        return gl_object_value(object);
    if (!object) {
        gl_error(gl, gl_is_es3(gl) ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
                 "%s is not a parameter of %s, which has nothing attached", GL_NAME_OF(pname),
                 GL_NAME_OF(attachment));
        return GL_NULL_VALUE;
    }
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
        return component_type(gl, point, attachment);
    GlValue value = format_parameter(gl, point, pname);
    if (value.kind == GL_VALUE_NULL && object->kind == &gl_texture_kind)
        value = place_parameter(gl, point, pname);
    if (value.kind == GL_VALUE_NULL)
        gl_error(gl, GL_INVALID_ENUM, "%s is not a parameter of %s, which has a %s attached",
                 GL_NAME_OF(pname), GL_NAME_OF(attachment),
                 object->name ? object->kind->name : "part of the drawing buffer");
    return value;
}

// ---- getParameter ----

static GlValue read_layout(GlContext *gl, GLenum pname) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_READ];
    const GlFormat *format = gl_attachment_picture(gl_read_attachment(framebuffer)).format;
    if (gl_framebuffer_status(gl, framebuffer) != GL_FRAMEBUFFER_COMPLETE || !format) {
        gl_error(gl, GL_INVALID_OPERATION, "%s needs a complete framebuffer with a colour attachment",
                 GL_NAME_OF(pname));
        return GL_NULL_VALUE;
    }
    GlReadLayout layout = gl_own_read_layout(gl, format);
    return gl_int_value(pname == GL_IMPLEMENTATION_COLOR_READ_FORMAT ? layout.format : layout.type);
}

static GLenum read_buffer_name(const GlFramebuffer *framebuffer) {
    return framebuffer->reads_nothing ? GL_NONE : gl_color_buffer_name(framebuffer, framebuffer->read_buffer);
}

GlValue gl_framebuffer_parameter(GlContext *gl, GLenum pname) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    uint32_t draw_buffer = pname - GL_DRAW_BUFFER0;
    if (draw_buffer < GLSL_MAX_DRAW_BUFFERS) {
        GLenum name = framebuffer->draw_buffers >> draw_buffer & 1
                          ? gl_color_buffer_name(framebuffer, draw_buffer)
                          : GL_NONE;
        return gl_check_enabled(gl, GL_EXT_DRAW_BUFFERS, pname) ? gl_int_value(name) : GL_NULL_VALUE;
    }
    switch (pname) {
    case GL_RED_BITS:
    case GL_GREEN_BITS:
    case GL_BLUE_BITS:
    case GL_ALPHA_BITS:
        return gl_int_value(
            gl_color_bits(attachment_info(&framebuffer->attachments[0]), pname - GL_RED_BITS));
    case GL_DEPTH_BITS:
        return gl_int_value(attachment_info(gl_depth_attachment(framebuffer))->depth_bits);
    case GL_STENCIL_BITS:
        return gl_int_value(attachment_info(gl_stencil_attachment(framebuffer))->stencil_bits);
    case GL_SAMPLES:
        return gl_int_value(gl_framebuffer_samples(framebuffer));
    case GL_SAMPLE_BUFFERS:
        return gl_int_value(gl_framebuffer_samples(framebuffer) != 0);
    case GL_IMPLEMENTATION_COLOR_READ_FORMAT:
    case GL_IMPLEMENTATION_COLOR_READ_TYPE:
        return read_layout(gl, pname);
    case GL_READ_BUFFER:
        return gl_int_value(read_buffer_name(gl->bound.framebuffers[GL_POINT_READ]));
    default:
        gl_error(gl, GL_INVALID_ENUM, "%s is not a parameter of %s%s", GL_NAME_OF(pname), gl_api_name(gl),
                 gl_enum_hint(gl, pname));
        return GL_NULL_VALUE;
    }
}
