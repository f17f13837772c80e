// What a draw's shaders read or owe that nobody gave a value: outputs, varyings and attributes.
#include "gl/draw_state.h"
#include "gl/inspection/inspector.h"
#include "glsl/tree.h"

// ---- Outputs ----

static bool writes(const GlslShader *shader, GlslBuiltinVariable which) {
    return shader->builtins[which] && shader->builtins[which]->is_written;
}

static bool writes_output(const GlslShader *shader, const char *name) {
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (variable->storage == GLSL_STORAGE_OUTPUT && variable->is_written &&
            (!name || strcmp(variable->name, name) == 0))
            return true;
    }
    return false;
}

static void suspect_unwritten(GlCase *c, uint32_t index, GlCertainty certainty, const char *name,
                              const char *message, const char *fix) {
    gl_record_input(c, "unwritten-output", name);
    gl_suspect(c, index, certainty, (GlFinding){.kind = "unwritten-output", .message = message, .fix = fix});
}

void gl_examine_outputs(GlCase *c) {
    const GlslShader *vertex = c->executable->glsl->shaders[GLSL_VERTEX];
    const GlslShader *fragment = c->executable->glsl->shaders[GLSL_FRAGMENT];
    if (!writes(vertex, GLSL_VAR_POSITION))
        suspect_unwritten(c, GLSL_VAR_POSITION, GL_SURE, "gl_Position",
                          "the vertex shader never writes gl_Position, so the vertices have no place",
                          "assign gl_Position in its main");
    if (c->subject.draw.mode == DRAW_POINTS && !writes(vertex, GLSL_VAR_POINT_SIZE))
        suspect_unwritten(c, GLSL_VAR_POINT_SIZE, gl_certainty_by_hand(c), "gl_PointSize",
                          "the draw is of POINTS, but the vertex shader never writes gl_PointSize, so their "
                          "size is undefined: one pixel here, and nothing at all on some machines",
                          "assign it in main, as in gl_PointSize = 10.0");
    if (c->is_on_canvas && inspect_writes_color(&c->subject.state) && !writes_output(fragment, NULL))
        suspect_unwritten(c, GLSL_VAR_FRAG_COLOR, gl_certainty_by_hand(c), "gl_FragColor",
                          gl_phrase(c, "the fragment shader never writes %s, so its colour is undefined",
                                    fragment->version == 100 ? "gl_FragColor" : "its out variable"),
                          "assign the colour in its main");
    for (uint32_t id = 0; id < fragment->variable_count; id++) {
        const GlslVariable *input = fragment->variables[id];
        if (input->storage == GLSL_STORAGE_INPUT && !input->builtin && input->is_used &&
            !writes_output(vertex, input->name))
            suspect_unwritten(
                c, GLSL_VAR_COUNT + id, gl_certainty_by_hand(c), input->name,
                gl_phrase(c,
                          "the fragment shader reads the varying '%s', but the vertex shader never writes "
                          "it, so it is undefined (0 here)",
                          input->name),
                gl_phrase(c, "assign '%s' in the vertex shader's main", input->name));
    }
}

// ---- Attributes ----

static void examine_unfed(GlCase *c, uint32_t location, const char *name) {
    const GlVertexArray *array = c->gl->bound.vertex_array;
    GlCall pointer = gl_setter_of(c->gl, GL_SET_POINTER, array, location);
    GlCall disabling = gl_setter_of(c->gl, GL_SET_ARRAY_ENABLED, array, location);
    gl_record_input(c, "unfed-attribute", name);
    GlFinding finding = {.kind = "unfed-attribute", .cause = c->gl->failures[GL_TOPIC_ATTRIBUTE]};
    if (pointer || disabling) {
        finding.blamed = disabling ? disabling : pointer;
        finding.message = gl_phrase(c,
                                    "the array of the attribute '%s' is %s, so every vertex gets the "
                                    "constant (0, 0, 0, 1) instead of the buffer's data",
                                    name, disabling ? "disabled" : "never enabled");
        finding.fix = "call gl.enableVertexAttribArray with its location before the draw";
    } else {
        finding.message = gl_phrase(c,
                                    "the attribute '%s' is never given data: its array is not enabled%s, so "
                                    "every vertex gets (0, 0, 0, 1)",
                                    name, array->object.name ? " in the bound vertex array" : "");
        finding.fix = array->object.name || !gl_is_es3(c->gl)
                          ? "call vertexAttribPointer and enableVertexAttribArray with its location"
                          : "call vertexAttribPointer and enableVertexAttribArray with its location, or "
                            "bindVertexArray with the vertex array that has them";
    }
    // To disable an array is a choice, and (0, 0, 0, 1) is a fair place for a single point.
    bool may_be_meant =
        disabling || (!pointer && c->subject.draw.count == 1 && c->passed &&
                      c->executable->glsl->attribute_count == 1 && !c->link->missed_attribute);
    GlSuspicion *suspicion =
        gl_suspect(c, location, may_be_meant ? GL_IF_BLANK : gl_certainty_by_hand(c), finding);
    if (!pointer)
        suspicion->cause = c->link->missed_attribute;
}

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

void gl_examine_attributes(GlCase *c) {
    const GlslProgram *glsl = c->executable->glsl;
    for (uint32_t left = glsl->attribute_locations; left; left &= left - 1) {
        uint32_t location = (uint32_t)__builtin_ctz(left);
        const char *name = gl_attribute_name(c->gl, location);
        if (c->gl->bound.vertex_array->enabled >> location & 1)
            examine_array(c, location, name);
        else if (!gl_case_setter(c, GL_SET_CONSTANT, location))
            examine_unfed(c, location, name);
    }
    if (c->subject.draw.indices)
        examine_indices(c);
    examine_count(c);
}
