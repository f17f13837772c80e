// Shader objects.
#pragma once

#include "gl/object.h"

typedef struct GlShader {
    GlObject object;
    GlslStage stage;
    char *source;
    size_t source_size;
    GlslShader *compiled; // NULL unless the last compile succeeded.
    uint32_t failure;     // The id of the finding that its last compile made, or 0.
    char *log;            // NULL for none.
} GlShader;

extern const GlKind gl_shader_kind;

// "vertex" or "fragment".
const char *gl_stage_name(GlslStage stage);
// Replaces a log on the heap with a copy of `text`; without memory, with none.
void gl_replace_log(char **log, const char *text);
