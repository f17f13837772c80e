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

// The bytes of a compiled shader. Takes NULL.
size_t gl_tree_size(const GlslShader *compiled);

#define GL_NO_ROOM_LOG "ERROR: it would take the context past its memoryLimit\n"
// The error for a compile or link that has failed: OUT_OF_MEMORY, unless the shader is to blame. A failed
// allocation is known by errno, which the caller has cleared before.
GLenum gl_take_compiler_error(GlContext *gl);
// Replaces a log on the heap with a copy of `text`; without memory, with none.
void gl_replace_log(char **log, const char *text);
