// libGLESv2.so.2: a jump for each function of OpenGL ES 3.0, into libEGL.so.1, which has the code and the
// threads' current contexts. It finds them as any program would, so libEGL exports nothing else for it.
#include "egl/generated/api.h"
#include "gles/generated/core.h"

static struct {
#define X(result, name, parameters, arguments) result(*name) parameters;
    GLES_CORE_FUNCTIONS(X)
#undef X
} targets;

__attribute__((constructor)) static void find_targets(void) {
#define X(result, name, parameters, arguments) targets.name = (result(*) parameters)eglGetProcAddress(#name);
    GLES_CORE_FUNCTIONS(X)
#undef X
}

#define X(result, name, parameters, arguments)                                                               \
    __attribute__((visibility("default"))) result name parameters;                                           \
    result name parameters {                                                                                 \
        return targets.name arguments;                                                                       \
    }
GLES_CORE_FUNCTIONS(X)
#undef X
