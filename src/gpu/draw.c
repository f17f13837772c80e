// Draws. The caller's half queues the parts of the state that have changed. The driver's half keeps the whole
// of it, and sends the driver what differs.
#include "gpu/device.h"

typedef struct Patch {
    uint32_t offset, size; // Within a DeviceState. The bytes follow.
} Patch;

typedef struct Draw {
    DeviceDraw draw;
    uint32_t changes;
} Draw;

static const uint32_t attribute_types[] = {
    [ATTRIBUTE_INT8] = GL_BYTE,
    [ATTRIBUTE_UINT8] = GL_UNSIGNED_BYTE,
    [ATTRIBUTE_INT16] = GL_SHORT,
    [ATTRIBUTE_UINT16] = GL_UNSIGNED_SHORT,
    [ATTRIBUTE_INT32] = GL_INT,
    [ATTRIBUTE_UINT32] = GL_UNSIGNED_INT,
    [ATTRIBUTE_INT_2_10_10_10] = GL_INT_2_10_10_10_REV,
    [ATTRIBUTE_UINT_2_10_10_10] = GL_UNSIGNED_INT_2_10_10_10_REV,
    [ATTRIBUTE_HALF] = GL_HALF_FLOAT,
    [ATTRIBUTE_FLOAT] = GL_FLOAT,
};

// By their size.
static const uint32_t index_types[] = {
    [1] = GL_UNSIGNED_BYTE, [2] = GL_UNSIGNED_SHORT, [4] = GL_UNSIGNED_INT};

#define FOR_EACH_BIT(index, bits)                                                                            \
    for (uint32_t left = (bits), index; left && (index = (uint32_t)__builtin_ctz(left), true);               \
         left &= left - 1)

// ---- The driver's half ----

static uint32_t name_of(const DeviceBuffer *buffer) {
    return ((const GpuBuffer *)buffer)->name;
}

static void send_array(GpuDevice *gpu, uint32_t location, const DeviceAttribute *array) {
    const GpuGl *gl = &gpu->driver.gl;
    DeviceAttribute *old = &gpu->bound.arrays[location];
    if (array->buffer != old->buffer || array->offset != old->offset || array->stride != old->stride)
        gl->BindVertexBuffer(location, name_of(array->buffer), array->offset, (int32_t)array->stride);
    if (array->divisor != old->divisor)
        gl->VertexBindingDivisor(location, array->divisor);
    if (array->type != old->type || array->size != old->size || array->normalized != old->normalized ||
        array->is_integer != old->is_integer) {
        if (array->is_integer)
            gl->VertexAttribIFormat(location, array->size, attribute_types[array->type], 0);
        else
            gl->VertexAttribFormat(location, array->size, attribute_types[array->type], array->normalized, 0);
    }
    *old = *array;
}

static void send_constant(const GpuGl *gl, uint32_t location, GlslBase base, const void *words) {
    if (base == GLSL_INT)
        gl->VertexAttribI4iv(location, words);
    else if (base == GLSL_UINT)
        gl->VertexAttribI4uiv(location, words);
    else
        gl->VertexAttrib4fv(location, words);
}

// A vertex past the end of an array is kept from other memory by the context's robust access.
static void send_attributes(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuProgram *program = gpu->bound.program;
    uint32_t arrays = 0;
    FOR_EACH_BIT(location, program->attribute_locations) {
        const DeviceAttribute *attribute = &gpu->state.attributes[location];
        if (attribute->buffer) {
            send_array(gpu, location, attribute);
            arrays |= 1U << location;
        } else {
            send_constant(gl, location, program->attribute_bases[location], attribute->constant);
        }
    }
    FOR_EACH_BIT(location, arrays ^ gpu->bound.enabled_arrays) {
        (arrays >> location & 1 ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(location);
    }
    gpu->bound.enabled_arrays = arrays;
}

static void send_blocks(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuProgram *program = gpu->bound.program;
    for (uint32_t i = 0; i < program->block_count; i++) {
        DeviceRange range = gpu->state.blocks[i], *old = &gpu->bound.blocks[i].range;
        uint32_t size = program->block_sizes[i];
        if (GPU_UPDATE(gpu->bound.blocks[i].size, &size) || range.buffer != old->buffer ||
            range.offset != old->offset)
            gl->BindBufferRange(GL_UNIFORM_BUFFER, i, name_of(range.buffer), range.offset, size);
        *old = range;
    }
}

// Textures and targets come first, since blanking a new surface disturbs the rest.
static void send_state(GpuDevice *gpu) {
    if (gpu->stale & CHANGED_TEXTURES)
        gpu_send_textures(gpu);
    if (gpu->stale & CHANGED_TARGETS) {
        gpu_bind_targets(gpu, &gpu->state.targets);
        gpu->stale |= CHANGED_RASTER | CHANGED_TESTS | CHANGED_BLEND;
    }
    if (gpu->stale & CHANGED_ATTRIBUTES)
        send_attributes(gpu);
    if (gpu->stale & CHANGED_BLOCKS)
        send_blocks(gpu);
    if (gpu->stale & CHANGED_RASTER)
        gpu_send_raster(gpu);
    if (gpu->stale & CHANGED_TESTS)
        gpu_send_tests(gpu);
    if (gpu->stale & CHANGED_BLEND)
        gpu_send_blends(gpu);
    gpu->stale = 0;
}

static void draw_elements(GpuDevice *gpu, const DeviceDraw *draw) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuBuffer *indices = (const GpuBuffer *)draw->indices;
    if (gpu->bound.indices != indices)
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices->name);
    gpu->bound.indices = indices;
    gpu_set_restart(gpu, draw->restarts);
    gl->DrawElementsInstanced(draw->mode, (int32_t)draw->count, index_types[draw->index_size],
                              (const void *)(uintptr_t)draw->first, (int32_t)draw->instances);
}

static void begin_capture(GpuDevice *gpu, const DeviceDraw *draw) {
    const GpuGl *gl = &gpu->driver.gl;
    FOR_EACH_BIT(i, gpu->bound.program->capture_buffers) {
        DeviceRange range = draw->captures[i];
        gl->BindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, i, name_of(range.buffer), range.offset,
                            (range.buffer->size - range.offset) & ~3U);
    }
    gl->BeginTransformFeedback(draw->mode);
}

// A buffer that stayed bound for feedback could not safely be read by the next draw.
static void end_capture(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    gl->EndTransformFeedback();
    FOR_EACH_BIT(i, gpu->bound.program->capture_buffers) {
        gl->BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, i, 0);
    }
}

static void do_draw(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    const DeviceDraw *draw = &((const Draw *)arguments)->draw;
    if (UNLIKELY(gpu->base.loss))
        return;
    gpu->stale |= ((const Draw *)arguments)->changes;
    if (gpu->stale)
        send_state(gpu);
    if (draw->indices) {
        draw_elements(gpu, draw);
        return;
    }
    if (draw->captures)
        begin_capture(gpu, draw);
    gl->DrawArraysInstanced(draw->mode, (int32_t)draw->first, (int32_t)draw->count, (int32_t)draw->instances);
    if (draw->captures)
        end_capture(gpu);
}

static void do_patch(GpuDevice *gpu, void *arguments) {
    const Patch *patch = arguments;
    memcpy((char *)&gpu->state + patch->offset, patch + 1, patch->size);
}

// ---- The caller's half ----

static inline void queue_part(GpuDevice *gpu, const DeviceState *state, const void *part, size_t size) {
    if (!size)
        return;
    Patch *patch = gpu_enqueue(&gpu->queue, do_patch, sizeof *patch + size);
    *patch = (Patch){(uint32_t)((const char *)part - (const char *)state), (uint32_t)size};
    memcpy(patch + 1, part, size);
}

static void queue_parts(GpuDevice *gpu, const DeviceState *state, uint32_t changes) {
    const GpuProgram *program = (const GpuProgram *)state->program;
    uint32_t locations = program->attribute_locations;
    if (changes & CHANGED_TARGETS)
        queue_part(gpu, state, &state->targets, sizeof state->targets);
    if (changes & CHANGED_ATTRIBUTES && locations)
        queue_part(gpu, state, state->attributes,
                   (32U - __builtin_clz(locations)) * sizeof *state->attributes);
    if (changes & CHANGED_TEXTURES)
        queue_part(gpu, state, state->textures, program->sampler_count * sizeof *state->textures);
    if (changes & CHANGED_BLOCKS)
        queue_part(gpu, state, state->blocks, program->block_count * sizeof *state->blocks);
    if (changes & CHANGED_RASTER)
        queue_part(gpu, state, &state->raster, sizeof state->raster);
    if (changes & CHANGED_TESTS)
        queue_part(gpu, state, &state->tests, sizeof state->tests);
    if (changes & CHANGED_BLEND) {
        queue_part(gpu, state, state->blends, sizeof state->blends);
        queue_part(gpu, state, state->blend_color, sizeof state->blend_color);
    }
}

static inline void need_buffer(GpuDevice *gpu, DeviceBuffer *buffer) {
    if (buffer && UNLIKELY(((GpuBuffer *)buffer)->residence == GPU_IN_MEMORY))
        gpu_send_buffer(gpu, (GpuBuffer *)buffer);
}

static void need_state_buffers(GpuDevice *gpu, const DeviceState *state) {
    const GpuProgram *program = (const GpuProgram *)state->program;
    FOR_EACH_BIT(location, program->attribute_locations) {
        need_buffer(gpu, state->attributes[location].buffer);
    }
    for (uint32_t i = 0; i < program->block_count; i++)
        need_buffer(gpu, state->blocks[i].buffer);
    gpu->has_edits = false;
}

static void queue_capturing_draw(GpuDevice *gpu, const GpuProgram *program, Draw draw) {
    FOR_EACH_BIT(i, program->capture_buffers) {
        need_buffer(gpu, draw.draw.captures[i].buffer);
        ((GpuBuffer *)draw.draw.captures[i].buffer)->residence = GPU_IN_DRIVER;
    }
    Draw *queued =
        gpu_enqueue(&gpu->queue, do_draw, sizeof *queued + GLSL_MAX_CAPTURE_BUFFERS * sizeof(DeviceRange));
    DeviceRange *captures = (DeviceRange *)(queued + 1);
    FOR_EACH_BIT(i, program->capture_buffers) {
        captures[i] = draw.draw.captures[i];
    }
    *queued = draw;
    queued->draw.captures = captures;
}

bool gpu_draw(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *draw) {
    GpuDevice *gpu = gpu_of(device);
    GpuProgram *program = (GpuProgram *)state->program;
    if (changes & CHANGED_PROGRAM)
        changes = CHANGED_EVERYTHING;
    if (changes & CHANGED_UNIFORMS)
        gpu_queue_program(gpu, program, state->uniforms);
    changes &= ~(uint32_t)CHANGED_UNIFORMS;
    if (changes)
        queue_parts(gpu, state, changes);
    if (changes & (CHANGED_ATTRIBUTES | CHANGED_BLOCKS) || gpu->has_edits)
        need_state_buffers(gpu, state);
    need_buffer(gpu, draw->indices);
    if (UNLIKELY(draw->captures))
        queue_capturing_draw(gpu, program, (Draw){*draw, changes});
    else
        GPU_ENQUEUE(&gpu->queue, do_draw, (Draw){*draw, changes});
    return true;
}
