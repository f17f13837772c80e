// Shader objects: their source, and compiling it.
#include "gl/context.h"
#include "glsl/tree.h"

#include <errno.h>
#include <stdlib.h>

static const GlChoice stage_rows[] = {
    {GL_VERTEX_SHADER, GLSL_VERTEX, GL_CORE},
    {GL_FRAGMENT_SHADER, GLSL_FRAGMENT, GL_CORE},
};
static const GlChoices stages = GL_CHOICES("VERTEX_SHADER or FRAGMENT_SHADER", stage_rows);

// The value tells whether it is an integer type.
static const GlChoice precision_rows[] = {
    {GL_LOW_FLOAT, false, GL_CORE}, {GL_MEDIUM_FLOAT, false, GL_CORE}, {GL_HIGH_FLOAT, false, GL_CORE},
    {GL_LOW_INT, true, GL_CORE},    {GL_MEDIUM_INT, true, GL_CORE},    {GL_HIGH_INT, true, GL_CORE},
};
static const GlChoices precisions = GL_CHOICES("a precision type", precision_rows);

void gl_replace_log(char **log, const char *text) {
    free(*log);
    *log = *text ? strdup(text) : NULL;
}

size_t gl_tree_size(const GlslShader *compiled) {
    return compiled ? compiled->arena.size : 0;
}

GLenum gl_take_compiler_error(GlContext *gl) {
    bool lacked_memory = errno == ENOMEM || gl->is_at_memory_limit;
    gl->is_at_memory_limit = false;
    return lacked_memory ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
}

static void set_compiled(GlContext *gl, GlShader *shader, GlslShader *compiled) {
    gl->shared->memory_size += gl_tree_size(compiled) - gl_tree_size(shader->compiled);
    glsl_shader_release(shader->compiled);
    shader->compiled = compiled;
}

static void release(GlContext *gl, void *object) {
    GlShader *shader = object;
    set_compiled(gl, shader, NULL);
    gl->shared->memory_size -= shader->source_size;
    free(shader->source);
    free(shader->log);
}

const GlKind gl_shader_kind = {"shader", sizeof(GlShader), release, NULL};

GlName gl_create_shader(GlContext *gl, GLenum type) {
    if (!gl_enter(gl, "createShader"))
        return GL_FOREIGN_NAME;
    const GlChoice *stage = gl_choice_or_error(gl, &stages, type);
    GlShader *shader = stage ? gl_new_object_or_error(gl, &gl_shader_kind) : NULL;
    if (!shader)
        return 0;
    shader->stage = stage->value;
    return shader->object.name;
}

void gl_delete_shader(GlContext *gl, GlName shader) {
    gl_delete_object(gl, "deleteShader", &gl_shader_kind, shader);
}

bool gl_is_shader(GlContext *gl, GlName shader) {
    return gl_is_object(gl, &gl_shader_kind, shader);
}

static GlShader *enter_shader(GlContext *gl, const char *call, GlName name) {
    return gl_enter(gl, call) ? gl_object_or_error(gl, &gl_shader_kind, name) : NULL;
}

void gl_shader_source(GlContext *gl, GlName shader, Bytes source) {
    GlShader *object = enter_shader(gl, "shaderSource", shader);
    if (!object)
        return;
    char *copy = NULL;
    if (source.size) {
        copy = gl_has_room(gl, source.size) ? malloc(source.size) : NULL;
        if (!copy) {
            gl_memory_error(gl, "the shader's source");
            return;
        }
        memcpy(copy, source.data, source.size);
    }
    gl->shared->memory_size += source.size - object->source_size;
    free(object->source);
    object->source = copy;
    object->source_size = source.size;
}

static Bytes source_of(const GlShader *shader) {
    return (Bytes){shader->source ? shader->source : "", shader->source_size};
}

void gl_compile_shader(GlContext *gl, GlName shader) {
    GlShader *object = enter_shader(gl, "compileShader", shader);
    if (!object)
        return;
    GlslOptions options = {.es3 = gl_is_es3(gl),
                           .webgl = gl->options.webgl,
                           .extensions = gl_glsl_extensions(gl),
                           .limits = gl_abilities(gl)->shaders};
    const char *log;
    set_compiled(gl, object, NULL);
    errno = 0;
    GlslShader *compiled = glsl_compile(&gl->scratch, object->stage, source_of(object), &options, &log);
    if (compiled && !gl_has_room(gl, gl_tree_size(compiled))) {
        glsl_shader_release(compiled);
        compiled = NULL;
        log = GL_NO_ROOM_LOG;
    }
    GLenum error = gl_take_compiler_error(gl);
    set_compiled(gl, object, compiled);
    gl_replace_log(&object->log, log);
    arena_reset(&gl->scratch);
    object->failure = object->compiled ? 0 : gl_next_root(gl);
    if (object->compiled)
        return;
    gl->clue = (GlFinding){.kind = "compile",
                           .fix = gl_advice_on_source(source_of(object)),
                           .shader = gl_place_in_shader(object, object->log)};
    gl_error(gl, error, "the %s shader does not compile:\n%s", glsl_stage_name(object->stage),
             object->log ? object->log : "");
}

GlValue gl_get_shader_info_log(GlContext *gl, GlName shader) {
    const GlShader *object = enter_shader(gl, "getShaderInfoLog", shader);
    return object ? gl_string_value(object->log) : GL_NULL_VALUE;
}

GlValue gl_get_shader_source(GlContext *gl, GlName shader) {
    const GlShader *object = enter_shader(gl, "getShaderSource", shader);
    return object ? (GlValue){.kind = GL_VALUE_STRING, .string = source_of(object)} : GL_NULL_VALUE;
}

GlValue gl_get_translated_shader_source(GlContext *gl, GlName shader) {
    const GlShader *object = gl_enter_extension(gl, "getTranslatedShaderSource", GL_EXT_DEBUG_SHADERS)
                                 ? gl_object_or_error(gl, &gl_shader_kind, shader)
                                 : NULL;
    if (!object || !object->compiled)
        return gl_string_value("");
    arena_reset(&gl->scratch);
    const char *text = glsl_translated_source(&gl->scratch, object->compiled);
    if (!text)
        gl_memory_error(gl, "the translated source");
    return gl_string_value(text);
}

GlValue gl_get_shader_parameter(GlContext *gl, GlName shader, GLenum pname) {
    const GlShader *object = enter_shader(gl, "getShaderParameter", shader);
    if (!object)
        return GL_NULL_VALUE;
    switch (pname) {
    case GL_COMPILE_STATUS:
        return gl_bool_value(object->compiled != NULL);
    case GL_DELETE_STATUS:
        return gl_bool_value(object->object.is_deleted);
    case GL_SHADER_TYPE:
        return gl_int_value(stages.rows[object->stage].name);
    default:
        gl_enum_error(gl, pname, "COMPILE_STATUS, DELETE_STATUS or SHADER_TYPE");
        return GL_NULL_VALUE;
    }
}

// Every precision is that of a 32-bit float or integer.
GlPrecisionFormat gl_get_shader_precision_format(GlContext *gl, GLenum shader_type, GLenum precision_type) {
    if (!gl_enter(gl, "getShaderPrecisionFormat") || !gl_choice_or_error(gl, &stages, shader_type))
        return (GlPrecisionFormat){0};
    const GlChoice *precision = gl_choice_or_error(gl, &precisions, precision_type);
    if (!precision)
        return (GlPrecisionFormat){0};
    return precision->value ? (GlPrecisionFormat){true, 31, 30, 0} : (GlPrecisionFormat){true, 127, 127, 23};
}
