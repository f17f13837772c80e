// The static types: one for each shape. Arrays and structures are made by check_type.c.
#include "glsl/type.h"

#define PLAIN(base, columns, rows, spelling)                                                                 \
    { .shape = {base, rows, columns, 0, 0, false}, .components = (rows) * (columns), .name = (spelling) }
#define VECTORS(base, scalar, prefix)                                                                        \
    {                                                                                                        \
        PLAIN(base, 1, 1, scalar), PLAIN(base, 1, 2, prefix "2"), PLAIN(base, 1, 3, prefix "3"),             \
            PLAIN(base, 1, 4, prefix "4")                                                                    \
    }
#define MATRIX(columns, rows, spelling) PLAIN(GLSL_FLOAT, columns, rows, spelling)
#define SAMPLER(texture, texel, is_shadow, spelling)                                                         \
    [texture] = {.shape = {GLSL_SAMPLER, 1, 1, texture, texel, is_shadow}, .samplers = 1, .name = (spelling)}
#define SAMPLERS(texel, prefix)                                                                              \
    {                                                                                                        \
        SAMPLER(GLSL_TEXTURE_2D, texel, false, prefix "2D"),                                                 \
            SAMPLER(GLSL_TEXTURE_CUBE, texel, false, prefix "Cube"),                                         \
            SAMPLER(GLSL_TEXTURE_3D, texel, false, prefix "3D"),                                             \
            SAMPLER(GLSL_TEXTURE_2D_ARRAY, texel, false, prefix "2DArray")                                   \
    }

static const GlslType void_type = {.shape = {.base = GLSL_VOID, .rows = 1, .columns = 1}, .name = "void"};

static const GlslType vectors[GLSL_FLOAT + 1][4] = {
    [GLSL_BOOL] = VECTORS(GLSL_BOOL, "bool", "bvec"),
    [GLSL_INT] = VECTORS(GLSL_INT, "int", "ivec"),
    [GLSL_UINT] = VECTORS(GLSL_UINT, "uint", "uvec"),
    [GLSL_FLOAT] = VECTORS(GLSL_FLOAT, "float", "vec"),
};

static const GlslType matrices[3][3] = {
    {MATRIX(2, 2, "mat2"), MATRIX(2, 3, "mat2x3"), MATRIX(2, 4, "mat2x4")},
    {MATRIX(3, 2, "mat3x2"), MATRIX(3, 3, "mat3"), MATRIX(3, 4, "mat3x4")},
    {MATRIX(4, 2, "mat4x2"), MATRIX(4, 3, "mat4x3"), MATRIX(4, 4, "mat4")},
};

static const GlslType samplers[GLSL_FLOAT + 1][4] = {
    [GLSL_INT] = SAMPLERS(GLSL_INT, "isampler"),
    [GLSL_UINT] = SAMPLERS(GLSL_UINT, "usampler"),
    [GLSL_FLOAT] = SAMPLERS(GLSL_FLOAT, "sampler"),
};

static const GlslType shadow_samplers[] = {
    SAMPLER(GLSL_TEXTURE_2D, GLSL_FLOAT, true, "sampler2DShadow"),
    SAMPLER(GLSL_TEXTURE_CUBE, GLSL_FLOAT, true, "samplerCubeShadow"),
    SAMPLER(GLSL_TEXTURE_2D_ARRAY, GLSL_FLOAT, true, "sampler2DArrayShadow"),
};

const GlslType *glsl_vector_type(GlslBase base, unsigned rows) {
    assert(base >= GLSL_BOOL && base <= GLSL_FLOAT && rows >= 1 && rows <= 4);
    return &vectors[base][rows - 1];
}

const GlslType *glsl_matrix_type(unsigned columns, unsigned rows) {
    assert(columns >= 2 && columns <= 4 && rows >= 2 && rows <= 4);
    return &matrices[columns - 2][rows - 2];
}

const GlslType *glsl_shape_type(GlslShape shape) {
    if (shape.base == GLSL_VOID)
        return &void_type;
    if (shape.base == GLSL_SAMPLER)
        return shape.is_shadow ? &shadow_samplers[shape.texture] : &samplers[shape.texel][shape.texture];
    if (shape.columns > 1)
        return glsl_matrix_type(shape.columns, shape.rows);
    return glsl_vector_type(shape.base, shape.rows);
}

const GlslField *glsl_field_holding(const GlslType *structure, uint32_t component) {
    const GlslField *low = structure->fields;
    for (const GlslField *high = low + structure->field_count; high - low > 1;) {
        const GlslField *middle = low + (high - low) / 2;
        if (middle->offset <= component)
            low = middle;
        else
            high = middle;
    }
    return low;
}
