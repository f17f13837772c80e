// Matches the fragment shader's varyings with the vertex shader's (GLSL ES 1.00, sections 4.3.5 and 4.6.4;
// GLSL ES 3.00, section 4.3.10), and gives words to those that the fragment shader reads.
#include "glsl/link.h"

static _Noreturn void no_such_output(Linker *linker, const GlslVariable *input) {
    const GlslShader *vertex = linker->program->shaders[GLSL_VERTEX];
    Suggestion suggestion = {.word = input->name};
    for (uint32_t id = 0; id < vertex->variable_count; id++)
        if (glsl_is_declared_as(vertex->variables[id], GLSL_STORAGE_OUTPUT))
            glsl_suggest(&suggestion, vertex->variables[id]->name);
    glsl_link_error(linker, input,
                    "the fragment shader reads this varying, but the vertex shader does not declare it%s",
                    glsl_suggestion_text(&linker->log, &suggestion));
}

static void check_match(Linker *linker, const GlslVariable *input, const GlslVariable *output) {
    if (strcmp(input->type->name, output->type->name) != 0)
        glsl_link_error(linker, input,
                        "the fragment shader declares this varying as '%s', but the vertex shader as '%s'",
                        input->type->name, output->type->name);
    if (!glsl_same_type(linker, output->type, input->type, false))
        glsl_link_error(
            linker, input,
            "the fragment shader gives this varying's structure other fields than the vertex shader does");
    if ((input->interpolation == GLSL_FLAT) != (output->interpolation == GLSL_FLAT))
        glsl_link_error(
            linker, input,
            "the fragment shader and the vertex shader must both declare this varying flat, or neither");
    if ((input->interpolation ^ output->interpolation) & GLSL_NOPERSPECTIVE)
        glsl_link_error(linker, input,
                        "the fragment shader and the vertex shader must both declare this varying "
                        "noperspective, or neither");
    if (linker->program->shaders[GLSL_FRAGMENT]->version == 100 &&
        input->is_invariant != output->is_invariant)
        glsl_link_error(linker, input,
                        "the fragment shader and the vertex shader must both declare this varying "
                        "invariant, or neither");
}

static void check_builtin_invariance(Linker *linker, GlslBuiltinVariable input, GlslBuiltinVariable output,
                                     const char *output_name) {
    const GlslVariable *read = linker->program->shaders[GLSL_FRAGMENT]->builtins[input];
    const GlslVariable *written = linker->program->shaders[GLSL_VERTEX]->builtins[output];
    if (read && read->is_named && read->is_invariant && !(written && written->is_invariant))
        glsl_link_error(
            linker, read,
            "the fragment shader can declare it invariant only if the vertex shader does so for %s",
            output_name);
}

// Gives gl_ClipDistance or gl_CullDistance its words, and returns their number.
static uint32_t place_distances(Linker *linker, Packing *packing, GlslBuiltinVariable which) {
    GlslProgram *program = linker->program;
    const GlslVariable *output = program->shaders[GLSL_VERTEX]->builtins[which];
    const GlslVariable *input = program->shaders[GLSL_FRAGMENT]->builtins[which];
    uint32_t count = output ? output->type->length : 0;
    if (input && input->is_named) {
        if (input->type->length != count)
            glsl_link_error(linker, input,
                            "the fragment shader gives it %u elements, but the vertex shader %u",
                            input->type->length, count);
        linker->places[GLSL_FRAGMENT][input->id].offset = program->varying_words;
    }
    if (output) {
        glsl_pack(packing, output);
        linker->places[GLSL_VERTEX][output->id].offset = program->varying_words;
    }
    program->varying_words += count;
    return count;
}

static bool runs_per_sample(const GlslShader *fragment) {
    for (uint32_t id = 0; id < fragment->variable_count; id++) {
        const GlslVariable *variable = fragment->variables[id];
        if (variable->is_named && (variable->builtin == GLSL_VAR_SAMPLE_ID ||
                                   variable->builtin == GLSL_VAR_SAMPLE_POSITION || variable->is_per_sample))
            return true;
    }
    return false;
}

void glsl_link_varyings(Linker *linker) {
    check_builtin_invariance(linker, GLSL_VAR_FRAG_COORD, GLSL_VAR_POSITION, "gl_Position");
    check_builtin_invariance(linker, GLSL_VAR_POINT_COORD, GLSL_VAR_POINT_SIZE, "gl_PointSize");

    GlslProgram *program = linker->program;
    const GlslShader *fragment = program->shaders[GLSL_FRAGMENT];
    Map outputs = glsl_variables_by_name(linker, GLSL_VERTEX, GLSL_STORAGE_OUTPUT);
    Packing packing = {.linker = linker,
                       .stage = GLSL_FRAGMENT,
                       .what = "varyings",
                       .rows = glsl_link_limits(linker)->varying_vectors};
    for (uint32_t id = 0; id < fragment->variable_count; id++) {
        const GlslVariable *input = fragment->variables[id];
        if (!glsl_is_declared_as(input, GLSL_STORAGE_INPUT))
            continue;
        if (!input->is_named) // Browsers let a mere declaration differ.
            continue;
        const GlslVariable *output = map_get(&outputs, bytes_of_string(input->name));
        if (!output)
            no_such_output(linker, input);
        check_match(linker, input, output);
        if (!input->is_used)
            continue;

        glsl_pack(&packing, input);
        linker->places[GLSL_FRAGMENT][id].offset = program->varying_words;
        linker->places[GLSL_VERTEX][output->id].offset = program->varying_words;
        memset(program->interpolations + program->varying_words, input->interpolation,
               input->type->components);
        program->varying_words += input->type->components;
    }
    program->first_distance_word = program->varying_words;
    program->clip_distance_count = place_distances(linker, &packing, GLSL_VAR_CLIP_DISTANCE);
    program->cull_distance_count = place_distances(linker, &packing, GLSL_VAR_CULL_DISTANCE);
    glsl_check_packing(&packing);
    program->runs_per_sample = runs_per_sample(fragment);
}
