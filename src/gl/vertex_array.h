// Vertex array objects: where each attribute and the indices come from.
#pragma once

#include "gl/buffer.h"
#include "gl/choice.h"

typedef struct GlVertexAttribute {
    GlBuffer *buffer;
    const GlChoice *type; // Its value is an AttributeType.
    int64_t offset;
    uint32_t stride; // As it was given: 0 for elements that lie side by side.
    uint32_t divisor;
    uint8_t size;         // Components.
    uint8_t element_size; // Bytes.
    uint8_t base;         // The GlslBase that it gives to the shader.
    bool normalized;
} GlVertexAttribute;

typedef struct GlVertexArray {
    GlObject object;
    GlBuffer *indices;
    uint32_t enabled;  // A bit for each attribute.
    uint32_t buffered; // A bit for each attribute that has a buffer.
    GlVertexAttribute attributes[GLSL_MAX_ATTRIBUTES];
} GlVertexArray;

// Takes a zeroed array.
void gl_init_vertex_array(GlVertexArray *array);
void gl_detach_buffer(GlContext *gl, GlVertexArray *array, const GlBuffer *buffer);
bool gl_check_attribute_index(GlContext *gl, uint32_t index);
