// The inspector's life, and its memory of which call last set what.
#include "gl/inspection/inspector.h"

#include <stdlib.h>

typedef struct SettingKey {
    uint32_t setting, object, index;
} SettingKey;

bool gl_start_inspector(GlContext *gl) {
    GlInspector *inspector = gl->inspector = calloc(1, sizeof *inspector);
    if (!inspector)
        return false;
    inspector->lab.device = gl->device;
    inspector->end = &inspector->first;
    inspector->frame = inspector->epoch = 1;
    return true;
}

void gl_stop_inspector(GlContext *gl) {
    GlInspector *inspector = gl->inspector;
    if (!inspector)
        return;
    gl_release_image(gl, inspector->untested_depth);
    inspect_release_lab(&inspector->lab);
    gl_release_suspicions(inspector);
    arena_free(&inspector->arena);
    free(inspector);
    gl->inspector = NULL;
}

typedef struct Keeping {
    Arena *arena;
    Map *map;
    Bytes key;
    size_t size;
    void *kept;
} Keeping;

static void keep(void *context) {
    Keeping *keeping = context;
    keeping->kept = arena_allocate(keeping->arena, keeping->size);
    if (!keeping->map)
        return;
    Bytes key = {arena_copy(keeping->arena, keeping->key.data, keeping->key.size), keeping->key.size};
    *map_slot(keeping->arena, keeping->map, key) = keeping->kept;
}

void *gl_keep(GlInspector *inspector, Map *map, Bytes key, size_t size) {
    Keeping keeping = {&inspector->arena, map, key, size};
    return arena_try(&inspector->arena, keep, &keeping) ? keeping.kept : NULL;
}

// ---- Settings ----

void gl_number_call(GlContext *gl, GlCall call) {
    gl->call_number = call;
}

static SettingKey key_of(GlSetting setting, const GlObject *object, uint32_t index) {
    return (SettingKey){setting, object ? object->serial : 0, index};
}

void gl_inspect_setting(GlContext *gl, GlSetting setting, const void *object, uint32_t index) {
    SettingKey fields = key_of(setting, object, index);
    Bytes key = {&fields, sizeof fields};
    GlCall *call = map_get(&gl->inspector->settings, key);
    if (!call)
        call = gl_keep(gl->inspector, &gl->inspector->settings, key, sizeof *call);
    if (call)
        *call = gl->call_number;
}

GlCall gl_setter_of(const GlContext *gl, GlSetting setting, const void *object, uint32_t index) {
    SettingKey key = key_of(setting, object, index);
    const GlCall *call = gl->inspector ? map_get(&gl->inspector->settings, (Bytes){&key, sizeof key}) : NULL;
    return call ? *call : 0;
}

void gl_inspect_clear_color(GlContext *gl, const float color[4]) {
    gl_inspect_setting(gl, GL_SET_CLEAR_COLOR, NULL, 0);
    memcpy(gl->inspector->clear_color, color, sizeof gl->inspector->clear_color);
}

// ---- Programs ----

void gl_inspect_link(GlContext *gl, GlProgram *program) {
    gl->inspector->totals.links++;
    GlLinkNotes *link =
        program->executable.glsl ? gl_keep(gl->inspector, NULL, (Bytes){0}, sizeof *link) : NULL;
    if (!link)
        return;
    link->identity.serial = ++gl->shared->last_serial;
    for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        const GlShader *shader = program->shaders[stage];
        char *source = gl_keep(gl->inspector, NULL, (Bytes){0}, shader->source_size + 1);
        if (source && shader->source)
            memcpy(source, shader->source, shader->source_size);
        link->sources[stage] = source ? source : "";
    }
    program->executable.notes = link;
}

void gl_inspect_unlink(GlContext *gl, GlLinkNotes *link) {
    inspect_release_program(&gl->inspector->lab, &link->capturer);
}

void gl_inspect_reflection(const GlProgram *program) {
    if (program->executable.notes)
        program->executable.notes->is_reflected = true;
}

void gl_inspect_uniform(GlContext *gl, const GlslUniform *uniform) {
    const GlExecutable *executable = &gl->bound.program->executable;
    if (executable->notes)
        gl_inspect_setting(gl, GL_SET_UNIFORM, &executable->notes->identity,
                           (uint32_t)(uniform - executable->glsl->uniforms));
}

// ---- Frames ----

void gl_inspect_present(GlContext *gl) {
    GlInspector *inspector = gl->inspector;
    if (!inspector->frame_has_commands)
        return;
    inspector->frame++;
    inspector->epoch++;
    inspector->frame_has_commands = false;
    inspector->narrowed = inspector->compared = 0;
    if (gl->drawing_buffer.has_drawn && !gl->options.attributes.preserve_drawing_buffer)
        gl_inspect_setting(gl, GL_SET_DEPTH_CLEARED, &gl->drawing_buffer.framebuffer, 0);
}

void gl_record(GlContext *gl, const GlRecordOptions *options) {
    if (!gl->inspector)
        return;
    gl->inspector->is_recording = options && gl->options.callbacks.on_command;
    if (options)
        gl->inspector->recording = *options;
}
