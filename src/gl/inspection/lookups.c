// Names that were asked for and not found. Most are probes, or name what a shader has stopped using. One is a
// mistake if it is nearly the name of a uniform that nobody asks for, or if something is left without a
// value.
#include "gl/inspection/inspector.h"
#include "glsl/log.h"

#include <stdio.h>

enum {
    NAME_SIZE = 128,
    SENTENCE_SIZE = 512,
};

typedef struct Name {
    char text[NAME_SIZE];
} Name;

// Without its index, if it ends in one.
static Name name_of(Bytes bytes) {
    Name name;
    uint32_t index;
    gl_split_index(&bytes, &index);
    (void)snprintf(name.text, sizeof name.text, "%.*s", (int)MIN(bytes.size, NAME_SIZE),
                   bytes.size ? (const char *)bytes.data : "");
    return name;
}

// The variable that a name starts with, in either shader.
static const GlslVariable *find_declaration(const GlslProgram *glsl, const char *name) {
    size_t length = strcspn(name, "[.");
    for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        for (uint32_t id = 0; id < glsl->shaders[stage]->variable_count; id++) {
            const GlslVariable *variable = glsl->shaders[stage]->variables[id];
            if (variable->storage >= GLSL_STORAGE_UNIFORM && strlen(variable->name) == length &&
                memcmp(variable->name, name, length) == 0)
                return variable;
        }
    }
    return NULL;
}

// The index of the uniform, among those that have not been asked for, that the name is nearest to.
static uint32_t find_near_uniform(const GlContext *gl, const GlExecutable *executable, const char *name) {
    Suggestion suggestion = {.word = name};
    uint32_t nearest = GLSL_NOWHERE;
    for (uint32_t i = 0; i < executable->glsl->uniform_count; i++) {
        const char *candidate = executable->glsl->uniforms[i].name;
        if (executable->first_slots[i] != GLSL_NOWHERE &&
            !gl_setter_of(gl, GL_SET_LOCATION, &executable->notes->identity, i))
            glsl_suggest(&suggestion, candidate);
        if (suggestion.best == candidate)
            nearest = i;
    }
    return nearest;
}

// Lookups have no link to lapse with, so their index tells the link and the uniform apart.
static uint32_t index_of(const GlLinkNotes *link, uint32_t uniform) {
    return (uint32_t)hash_bytes((Bytes){(uint32_t[]){link->identity.serial, uniform}, 2 * sizeof uniform});
}

// Whether the name is one that the other call gives the location of. Some scripts try both calls, so this
// counts only if they gave up, or left an attribute unfed.
static bool note_wrong_call(GlContext *gl, const GlExecutable *executable, const char *name,
                            bool wants_uniform) {
    const GlslProgram *glsl = executable->glsl;
    bool is_other = false;
    for (uint32_t i = 0; i < (wants_uniform ? glsl->attribute_count : glsl->uniform_count); i++)
        is_other |= strcmp(wants_uniform ? glsl->attributes[i].name : glsl->uniforms[i].name, name) == 0;
    if (!is_other)
        return false;
    char message[SENTENCE_SIZE];
    (void)snprintf(message, sizeof message,
                   wants_uniform ? "getUniformLocation gave null, because '%s' is an attribute, not a uniform"
                                 : "getAttribLocation gave -1, because '%s' is a uniform, not an attribute",
                   name);
    GlSuspicion *suspicion =
        gl_raise(gl, NULL, executable->notes->identity.serial, GL_IF_IDLE,
                 (GlFinding){.kind = "wrong-lookup",
                             .message = message,
                             .fix = wants_uniform ? "call getAttribLocation" : "call getUniformLocation",
                             .call = gl->call,
                             .blamed = gl->call_number});
    if (wants_uniform && !executable->notes->missed_attribute)
        executable->notes->missed_attribute = suspicion;
    return true;
}

static void note_missing_uniform(GlContext *gl, const GlExecutable *executable, const char *name) {
    GlLinkNotes *link = executable->notes;
    const GlslVariable *declared = find_declaration(executable->glsl, name);
    uint32_t near = declared && !declared->is_used ? GLSL_NOWHERE : find_near_uniform(gl, executable, name);
    bool is_unused = declared && !declared->is_used && declared->storage == GLSL_STORAGE_UNIFORM;
    char message[SENTENCE_SIZE], fix[SENTENCE_SIZE];
    (void)snprintf(message, sizeof message,
                   is_unused
                       ? "getUniformLocation gave null, because the shaders never use the uniform '%s'"
                       : "the program has no uniform '%s', so getUniformLocation gave null, and setting "
                         "that does nothing",
                   name);
    GlFinding finding = {.kind = is_unused ? "unused-uniform" : "unknown-uniform",
                         .message = message,
                         .fix = is_unused ? "use it in a shader, or carry on without it"
                                          : "spell it as the shader does",
                         .call = gl->call,
                         .blamed = gl->call_number};
    if (near != GLSL_NOWHERE) {
        (void)snprintf(fix, sizeof fix, "did you mean '%s'?", executable->glsl->uniforms[near].name);
        finding.fix = fix;
    }
    GlSuspicion *suspicion =
        gl_raise(gl, NULL, index_of(link, near), near == GLSL_NOWHERE ? GL_IF_IDLE : GL_SURE, finding);
    if (!is_unused && !link->missed_uniform)
        link->missed_uniform = suspicion;
}

void gl_inspect_uniform_lookup(GlContext *gl, const GlProgram *program, Bytes name, GlLocation found) {
    const GlExecutable *executable = &program->executable;
    if (!executable->notes)
        return;
    const GlUniformSlot *slot = gl_uniform_slot(executable, found);
    if (!slot) {
        if (!note_wrong_call(gl, executable, name_of(name).text, true))
            note_missing_uniform(gl, executable, name_of(name).text);
        return;
    }
    uint32_t index = (uint32_t)(slot->uniform - executable->glsl->uniforms);
    gl_inspect_setting(gl, GL_SET_LOCATION, &executable->notes->identity, index);
    GlSuspicion *suspicion =
        gl_find_suspicion(gl, "unknown-uniform", NULL, index_of(executable->notes, index));
    if (suspicion)
        suspicion->certainty = GL_DISMISSED;
}

// The context has put it into words already, for the error that a location of -1 will make.
void gl_inspect_missing_attribute(GlContext *gl, const GlProgram *program, Bytes name) {
    GlLinkNotes *link = program->executable.notes;
    if (!link || note_wrong_call(gl, &program->executable, name_of(name).text, false))
        return;
    char message[SENTENCE_SIZE];
    (void)snprintf(message, sizeof message, "getAttribLocation gave -1: %s", gl->missed_attribute.reason);
    GlSuspicion *suspicion = gl_raise(
        gl, NULL, link->identity.serial, GL_IF_IDLE,
        (GlFinding){
            .kind = "unknown-attribute", .message = message, .call = gl->call, .blamed = gl->call_number});
    if (!link->missed_attribute && !find_declaration(program->executable.glsl, name_of(name).text))
        link->missed_attribute = suspicion;
}

void gl_inspect_missing_extension(GlContext *gl, Bytes name) {
    Name wanted = name_of(name);
    Suggestion suggestion = {.word = wanted.text};
    for (uint32_t i = 0; gl_supported_extension(gl, i); i++)
        glsl_suggest(&suggestion, gl_supported_extension(gl, i));
    if (!suggestion.best)
        return;
    char message[SENTENCE_SIZE], fix[SENTENCE_SIZE];
    (void)snprintf(message, sizeof message, "there is no extension '%s', so getExtension gave null",
                   wanted.text);
    (void)snprintf(fix, sizeof fix, "did you mean '%s'?", suggestion.best);
    gl_raise(gl, NULL, (uint32_t)hash_bytes(name), GL_IF_IDLE,
             (GlFinding){.kind = "unknown-extension",
                         .message = message,
                         .fix = fix,
                         .call = gl->call,
                         .blamed = gl->call_number});
}
