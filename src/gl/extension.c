// Lists and enables extensions. What each one does is with the calls that it extends.
#include "gl/context.h"

#include <strings.h>

static const struct {
    const char *name;
    uint32_t glsl;
} extensions[GL_EXTENSION_COUNT] = {
#define X(constant, name, glsl) [GL_EXT_##constant] = {#name, glsl},
    GL_EXTENSION_TABLE(X)
#undef X
};

// Extensions that their specifications enable along with another, for content that is older than they are.
static const struct {
    GlExtension cause, effect;
} implied[] = {
    {GL_EXT_TEXTURE_FLOAT, GL_EXT_COLOR_BUFFER_FLOAT},
    {GL_EXT_TEXTURE_HALF_FLOAT, GL_EXT_COLOR_BUFFER_HALF_FLOAT},
    {GL_EXT_COLOR_BUFFER_FLOAT, GL_EXT_FLOAT_BLEND}, // After the row that may enable its cause.
};

const char *gl_extension_name(GlExtension extension) {
    return extensions[extension].name;
}

uint32_t gl_glsl_extensions(const GlContext *gl) {
    uint32_t allowed = 0;
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++)
        if (gl_has(gl, extension))
            allowed |= extensions[extension].glsl;
    return allowed;
}

static bool is_offered(const GlContext *gl, GlExtension extension) {
    if (gl->is_lost || extension == GL_CORE)
        return false;
    return gl->options.stackgl ||
           (extension != GL_EXT_DESTROY_CONTEXT && extension != GL_EXT_RESIZE_DRAWING_BUFFER);
}

const char *gl_supported_extension(const GlContext *gl, uint32_t index) {
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++)
        if (is_offered(gl, extension) && index-- == 0)
            return extensions[extension].name;
    return NULL;
}

static void enable(GlContext *gl, GlExtension extension) {
    gl->extensions |= 1ULL << extension;
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        if (gl_has(gl, implied[i].cause))
            gl->extensions |= 1ULL << implied[i].effect;
    // More textures and framebuffers may now be complete.
    gl_touch(gl, CHANGED_TEXTURES | CHANGED_TARGETS);
}

const char *gl_get_extension(GlContext *gl, Bytes name) {
    for (GlExtension extension = 0; extension < GL_EXTENSION_COUNT; extension++) {
        const char *known = extensions[extension].name;
        if (!is_offered(gl, extension) || strlen(known) != name.size ||
            strncasecmp(known, name.data, name.size) != 0)
            continue;
        if (!gl_has(gl, extension))
            enable(gl, extension);
        return known;
    }
    return NULL;
}
