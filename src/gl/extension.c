// Lists and enables extensions. What each one does is with the calls that it extends.
#include "gl/context.h"

#include <strings.h>

typedef enum Offer {
    NOWHERE,
    IN_BOTH,
    ONLY_IN_1,
    CORE_IN_2,
    ONLY_IN_2,
    IN_STACKGL,
} Offer;

static const struct {
    const char *name;
    uint32_t glsl;
    Offer offer;
} extensions[GL_UNAVAILABLE + 1] = {[GL_ES3] = {"WebGL 2"},
                                    [GL_NATIVE] = {"OpenGL ES"},
#define X(constant, name, glsl, offer) [GL_EXT_##constant] = {#name, glsl, offer},
                                    GL_EXTENSION_TABLE(X)
#undef X
};

// The DeviceFeature without which an extension is not offered.
static const uint32_t needs[GL_UNAVAILABLE + 1] = {
    [GL_EXT_BLEND_FUNC_EXTENDED] = DEVICE_SECOND_COLOR,
    [GL_EXT_CLIP_CONTROL] = DEVICE_CLIP_CONTROL,
    [GL_EXT_CLIP_CULL_DISTANCE] = DEVICE_DISTANCES,
    [GL_EXT_DEPTH_CLAMP] = DEVICE_DEPTH_CLAMP,
    [GL_EXT_FILTER_ANISOTROPIC] = DEVICE_ANISOTROPY,
    [GL_EXT_FLOAT_BLEND] = DEVICE_FLOAT_BLEND,
    [GL_EXT_MIRROR_CLAMP] = DEVICE_MIRROR_ONCE,
    [GL_EXT_NOPERSPECTIVE] = DEVICE_NOPERSPECTIVE,
    [GL_EXT_POLYGON_MODE] = DEVICE_OUTLINES,
    [GL_EXT_POLYGON_OFFSET_CLAMP] = DEVICE_OFFSET_LIMIT,
    [GL_EXT_TEXTURE_FLOAT_LINEAR] = DEVICE_FLOAT_FILTER,
};

// Extensions that their specifications enable along with another, for content that is older than they are.
static const struct {
    GlExtension cause, effect;
} implied[] = {
    {GL_EXT_TEXTURE_FLOAT, GL_EXT_COLOR_BUFFER_FLOAT},
    {GL_EXT_TEXTURE_HALF_FLOAT, GL_EXT_COLOR_BUFFER_HALF_FLOAT},
    {GL_EXT_COLOR_BUFFER_FLOAT, GL_EXT_FLOAT_BLEND},
    {GL_EXT_COLOR_BUFFER_FLOAT_2, GL_EXT_FLOAT_BLEND},
    {GL_EXT_COLOR_BUFFER_FLOAT_2, GL_EXT_COLOR_BUFFER_HALF_FLOAT}, // Whose formats are among its own.
    {GL_EXT_MULTI_DRAW, GL_EXT_INSTANCED_ARRAYS},
};

const char *gl_extension_name(GlExtension extension) {
    return extensions[extension].name;
}

uint32_t gl_glsl_extensions(const GlContext *gl) {
    uint32_t allowed = 0;
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++)
        if (gl_has(gl, extension) && gl_offers(gl, extension))
            allowed |= extensions[extension].glsl;
    return allowed;
}

static bool is_backed(const GlContext *gl, GlExtension extension) {
    return !(needs[extension] & ~gl_abilities(gl)->features);
}

bool gl_offers(const GlContext *gl, GlExtension extension) {
    Offer offer = gl->is_lost || !is_backed(gl, extension) ? NOWHERE : extensions[extension].offer;
    if (!gl->options.webgl) // OpenGL ES 3.0 keeps the extensions of 2.0.
        return offer != NOWHERE && offer != IN_STACKGL;
    switch (offer) {
    case NOWHERE:
        return false;
    case ONLY_IN_1:
    case CORE_IN_2:
        return !gl_is_es3(gl);
    case ONLY_IN_2:
        return gl_is_es3(gl);
    case IN_STACKGL:
        return gl->options.stackgl;
    case IN_BOTH:
        break;
    }
    return true;
}

const char *gl_supported_extension(const GlContext *gl, uint32_t index) {
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++)
        if (gl_offers(gl, extension) && index-- == 0)
            return extensions[extension].name;
    return NULL;
}

static void enable(GlContext *gl, GlExtension extension) {
    gl->extensions |= 1ULL << extension;
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        if (implied[i].cause == extension && is_backed(gl, implied[i].effect))
            enable(gl, implied[i].effect);
    gl_add_compressed_formats(gl, extension);
    // More textures and framebuffers may now be complete.
    gl_touch(gl, CHANGED_TEXTURES | CHANGED_TARGETS);
}

void gl_init_extensions(GlContext *gl) {
    bool is_native = !gl->options.webgl, is_es3 = gl->options.version == 2 || is_native;
    gl->extensions = 1ULL << GL_CORE | (uint64_t)is_es3 << GL_ES3 | (uint64_t)is_native << GL_NATIVE;
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++) {
        if (is_native && gl_offers(gl, extension))
            enable(gl, extension);
        else if (is_es3 && extensions[extension].offer == CORE_IN_2)
            gl->extensions |= 1ULL << extension;
    }
}

const char *gl_get_extension(GlContext *gl, Bytes name) {
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++) {
        const char *known = extensions[extension].name;
        if (!gl_offers(gl, extension) || strlen(known) != name.size ||
            strncasecmp(known, name.data, name.size) != 0)
            continue;
        if (!gl_has(gl, extension))
            enable(gl, extension);
        return known;
    }
    if (gl->inspector)
        gl_inspect_missing_extension(gl, name);
    return NULL;
}
