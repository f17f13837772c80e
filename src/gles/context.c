// The lives of groups and contexts.
#include "gles/context.h"

#include <stdlib.h>

_Thread_local GlesContext *gles_current;

static void free_group(GlesGroup *group) {
    gl_destroy(group->gl);
    for (size_t kind = 0; kind < COUNT_OF(group->names); kind++)
        free(group->names[kind].slots);
    for (size_t i = 0; i < group->objects.count; i++)
        free(group->objects.items[i].label);
    free(group->objects.items);
    free(group->extensions);
    pthread_mutex_destroy(&group->lock.mutex);
    free(group);
}

GlesGroup *gles_create_group(Device *device) {
    GlContext *gl = gl_create(device, &(GlOptions){.version = 2});
    GlesGroup *group = gl ? malloc(sizeof *group) : NULL;
    if (!group) {
        gl_destroy(gl);
        return NULL;
    }
    *group = (GlesGroup){.gl = gl, .holds = 1, .extensions = gles_join_extensions(gl)};
    gles_init_lock(&group->lock);
    if (group->extensions)
        return group;
    free_group(group);
    return NULL;
}

void gles_hold_group(GlesGroup *group) {
    group->holds++;
}

void gles_drop_group(GlesGroup *group) {
    if (--group->holds == 0)
        free_group(group);
}

GlContext *gles_lock_group(GlesGroup *group) {
    uint32_t current_here = gles_current && gles_current->group == group;
    gles_seize(&group->lock, group->current_count > current_here);
    gles_take_turn(group, group->gl);
    return group->gl;
}

void gles_unlock_group(GlesGroup *group) {
    gles_yield(&group->lock);
}

GlesContext *gles_create_context(GlesGroup *group, const GlesOptions *options) {
    GlesContext *es = calloc(1, sizeof *es);
    if (!es)
        return NULL;
    GlCallbacks callbacks = {.user = es, .on_finding = gles_report_finding, .on_lost = gles_report_loss};
    es->gl = gl_create_shared(gles_lock_group(group), callbacks);
    group->lock.context_count += es->gl != NULL;
    gles_unlock_group(group);
    if (!es->gl) {
        free(es);
        return NULL;
    }
    gles_hold_group(group);
    es->group = group;
    es->options = *options;
    es->debug.is_on = options->is_debug;
    gles_init_debug(&es->debug);
    return es;
}

void gles_destroy_context(GlesContext *es) {
    GlesGroup *group = es->group;
    gles_lock_group(group);
    group->lock.context_count--;
    gles_delete_own_objects(es);
    gl_destroy(es->gl);

    gles_unlock_group(group);
    gles_free_debug(&es->debug);
    free(es);
    gles_drop_group(group);
}

GlContext *gles_lock_context(GlesContext *es, const char *call) {
    gles_begin_call(es, call);
    return es->gl;
}

void gles_unlock_context(GlesContext *es) {
    gles_leave(es);
}

void gles_make_current(GlesContext *es) {
    if (gles_current)
        gles_current->group->current_count--;
    if (es)
        es->group->current_count++;
    gles_current = es;
}

static int compare_names(const void *name, const void *row) {
    return strcmp(name, ((const GlesNamedFunction *)row)->name);
}

GlesFunction *gles_search_functions(const GlesNamedFunction *table, size_t count, const char *name) {
    const GlesNamedFunction *row = bsearch(name, table, count, sizeof *table, compare_names);
    return row ? row->function : NULL;
}
