// Whether a texture is complete, and which of its levels a shader then sees (OpenGL ES 2.0, 3.7.10 and 3.8.2;
// OpenGL ES 3.0, 3.8.10 and 3.8.13).
#include "gl/context.h"

#include <stdarg.h>
#include <stdio.h>

GlLevelRun gl_mipmap_levels(const GlTexture *texture) {
    uint32_t base = texture->base_level, last = texture->max_level;
    if (texture->immutable_levels) {
        base = MIN(base, texture->immutable_levels - 1);
        last = CLAMP(last, base, texture->immutable_levels - 1);
    }
    if (base >= DEVICE_MAX_LEVELS || !gl_has_pixels(&texture->levels.faces[0][base].shape))
        return (GlLevelRun){0, 0};
    uint32_t count = gl_full_level_count(texture->levels.kind, &texture->levels.faces[0][base].shape);
    return (GlLevelRun){base, last < base ? 1 : MIN(count, last - base + 1)};
}

static bool can_sample(const GlContext *gl, const GlLevelShape *base, const DeviceTexture *device,
                       bool is_shadow) {
    bool is_clamped = device->wrap[0] == WRAP_CLAMP && device->wrap[1] == WRAP_CLAMP;
    if (!gl_is_es3(gl) && !gl_is_power_of_two(base->width, base->height) &&
        (device->mip_filter || !is_clamped))
        return false;
    bool is_filtered = device->mag_filter == FILTER_LINEAR || device->min_filter == FILTER_LINEAR ||
                       device->mip_filter == FILTER_LINEAR;
    return !is_filtered || is_shadow || gl_has(gl, base->format->filtering);
}

// Without a mipmap filter only the base level is needed, but texelFetch and textureSize reach the others if
// they agree with it.
static GlLevelRun visible_levels(const GlContext *gl, const GlTexture *texture, GlLevelRun all,
                                 bool is_mipmapped) {
    GlLevelRun none = {0, 0}, base = {all.base, 1};
    if (gl_limits_are_crossed(texture))
        return none;
    if ((is_mipmapped || gl_is_es3(gl)) && gl_levels_agree(&texture->levels, all))
        return all;
    return !is_mipmapped && gl_levels_agree(&texture->levels, base) ? base : none;
}

// An incomplete texture's view gets no image. False if there is no memory.
static bool add_image(GlContext *gl, GlTexture *texture, const GlSampling *sampling, GlTextureView *view) {
    GlLevels *levels = &texture->levels;
    GlLevelRun run = gl_mipmap_levels(texture);
    if (!run.count)
        return true;
    const GlLevelShape *base = &levels->faces[0][run.base].shape;
    DeviceTexture *device = &view->device;
    bool reads_stencil = texture->reads_stencil && format_info(base->format->pixel)->stencil_bits;
    bool is_shadow = gl_sampling_compares(sampling) && !gl_format_is_color(base->format) && !reads_stencil;
    view->format = base->format;
    view->texel = reads_stencil ? GLSL_UINT : gl_format_base(base->format->pixel);
    view->is_shadow = is_shadow;
    run = visible_levels(gl, texture, run, device->mip_filter);
    if (!run.count || !can_sample(gl, base, device, is_shadow))
        return true;
    if (!gl_gather_levels(gl, levels, run))
        return false;
    device->image = levels->chain;
    device->base_level = (uint8_t)(run.base - levels->chain_start);
    device->last_level = (uint8_t)(device->base_level + run.count - 1);
    device->depth_is_luminance = !gl_format_is_sized(base->format); // OES_depth_texture
    memcpy(device->swizzles, texture->swizzles, sizeof device->swizzles);
    device->reads_stencil = reads_stencil;
    return true;
}

PRINTF_LIKE(2, 3) static GlIncompleteness explain(const char *fix, const char *format, ...) {
    GlIncompleteness result;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result.cause, sizeof result.cause, format, arguments);
    va_end(arguments);
    (void)snprintf(result.fix, sizeof result.fix, "%s", fix);
    return result;
}

static GlIncompleteness explain_filter(const GlContext *gl, const GlFormat *format) {
    GlIncompleteness result =
        explain("set TEXTURE_MIN_FILTER and TEXTURE_MAG_FILTER to NEAREST",
                "its texture is incomplete: it has a LINEAR filter, which its format (%s, %s) does not allow",
                GL_NAME_OF(format->name), GL_NAME_OF(format->types[0]));
    if (gl_offers(gl, format->filtering))
        (void)snprintf(result.fix, sizeof result.fix,
                       "call getExtension('%s'), or set both filters to NEAREST",
                       gl_extension_name(format->filtering));
    return result;
}

GlIncompleteness gl_explain_incomplete(const GlContext *gl, const GlTexture *texture,
                                       const GlSampling *sampling) {
    GlLevelRun run = gl_mipmap_levels(texture);
    if (!run.count)
        return explain("fill it with texImage2D before the draw; for an image, once that has loaded",
                       "its texture has no pixels");
    if (!gl_levels_agree(&texture->levels, (GlLevelRun){run.base, 1}))
        return explain("give all six faces the same square size and format",
                       "its cube map is incomplete: a face is missing, or differs from the others");
    if (gl_limits_are_crossed(texture))
        return explain("keep TEXTURE_BASE_LEVEL at or below TEXTURE_MAX_LEVEL",
                       "its texture's base level is past its last");

    const GlLevelShape *base = &texture->levels.faces[0][run.base].shape;
    DeviceTexture device = gl_describe_sampling(sampling);
    GlEnumName filter = gl_enum_name(sampling->choices[GL_SAMPLING_MIN_FILTER]->name);
    bool wraps = device.wrap[0] != WRAP_CLAMP || device.wrap[1] != WRAP_CLAMP, mipmaps = device.mip_filter;
    if (!gl_is_es3(gl) && !gl_is_power_of_two(base->width, base->height) && (wraps || mipmaps))
        return explain(
            "set TEXTURE_WRAP_S and TEXTURE_WRAP_T to CLAMP_TO_EDGE and TEXTURE_MIN_FILTER to LINEAR, or "
            "resize the image",
            "its texture is %u by %u, not a power of two, and WebGL 1 cannot %s%s%s%s%s such a texture",
            base->width, base->height, wraps ? "REPEAT" : "", wraps && mipmaps ? " or " : "",
            mipmaps ? "mipmap (TEXTURE_MIN_FILTER is " : "", mipmaps ? filter.text : "", mipmaps ? ")" : "");
    if (mipmaps && !gl_levels_agree(&texture->levels, run))
        return explain("call generateMipmap after texImage2D, or set TEXTURE_MIN_FILTER to LINEAR",
                       "its texture is incomplete: TEXTURE_MIN_FILTER is %s, which needs mipmaps, and the %u "
                       "by %u texture does not have them all",
                       filter.text, base->width, base->height);
    return explain_filter(gl, base->format);
}

// A page hears of this from the inspector, which can tell whether it matters. A C program's callback does not
// run until the call is over, so the draw may go on.
static void warn_of_incomplete(GlContext *gl, const GlTexture *texture, const GlSampling *sampling) {
    GlIncompleteness why = gl_explain_incomplete(gl, texture, sampling);
    gl->clue = (GlFinding){.kind = "incomplete-texture", .fix = why.fix};
    gl_warn(gl, "a sampler reads black, because %s", why.cause);
}

const GlTextureView *gl_view_texture(GlContext *gl, GlTexture *texture, const GlSampling *sampling) {
    if (texture->view_stamp == sampling->stamp && texture->view_extensions == gl->extensions)
        return &texture->view;
    texture->view_stamp = 0;
    texture->view = (GlTextureView){.device = gl_describe_sampling(sampling)};
    if (!add_image(gl, texture, sampling, &texture->view))
        return NULL;
    texture->view_stamp = sampling->stamp;
    texture->view_extensions = gl->extensions;
    if (!gl->options.webgl && texture->view.format && !texture->view.device.image)
        warn_of_incomplete(gl, texture, sampling);
    return &texture->view;
}
