// Shaders and programs as C sees them: strings in pieces, and their lengths as parameters.
#include "gl/value.h"
#include "gles/calls.h"

#include <stdlib.h>

// With the terminator, unless it is empty. An error stays one.
static GlValue length_of(GlValue string) {
    if (string.kind != GL_VALUE_STRING)
        return string;
    return gl_int_value(string.string.size ? (int64_t)string.string.size + 1 : 0);
}

static GlValue active_name(GlActiveInfo info) {
    return gl_string_value(info.name);
}

// ---- Shaders ----

// Many programs count the terminator in a length.
static size_t piece_length(const char *const *strings, const int32_t *lengths, int32_t index) {
    if (!strings[index])
        return 0;
    return lengths && lengths[index] >= 0 ? strnlen(strings[index], (size_t)lengths[index])
                                          : strlen(strings[index]);
}

void gles_shader_source(GlesContext *es, GlName shader, int32_t count, const char *const *strings,
                        const int32_t *lengths) {
    if (count && !strings) {
        gl_error(es->gl, GL_INVALID_VALUE, "the list of strings is null");
        return;
    }
    size_t size = 0;
    for (int32_t i = 0; i < count; i++)
        size += piece_length(strings, lengths, i);
    char *source = malloc(size + 1), *end = source;
    if (!source) {
        gl_memory_error(es->gl, "the shader's source");
        return;
    }
    for (int32_t i = 0; i < count; i++)
        if (strings[i])
            end = mempcpy(end, strings[i], piece_length(strings, lengths, i));
    gl_shader_source(es->gl, shader, (Bytes){source, size});
    free(source);
}

void gles_get_shader_precision_format(GlesContext *es, GLenum shader_type, GLenum precision_type,
                                      int32_t *range, int32_t *precision) {
    GlPrecisionFormat format = gl_get_shader_precision_format(es->gl, shader_type, precision_type);
    if (!format.is_valid)
        return;
    gles_store(es, gl_array_value(GL_VALUE_INTS, (int32_t[]){format.range_min, format.range_max}, 2),
               GLES_INT, range);
    gles_store(es, gl_int_value(format.precision), GLES_INT, precision);
}

GlValue gles_get_shader(GlesContext *es, GlName shader, GLenum pname) {
    if (pname == GL_INFO_LOG_LENGTH)
        return length_of(gl_get_shader_info_log(es->gl, shader));
    if (pname == GL_SHADER_SOURCE_LENGTH)
        return length_of(gl_get_shader_source(es->gl, shader));
    return gl_get_shader_parameter(es->gl, shader, pname);
}

// ---- Programs ----

// `list` is the parameter that counts them.
static GlValue name_in_list(GlContext *gl, GlName program, GLenum list, uint32_t index) {
    switch (list) {
    case GL_ACTIVE_ATTRIBUTES:
        return active_name(gl_get_active_attrib(gl, program, index));
    case GL_ACTIVE_UNIFORMS:
        return active_name(gl_get_active_uniform(gl, program, index));
    case GL_TRANSFORM_FEEDBACK_VARYINGS:
        return active_name(gl_get_transform_feedback_varying(gl, program, index));
    default:
        return gl_get_active_uniform_block_name(gl, program, index);
    }
}

static GlValue longest_name(GlContext *gl, GlName program, GLenum list) {
    GlValue count = gl_get_program_parameter(gl, program, list);
    if (count.kind == GL_VALUE_NULL)
        return count;
    int64_t longest = 0;
    for (uint32_t i = 0; i < count.integer; i++) {
        int64_t length = length_of(name_in_list(gl, program, list, i)).integer;
        longest = MAX(longest, length);
    }
    return gl_int_value(longest);
}

GlValue gles_get_program(GlesContext *es, GlName program, GLenum pname) {
    switch (pname) {
    case GL_INFO_LOG_LENGTH:
        return length_of(gl_get_program_info_log(es->gl, program));
    case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH:
        return longest_name(es->gl, program, GL_ACTIVE_ATTRIBUTES);
    case GL_ACTIVE_UNIFORM_MAX_LENGTH:
        return longest_name(es->gl, program, GL_ACTIVE_UNIFORMS);
    case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH:
        return longest_name(es->gl, program, GL_ACTIVE_UNIFORM_BLOCKS);
    case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH:
        return longest_name(es->gl, program, GL_TRANSFORM_FEEDBACK_VARYINGS);
    default:
        return gl_get_program_parameter(es->gl, program, pname);
    }
}

GlValue gles_get_active_uniform_block(GlesContext *es, GlName program, uint32_t index, GLenum pname) {
    if (pname == GL_UNIFORM_BLOCK_NAME_LENGTH)
        return length_of(gl_get_active_uniform_block_name(es->gl, program, index));
    return gl_get_active_uniform_block_parameter(es->gl, program, index, pname);
}

void gles_get_active_uniformsiv(GlesContext *es, GlName program, int32_t count, const uint32_t *indices,
                                GLenum pname, int32_t *results) {
    bool wants_lengths = pname == GL_UNIFORM_NAME_LENGTH;
    GlValue list = gl_get_active_uniforms(es->gl, program, indices, (size_t)count,
                                          wants_lengths ? GL_UNIFORM_SIZE : pname);
    gles_store(es, list, GLES_INT, results);
    for (uint32_t i = 0; wants_lengths && results && i < list.count; i++)
        results[i] =
            (int32_t)length_of(name_in_list(es->gl, program, GL_ACTIVE_UNIFORMS, indices[i])).integer;
}

// For free().
static Bytes *measure_names_or_error(GlesContext *es, int32_t count, const char *const *names) {
    Bytes *measured = malloc((size_t)MAX(count, 1) * sizeof *measured);
    if (!measured)
        gl_memory_error(es->gl, "the names");
    for (int32_t i = 0; measured && i < count; i++)
        measured[i] = gles_text(names[i]);
    return measured;
}

void gles_get_uniform_indices(GlesContext *es, GlName program, int32_t count, const char *const *names,
                              uint32_t *indices) {
    Bytes *measured = measure_names_or_error(es, count, names);
    if (measured)
        gles_store(es, gl_get_uniform_indices(es->gl, program, measured, (size_t)count), GLES_UINT, indices);
    free(measured);
}

void gles_transform_feedback_varyings(GlesContext *es, GlName program, int32_t count,
                                      const char *const *names, GLenum mode) {
    Bytes *measured = measure_names_or_error(es, count, names);
    if (measured)
        gl_transform_feedback_varyings(es->gl, program, measured, (size_t)count, mode);
    free(measured);
}

// ---- Binaries. Compiling takes less time than reading one from a disk would. ----

void gles_refuse_binary(GlesContext *es, GLenum format) {
    gl_enum_error(es->gl, format, "a binary format, of which there are none");
}

void gles_get_program_binary(GlesContext *es, GlName program, int32_t *length) {
    if (gl_get_program_parameter(es->gl, program, GL_LINK_STATUS).kind == GL_VALUE_NULL)
        return;
    gles_store(es, gl_int_value(0), GLES_INT, length);
    gl_error(es->gl, GL_INVALID_OPERATION, "there are no binary formats");
}
