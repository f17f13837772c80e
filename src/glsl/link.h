// The state of one link, which link.c and its parts share. Private to this folder.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "glsl/log.h"
#include "glsl/tree.h"

typedef struct Linker {
    Arena *scratch;
    Arena *arena; // The program's.
    Log log;
    GlslProgram *program;
    GlslPlace *places[GLSL_STAGE_COUNT];
    const GlslLinkOptions *options;
} Linker;

// The line is the variable's, so the message starts by naming its shader.
_Noreturn void glsl_link_error(Linker *linker, const GlslVariable *variable, const char *format, ...)
    PRINTF_LIKE(3, 4);

// The stage's own variables of one storage, by name.
Map glsl_variables_by_name(Linker *linker, GlslStage stage, GlslStorage storage);

static inline Bytes glsl_name_key(const char *name) {
    return (Bytes){name, strlen(name)};
}

static inline bool glsl_is_declared_as(const GlslVariable *variable, GlslStorage storage) {
    return variable->storage == storage && !variable->builtin;
}

void glsl_link_attributes(Linker *linker);
void glsl_link_varyings(Linker *linker);
void glsl_link_uniforms(Linker *linker);

// WebGL's test of whether variables fit: GLSL ES 1.00, appendix A.7 (packing.c).
typedef struct Packing {
    Linker *linker;
    GlslStage stage;
    const char *what; // "uniforms" or "varyings"
    uint32_t rows;    // Of four components each.
    uint32_t components;
    const GlslVariable *largest;
    ARRAY(struct Rectangle) rectangles;
} Packing;

// Both fail the link once the variables are known not to fit. Samplers take no room.
void glsl_pack(Packing *packing, const GlslVariable *variable);
void glsl_check_packing(Packing *packing);
