// Lays out a draw's buffer, and fills it.
//
// A draw of a few vertices from far into a long array must not cost as much as the whole array. So vertices
// are numbered anew from the lowest that the draw uses, unless the shader can see their numbers.
#include "gl/staging.h"

#include "gl/draw_state.h"

// Bytes of the program's that one or more arrays lie in. Interleaved arrays are copied once.
typedef struct Span {
    uintptr_t start, end;
    uint64_t place;
} Span;

// What the draw reads of one array.
typedef struct Part {
    const uint8_t *start;
    uint64_t count;   // Elements.
    const Span *span; // NULL for fixed-point numbers, which have a place of their own.
    uint64_t place;
} Part;

typedef struct Stage {
    const void *indices; // NULL if the draw's are left as they are.
    uint32_t base, last; // Vertices: the one that becomes 0, and the highest.
    Part parts[GLSL_MAX_ATTRIBUTES];
    Span spans[GLSL_MAX_ATTRIBUTES];
    size_t span_count;
    uint64_t index_place, block_places[GLSL_MAX_BLOCKS];
    uint64_t size, alignment;
} Stage;

#define FOR_EACH_BIT(index, bits)                                                                            \
    for (uint32_t rest = (bits), index; rest && (index = (uint32_t)__builtin_ctz(rest), true);               \
         rest &= rest - 1)

// ---- Indices. Each loop is compiled once for each size. ----

static ALWAYS_INLINE uint32_t load_index(const uint8_t *indices, uint32_t size, size_t at) {
    uint32_t index = 0;
    memcpy(&index, indices + at * size, size);
    return index;
}

static ALWAYS_INLINE void scan_indices(Stage *stage, DeviceDraw *draw, uint32_t size, bool may_restart) {
    uint64_t restart = may_restart ? UINT32_MAX >> (32 - 8 * size) : UINT64_MAX;
    uint32_t low = UINT32_MAX, high = 0;
    draw->restarts = false;
    for (size_t i = 0; i < draw->count; i++) {
        uint32_t index = load_index(stage->indices, size, i);
        if (UNLIKELY(index == restart)) {
            draw->restarts = true;
            continue;
        }
        low = MIN(low, index);
        high = MAX(high, index);
    }
    stage->base = MIN(low, high);
    stage->last = high;
}

static ALWAYS_INLINE void renumber(uint8_t *to, const Stage *stage, const DeviceDraw *draw, uint32_t size) {
    uint64_t restart = draw->restarts ? UINT32_MAX >> (32 - 8 * size) : UINT64_MAX;
    for (size_t i = 0; i < draw->count; i++) {
        uint32_t index = load_index(stage->indices, size, i);
        index -= index == restart ? 0 : stage->base;
        memcpy(to + i * size, &index, size);
    }
}

static void copy_indices(uint8_t *to, const Stage *stage, const DeviceDraw *draw) {
    if (!stage->base)
        memcpy(to, stage->indices, (size_t)draw->count * draw->index_size);
    else if (draw->index_size == 1)
        renumber(to, stage, draw, 1);
    else if (draw->index_size == 2)
        renumber(to, stage, draw, 2);
    else
        renumber(to, stage, draw, 4);
}

static bool reads_vertex_id(const GlslProgram *glsl) {
    for (uint32_t i = 0; i < glsl->attribute_count; i++)
        if (glsl->attributes[i].location == GLSL_NOWHERE &&
            strcmp(glsl->attributes[i].name, "gl_VertexID") == 0)
            return true;
    return false;
}

static void find_vertices(GlContext *gl, Stage *stage, DeviceDraw *draw) {
    bool may_restart = gl->state.enabled[GL_CAN_RESTART];
    if (draw->indices && gl->draw.staged_arrays)
        stage->indices =
            (const uint8_t *)gl_buffer_contents(gl, gl->bound.vertex_array->indices).data + draw->first;
    if (!draw->index_size) {
        stage->base = draw->first;
        stage->last = draw->first + draw->count - 1;
    } else if (stage->indices && draw->index_size == 1) {
        scan_indices(stage, draw, 1, may_restart);
    } else if (stage->indices && draw->index_size == 2) {
        scan_indices(stage, draw, 2, may_restart);
    } else if (stage->indices) {
        scan_indices(stage, draw, 4, may_restart);
    }
    if (!gl->draw.staged_arrays || reads_vertex_id(gl->bound.program->executable.glsl))
        stage->base = 0;
}

// ---- Laying out ----

// Anything too large for a buffer counts as just that, so that the sum cannot overflow.
static uint64_t take_room(Stage *stage, uint64_t size) {
    uint64_t place = stage->size;
    stage->size = align_up(place + MIN(size, UINT32_MAX), stage->alignment);
    return place;
}

static const Span *add_span(Stage *stage, uintptr_t start, uintptr_t end) {
    Span *span = stage->spans;
    while (span < stage->spans + stage->span_count && (start > span->end || end < span->start))
        span++;
    if (span == stage->spans + stage->span_count)
        stage->spans[stage->span_count++] = (Span){start, end};
    *span = (Span){MIN(span->start, start), MAX(span->end, end)};
    return span;
}

static Part plan_array(GlContext *gl, Stage *stage, const DeviceDraw *draw, uint32_t location) {
    const GlVertexAttribute *array = &gl->bound.vertex_array->attributes[location];
    uint64_t stride = gl_attribute_stride(array), first = array->divisor ? 0 : stage->base;
    uint64_t end = array->divisor ? divide_up(draw->instances, array->divisor) : stage->last + 1ULL;
    if (array->buffer)
        end = MIN(end, gl_count_elements(gl, location));
    if (end <= first)
        return (Part){0};
    const uint8_t *start = array->buffer
                               ? (const uint8_t *)gl_buffer_contents(gl, array->buffer).data + array->offset
                               : gl_offset_as_pointer(array->offset);
    Part part = {start + first * stride, end - first};
    if (array->type->value == GL_ATTRIBUTE_FIXED)
        part.place = take_room(stage, part.count * array->element_size);
    else
        part.span = add_span(stage, (uintptr_t)part.start,
                             (uintptr_t)part.start + (part.count - 1) * stride + array->element_size);
    return part;
}

static void lay_out(GlContext *gl, Stage *stage, const DeviceDraw *draw) {
    FOR_EACH_BIT(location, gl->draw.staged_arrays) {
        stage->parts[location] = plan_array(gl, stage, draw, location);
    }
    for (Span *span = stage->spans; span < stage->spans + stage->span_count; span++)
        span->place = take_room(stage, span->end - span->start);
    stage->index_place = take_room(stage, stage->indices ? (uint64_t)draw->count * draw->index_size : 1);
    FOR_EACH_BIT(block, gl->draw.short_blocks) {
        stage->block_places[block] = take_room(stage, gl->bound.program->executable.glsl->blocks[block].size);
    }
}

// ---- Filling ----

static void convert_fixed(float *to, const Part *part, const GlVertexAttribute *array) {
    for (size_t i = 0; i < part->count; i++) {
        int32_t numbers[4];
        memcpy(numbers, part->start + i * gl_attribute_stride(array), array->element_size);
        for (size_t c = 0; c < array->size; c++)
            *to++ = (float)numbers[c] * 0x1p-16F;
    }
}

static void fill_arrays(GlContext *gl, const Stage *stage, DeviceBuffer *buffer, uint8_t *bytes) {
    for (const Span *span = stage->spans; span < stage->spans + stage->span_count; span++)
        memcpy(bytes + span->place, gl_offset_as_pointer((int64_t)span->start), span->end - span->start);
    FOR_EACH_BIT(location, gl->draw.staged_arrays) {
        const Part *part = &stage->parts[location];
        DeviceAttribute *attribute = &gl->draw.device.attributes[location];
        attribute->buffer = part->count ? buffer : NULL;
        if (part->span) {
            attribute->offset = (uint32_t)(part->span->place + ((uintptr_t)part->start - part->span->start));
            continue;
        }
        convert_fixed((float *)(bytes + part->place), part, &gl->bound.vertex_array->attributes[location]);
        attribute->type = ATTRIBUTE_FLOAT;
        attribute->normalized = false;
        attribute->offset = (uint32_t)part->place;
        attribute->stride = attribute->size * sizeof(float);
    }
}

// The arrays that stay in their buffers are numbered anew too.
static void shift_other_arrays(GlContext *gl, uint32_t base) {
    FOR_EACH_BIT(location,
                 gl->bound.program->executable.glsl->attribute_locations & ~gl->draw.staged_arrays) {
        DeviceAttribute *attribute = &gl->draw.device.attributes[location];
        if (!attribute->buffer)
            continue;
        uint64_t offset = (uint64_t)gl->bound.vertex_array->attributes[location].offset +
                          (attribute->divisor ? 0 : (uint64_t)base * attribute->stride);
        attribute->offset = (uint32_t)offset;
        if (offset >= attribute->buffer->size) // It reads zeros.
            attribute->buffer = NULL;
    }
}

// What a block's buffer lacks reads as zeros.
static void fill_blocks(GlContext *gl, const Stage *stage, DeviceBuffer *buffer, uint8_t *bytes) {
    FOR_EACH_BIT(block, gl->draw.short_blocks) {
        const GlBufferRange *range =
            &gl->bound.uniform_ranges[gl->bound.program->executable.block_bindings[block]];
        uint64_t place = stage->block_places[block];
        if (range->buffer && gl_range_size(range))
            memcpy(bytes + place, (const uint8_t *)gl_buffer_contents(gl, range->buffer).data + range->offset,
                   gl_range_size(range));
        gl->draw.device.blocks[block] = (DeviceRange){buffer, (uint32_t)place};
    }
}

DeviceBuffer *gl_stage_draw_or_error(GlContext *gl, DeviceDraw *draw, const void *own_indices) {
    if (gl->draw.samples_target) // The texture is to have all that earlier draws gave it.
        gl->device->functions->finish(gl->device);
    Stage stage; // Its arrays are long, and mostly unused.
    stage.indices = own_indices;
    stage.base = stage.last = 0;
    stage.span_count = stage.size = 0;
    stage.alignment = gl_abilities(gl)->block_alignment;
    find_vertices(gl, &stage, draw);
    lay_out(gl, &stage, draw);
    DeviceBuffer *buffer = stage.size <= INT32_MAX ? gl_create_device_buffer(gl, (uint32_t)stage.size) : NULL;
    if (!buffer) {
        gl_memory_error(gl, "a copy of the draw's arrays");
        return NULL;
    }

    uint8_t *bytes = gl->device->functions->edit_buffer(gl->device, buffer);
    fill_arrays(gl, &stage, buffer, bytes);
    shift_other_arrays(gl, stage.base);
    fill_blocks(gl, &stage, buffer, bytes);
    gl->draw.changes |= GL_BUFFER_USES;
    if (stage.indices) {
        copy_indices(bytes + stage.index_place, &stage, draw);
        draw->indices = buffer;
        draw->first = (uint32_t)stage.index_place;
    } else {
        draw->first -= stage.base;
    }
    return buffer;
}
