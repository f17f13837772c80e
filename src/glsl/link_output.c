// What leaves a program: the fragment shader's outputs, and the vertex shader's that transform feedback
// captures (OpenGL ES 3.0, sections 3.9.2.3 and 2.12.8).
#include "glsl/link.h"

#include <stdlib.h>

enum {
    MAX_SEPARATE_WORDS = 4,
    PAST_ALL = GLSL_SECOND_COLOR + 1, // Of the outputs' locations.
};

static GlslOutput describe(const char *name, const GlslType *type, uint32_t location) {
    return (GlslOutput){name, type->shape, type->element != NULL, MAX(type->length, 1), location};
}

// EXT_blend_func_extended: a second colour leaves room for one draw buffer only.
static void link_second_color(Linker *linker) {
    GlslProgram *program = linker->program;
    const GlslShader *shader = program->shaders[GLSL_FRAGMENT];
    const GlslVariable *color = shader->builtins[GLSL_VAR_FRAG_COLOR];
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *second = shader->variables[id];
        if (second->builtin ? !second->is_second_color || !second->is_written
                            : !glsl_is_declared_as(second, GLSL_STORAGE_OUTPUT) ||
                                  linker->places[GLSL_FRAGMENT][id].offset != GLSL_SECOND_COLOR)
            continue;
        if (color && color->is_written) // It is not broadcast then.
            program->color_outputs = 1;
        if (program->color_outputs >> GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS)
            glsl_link_error(linker, second,
                            "the fragment shader has this second colour, so it can write only draw buffer 0");
        program->has_second_color = second->type->shape.base == GLSL_FLOAT;
    }
}

// A bit for each location that an output would take.
static uint32_t span_of(const GlslVariable *output, uint32_t first) {
    return ((1U << MIN(MAX(output->type->length, 1), GLSL_SECOND_COLOR + 1)) - 1) << first;
}

static void place_output(Linker *linker, uint32_t *taken, const GlslVariable *output, uint32_t first) {
    uint32_t span = span_of(output, first),
             end = first == GLSL_SECOND_COLOR ? first + 1 : GLSL_MAX_DRAW_BUFFERS;
    if (span >> end || span & *taken)
        glsl_link_error(linker, output,
                        "the fragment shader's output overlaps another, or is past the last draw buffer");
    *taken |= span;
    linker->places[GLSL_FRAGMENT][output->id].offset = first;
}

// Those that neither the shader nor the API has placed come last, and take the lowest locations that are
// free.
static void place_outputs(Linker *linker, bool chosen_ones, uint32_t *taken) {
    const GlslShader *shader = linker->program->shaders[GLSL_FRAGMENT];
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *output = shader->variables[id];
        if (!glsl_is_declared_as(output, GLSL_STORAGE_OUTPUT))
            continue;
        uint32_t first =
            glsl_chosen_location(output, linker->options->outputs, linker->options->output_count);
        if (output->location != GLSL_NOWHERE) // One that is out of range stays so.
            first = output->location >= GLSL_MAX_DRAW_BUFFERS
                        ? PAST_ALL
                        : first + output->is_second_color * GLSL_SECOND_COLOR;
        if ((first != GLSL_NOWHERE) != chosen_ones)
            continue;
        if (!chosen_ones)
            for (first = 0; first < GLSL_MAX_DRAW_BUFFERS - 1 && span_of(output, first) & *taken;)
                first++;
        place_output(linker, taken, output, first);
    }
}

void glsl_link_outputs(Linker *linker) {
    GlslProgram *program = linker->program;
    const GlslShader *shader = program->shaders[GLSL_FRAGMENT];
    uint32_t taken = 0;
    place_outputs(linker, true, &taken);
    place_outputs(linker, false, &taken);

    GlslOutput *outputs = ARENA_ARRAY(linker->arena, GlslOutput, GLSL_SECOND_COLOR + 1);
    memset(program->color_bases, GLSL_FLOAT, sizeof program->color_bases);
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (!glsl_is_declared_as(variable, GLSL_STORAGE_OUTPUT))
            continue;
        GlslOutput output =
            describe(variable->name, variable->type, linker->places[GLSL_FRAGMENT][id].offset);
        outputs[program->output_count++] = output;
        if (output.location == GLSL_SECOND_COLOR)
            continue;
        program->color_outputs |= span_of(variable, output.location);
        memset(program->color_bases + output.location, output.shape.base, output.length);
    }
    program->outputs = outputs;
    link_second_color(linker);
}

// A name that was asked for, and what it turns out to mean.
typedef struct Request {
    const char *name;
    size_t stem; // The length of the variable's name, with which it starts.
    const GlslType *type;
    GlslCapture capture;
} Request;

static _Noreturn void cannot_capture(Linker *linker, const Request *request, const char *reason) {
    glsl_link_error(linker, NULL, "transform feedback cannot capture '%s': %s", request->name, reason);
}

static void find_variable(Linker *linker, const Map *outputs, Request *request) {
    GlslVariable *const *builtins = linker->program->shaders[GLSL_VERTEX]->builtins;
    if (strcmp(request->name, "gl_Position") == 0) {
        request->capture.variable = builtins[GLSL_VAR_POSITION];
        request->type = glsl_vector_type(GLSL_FLOAT, 4);
    } else if (strcmp(request->name, "gl_PointSize") == 0) {
        request->capture.variable = builtins[GLSL_VAR_POINT_SIZE];
        request->type = glsl_vector_type(GLSL_FLOAT, 1);
    } else {
        request->capture.variable = map_get(outputs, (Bytes){request->name, request->stem});
        if (!request->capture.variable)
            cannot_capture(linker, request, "the vertex shader has no output of this name");
        request->type = request->capture.variable->type;
    }
}

static void pick_element(Linker *linker, Request *request, const char *digits) {
    size_t count = strspn(digits, "0123456789");
    unsigned long index = strtoul(digits, NULL, 10);
    if (!count || strcmp(digits + count, "]") != 0 || index >= request->type->length)
        cannot_capture(linker, request, "the output has no such element");
    request->type = request->type->element;
    request->capture.first = (uint32_t)index * request->type->components;
}

static void pick_field(Linker *linker, Request *request, const char *name) {
    for (uint32_t i = 0; i < request->type->field_count; i++) {
        const GlslField *field = &request->type->fields[i];
        if (strcmp(field->name, name) == 0) {
            request->type = field->type;
            request->capture.first = field->offset;
            return;
        }
    }
    cannot_capture(linker, request, "the output has no such field");
}

// name | name '[' digits ']' | name '.' field
static Request resolve(Linker *linker, const Map *outputs, const char *name) {
    Request request = {.name = name, .stem = strcspn(name, "[.")};
    find_variable(linker, outputs, &request);
    const char *rest = name + request.stem;
    if (*rest == '[')
        pick_element(linker, &request, rest + 1);
    else if (*rest == '.')
        pick_field(linker, &request, rest + 1);
    if (request.type->fields)
        cannot_capture(linker, &request, "it is a structure; name its fields one by one");
    request.capture.count = request.type->components;
    return request;
}

static bool overlap(const Request *a, const Request *b) {
    return a->stem == b->stem && memcmp(a->name, b->name, a->stem) == 0 &&
           a->capture.first < b->capture.first + b->capture.count &&
           b->capture.first < a->capture.first + a->capture.count;
}

void glsl_link_captures(Linker *linker) {
    const GlslLinkOptions *options = linker->options;
    GlslProgram *program = linker->program;
    bool is_separate = program->captures_separately = options->captures_separately;
    size_t count = options->capture_count;
    if (!count)
        return;
    int most = is_separate ? GLSL_MAX_CAPTURE_BUFFERS : GLSL_MAX_CAPTURED_WORDS;
    if (count > (size_t)most)
        glsl_link_error(linker, NULL, "transform feedback has too many varyings: the limit is %d", most);

    Map outputs = glsl_variables_by_name(linker, GLSL_VERTEX, GLSL_STORAGE_OUTPUT);
    for (GlslBuiltinVariable which = GLSL_VAR_CLIP_DISTANCE; which <= GLSL_VAR_CULL_DISTANCE; which++) {
        GlslVariable *distances = program->shaders[GLSL_VERTEX]->builtins[which];
        if (distances)
            *map_slot(linker->scratch, &outputs, bytes_of_string(distances->name)) = distances;
    }
    Request *requests = ARENA_ARRAY(linker->scratch, Request, count);
    GlslOutput *described = ARENA_ARRAY(linker->arena, GlslOutput, count);
    linker->captures = ARENA_ARRAY(linker->arena, GlslCapture, count);
    uint32_t most_words = is_separate ? MAX_SEPARATE_WORDS : glsl_link_limits(linker)->captured_words;
    for (uint32_t i = 0; i < count; i++) {
        Request *request = &requests[i];
        *request = resolve(linker, &outputs, options->captures[i]);
        for (const Request *other = requests; other < request; other++)
            if (overlap(request, other))
                cannot_capture(linker, request, "it is named twice");

        uint32_t buffer = is_separate ? i : 0;
        program->captured_words[buffer] += request->capture.count;
        if (program->captured_words[buffer] > most_words)
            glsl_link_error(
                linker, NULL,
                "transform feedback cannot capture '%s': the limit is %u components for one buffer",
                request->name, most_words);
        linker->captures[i] = request->capture;
        described[i] = describe(arena_string(linker->arena, request->name, strlen(request->name)),
                                request->type, buffer);
    }
    program->captures = described;
    program->capture_count = (uint32_t)count;
}
