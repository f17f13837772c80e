// An argument that is one of a few constants. One table validates it, gives the device's value for it, and
// gives the constant back to queries; state holds a pointer to the row.
#pragma once

#include "gl/extension.h"

typedef struct GlChoice {
    GLenum name;
    uint8_t value;
    uint8_t extension; // GlExtension
} GlChoice;

typedef struct GlChoices {
    const char *what; // Completes "X is not ...".
    const GlChoice *rows;
    size_t count;
} GlChoices;

#define GL_CHOICES(what, rows)                                                                               \
    { what, rows, COUNT_OF(rows) }

// NULL if there is no such row.
static inline const GlChoice *gl_find_choice(const GlChoices *choices, GLenum name) {
    for (size_t i = 0; i < choices->count; i++)
        if (choices->rows[i].name == name)
            return &choices->rows[i];
    return NULL;
}

const GlChoice *gl_choice_or_error(GlContext *gl, const GlChoices *choices, GLenum name);
// Finds each of `names`, stopping at the first that is wrong.
bool gl_check_choices(GlContext *gl, const GlChoices *choices, const GLenum *names, const GlChoice **chosen,
                      size_t count);
// The constant of the first row that has this value, which one does.
GLenum gl_choice_name(const GlChoices *choices, uint8_t value);
