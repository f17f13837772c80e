// Program objects: their shaders, linking them, and what a link can be asked.
#include "gl/context.h"

#include <errno.h>
#include <stdlib.h>

static void release(GlContext *gl, void *object) {
    GlProgram *program = object;
    gl_release_executable(gl, &program->executable);
    for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++)
        gl_drop(gl, program->shaders[stage]);
    arena_free(&program->bindings.arena);
    arena_free(&program->output_bindings.arena);
    arena_free(&program->captures.arena);
    free(program->log);
}

const GlKind gl_program_kind = {"program", sizeof(GlProgram), release, NULL};

GlName gl_create_program(GlContext *gl) {
    return gl_create_object(gl, "createProgram", &gl_program_kind);
}

void gl_delete_program(GlContext *gl, GlName program) {
    gl_delete_object(gl, "deleteProgram", &gl_program_kind, program);
}

bool gl_is_program(GlContext *gl, GlName program) {
    return gl_is_object(gl, &gl_program_kind, program);
}

GlProgram *gl_enter_program(GlContext *gl, const char *call, GlName name) {
    return gl_enter(gl, call) ? gl_object_or_error(gl, &gl_program_kind, name) : NULL;
}

static bool is_linked(const GlProgram *program) {
    return program->executable.glsl && !program->is_relinked_in_vain;
}

bool gl_check_linked(GlContext *gl, const GlProgram *program) {
    if (is_linked(program))
        return true;
    gl->clue.cause = program->failure;
    if (!program->failure)
        gl->clue.fix = "call linkProgram first, once both shaders are attached";
    return gl_error(gl, GL_INVALID_OPERATION, "the program has not been linked, or its last link failed");
}

GlExecutable *gl_enter_executable(GlContext *gl, const char *call, GlName name) {
    GlProgram *program = gl_enter_program(gl, call, name);
    return program && gl_check_linked(gl, program) ? &program->executable : NULL;
}

const GlExecutable *gl_current_executable_or_error(GlContext *gl) {
    const GlProgram *program = gl->bound.program;
    if (!program) {
        gl_follows_from(gl, GL_TOPIC_PROGRAM);
        gl_error(gl, gl_undefined(gl), "no program is in use; call useProgram first");
        return NULL;
    }
    return program->executable.glsl || gl_check_linked(gl, program) ? &program->executable : NULL;
}

// ---- Shaders ----

void gl_attach_shader(GlContext *gl, GlName program, GlName shader) {
    GlProgram *owner = gl_enter_program(gl, "attachShader", program);
    GlShader *attached = owner ? gl_object_or_error(gl, &gl_shader_kind, shader) : NULL;
    if (!attached)
        return;
    if (owner->shaders[attached->stage])
        gl_error(gl, GL_INVALID_OPERATION, "the program already has a %s shader",
                 glsl_stage_name(attached->stage));
    else
        GL_REBIND(gl, owner->shaders[attached->stage], attached);
}

void gl_detach_shader(GlContext *gl, GlName program, GlName shader) {
    GlProgram *owner = gl_enter_program(gl, "detachShader", program);
    const GlShader *detached = owner ? gl_object_or_error(gl, &gl_shader_kind, shader) : NULL;
    if (!detached)
        return;
    if (owner->shaders[detached->stage] != detached)
        gl_error(gl, GL_INVALID_OPERATION, "the shader is not attached to the program");
    else
        GL_REBIND(gl, owner->shaders[detached->stage], NULL);
}

static GlValue list_shaders(const GlProgram *program) {
    GlValue list = {.kind = GL_VALUE_OBJECTS};
    for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++)
        if (program->shaders[stage])
            list.uints[list.count++] = program->shaders[stage]->object.name;
    return list;
}

GlValue gl_get_attached_shaders(GlContext *gl, GlName program) {
    const GlProgram *object = gl_enter_program(gl, "getAttachedShaders", program);
    return object ? list_shaders(object) : GL_NULL_VALUE;
}

// ---- Linking ----

// Why the shaders cannot be linked at all, or NULL.
static const char *find_unready_shader(const GlProgram *program) {
    static const char *const missing[] = {"ERROR: the program has no vertex shader\n",
                                          "ERROR: the program has no fragment shader\n"};
    static const char *const uncompiled[] = {
        "ERROR: the vertex shader has not been compiled successfully\n",
        "ERROR: the fragment shader has not been compiled successfully\n"};
    for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        if (!program->shaders[stage])
            return missing[stage];
        if (!program->shaders[stage]->compiled)
            return uncompiled[stage];
    }
    return NULL;
}

static const char *explain_refusal(const GlContext *gl) {
    if (gl->is_at_memory_limit)
        return GL_NO_ROOM_LOG;
    if (gl->device->refusal)
        return gl->device->refusal;
    return errno == ENOMEM
               ? "ERROR: there is no memory to compile the program\n"
               : "ERROR: the program is too large to compile: the limit is 1048576 instructions for "
                 "each shader, with its calls inlined\n";
}

// Returns the log, which may lie in the scratch arena.
static const char *link_shaders(GlContext *gl, const GlProgram *program, GlExecutable *executable) {
    const char *log = find_unready_shader(program);
    if (log)
        return log;
    GlslLinkOptions options = {
        .bindings = program->bindings.list.items,
        .binding_count = program->bindings.list.count,
        .outputs = program->output_bindings.list.items,
        .output_count = program->output_bindings.list.count,
        .captures = program->captures.names,
        .capture_count = program->captures.count,
        .captures_separately = program->captures.are_separate,
    };
    GlslProgram *glsl = glsl_link(&gl->scratch, program->shaders[GLSL_VERTEX]->compiled,
                                  program->shaders[GLSL_FRAGMENT]->compiled, &options, &log);
    return glsl && !gl_init_executable(gl, executable, glsl) ? explain_refusal(gl) : log;
}

static void report_failed_link(GlContext *gl, GlProgram *program, GLenum error) {
    GlFinding *clue = &gl->clue;
    clue->kind = "link";
    for (int stage = GLSL_STAGE_COUNT - 1; stage >= 0; stage--) {
        const GlShader *shader = program->shaders[stage];
        // The log's line is in whichever shader has the variable there.
        GlShaderPlace place = gl_place_in_shader(shader, program->log);
        if (place.column && !clue->shader.column)
            clue->shader = place;
        if (!shader)
            clue->fix = "attach one vertex shader and one fragment shader before linkProgram";
        else if (shader->failure)
            clue->cause = shader->failure;
        else if (!shader->compiled)
            clue->fix = "call shaderSource and compileShader on both shaders before linkProgram";
    }
    program->failure = gl_next_root(gl);
    gl_error(gl, error, "the program does not link:\n%s", program->log ? program->log : "");
}

void gl_link_program(GlContext *gl, GlName program) {
    GlProgram *object = gl_enter_program(gl, "linkProgram", program);
    if (!object)
        return;
    if (object->active_feedbacks) {
        gl_error(gl, GL_INVALID_OPERATION, "transform feedback is active with this program; end it first");
        return;
    }
    if (gl->bound.program == object)
        gl_touch(gl, CHANGED_PROGRAM);
    object->is_validated = false;
    GlExecutable fresh = {0};
    errno = 0;
    gl_replace_log(&object->log, link_shaders(gl, object, &fresh));
    GLenum error = gl_take_compiler_error(gl);
    arena_reset(&gl->scratch);
    object->is_relinked_in_vain = !fresh.glsl && !gl->options.webgl && object->object.holds;
    if (!object->is_relinked_in_vain) {
        gl_release_executable(gl, &object->executable);
        object->executable = fresh;
    }
    object->failure = 0;
    if (gl->inspector)
        gl_inspect_link(gl, object);
    if (!fresh.glsl)
        report_failed_link(gl, object, error);
}

void gl_use_program(GlContext *gl, GlName program) {
    GlObject *object;
    if (!gl_enter(gl, "useProgram") || !gl_check_bindable(gl, &gl_program_kind, program, &object))
        return;
    GlProgram *chosen = (GlProgram *)object;
    if ((chosen && !gl_check_linked(gl, chosen)) || !gl_check_not_capturing(gl) ||
        chosen == gl->bound.program)
        return;
    GL_REBIND(gl, gl->bound.program, chosen);
    gl_touch(gl, CHANGED_PROGRAM);
}

void gl_validate_program(GlContext *gl, GlName program) {
    GlProgram *object = gl_enter_program(gl, "validateProgram", program);
    if (!object)
        return;
    object->is_validated = is_linked(object) && !gl_find_unit_clash(&object->executable, &(GlUnitClash){0});
    if (is_linked(object) && !object->is_validated)
        gl_replace_log(&object->log, "ERROR: samplers of different types use the same texture unit\n");
}

// ---- Queries ----

// A program that is not linked has none of anything.
static const GlslProgram *reflection_of(const GlProgram *program) {
    static const GlslProgram nothing;
    return is_linked(program) ? program->executable.glsl : &nothing;
}

bool gl_check_active_index(GlContext *gl, uint32_t index, uint32_t count, const char *what) {
    return index < count || gl_error(gl, GL_INVALID_VALUE,
                                     "the index is %u, but the program has %u active %s", index, count, what);
}

GlActiveInfo gl_get_active_attrib(GlContext *gl, GlName program, uint32_t index) {
    const GlProgram *object = gl_enter_program(gl, "getActiveAttrib", program);
    if (!object || !gl_check_active_index(gl, index, reflection_of(object)->attribute_count, "attributes"))
        return (GlActiveInfo){0};
    gl_inspect_reflection(object);
    const GlslAttribute *attribute = &object->executable.glsl->attributes[index];
    return (GlActiveInfo){attribute->name, 1, gl_type_of(attribute->shape)->name};
}

GlActiveInfo gl_get_active_uniform(GlContext *gl, GlName program, uint32_t index) {
    const GlProgram *object = gl_enter_program(gl, "getActiveUniform", program);
    if (!object || !gl_check_active_index(gl, index, reflection_of(object)->uniform_count, "uniforms"))
        return (GlActiveInfo){0};
    gl_inspect_reflection(object);
    const GlslUniform *uniform = &object->executable.glsl->uniforms[index];
    return (GlActiveInfo){object->executable.active_names[index], (int32_t)uniform->length,
                          gl_type_of(uniform->shape)->name};
}

GlActiveInfo gl_get_transform_feedback_varying(GlContext *gl, GlName program, uint32_t index) {
    const GlExecutable *executable = gl_enter_executable(gl, "getTransformFeedbackVarying", program);
    if (!executable ||
        !gl_check_active_index(gl, index, executable->glsl->capture_count, "captured varyings"))
        return (GlActiveInfo){0};
    const GlslOutput *capture = &executable->glsl->captures[index];
    return (GlActiveInfo){capture->name, (int32_t)capture->length, gl_type_of(capture->shape)->name};
}

GlValue gl_get_program_info_log(GlContext *gl, GlName program) {
    const GlProgram *object = gl_enter_program(gl, "getProgramInfoLog", program);
    return object ? gl_string_value(object->log) : GL_NULL_VALUE;
}

static GlValue es3_parameter(GlContext *gl, const GlslProgram *glsl, GLenum pname) {
    switch (gl_is_es3(gl) ? pname : GL_NONE) {
    case GL_ACTIVE_UNIFORM_BLOCKS:
        return gl_int_value(glsl->block_count);
    case GL_TRANSFORM_FEEDBACK_BUFFER_MODE:
        return gl_int_value(glsl->captures_separately ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS);
    case GL_TRANSFORM_FEEDBACK_VARYINGS:
        return gl_int_value(glsl->capture_count);
    default:
        gl_enum_error(gl, pname, "a parameter of a program");
        return GL_NULL_VALUE;
    }
}

GlValue gl_get_program_parameter(GlContext *gl, GlName program, GLenum pname) {
    const GlProgram *object = gl_enter_program(gl, "getProgramParameter", program);
    if (!object)
        return GL_NULL_VALUE;
    switch (pname) {
    case GL_ACTIVE_ATTRIBUTES:
        return gl_int_value(reflection_of(object)->attribute_count);
    case GL_ACTIVE_UNIFORMS:
        return gl_int_value(reflection_of(object)->uniform_count);
    case GL_ATTACHED_SHADERS:
        return gl_int_value(list_shaders(object).count);
    case GL_DELETE_STATUS:
        return gl_bool_value(object->object.is_deleted);
    case GL_LINK_STATUS:
        return gl_bool_value(is_linked(object));
    case GL_VALIDATE_STATUS:
        return gl_bool_value(object->is_validated);
    case GL_PROGRAM_BINARY_LENGTH:
    case GL_PROGRAM_BINARY_RETRIEVABLE_HINT:
        return gl_check_enabled(gl, GL_NATIVE, pname)
                   ? gl_int_value(pname != GL_PROGRAM_BINARY_LENGTH && object->wants_binary)
                   : GL_NULL_VALUE;
    default:
        return es3_parameter(gl, reflection_of(object), pname);
    }
}

// The hint can be read back, but there are no binary formats.
void gl_program_parameteri(GlContext *gl, GlName program, GLenum pname, int32_t value) {
    GlProgram *object = gl_enter_program(gl, "programParameteri", program);
    if (!object)
        return;
    if (pname != GL_PROGRAM_BINARY_RETRIEVABLE_HINT)
        gl_enum_error(gl, pname, "PROGRAM_BINARY_RETRIEVABLE_HINT");
    else if (value != GL_FALSE && value != GL_TRUE)
        gl_error(gl, GL_INVALID_VALUE, "the hint %d is not TRUE or FALSE", value);
    else
        object->wants_binary = value;
}
