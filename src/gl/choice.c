// Validates an argument against its table of constants.
#include "gl/context.h"

const GlChoice *gl_choice_or_error(GlContext *gl, const GlChoices *choices, GLenum name) {
    const GlChoice *choice = gl_find_choice(choices, name);
    if (!choice) {
        gl_enum_error(gl, name, choices->what);
        return NULL;
    }
    return gl_has(gl, choice->extension) || gl_check_enabled(gl, choice->extension, name) ? choice : NULL;
}
