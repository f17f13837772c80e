// Finds entry points by name.
#include "egl/egl.h"

static const GlesNamedFunction functions[] = {
#define X(name) {#name, (GlesFunction *)(name)},
    EGL_FUNCTIONS(X)
#undef X
};

GlesFunction *egl_find_function(const char *name) {
    GlesFunction *function = gles_search_functions(functions, COUNT_OF(functions), name);
    return function ? function : gles_find_function(name);
}

GlesFunction *eglGetProcAddress(const char *procname) {
    EGL_BEGIN(EGL_UNLOCKED);
    return procname ? egl_find_function(procname) : NULL;
}
