// Vertex array objects: where each attribute and the indices come from.
#pragma once

#include "gl/buffer.h"
#include "gl/choice.h"

enum {
    GL_ATTRIBUTE_FIXED = ATTRIBUTE_FLOAT + 1 // 16.16 bits, which become floats before a device sees them.
};

typedef struct GlVertexAttribute {
    GlBuffer *buffer;
    const GlChoice *type; // Its value is an AttributeType, or GL_ATTRIBUTE_FIXED.
    int64_t offset;       // Or the address of a client array.
    uint32_t stride;      // As it was given: 0 for elements that lie side by side.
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
    uint32_t clients;  // And for each that is in the program's own memory.
    GlVertexAttribute attributes[GLSL_MAX_ATTRIBUTES];
} GlVertexArray;

extern const GlKind gl_vertex_array_kind;

static inline uint32_t gl_attribute_stride(const GlVertexAttribute *attribute) {
    return attribute->stride ? attribute->stride : attribute->element_size;
}

// Takes a zeroed array.
void gl_init_vertex_array(GlVertexArray *array);
void gl_release_vertex_array(GlContext *gl, void *object);
void gl_detach_buffer(GlContext *gl, GlVertexArray *array, const GlBuffer *buffer);
bool gl_check_attribute_index(GlContext *gl, uint32_t index);
