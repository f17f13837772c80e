// The types of GLSL values. Every value is a flat run of 32-bit components: a matrix column by column, an
// array element by element, a structure field by field, all without padding. Samplers are no components;
// they are counted beside them, in the same order.
#pragma once

#include "glsl/glsl.h"

typedef enum GlslPrecision {
    GLSL_NO_PRECISION,
    GLSL_LOWP,
    GLSL_MEDIUMP,
    GLSL_HIGHP,
} GlslPrecision;

// Initialisers of shapes, for tables: GLSL_PLAIN_SHAPE(FLOAT, 1, 3), GLSL_SAMPLER_SHAPE(INT, 2D).
#define GLSL_PLAIN_SHAPE(base, columns, rows)                                                                \
    { GLSL_##base, rows, columns, 0, 0, false }
#define GLSL_SAMPLER_SHAPE(texel, texture)                                                                   \
    { GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_##texture, GLSL_##texel, false }
#define GLSL_SHADOW_SHAPE(texture)                                                                           \
    { GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_##texture, GLSL_FLOAT, true }

typedef struct GlslType GlslType;

typedef struct GlslField {
    const char *name;
    const GlslType *type;
    uint8_t precision;          // GlslPrecision
    uint32_t offset;            // The components before it in its structure,
    uint32_t sampler_offset;    // and the samplers.
    bool is_row_major;          // Only a block's own member is; it holds for all matrices within.
    uint32_t std140_offsets[2]; // Its first byte in a block's structure that is column-major, or row-major.
} GlslField;

// Within one shader, equal types are the same object. Those that have a GlslShape are static.
struct GlslType {
    GlslShape shape;     // An array has its element's. A structure has the base GLSL_STRUCT.
    uint32_t components; // In the whole value.
    uint32_t samplers;
    const char *name; // "vec3", "Light", "float[4]"; "" for a structure that has none.

    const GlslType *element; // An array's; NULL for any other type.
    uint32_t length;

    const GlslField *fields; // A structure's; NULL for any other type, an array of structures included.
    uint32_t field_count;
    uint8_t nesting;  // Levels of structures: 1 for a structure that holds no other.
    bool holds_array; // It is an array, or one is among its fields at any depth.
    uint8_t
        bases; // A structure's, or an array of them: a bit for each GlslBase among its fields at any depth.
    bool is_block;            // A uniform block, or an array of them.
    uint32_t std140_sizes[2]; // A structure's bytes in a block, column-major and row-major.
};

// `base` is GLSL_BOOL, GLSL_INT, GLSL_UINT or GLSL_FLOAT. One row makes a scalar.
const GlslType *glsl_vector_type(GlslBase base, unsigned rows);
const GlslType *glsl_matrix_type(unsigned columns, unsigned rows);
// Any shape but a structure's.
const GlslType *glsl_shape_type(GlslShape shape);

// The field of a structure that a component lies in.
const GlslField *glsl_field_holding(const GlslType *structure, uint32_t component);

// A scalar, vector or matrix.
static inline bool glsl_is_plain(const GlslType *type) {
    return !type->element && type->shape.base >= GLSL_BOOL && type->shape.base <= GLSL_FLOAT;
}

static inline bool glsl_is_scalar(const GlslType *type) {
    return glsl_is_plain(type) && type->components == 1;
}

// A scalar int or uint.
static inline bool glsl_is_integer(const GlslType *type) {
    return glsl_is_scalar(type) && (type->shape.base == GLSL_INT || type->shape.base == GLSL_UINT);
}

// A bit for each GlslBase that the type is made of.
static inline unsigned glsl_bases_of(const GlslType *type) {
    return type->shape.base == GLSL_STRUCT ? type->bases : 1U << type->shape.base;
}

static inline bool glsl_is_vector(const GlslType *type) {
    return glsl_is_plain(type) && type->shape.columns == 1 && type->shape.rows > 1;
}

static inline bool glsl_is_matrix(const GlslType *type) {
    return glsl_is_plain(type) && type->shape.columns > 1;
}
