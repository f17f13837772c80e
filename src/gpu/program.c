// Programs: compiled by the driver from their translation, and fed the uniforms that have changed.
#include "glsl/translate.h"
#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>

// ---- Compiling ----

typedef struct Compilation {
    GpuProgram *program;
    const GlslTranslation *translation;
} Compilation;

// The driver's log is about text that the user never saw, but it is all there is to tell.
static void refuse(GpuDevice *gpu, uint32_t name, void (*get_log)(uint32_t, int32_t, int32_t *, char *)) {
    if (gpu->base.refusal)
        return;
    int length =
        snprintf(gpu->refusal, sizeof gpu->refusal, "ERROR: the GPU's driver refuses the program:\n");
    get_log(name, (int32_t)sizeof gpu->refusal - length, NULL, gpu->refusal + length);
    gpu->base.refusal = gpu->refusal;
}

static bool link_program(GpuDevice *gpu, GpuProgram *program, const GlslTranslation *translation) {
    static const uint32_t kinds[] = {[GLSL_VERTEX] = GL_VERTEX_SHADER, [GLSL_FRAGMENT] = GL_FRAGMENT_SHADER};
    const GpuGl *gl = &gpu->driver.gl;
    const GlslProgram *source = program->base.source;
    int32_t status = 0;
    for (size_t stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        uint32_t shader = gl->CreateShader(kinds[stage]);
        gl->ShaderSource(shader, 1, &translation->sources[stage], NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &status);
        if (!status)
            refuse(gpu, shader, gl->GetShaderInfoLog);
        gl->AttachShader(program->name, shader);
        gl->DeleteShader(shader);
    }
    if (source->capture_count)
        gl->TransformFeedbackVaryings(program->name, (int32_t)source->capture_count, translation->captures,
                                      source->captures_separately ? GL_SEPARATE_ATTRIBS
                                                                  : GL_INTERLEAVED_ATTRIBS);
    gl->LinkProgram(program->name);
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &status);
    if (!status)
        refuse(gpu, program->name, gl->GetProgramInfoLog);
    return status;
}

static void locate_uniform(const GpuGl *gl, GpuProgram *program, const GlslUniform *uniform) {
    int32_t location = gl->GetUniformLocation(program->name, uniform->name);
    if (location < 0)
        return;
    if (uniform->shape.base != GLSL_SAMPLER) {
        uint32_t words = uniform->length * uniform->shape.rows * uniform->shape.columns;
        program->uniforms[program->uniform_count++] =
            (GpuUniform){location, uniform->shape, uniform->length, uniform->offset, words};
        return;
    }
    int32_t units[GLSL_MAX_SAMPLERS];
    for (uint32_t i = 0; i < uniform->length; i++)
        units[i] = (int32_t)(uniform->offset + i);
    gl->ProgramUniform1iv(program->name, location, (int32_t)uniform->length, units);
}

// Leaves the program without a name if it fails.
static void do_compile(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuProgram *program = ((const Compilation *)arguments)->program;
    const GlslTranslation *translation = ((const Compilation *)arguments)->translation;
    program->name = gl->CreateProgram();
    if (!link_program(gpu, program, translation)) {
        gl->DeleteProgram(program->name);
        program->name = 0;
        gpu_check(gpu);
        return;
    }
    for (size_t i = 0; i < translation->uniform_count; i++)
        locate_uniform(gl, program, &translation->uniforms[i]);
}

static void describe_interface(GpuProgram *program, const GlslProgram *source) {
    program->attribute_locations = source->attribute_locations;
    for (uint32_t i = 0; i < source->attribute_count; i++) {
        const GlslAttribute *at = &source->attributes[i];
        if (at->location != GLSL_NOWHERE)
            memset(program->attribute_bases + at->location, at->shape.base, at->shape.columns);
    }
    program->color_outputs = source->color_outputs;
    program->has_second_color = source->has_second_color;
    program->clip_distance_count = source->clip_distance_count;
    for (uint32_t i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        program->capture_buffers |= (uint32_t)(source->captured_words[i] != 0) << i;
    program->sampler_count = source->sampler_count;
    memcpy(program->samplers, source->samplers, source->sampler_count * sizeof *source->samplers);
    program->block_count = source->block_count;
    for (uint32_t i = 0; i < source->block_count; i++)
        program->block_sizes[i] = source->blocks[i].size;
}

// Its uniforms and their words lie after it. The driver's uniforms start as zeros too.
static GpuProgram *new_program(const GlslProgram *source, size_t uniform_count) {
    GpuProgram *program = calloc(1, sizeof *program + uniform_count * sizeof(GpuUniform) +
                                        source->uniform_words * sizeof(uint32_t));
    if (!program)
        return NULL;
    program->base.source = source;
    program->uniforms = (GpuUniform *)(program + 1);
    program->words = (uint32_t *)(program->uniforms + uniform_count);
    describe_interface(program, source);
    return program;
}

DeviceProgram *gpu_create_program(Device *device, const GlslProgram *source) {
    GpuDevice *gpu = gpu_of(device);
    GlslTranslation translation;
    device->refusal = NULL;
    gpu->scratch.limit = GLSL_MAX_TRANSLATION_BYTES;
    GpuProgram *program = glsl_translate(&gpu->scratch, source, &translation)
                              ? new_program(source, translation.uniform_count)
                              : NULL;
    if (program)
        gpu_run(&gpu->queue, do_compile, &(Compilation){program, &translation});
    arena_reset(&gpu->scratch);
    if (program && program->name)
        return &program->base;
    free(program);
    return NULL;
}

static void do_release(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuProgram *program = *(GpuProgram **)arguments;
    gl->DeleteProgram(program->name);
    free(program);
}

void gpu_release_program(Device *device, DeviceProgram *base) {
    GpuDevice *gpu = gpu_of(device);
    GpuProgram *program = (GpuProgram *)base;
    if (gpu->queued_program == program)
        gpu->queued_program = NULL;
    GPU_ENQUEUE(&gpu->queue, do_release, program);
}

// ---- Uniforms ----

static void set_floats(const GpuGl *gl, const GpuUniform *uniform, const float *values) {
    typedef void SetVectors(int32_t, int32_t, const float *);
    typedef void SetMatrices(int32_t, int32_t, uint8_t, const float *);
    GlslShape shape = uniform->shape;
    if (shape.columns == 1) {
        SetVectors *const vectors[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
        vectors[shape.rows - 1](uniform->location, (int32_t)uniform->length, values);
        return;
    }
    SetMatrices *const matrices[3][3] = {
        {gl->UniformMatrix2fv, gl->UniformMatrix2x3fv, gl->UniformMatrix2x4fv},
        {gl->UniformMatrix3x2fv, gl->UniformMatrix3fv, gl->UniformMatrix3x4fv},
        {gl->UniformMatrix4x2fv, gl->UniformMatrix4x3fv, gl->UniformMatrix4fv},
    };
    matrices[shape.columns - 2][shape.rows - 2](uniform->location, (int32_t)uniform->length, false, values);
}

// The words follow the uniform. Bools are set as ints.
static void do_set_uniform(GpuDevice *gpu, void *arguments) {
    typedef void SetInts(int32_t, int32_t, const int32_t *);
    typedef void SetUints(int32_t, int32_t, const uint32_t *);
    const GpuGl *gl = &gpu->driver.gl;
    const GpuUniform *uniform = arguments;
    const void *words = uniform + 1;
    if (uniform->shape.base == GLSL_FLOAT) {
        set_floats(gl, uniform, words);
    } else if (uniform->shape.base == GLSL_UINT) {
        SetUints *const setters[] = {gl->Uniform1uiv, gl->Uniform2uiv, gl->Uniform3uiv, gl->Uniform4uiv};
        setters[uniform->shape.rows - 1](uniform->location, (int32_t)uniform->length, words);
    } else {
        SetInts *const setters[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv, gl->Uniform4iv};
        setters[uniform->shape.rows - 1](uniform->location, (int32_t)uniform->length, words);
    }
}

static void do_use(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    gpu->bound.program = *(GpuProgram **)arguments;
    gl->UseProgram(gpu->bound.program->name);
}

void gpu_queue_program(GpuDevice *gpu, GpuProgram *program, const uint32_t *words) {
    static_assert(sizeof(GpuUniform) + 4 * sizeof *words * GLSL_MAX_UNIFORM_VECTORS <= GPU_MAX_ARGUMENTS,
                  "any uniform fits the queue");
    if (gpu->queued_program != program)
        GPU_ENQUEUE(&gpu->queue, do_use, program);
    gpu->queued_program = program;
    for (const GpuUniform *at = program->uniforms; at < program->uniforms + program->uniform_count; at++) {
        size_t size = at->word_count * sizeof *words;
        if (!gpu_update(program->words + at->first_word, words + at->first_word, size))
            continue;
        GpuUniform *queued = gpu_enqueue(&gpu->queue, do_set_uniform, sizeof *queued + size);
        *queued = *at;
        memcpy(queued + 1, words + at->first_word, size);
    }
}
