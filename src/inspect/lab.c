// The lab's scratch objects, and the counting of samples on which the other experiments rest.
#include "inspect/lab.h"

#include <stdlib.h>
#include <string.h>

bool inspect_try(InspectLab *lab, void (*work)(void *context), void *context) {
    bool is_done = arena_try(&lab->arena, work, context);
    const DeviceFunctions *functions = lab->device->functions;
    while (lab->images.count)
        functions->release_image(lab->device, lab->images.items[--lab->images.count]);
    while (lab->buffers.count)
        functions->release_buffer(lab->device, lab->buffers.items[--lab->buffers.count]);
    while (lab->queries.count)
        functions->release_query(lab->device, lab->queries.items[--lab->queries.count]);
    arena_reset(&lab->arena);
    return is_done;
}

void inspect_release_program(InspectLab *lab, InspectProgram *program) {
    if (program->device)
        lab->device->functions->release_program(lab->device, program->device);
    glsl_program_release(program->glsl);
    *program = (InspectProgram){0};
}

void inspect_release_lab(InspectLab *lab) {
    for (int tool = 0; tool < INSPECT_TOOLS; tool++) {
        inspect_release_program(lab, &lab->tools[tool]);
        for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++)
            glsl_shader_release(lab->tool_shaders[tool][stage]);
    }
    arena_free(&lab->arena);
    free(lab->images.items);
    free(lab->buffers.items);
    free(lab->queries.items);
    *lab = (InspectLab){0};
}

void inspect_require(InspectLab *lab, bool is_done) {
    if (!is_done || lab->device->loss)
        arena_abandon(&lab->arena);
}

DeviceImage *inspect_scratch_image(InspectLab *lab, ImageShape shape) {
    inspect_require(lab, ARRAY_RESERVE(&lab->images, 1));
    DeviceImage *image = lab->device->functions->create_image(lab->device, &shape);
    if (image)
        lab->images.items[lab->images.count++] = image;
    inspect_require(lab, image != NULL);
    return image;
}

DeviceSurface inspect_scratch_surface(InspectLab *lab, Format format, uint32_t width, uint32_t height) {
    ImageShape shape = {format, width, height, .layers = 1, .levels = 1, .samples = 1};
    return (DeviceSurface){inspect_scratch_image(lab, shape), 0, 0};
}

DeviceBuffer *inspect_scratch_buffer(InspectLab *lab, Bytes contents) {
    inspect_require(lab, contents.size <= INT32_MAX && ARRAY_RESERVE(&lab->buffers, 1));
    DeviceBuffer *buffer = lab->device->functions->create_buffer(lab->device, (uint32_t)contents.size);
    if (buffer)
        lab->buffers.items[lab->buffers.count++] = buffer;
    inspect_require(lab, buffer != NULL);
    if (contents.data)
        lab->device->functions->write_buffer(lab->device, buffer, 0, contents);
    return buffer;
}

void inspect_link(InspectLab *lab, InspectProgram *program, GlslShader *vertex, GlslShader *fragment,
                  const GlslLinkOptions *options) {
    const char *log;
    if (!program->glsl)
        program->glsl = glsl_link(&lab->arena, vertex, fragment, options, &log);
    inspect_require(lab, program->glsl != NULL);
    program->device = lab->device->functions->create_program(lab->device, program->glsl);
    inspect_require(lab, program->device != NULL);
}

void inspect_use_tool(InspectLab *lab, InspectTool tool, DeviceState *state) {
    static const char *const sources[INSPECT_TOOLS][GLSL_STAGE_COUNT] = {
        [INSPECT_PLAIN] = {"attribute vec4 position; attribute float size;"
                           "void main() { gl_Position = position; gl_PointSize = size; }",
                           "void main() { gl_FragColor = vec4(1); }"},
        [INSPECT_VIEWER] = {"attribute vec4 position; varying vec2 spot;"
                            "void main() { gl_Position = position; spot = position.xy * 0.5 + 0.5; }",
                            "uniform highp sampler2D image; varying highp vec2 spot;"
                            "void main() { gl_FragColor = texture2D(image, spot); }"}};
    static const GlslBinding bindings[] = {{"position", 0}, {"size", 1}};
    GlslShader **shaders = lab->tool_shaders[tool];
    for (int stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        const char *source = sources[tool][stage], *log;
        if (!shaders[stage])
            shaders[stage] =
                glsl_compile(&lab->arena, stage, bytes_of_string(source), &(GlslOptions){0}, &log);
        inspect_require(lab, shaders[stage] != NULL);
    }
    InspectProgram *program = &lab->tools[tool];
    if (!program->device)
        inspect_link(lab, program, shaders[GLSL_VERTEX], shaders[GLSL_FRAGMENT],
                     &(GlslLinkOptions){bindings, COUNT_OF(bindings)});
    state->program = program->device;
    state->uniforms = ARENA_ARRAY(&lab->arena, uint32_t, program->glsl->uniform_words);
}

uint64_t inspect_run(InspectLab *lab, const InspectDraw *subject) {
    Device *device = lab->device;
    inspect_require(lab, ARRAY_RESERVE(&lab->queries, 1));
    DeviceQuery *query = device->functions->create_query(device);
    if (query)
        lab->queries.items[lab->queries.count++] = query;
    inspect_require(lab, query != NULL);

    InspectDraw counted = *subject;
    counted.state.tests.query = query;
    counted.draw.captures = NULL;
    inspect_require(lab, device->functions->draw(device, &counted.state, CHANGED_EVERYTHING, &counted.draw));
    device->functions->finish_query(device, query);
    return query->samples;
}

uint64_t inspect_count(InspectLab *lab, const InspectDraw *subject) {
    InspectDraw harmless = *subject;
    DeviceState *state = &harmless.state;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        state->blends[i].write_mask = 0;
    state->tests.depth_write = false;
    state->tests.stencil[FACE_FRONT].write_mask = state->tests.stencil[FACE_BACK].write_mask = 0;
    return inspect_run(lab, &harmless);
}

void inspect_open_tests(InspectDraw *subject) {
    DeviceState *state = &subject->state;
    state->tests.depth_test = state->tests.depth_write = state->tests.stencil_test = false;
    state->raster.scissor = device_whole_area(&state->targets);
}
