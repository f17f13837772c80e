// texParameter and getTexParameter. The parameters that a sampler object has too are sampler.c's.
#include "gl/context.h"

static const GlChoice aspect_rows[] = {
    {GL_DEPTH_COMPONENT, false, GL_CORE},
    {GL_STENCIL_INDEX_WEBGL, true, GL_CORE},
};
static const GlChoices aspects = GL_CHOICES("DEPTH_COMPONENT or STENCIL_INDEX_WEBGL", aspect_rows);

static const GlChoice swizzle_rows[] = {
    {GL_RED, SWIZZLE_RED, GL_CORE},     {GL_GREEN, SWIZZLE_GREEN, GL_CORE}, {GL_BLUE, SWIZZLE_BLUE, GL_CORE},
    {GL_ALPHA, SWIZZLE_ALPHA, GL_CORE}, {GL_ZERO, SWIZZLE_ZERO, GL_CORE},   {GL_ONE, SWIZZLE_ONE, GL_CORE},
};
static const GlChoices swizzles = GL_CHOICES("RED, GREEN, BLUE, ALPHA, ZERO or ONE", swizzle_rows);

static void set_level_limit(GlContext *gl, GlTexture *texture, GLenum pname, int32_t level) {
    uint32_t *limit = pname == GL_TEXTURE_BASE_LEVEL ? &texture->base_level : &texture->max_level;
    if (level < 0) {
        gl_error(gl, GL_INVALID_VALUE, "%s cannot be negative, and is %d", GL_NAME_OF(pname), level);
    } else if (*limit != (uint32_t)level) {
        *limit = (uint32_t)level;
        gl_forget_view(gl, texture);
        gl_touch(gl, CHANGED_TARGETS); // Only levels between the limits can be drawn to.
    }
}

static void set_aspect(GlContext *gl, GlTexture *texture, GLenum name) {
    const GlChoice *aspect =
        gl_check_enabled(gl, GL_EXT_STENCIL_TEXTURING, GL_DEPTH_STENCIL_TEXTURE_MODE_WEBGL)
            ? gl_choice_or_error(gl, &aspects, name)
            : NULL;
    if (!aspect)
        return;
    texture->reads_stencil = aspect->value;
    gl_forget_view(gl, texture);
}

static bool is_swizzle(const GlContext *gl, GLenum pname) {
    return !gl->options.webgl && pname >= GL_TEXTURE_SWIZZLE_R && pname <= GL_TEXTURE_SWIZZLE_A;
}

static void set_swizzle(GlContext *gl, GlTexture *texture, uint32_t channel, GLenum name) {
    const GlChoice *swizzle = gl_choice_or_error(gl, &swizzles, name);
    if (!swizzle)
        return;
    texture->swizzles[channel] = swizzle == &swizzle_rows[channel] ? SWIZZLE_NONE : swizzle->value;
    gl_forget_view(gl, texture);
}

static GLenum swizzle_name(const GlTexture *texture, uint32_t channel) {
    uint8_t swizzle = texture->swizzles[channel];
    return swizzle ? gl_choice_name(&swizzles, swizzle) : swizzle_rows[channel].name;
}

static void set_parameter(GlContext *gl, const char *call, GLenum target, GLenum pname, double param) {
    GlTexture *texture = gl_enter(gl, call) ? gl_bound_texture_or_error(gl, target) : NULL;
    if (!texture)
        return;
    if (gl_is_es3(gl) && (pname == GL_TEXTURE_BASE_LEVEL || pname == GL_TEXTURE_MAX_LEVEL))
        set_level_limit(gl, texture, pname, gl_round_parameter(param));
    else if (pname == GL_DEPTH_STENCIL_TEXTURE_MODE_WEBGL)
        set_aspect(gl, texture, (GLenum)gl_round_parameter(param));
    else if (is_swizzle(gl, pname))
        set_swizzle(gl, texture, pname - GL_TEXTURE_SWIZZLE_R, (GLenum)gl_round_parameter(param));
    else
        gl_set_sampling(gl, &texture->sampling, pname, param);
}

void gl_tex_parameteri(GlContext *gl, GLenum target, GLenum pname, int32_t param) {
    set_parameter(gl, "texParameteri", target, pname, param);
}

void gl_tex_parameterf(GlContext *gl, GLenum target, GLenum pname, float param) {
    set_parameter(gl, "texParameterf", target, pname, param);
}

GlValue gl_get_tex_parameter(GlContext *gl, GLenum target, GLenum pname) {
    const GlTexture *texture = gl_enter(gl, "getTexParameter") ? gl_bound_texture_or_error(gl, target) : NULL;
    if (!texture)
        return GL_NULL_VALUE;
    if (is_swizzle(gl, pname))
        return gl_int_value(swizzle_name(texture, pname - GL_TEXTURE_SWIZZLE_R));
    switch (gl_is_es3(gl) ? pname : GL_NONE) {
    case GL_TEXTURE_BASE_LEVEL:
        return gl_int_value(texture->base_level);
    case GL_TEXTURE_MAX_LEVEL:
        return gl_int_value(texture->max_level);
    case GL_TEXTURE_IMMUTABLE_FORMAT:
        return gl_bool_value(texture->immutable_levels);
    case GL_TEXTURE_IMMUTABLE_LEVELS:
        return gl_int_value(texture->immutable_levels);
    case GL_DEPTH_STENCIL_TEXTURE_MODE_WEBGL:
        return gl_check_enabled(gl, GL_EXT_STENCIL_TEXTURING, pname)
                   ? gl_int_value(gl_choice_name(&aspects, texture->reads_stencil))
                   : GL_NULL_VALUE;
    default:
        return gl_get_sampling(gl, &texture->sampling, pname);
    }
}
