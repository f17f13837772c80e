// What a program can ask of a context, where OpenGL ES has more to say than WebGL or says it otherwise.
#include "gl/value.h"
#include "gles/calls.h"
#include "gles/extension.h"

#include <stdlib.h>

static const struct {
    const char *name;
    GlExtension needed;
} extensions[] = {
#define X(name, needed) {"GL_" #name, needed},
    GLES_EXTENSION_TABLE(X)
#undef X
};

// ---- Errors ----

GLenum gles_get_error(GlesContext *es) {
    GLenum error = gl_get_error(es->gl);
    return error == GL_CONTEXT_LOST_WEBGL ? GL_CONTEXT_LOST : error;
}

// It is told once, since a new context can be made at once. Which of a group's contexts was at fault is not
// known.
GLenum gles_get_graphics_reset_status(GlesContext *es) {
    if (!gl_is_context_lost(es->gl) || !es->options.notifies_of_reset || es->has_told_of_reset)
        return GL_NO_ERROR;
    es->has_told_of_reset = true;
    return GL_UNKNOWN_CONTEXT_RESET_EXT;
}

// ---- Strings ----

// NULL past the last.
static const char *extension_at(const GlContext *gl, uint32_t index) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if ((extensions[i].needed == GL_CORE || gl_offers(gl, extensions[i].needed)) && index-- == 0)
            return extensions[i].name;
    return NULL;
}

static uint32_t count_extensions(const GlContext *gl) {
    uint32_t count = 0;
    while (extension_at(gl, count))
        count++;
    return count;
}

char *gles_join_extensions(const GlContext *gl) {
#define X(name, needed) "GL_" #name " "
    char *list = malloc(sizeof(GLES_EXTENSION_TABLE(X))), *end = list;
#undef X
    for (uint32_t i = 0; list && extension_at(gl, i); i++)
        end = stpcpy(stpcpy(end, extension_at(gl, i)), " ");
    return list;
}

const char *gles_get_string(GlesContext *es, GLenum name) {
    switch (name) {
    case GL_EXTENSIONS:
        return es->group->extensions;
    case GL_VERSION:
        return "OpenGL ES 3.0 Rastra " RASTRA_VERSION;
    case GL_SHADING_LANGUAGE_VERSION:
        return "OpenGL ES GLSL ES 3.00";
    case GL_RENDERER:
    case GL_VENDOR: {
        GlValue value = gl_get_parameter(es->gl, name); // These two are terminated, and last.
        return value.kind == GL_VALUE_STRING ? value.string.data : NULL;
    }
    default:
        gl_enum_error(es->gl, name, "the name of a string");
        return NULL;
    }
}

const char *gles_get_stringi(GlesContext *es, GLenum name, uint32_t index) {
    const char *extension = name == GL_EXTENSIONS ? extension_at(es->gl, index) : NULL;
    if (name != GL_EXTENSIONS)
        gl_enum_error(es->gl, name, "EXTENSIONS");
    else if (!extension)
        gl_error(es->gl, GL_INVALID_VALUE, "the index %u is not below NUM_EXTENSIONS (%u)", index,
                 count_extensions(es->gl));
    return extension;
}

// ---- Capabilities ----

static bool is_of_debugging(GLenum capability) {
    return capability == GL_DEBUG_OUTPUT_KHR || capability == GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR;
}

static bool *debug_flag(GlesContext *es, GLenum capability) {
    return capability == GL_DEBUG_OUTPUT_KHR ? &es->debug.is_on : &es->debug.is_synchronous;
}

static void set_capability(GlesContext *es, GLenum capability, bool enabled) {
    if (is_of_debugging(capability))
        *debug_flag(es, capability) = enabled;
    else
        (enabled ? gl_enable : gl_disable)(es->gl, capability);
}

void gles_enable(GlesContext *es, GLenum capability) {
    set_capability(es, capability, true);
}

void gles_disable(GlesContext *es, GLenum capability) {
    set_capability(es, capability, false);
}

bool gles_is_enabled(GlesContext *es, GLenum capability) {
    return is_of_debugging(capability) ? *debug_flag(es, capability) : gl_is_enabled(es->gl, capability);
}

void gles_viewport(GlesContext *es, int32_t x, int32_t y, int32_t width, int32_t height) {
    es->options.on_viewport(es->options.user, es->gl, width, height);
    gl_viewport(es->gl, x, y, width, height);
}

// ---- Parameters ----

static const struct {
    GLenum name;
    int32_t value;
} constants[] = {
    {GL_MAJOR_VERSION, 3},
    {GL_MINOR_VERSION, 0},
    {GL_SHADER_COMPILER, GL_TRUE},
    {GL_NUM_SHADER_BINARY_FORMATS, 0},
    {GL_NUM_PROGRAM_BINARY_FORMATS, 0},
    {GL_MAX_DEBUG_MESSAGE_LENGTH_KHR, GLES_MAX_MESSAGE_LENGTH},
    {GL_MAX_DEBUG_LOGGED_MESSAGES_KHR, GLES_MAX_LOGGED_MESSAGES},
    {GL_MAX_DEBUG_GROUP_STACK_DEPTH_KHR, GLES_MAX_GROUP_DEPTH},
    {GL_MAX_LABEL_LENGTH_KHR, GLES_MAX_LABEL_LENGTH},
};

static GlValue get_parameter(GlesContext *es, GLenum pname) {
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].name == pname)
            return gl_int_value(constants[i].value);
    const GlesMessages *log = &es->debug.log;
    switch (pname) {
    case GL_NUM_EXTENSIONS:
        return gl_int_value(count_extensions(es->gl));
    case GL_NUM_COMPRESSED_TEXTURE_FORMATS:
        return gl_int_value(gl_get_parameter(es->gl, GL_COMPRESSED_TEXTURE_FORMATS).count);
    case GL_SHADER_BINARY_FORMATS:
    case GL_PROGRAM_BINARY_FORMATS:
        return (GlValue){GL_VALUE_INTS};
    case GL_CONTEXT_ROBUST_ACCESS_EXT:
        return gl_bool_value(es->options.is_robust);
    case GL_RESET_NOTIFICATION_STRATEGY_EXT:
        return gl_int_value(es->options.notifies_of_reset ? GL_LOSE_CONTEXT_ON_RESET_EXT
                                                          : GL_NO_RESET_NOTIFICATION_EXT);
    case GL_DEBUG_OUTPUT_KHR:
    case GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR:
        return gl_bool_value(gles_is_enabled(es, pname));
    case GL_DEBUG_GROUP_STACK_DEPTH_KHR:
        return gl_int_value(es->debug.depth + 1);
    case GL_DEBUG_LOGGED_MESSAGES_KHR:
        return gl_int_value((int64_t)log->count);
    case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH_KHR:
        return gl_int_value(log->count ? (int64_t)strlen(log->items[0].text) + 1 : 0);
    default:
        return gl_get_parameter(es->gl, pname);
    }
}

// Colours and depths become integers by spreading -1 to 1 over all of them.
static void spread(GlValue *value) {
    float *items = value->kind == GL_VALUE_FLOAT ? &value->real : value->floats;
    for (uint32_t i = 0; value->kind != GL_VALUE_NULL && i < MAX(value->count, 1); i++)
        items[i] = CLAMP(items[i], -1, 1) * 0x1p31F;
}

void gles_get(GlesContext *es, GLenum pname, GlesType type, void *to) {
    GlValue value = get_parameter(es, pname);
    bool is_normalized = pname == GL_COLOR_CLEAR_VALUE || pname == GL_BLEND_COLOR ||
                         pname == GL_DEPTH_RANGE || pname == GL_DEPTH_CLEAR_VALUE;
    if (is_normalized && (type == GLES_INT || type == GLES_INT64))
        spread(&value);
    if (value.kind == GL_VALUE_STRING)
        gl_enum_error(es->gl, pname, "a number, but a string for glGetString");
    else
        gles_store(es, value, type, to);
}

GlValue gles_get_internalformat(GlesContext *es, GLenum target, GLenum format, GLenum pname) {
    if (pname != GL_NUM_SAMPLE_COUNTS)
        return gl_get_internalformat_parameter(es->gl, target, format, pname);
    GlValue samples = gl_get_internalformat_parameter(es->gl, target, format, GL_SAMPLES);
    return samples.kind == GL_VALUE_NULL ? samples : gl_int_value(samples.count);
}

void gles_get_vertex_attrib_pointerv(GlesContext *es, uint32_t index, GLenum pname, void **pointer) {
    int64_t offset = gl_get_vertex_attrib_offset(es->gl, index, pname);
    if (pointer && index < GLSL_MAX_ATTRIBUTES && pname == GL_VERTEX_ATTRIB_ARRAY_POINTER)
        *pointer = gl_offset_as_pointer(offset);
}
