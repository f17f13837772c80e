// What a program is told and asked about its variables by name: attributes, outputs and captured varyings.
#include "gl/context.h"

enum {
    WEBGL_1_MAX_NAME_LENGTH = 256,
    WEBGL_2_MAX_NAME_LENGTH = 1024,
};

// ---- Attribute locations ----

// GLSL ES 1.00, 3.1.
static bool is_source_character(uint8_t character) {
    if (character >= '\t' && character <= '\r')
        return true;
    return character >= ' ' && character <= '~' && !strchr("\"$'@\\`", character);
}

bool gl_check_variable_name(GlContext *gl, Bytes name) {
    if (!gl->options.webgl)
        return true;
    size_t limit = gl_is_es3(gl) ? WEBGL_2_MAX_NAME_LENGTH : WEBGL_1_MAX_NAME_LENGTH;
    if (name.size > limit)
        return gl_error(gl, GL_INVALID_VALUE, "the name has %zu characters, more than the limit of %zu",
                        name.size, limit);
    for (size_t i = 0; i < name.size; i++)
        if (!is_source_character(((const uint8_t *)name.data)[i]))
            return gl_error(gl, GL_INVALID_VALUE,
                            "character %zu of the name '%.*s' is not in GLSL's character set", i + 1,
                            (int)name.size, (const char *)name.data);
    return true;
}

static bool starts_with(Bytes name, const char *prefix) {
    return name.size >= strlen(prefix) && memcmp(name.data, prefix, strlen(prefix)) == 0;
}

static bool is_named(Bytes name, const char *text) {
    return strlen(text) == name.size && starts_with(name, text);
}

static bool is_reserved(const GlContext *gl, Bytes name) {
    return starts_with(name, "gl_") ||
           (gl->options.webgl && (starts_with(name, "webgl_") || starts_with(name, "_webgl_")));
}

typedef struct BindingRequest {
    GlAttributeBindings *bindings;
    Bytes name;
    uint32_t location;
} BindingRequest;

static void record_binding(void *context) {
    const BindingRequest *request = context;
    GlAttributeBindings *bindings = request->bindings;
    Arena *arena = &bindings->arena;
    size_t *index = map_get(&bindings->indices, request->name);
    if (index) {
        bindings->list.items[*index].location = request->location;
        return;
    }
    // The binding enters the list last of all that can fail, and the map learns of it only then.
    const char *name = arena_string(arena, request->name.data, request->name.size);
    index = arena_copy(arena, &bindings->list.count, sizeof *index);
    void **entry = map_slot(arena, &bindings->indices, (Bytes){name, request->name.size});
    ARRAY_PUSH(arena, &bindings->list, (GlslBinding){name, request->location});
    *entry = index;
}

static void bind_location(GlContext *gl, GlAttributeBindings *bindings, Bytes name, uint32_t location) {
    if (!name.size)
        return;
    if (is_reserved(gl, name))
        gl_error(gl, GL_INVALID_OPERATION, "the name '%.*s' has a reserved prefix", (int)name.size,
                 (const char *)name.data);
    else if (!arena_try(&bindings->arena, record_binding, &(BindingRequest){bindings, name, location}))
        gl_memory_error(gl, "the variable's name");
}

void gl_bind_attrib_location(GlContext *gl, GlName program, uint32_t index, Bytes name) {
    GlProgram *object = gl_enter_program(gl, "bindAttribLocation", program);
    if (object && gl_check_variable_name(gl, name) && gl_check_attribute_index(gl, index))
        bind_location(gl, &object->bindings, name, index);
}

int32_t gl_get_attrib_location(GlContext *gl, GlName program, Bytes name) {
    const GlProgram *object = gl_enter_program(gl, "getAttribLocation", program);
    if (!object || !gl_check_variable_name(gl, name))
        return -1;
    const GlslProgram *glsl = object->executable.glsl;
    if (!glsl) {
        gl->missed_attribute =
            (GlMissedAttribute){.failure = object->failure ? object->failure : gl_next_root(gl)};
        gl_check_linked(gl, object);
        return -1;
    }
    for (uint32_t i = 0; i < glsl->attribute_count; i++)
        if (is_named(name, glsl->attributes[i].name))
            return (int32_t)glsl->attributes[i].location;
    gl_note_missing_attribute(gl, object, name);
    return -1;
}

// ---- Outputs ----

void gl_bind_frag_data_location_indexed(GlContext *gl, GlName program, uint32_t location, uint32_t index,
                                        Bytes name) {
    GlProgram *object = gl_enter_program(gl, "bindFragDataLocationIndexed", program);
    uint32_t limit = index ? GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS : GLSL_MAX_DRAW_BUFFERS;
    if (!object)
        return;
    if (index > gl_has(gl, GL_EXT_BLEND_FUNC_EXTENDED) || location >= limit)
        gl_error(gl, GL_INVALID_VALUE, "there is no output at location %u and index %u", location, index);
    else
        bind_location(gl, &object->output_bindings, name, index * GLSL_SECOND_COLOR + location);
}

// As a GlslOutput's location, or -1.
static int32_t find_output(GlContext *gl, const char *call, GlName program, Bytes name) {
    const GlExecutable *executable = gl_enter_executable(gl, call, program);
    if (!executable || !gl_check_variable_name(gl, name))
        return -1;
    uint32_t element = 0;
    bool has_index = gl_split_index(&name, &element);
    for (uint32_t i = 0; i < executable->glsl->output_count; i++) {
        const GlslOutput *output = &executable->glsl->outputs[i];
        if (is_named(name, output->name) && (!has_index || (output->is_array && element < output->length)))
            return (int32_t)(output->location + element);
    }
    return -1;
}

int32_t gl_get_frag_data_location(GlContext *gl, GlName program, Bytes name) {
    return find_output(gl, "getFragDataLocation", program, name) % GLSL_SECOND_COLOR;
}

int32_t gl_get_frag_data_index(GlContext *gl, GlName program, Bytes name) {
    int32_t place = find_output(gl, "getFragDataIndex", program, name);
    return place < 0 ? place : place / GLSL_SECOND_COLOR;
}

typedef struct CaptureRequest {
    GlCaptures captures;
    const Bytes *names;
} CaptureRequest;

static void record_captures(void *context) {
    CaptureRequest *request = context;
    GlCaptures *captures = &request->captures;
    captures->names = ARENA_ARRAY(&captures->arena, const char *, captures->count);
    for (size_t i = 0; i < captures->count; i++) {
        Bytes name = request->names[i];
        captures->names[i] = name.size ? arena_string(&captures->arena, name.data, name.size) : "";
    }
}

static bool check_captures(GlContext *gl, const Bytes *names, size_t count, GLenum mode) {
    if (mode != GL_INTERLEAVED_ATTRIBS && mode != GL_SEPARATE_ATTRIBS)
        return gl_enum_error(gl, mode, "INTERLEAVED_ATTRIBS or SEPARATE_ATTRIBS");
    if (mode == GL_SEPARATE_ATTRIBS && count > GLSL_MAX_CAPTURE_BUFFERS)
        return gl_error(gl, GL_INVALID_VALUE,
                        "%zu varyings are more than MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS (%d)", count,
                        GLSL_MAX_CAPTURE_BUFFERS);
    for (size_t i = 0; i < count; i++)
        if (!gl_check_variable_name(gl, names[i]))
            return false;
    return true;
}

void gl_transform_feedback_varyings(GlContext *gl, GlName program, const Bytes *names, size_t count,
                                    GLenum buffer_mode) {
    GlProgram *object = gl_enter_program(gl, "transformFeedbackVaryings", program);
    if (!object || !check_captures(gl, names, count, buffer_mode))
        return;
    CaptureRequest request = {{.count = count, .are_separate = buffer_mode == GL_SEPARATE_ATTRIBS}, names};
    if (!arena_try(&request.captures.arena, record_captures, &request)) {
        arena_free(&request.captures.arena);
        gl_memory_error(gl, "the varyings' names");
        return;
    }
    arena_free(&object->captures.arena);
    object->captures = request.captures;
}
