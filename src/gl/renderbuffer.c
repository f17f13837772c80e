// Renderbuffer objects: binding, storage and queries.
#include "gl/context.h"

static void release(GlContext *gl, void *object) {
    gl_release_image(gl, ((GlRenderbuffer *)object)->image);
}

static void unbind(GlContext *gl, void *object) {
    if (gl->bound.renderbuffer == object)
        GL_REBIND(gl, gl->bound.renderbuffer, NULL);
    gl_detach_from_framebuffers(gl, object);
}

const GlKind gl_renderbuffer_kind = {"renderbuffer", sizeof(GlRenderbuffer), release, unbind};

GlName gl_create_renderbuffer(GlContext *gl) {
    return gl_create_object(gl, "createRenderbuffer", &gl_renderbuffer_kind);
}

void gl_delete_renderbuffer(GlContext *gl, GlName renderbuffer) {
    gl_delete_object(gl, "deleteRenderbuffer", &gl_renderbuffer_kind, renderbuffer);
}

bool gl_is_renderbuffer(GlContext *gl, GlName renderbuffer) {
    return gl_is_object(gl, &gl_renderbuffer_kind, renderbuffer);
}

bool gl_check_renderbuffer_target(GlContext *gl, GLenum target) {
    return target == GL_RENDERBUFFER || gl_enum_error(gl, target, "RENDERBUFFER");
}

void gl_bind_renderbuffer(GlContext *gl, GLenum target, GlName renderbuffer) {
    GlObject *object;
    if (!gl_enter(gl, "bindRenderbuffer") ||
        !gl_check_bindable(gl, &gl_renderbuffer_kind, renderbuffer, &object) ||
        !gl_check_renderbuffer_target(gl, target))
        return;
    if (object)
        object->was_bound = true;
    GL_REBIND(gl, gl->bound.renderbuffer, (GlRenderbuffer *)object);
}

static GlRenderbuffer *bound_renderbuffer_or_error(GlContext *gl, GLenum target) {
    GlRenderbuffer *renderbuffer = gl->bound.renderbuffer;
    if (!gl_check_renderbuffer_target(gl, target))
        return NULL;
    if (!renderbuffer)
        gl_error(gl, GL_INVALID_OPERATION, "no renderbuffer is bound");
    return renderbuffer;
}

bool gl_define_renderbuffer(GlContext *gl, GlRenderbuffer *renderbuffer, const GlFormat *format,
                            uint32_t width, uint32_t height, uint32_t samples) {
    DeviceImage *image = NULL;
    if (width && height) {
        image = gl_create_image(
            gl, (ImageShape){format->pixel, width, height, .layers = 1, .levels = 1, .samples = samples});
        if (!image)
            return false;
    }
    gl_release_image(gl, renderbuffer->image);
    *renderbuffer = (GlRenderbuffer){renderbuffer->object, format, image, width, height};
    return true;
}

bool gl_check_renderbuffer_size(GlContext *gl, uint32_t width, uint32_t height) {
    uint32_t limit = gl_abilities(gl)->size;
    return (width <= limit && height <= limit) ||
           gl_error(gl, GL_INVALID_VALUE, "the size %u by %u is more than MAX_RENDERBUFFER_SIZE (%u)", width,
                    height, limit);
}

static int32_t most_samples(const GlFormat *format) {
    return gl_format_is_color(format) && format_is_integer(format->pixel) ? 0 : DEVICE_SAMPLES;
}

static bool check_samples(GlContext *gl, const GlFormat *format, int32_t samples) {
    if (samples < 0)
        return gl_error(gl, GL_INVALID_VALUE, "the number of samples, %d, is negative", samples);
    if (samples && !gl_format_is_sized(format))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "DEPTH_STENCIL cannot be multisampled; use DEPTH24_STENCIL8");
    return samples <= most_samples(format) ||
           gl_error(gl, GL_INVALID_OPERATION, "%s can have %d samples at most, not %d",
                    GL_NAME_OF(format->name), most_samples(format), samples);
}

static void define_storage(GlContext *gl, GLenum target, int32_t samples, GLenum name, int32_t width,
                           int32_t height) {
    GlRenderbuffer *renderbuffer = bound_renderbuffer_or_error(gl, target);
    if (!renderbuffer || !gl_check_size(gl, width, height))
        return;
    const GlFormat *format = gl_renderbuffer_format_or_error(gl, name);
    uint32_t columns = (uint32_t)width, rows = (uint32_t)height;
    if (!format || !gl_check_renderbuffer_size(gl, columns, rows) || !check_samples(gl, format, samples))
        return;
    if (gl_is_es3(gl) && name == GL_DEPTH_STENCIL)
        format = gl_find_renderbuffer_format(GL_DEPTH24_STENCIL8);
    if (!gl_define_renderbuffer(gl, renderbuffer, format, columns, rows, samples ? DEVICE_SAMPLES : 1))
        gl_image_memory_error(gl, columns, rows);
}

void gl_renderbuffer_storage(GlContext *gl, GLenum target, GLenum internal_format, int32_t width,
                             int32_t height) {
    if (gl_enter(gl, "renderbufferStorage"))
        define_storage(gl, target, 0, internal_format, width, height);
}

void gl_renderbuffer_storage_multisample(GlContext *gl, GLenum target, int32_t samples,
                                         GLenum internal_format, int32_t width, int32_t height) {
    if (gl_enter_es3(gl, "renderbufferStorageMultisample"))
        define_storage(gl, target, samples, internal_format, width, height);
}

GlValue gl_get_internalformat_parameter(GlContext *gl, GLenum target, GLenum internal_format, GLenum pname) {
    if (!gl_enter_es3(gl, "getInternalformatParameter") || !gl_check_renderbuffer_target(gl, target))
        return GL_NULL_VALUE;
    // These two make no renderbuffer, but they can be drawn to, and so can be asked about.
    if (internal_format == GL_RGBA || internal_format == GL_RGB)
        internal_format = internal_format == GL_RGBA ? GL_RGBA8 : GL_RGB8;
    const GlFormat *format = gl_renderbuffer_format_or_error(gl, internal_format);
    if (!format)
        return GL_NULL_VALUE;
    if (pname != GL_SAMPLES) {
        gl_enum_error(gl, pname, "SAMPLES");
        return GL_NULL_VALUE;
    }
    int32_t samples = most_samples(format);
    return gl_array_value(GL_VALUE_INTS, &samples, samples != 0);
}

GlValue gl_get_renderbuffer_parameter(GlContext *gl, GLenum target, GLenum pname) {
    const GlRenderbuffer *renderbuffer =
        gl_enter(gl, "getRenderbufferParameter") ? bound_renderbuffer_or_error(gl, target) : NULL;
    if (!renderbuffer)
        return GL_NULL_VALUE;
    const GlFormat *format = renderbuffer->format;
    const FormatInfo *info = format_info(format ? format->pixel : FORMAT_NONE);
    switch (pname) {
    case GL_RENDERBUFFER_WIDTH:
        return gl_int_value(renderbuffer->width);
    case GL_RENDERBUFFER_HEIGHT:
        return gl_int_value(renderbuffer->height);
    case GL_RENDERBUFFER_INTERNAL_FORMAT:
        return gl_int_value(format ? format->name : GL_RGBA4);
    case GL_RENDERBUFFER_RED_SIZE:
    case GL_RENDERBUFFER_GREEN_SIZE:
    case GL_RENDERBUFFER_BLUE_SIZE:
    case GL_RENDERBUFFER_ALPHA_SIZE:
        return gl_int_value(gl_color_bits(info, pname - GL_RENDERBUFFER_RED_SIZE));
    case GL_RENDERBUFFER_DEPTH_SIZE:
        return gl_int_value(info->depth_bits);
    case GL_RENDERBUFFER_STENCIL_SIZE:
        return gl_int_value(info->stencil_bits);
    case GL_RENDERBUFFER_SAMPLES:
        if (!gl_check_enabled(gl, GL_ES3, pname))
            return GL_NULL_VALUE;
        return gl_int_value(renderbuffer->image ? gl_image_samples(renderbuffer->image) : 0);
    default:
        gl_enum_error(gl, pname, "a parameter of a renderbuffer");
        return GL_NULL_VALUE;
    }
}
