// The state of one link, which link.c and its parts share. Private to this folder.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "glsl/log.h"
#include "glsl/std140.h"
#include "glsl/tree.h"

typedef struct Linker {
    Arena *scratch;
    Arena *arena; // The program's.
    Log log;
    GlslProgram *program;
    GlslPlace *places[GLSL_STAGE_COUNT];
    const GlslLinkOptions *options;
    Map same_types[2]; // Vertex structure to the fragment's that equals it; then also in precisions.
    ARRAY(GlslUniform) uniforms;
    GlslCapture *captures;
} Linker;

static inline const GlslLimits *glsl_link_limits(const Linker *linker) {
    return &linker->program->shaders[GLSL_VERTEX]->options.limits;
}

// The line is the variable's, so the message starts by naming its shader. `variable` may be NULL.
_Noreturn void glsl_link_error(Linker *linker, const GlslVariable *variable, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Whether the vertex shader's type is the fragment shader's. Browsers let the precisions of samplers differ.
bool glsl_same_type(Linker *linker, const GlslType *vertex, const GlslType *fragment, bool with_precisions);

static inline bool glsl_same_precision(const GlslType *type, GlslPrecision a, GlslPrecision b) {
    return a == b || type->shape.base == GLSL_SAMPLER;
}

static inline const GlslType *glsl_element_type(const GlslType *type) {
    return type->element ? type->element : type;
}

// The name that the other stage and the API know it by: a block's own, and not its instance's.
static inline const char *glsl_link_name(const GlslVariable *variable) {
    return variable->storage == GLSL_STORAGE_BLOCK ? glsl_element_type(variable->type)->name : variable->name;
}

// The stage's own variables of one storage, by that name.
Map glsl_variables_by_name(Linker *linker, GlslStage stage, GlslStorage storage);

static inline bool glsl_is_declared_as(const GlslVariable *variable, GlslStorage storage) {
    return variable->storage == storage && !variable->builtin;
}

void glsl_link_attributes(Linker *linker);
void glsl_link_varyings(Linker *linker);
void glsl_link_captures(Linker *linker);
// A layout qualifier counts before the last binding of the name. GLSL_NOWHERE if it has neither.
uint32_t glsl_chosen_location(const GlslVariable *variable, const GlslBinding *bindings, size_t count);
void glsl_link_outputs(Linker *linker);
void glsl_link_uniforms(Linker *linker);
void glsl_link_blocks(Linker *linker); // After the uniforms.

// A uniform, or some field or element of one.
typedef struct UniformPart {
    GlslSpot spot;   // Its type, and where it lies if it is in a block.
    GlslPlace place; // Where it lies if it is not.
    uint32_t block;  // GLSL_NOWHERE outside blocks.
} UniformPart;

// Lists it among the program's uniforms, with its structures flattened. `name` is left as it was.
void glsl_list_uniform(Linker *linker, Text *name, UniformPart part);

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
