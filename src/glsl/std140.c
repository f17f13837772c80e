// The std140 layout. It depends only on a type and on whether its matrices are row-major, so each
// structure is arranged both ways when it is made, and every question here is a little arithmetic.
#include "glsl/std140.h"

enum {
    WORD = 4,
    VECTOR = 16,
};

static uint32_t size_of(const GlslType *type, bool is_row_major) {
    if (type->element)
        return type->length * align_up(size_of(type->element, is_row_major), VECTOR);
    if (type->fields)
        return type->std140_sizes[is_row_major];
    if (glsl_is_matrix(type))
        return GLSL_STD140_MATRIX_STRIDE * (is_row_major ? type->shape.rows : type->shape.columns);
    return WORD * type->components;
}

static uint32_t alignment_of(const GlslType *type) {
    return glsl_is_plain(type) && type->components <= 2 ? WORD * type->components : VECTOR;
}

void glsl_std140_arrange(GlslType *structure, GlslField *fields) {
    for (unsigned by_rows = 0; by_rows < 2; by_rows++) {
        uint32_t end = 0;
        for (GlslField *field = fields; field < fields + structure->field_count; field++) {
            field->std140_offsets[by_rows] = align_up(end, alignment_of(field->type));
            end = field->std140_offsets[by_rows] + size_of(field->type, by_rows || field->is_row_major);
        }
        structure->std140_sizes[by_rows] = align_up(end, VECTOR);
    }
}

GlslSpot glsl_spot_field(GlslSpot structure, const GlslField *field) {
    return (GlslSpot){
        .type = field->type,
        .offset = structure.offset + field->std140_offsets[structure.is_row_major],
        .is_row_major = structure.is_row_major || field->is_row_major,
    };
}

uint32_t glsl_spot_stride(GlslSpot whole) {
    if (whole.type->element)
        return align_up(size_of(whole.type->element, whole.is_row_major), VECTOR);
    if (glsl_is_matrix(whole.type))
        return whole.is_row_major ? WORD : GLSL_STD140_MATRIX_STRIDE;
    return whole.is_spread ? GLSL_STD140_MATRIX_STRIDE : WORD;
}

GlslSpot glsl_spot_part(GlslSpot whole, uint32_t index) {
    const GlslType *type = whole.type;
    bool is_matrix = glsl_is_matrix(type);
    return (GlslSpot){
        .type = type->element ? type->element
                              : glsl_vector_type(type->shape.base, is_matrix ? type->shape.rows : 1),
        .offset = whole.offset + index * glsl_spot_stride(whole),
        .is_row_major = whole.is_row_major,
        .is_spread = is_matrix && whole.is_row_major,
    };
}

uint32_t glsl_spot_component(GlslSpot spot, uint32_t component) {
    while (!glsl_is_scalar(spot.type)) {
        if (spot.type->fields) {
            const GlslField *field = glsl_field_holding(spot.type, component);
            spot = glsl_spot_field(spot, field);
            component -= field->offset;
        } else {
            uint32_t size = glsl_spot_part(spot, 0).type->components;
            spot = glsl_spot_part(spot, component / size);
            component %= size;
        }
    }
    return spot.offset;
}
