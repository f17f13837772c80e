// Where the parts of a uniform block lie, by the rules of std140 (OpenGL ES 3.0, section 2.12.6.4). A spot
// starts at a block and follows an access path down; every component is 4 bytes.
#pragma once

#include "glsl/type.h"

enum {
    GLSL_STD140_MATRIX_STRIDE = 16 // Between columns, or between the rows of a row-major matrix.
};

// A whole block is (GlslSpot){.type = its structure}.
typedef struct GlslSpot {
    const GlslType *type;
    uint32_t offset;   // Its first byte.
    bool is_row_major; // Of the matrices in it.
    bool is_spread;    // A column of a row-major matrix, whose components lie a row apart.
} GlslSpot;

GlslSpot glsl_spot_field(GlslSpot structure, const GlslField *field);
// An array's element, a matrix's column or a vector's component; and the bytes from one to the next.
GlslSpot glsl_spot_part(GlslSpot whole, uint32_t index);
uint32_t glsl_spot_stride(GlslSpot whole);
// The byte of one component of the spot's value, counted as glsl/type.h does.
uint32_t glsl_spot_component(GlslSpot spot, uint32_t component);

// Sets the std140 offsets of a new structure's fields, and its sizes.
void glsl_std140_arrange(GlslType *structure, GlslField *fields);
