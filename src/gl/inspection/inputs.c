// What a draw's shaders read or owe that nobody gave a value: outputs, varyings and attributes.
#include "gl/draw_state.h"
#include "gl/inspection/inspector.h"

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

// What is left out has no line, so its place is that of the main that should have it.
static void suspect_unwritten(GlCase *c, uint32_t index, GlCertainty certainty, const char *name,
                              const char *message, const char *fix) {
    GlslStage stage = index == GLSL_VAR_FRAG_COLOR ? GLSL_FRAGMENT : GLSL_VERTEX;
    gl_record_input(c, "unwritten-output", name);
    gl_suspect(
        c, index, certainty,
        (GlFinding){.kind = "unwritten-output",
                    .message = message,
                    .fix = fix,
                    .shader = gl_case_place(c, stage, c->executable->glsl->shaders[stage]->main->line)});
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
    // A missed name that has made an error has been told of already.
    if (!pointer && !finding.cause)
        suspicion->cause = c->link->missed_attribute;
}

void gl_examine_attributes(GlCase *c) {
    uint32_t constants = c->executable->glsl->attribute_locations & ~c->gl->bound.vertex_array->enabled;
    for (uint32_t left = constants; left; left &= left - 1) {
        uint32_t location = (uint32_t)__builtin_ctz(left);
        if (!gl_case_setter(c, GL_SET_CONSTANT, location))
            examine_unfed(c, location, gl_attribute_name(c->gl, location));
    }
}
