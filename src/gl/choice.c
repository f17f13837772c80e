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

bool gl_check_choices(GlContext *gl, const GlChoices *choices, const GLenum *names, const GlChoice **chosen,
                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        chosen[i] = gl_choice_or_error(gl, choices, names[i]);
        if (!chosen[i])
            return false;
    }
    return true;
}

GLenum gl_choice_name(const GlChoices *choices, uint8_t value) {
    const GlChoice *row = choices->rows;
    while (row->value != value)
        row++;
    return row->name;
}
