// Vertex data that is read otherwise than it was laid out: with another type, stride or offset, or from
// another buffer. None of that is an error, and the draw comes out garbled or partly missing.
#include "gl/draw_state.h"
#include "gl/inspection/inspector.h"

#include <inttypes.h>

static const char *array_name(GlViewKind kind) {
    static const char *const names[] = {
        [GL_VIEW_INT16] = "an Int16Array",    [GL_VIEW_UINT16] = "a Uint16Array",
        [GL_VIEW_INT32] = "an Int32Array",    [GL_VIEW_UINT32] = "a Uint32Array",
        [GL_VIEW_FLOAT32] = "a Float32Array", [GL_VIEW_OTHER64] = "a Float64Array"};
    return names[kind];
}

// Bytes may stand for anything, and so may words in which several attributes are interleaved.
static bool is_misread(GlViewKind kind, AttributeType type, bool is_interleaved) {
    if (!array_name(kind))
        return false;
    if (kind == GL_VIEW_OTHER64)
        return true;
    if (is_interleaved)
        return false;
    return (kind == GL_VIEW_FLOAT32) != (type == ATTRIBUTE_FLOAT);
}

static void examine_array(GlCase *c, uint32_t location, const char *name) {
    const GlVertexArray *array = c->gl->bound.vertex_array;
    const GlVertexAttribute *attribute = &array->attributes[location];
    GlViewKind kind = attribute->buffer->filled_from;
    GlCall pointer = gl_setter_of(c->gl, GL_SET_POINTER, array, location);
    GlCall data = gl_setter_of(c->gl, GL_SET_DATA, attribute->buffer, 0);
    if (is_misread(kind, attribute->type->value,
                   attribute->stride > attribute->element_size || attribute->offset))
        gl_suspect(
            c, location, gl_certainty_by_hand(c),
            (GlFinding){.kind = "misread-buffer",
                        .message = gl_phrase(c,
                                             "the attribute '%s' reads its buffer as %s, but that was "
                                             "filled from %s",
                                             name, GL_NAME_OF(attribute->type->name), array_name(kind)),
                        .fix = "make the two types agree: FLOAT goes with a Float32Array",
                        .blamed = kind == GL_VIEW_FLOAT32 ? pointer : data,
                        .related = {{kind == GL_VIEW_FLOAT32 ? data : pointer, "the other type is here"}}});
    else if (attribute->stride && attribute->stride < attribute->element_size)
        gl_suspect(c, location, gl_certainty_by_hand(c),
                   (GlFinding){.kind = "overlapping-stride",
                               .message = gl_phrase(c,
                                                    "the stride of the attribute '%s' is %u bytes, less than "
                                                    "the %u that one vertex's values take, so they overlap",
                                                    name, attribute->stride, attribute->element_size),
                               .fix = "count the stride in bytes: multiply by the array's BYTES_PER_ELEMENT",
                               .blamed = pointer});
}

static void examine_indices(GlCase *c) {
    static const uint8_t sizes[GL_VIEW_OTHER64 + 1] = {
        [GL_VIEW_INT16] = 2, [GL_VIEW_UINT16] = 2, [GL_VIEW_INT32] = 4, [GL_VIEW_UINT32] = 4};
    static const char *const types[] = {[1] = "UNSIGNED_BYTE", [2] = "UNSIGNED_SHORT", [4] = "UNSIGNED_INT"};
    const GlBuffer *buffer = c->gl->bound.vertex_array->indices;
    uint32_t size = c->subject.draw.index_size;
    if (!array_name(buffer->filled_from) || sizes[buffer->filled_from] == size)
        return;
    gl_suspect(c, GLSL_MAX_ATTRIBUTES, gl_certainty_by_hand(c),
               (GlFinding){
                   .kind = "misread-buffer",
                   .message = gl_phrase(c,
                                        "the draw reads its indices as %s, but their buffer was "
                                        "filled from %s",
                                        types[size], array_name(buffer->filled_from)),
                   .fix = "make the two types agree: UNSIGNED_SHORT goes with a Uint16Array",
                   .related = {{gl_setter_of(c->gl, GL_SET_DATA, buffer, 0), "the buffer was filled here"}}});
}

static void examine_count(GlCase *c) {
    const DeviceDraw *draw = &c->subject.draw;
    if (draw->mode != DRAW_TRIANGLES || draw->restarts || draw->count < 3 || draw->count % 3 == 0)
        return;
    gl_suspect(
        c, 0, gl_certainty_by_hand(c),
        (GlFinding){.kind = "leftover-vertices",
                    .message = gl_phrase(c,
                                         "TRIANGLES takes three vertices for each triangle, so the "
                                         "last %u of the count of %u %s not drawn",
                                         draw->count % 3, draw->count, draw->count % 3 == 1 ? "is" : "are"),
                    .fix = "give a multiple of 3, or draw a TRIANGLE_STRIP or TRIANGLE_FAN"});
}

// The call that filled a vertex buffer to which no attribute has ever pointed, or 0.
static GlCall find_unread_buffer(const GlContext *gl) {
    for (size_t i = 0; i < gl->shared->names.entries.count; i++) {
        const GlObject *object = gl->shared->names.entries.items[i].object;
        GlCall filling = object ? gl_setter_of(gl, GL_SET_DATA, object, 0) : 0;
        if (filling && ((const GlBuffer *)object)->first_target == GL_ARRAY_BUFFER &&
            !gl_setter_of(gl, GL_SET_POINTED_AT, object, 0))
            return filling;
    }
    return 0;
}

// Whether `b` starts within one of the first elements of `a`. A line may well read each vertex's neighbours,
// and a sphere its positions as normals, so the same layout is no overlap.
static bool overlaps(const GlVertexAttribute *a, const GlVertexAttribute *b) {
    int64_t distance = b->offset - a->offset, step = gl_attribute_stride(a);
    if (distance < 0 || distance >= 2 * step || distance % step >= a->element_size)
        return false;
    return distance % step || a->element_size != b->element_size || step != gl_attribute_stride(b) ||
           (!distance && step >= 2 * (int64_t)a->element_size);
}

static void examine_pair(GlCase *c, uint32_t first, uint32_t second) {
    const GlVertexArray *array = c->gl->bound.vertex_array;
    const GlVertexAttribute *a = &array->attributes[first], *b = &array->attributes[second];
    GlCall pointers[] = {gl_setter_of(c->gl, GL_SET_POINTER, array, first),
                         gl_setter_of(c->gl, GL_SET_POINTER, array, second)};
    if (a->buffer != b->buffer || pointers[0] >= pointers[1] || !gl_needs_trial(c, "shared-data", second))
        return;
    GlCall unread = a->offset == b->offset ? find_unread_buffer(c->gl) : 0;
    if (!unread && !overlaps(a, b) && !overlaps(b, a))
        return;
    gl_suspect(
        c, second, GL_SURE,
        (GlFinding){
            .kind = "shared-data",
            .message = gl_phrase(c,
                                 "the attribute '%s' (offset %" PRId64 ", stride %u) reads the same "
                                 "bytes of the same buffer as '%s' (offset %" PRId64 ", stride %u)%s",
                                 gl_attribute_name(c->gl, second), b->offset, b->stride,
                                 gl_attribute_name(c->gl, first), a->offset, a->stride,
                                 unread ? ", while another buffer is never read" : ""),
            .fix = unread ? "call bindBuffer with each attribute's own buffer before its vertexAttribPointer"
                          : "give the bytes of a whole vertex as the stride, and the bytes that come before "
                            "the attribute in it as the offset",
            .blamed = pointers[1],
            .related = {{pointers[0], "the other pointer"}, {unread, "the unread buffer"}}});
}

// Whether every `size`th float, from the last of the first `size`, is the same, as a flat shape's z is.
static bool has_constant_column(GlCase *c, DeviceBuffer *buffer, uint32_t size, uint32_t vertices) {
    const uint32_t *words = c->lab->device->functions->read_buffer(c->lab->device, buffer);
    for (size_t i = 1; i < vertices; i++)
        if (words[i * size + size - 1] != words[size - 1])
            return false;
    return true;
}

// A buffer may be drawn in part. But if it holds just one float more for each vertex of the draw, and that is
// a constant or leaves the last vertex incomplete, then the size is too small.
static void examine_size(GlCase *c, uint32_t location) {
    const GlVertexArray *array = c->gl->bound.vertex_array;
    const GlVertexAttribute *attribute = &array->attributes[location];
    uint32_t size = attribute->size + 1, bytes = attribute->buffer->size;
    if (c->culprit || attribute->type->value != ATTRIBUTE_FLOAT || attribute->offset || attribute->divisor ||
        gl_attribute_stride(attribute) != attribute->element_size || size < 3 || size > 4 ||
        bytes % (size * sizeof(float)) || !gl_needs_trial(c, "short-size", location))
        return;
    for (uint32_t other = 0; other < GLSL_MAX_ATTRIBUTES; other++)
        if (other != location && array->attributes[other].buffer == attribute->buffer)
            return;
    const InspectGeometry *geometry = gl_case_geometry(c);
    uint32_t vertices = bytes / (size * sizeof(float));
    if (vertices < 3 || geometry->first_vertex || geometry->vertex_count != vertices ||
        !(bytes % attribute->element_size ||
          has_constant_column(c, c->subject.state.attributes[location].buffer, size, vertices)))
        return;
    gl_suspect(
        c, location, GL_SURE,
        (GlFinding){.kind = "short-size",
                    .message = gl_phrase(c,
                                         "the attribute '%s' takes %u components a vertex, but its buffer "
                                         "holds %u for each of the draw's %u vertices",
                                         gl_attribute_name(c->gl, location), attribute->size, size, vertices),
                    .fix = gl_phrase(c, "pass %u as vertexAttribPointer's size", size),
                    .blamed = gl_setter_of(c->gl, GL_SET_POINTER, array, location),
                    .related = {{gl_setter_of(c->gl, GL_SET_DATA, attribute->buffer, 0),
                                 "the buffer was filled here"}}});
}

// Bytes from 0 to 255 that reach the colour as they are saturate it.
static void examine_range(GlCase *c, uint32_t location) {
    const DeviceAttribute *attribute = &c->subject.state.attributes[location];
    if (attribute->type != ATTRIBUTE_UINT8 || attribute->normalized || attribute->is_integer ||
        !c->is_on_canvas || !inspect_has_color(&c->subject) || !gl_needs_trial(c, "not-normalized", location))
        return;
    InspectDraw trial = c->subject;
    trial.state.attributes[location].normalized = true;
    InspectSwatch normalized = inspect_swatch(c->lab, &trial, false);
    const InspectSwatch *real = gl_case_swatch(c);
    float highest = MAX(real->high[0], MAX(real->high[1], real->high[2]));
    if (highest < INSPECT_GLARE || normalized.pixels != real->pixels || normalized.hash == real->hash)
        return;
    gl_suspect(
        c, location, GL_SURE,
        (GlFinding){.kind = "not-normalized",
                    .message = gl_phrase(c,
                                         "the UNSIGNED_BYTE attribute '%s' is not normalized, so colours "
                                         "reach %g, where 1 is the brightest",
                                         gl_attribute_name(c->gl, location), highest),
                    .fix = "pass true as vertexAttribPointer's fourth argument",
                    .blamed = gl_setter_of(c->gl, GL_SET_POINTER, c->gl->bound.vertex_array, location)});
}

static void suspect_unread(GlContext *gl, GlBinding binding) {
    if (!gl_find_suspicion(gl, "unread-buffer", NULL, binding.serial))
        gl_raise(gl, NULL, binding.serial, GL_SURE,
                 (GlFinding){.kind = "unread-buffer",
                             .message = "the buffer that is bound for this draw is never read: an attribute "
                                        "keeps the buffer that was bound at its vertexAttribPointer",
                             .fix = "call vertexAttribPointer again after each bindBuffer",
                             .call = gl->call,
                             .blamed = binding.draw});
}

// Whoever changes the bound buffer from one draw to the next means each to be read, at least by some draw.
static void examine_binding(GlCase *c) {
    GlContext *gl = c->gl;
    const GlVertexArray *array = gl->bound.vertex_array;
    for (uint32_t left = array->enabled; left; left &= left - 1) {
        const GlBuffer *read = array->attributes[__builtin_ctz(left)].buffer;
        if (read)
            gl_dismiss(gl, "unread-buffer", read->object.serial);
    }
    const GlBuffer *bound = gl->bound.buffers[GL_POINT_ARRAY];
    bool is_telling = bound && bound->size && !array->object.name && !c->link->is_reflected && !c->culprit;
    GlBinding before = gl->inspector->binding;
    GlBinding now = {is_telling ? bound->object.serial : 0, gl->inspector->epoch, gl->call_number};
    gl->inspector->binding = now;
    if (before.epoch == now.epoch && before.serial && now.serial && before.serial != now.serial) {
        suspect_unread(gl, before);
        suspect_unread(gl, now);
    }
}

void gl_examine_layout(GlCase *c) {
    uint32_t arrays = c->executable->glsl->attribute_locations & c->gl->bound.vertex_array->enabled;
    for (uint32_t left = arrays; left; left &= left - 1) {
        uint32_t location = (uint32_t)__builtin_ctz(left);
        examine_array(c, location, gl_attribute_name(c->gl, location));
        if (c->link->is_reflected)
            continue;
        examine_size(c, location);
        examine_range(c, location);
        for (uint32_t others = arrays; others && !c->culprit; others &= others - 1)
            examine_pair(c, (uint32_t)__builtin_ctz(others), location);
    }
    if (c->subject.draw.indices)
        examine_indices(c);
    examine_count(c);
    examine_binding(c);
}
