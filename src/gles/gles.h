// OpenGL ES's C interface over the state tracker: what a window system needs to make contexts and to make
// them current. The entry points (generated/calls.c) only convert arguments, names and results.
//
// Contexts that share objects are a group, which has one device. A call holds its group's lock, so contexts
// of one group take turns, and those of different groups run side by side.
//
// The window system makes one of these calls at a time, but for those on its thread's current context.
#pragma once

#include "gl/es.h"

typedef struct GlesGroup GlesGroup;
typedef struct GlesContext GlesContext;
typedef void GlesFunction(void);

// Takes the device, as gl_create does. NULL if there is no memory. The caller is its first holder.
GlesGroup *gles_create_group(Device *device);
void gles_hold_group(GlesGroup *group);
void gles_drop_group(GlesGroup *group);
// Gives the group's own context, which is never current, for work on surfaces.
GlContext *gles_lock_group(GlesGroup *group);
void gles_unlock_group(GlesGroup *group);

typedef struct GlesOptions {
    bool is_debug, is_robust, notifies_of_reset;
    bool prints_findings; // To standard error, whatever the program does with them.
    // Runs within glViewport, which is how a program shows that its window's size has changed.
    void (*on_viewport)(void *user, GlContext *gl, int32_t width, int32_t height);
    void *user;
} GlesOptions;

// It holds the group. NULL if there is no memory.
GlesContext *gles_create_context(GlesGroup *group, const GlesOptions *options);
void gles_destroy_context(GlesContext *es);
// For the window system's own calls, which come between these two. Findings are told as those of `call`.
GlContext *gles_lock_context(GlesContext *es, const char *call);
void gles_unlock_context(GlesContext *es);
// The context that this thread's calls go to. With NULL they do nothing.
void gles_make_current(GlesContext *es);

typedef struct GlesNamedFunction {
    const char *name;
    GlesFunction *function;
} GlesNamedFunction;

// NULL if there is none of that name in the table, which is sorted.
GlesFunction *gles_search_functions(const GlesNamedFunction *table, size_t count, const char *name);
// The same among the entry points.
GlesFunction *gles_find_function(const char *name);
