// Turns GL's state into the device's, a part at a time.
#include "gl/draw_state.h"

enum {
    ALL_SAMPLES = (1 << DEVICE_SAMPLES) - 1,
    // The parts that gl_check_draw_rules reads.
    RULED_PARTS = GL_STALE_RULES | CHANGED_TEXTURES | CHANGED_TESTS | CHANGED_BLEND,
};

// ---- Targets ----

static DeviceSurface add_target(DeviceTargets *targets, const GlAttachment *attachment) {
    GlPicture picture = gl_attachment_picture(attachment);
    if (picture.format) {
        targets->width = MIN(targets->width, picture.width);
        targets->height = MIN(targets->height, picture.height);
        targets->is_multisampled = picture.surface.image->shape.samples > 1;
    }
    return picture.surface;
}

bool gl_update_targets_or_error(GlContext *gl) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    GlDrawCache *draw = &gl->draw;
    if (!(draw->stale & CHANGED_TARGETS))
        return true;
    if (!gl_check_complete(gl, framebuffer) || !gl_prepare_framebuffer_or_error(gl, framebuffer, true))
        return false;

    DeviceTargets *targets = &draw->device.targets;
    targets->width = targets->height = UINT32_MAX;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        DeviceSurface surface = add_target(targets, &framebuffer->attachments[i]);
        targets->colors[i] = framebuffer->draw_buffers >> i & 1 ? surface : (DeviceSurface){0};
    }
    targets->depth = add_target(targets, gl_depth_attachment(framebuffer));
    targets->stencil = add_target(targets, gl_stencil_attachment(framebuffer));
    draw->view_count = MAX(gl_framebuffer_views(framebuffer), 1);
    draw->stale = (draw->stale & ~CHANGED_TARGETS) | CHANGED_RASTER | GL_STALE_RULES;
    draw->changes |= CHANGED_TARGETS;
    return true;
}

DeviceTargets gl_targets_of_view(const DeviceTargets *first, uint32_t view) {
    DeviceTargets targets = *first;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        targets.colors[i].layer += targets.colors[i].image ? view : 0;
    targets.depth.layer += targets.depth.image ? view : 0;
    targets.stencil.layer += targets.stencil.image ? view : 0;
    return targets;
}

// ---- Textures ----

// WebGL 2.0, "A sampler type must match the internal texture format".
static bool check_sampler_type(GlContext *gl, const GlslSampler *sampler, uint32_t unit,
                               const GlTextureView *view) {
    if (LIKELY(!view->format || (view->texel == sampler->texel && view->is_shadow == sampler->is_shadow)))
        return true;
    const char *type = gl_sampler_type(sampler)->glsl_name;
    if (view->texel != sampler->texel)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the %s on unit %u reads %s, but its texture is %s, which holds %s", type, unit,
                        gl_base_name(sampler->texel), GL_NAME_OF(view->format->name),
                        gl_base_name(view->texel));
    return gl_error(gl, GL_INVALID_OPERATION, "the %s on unit %u needs %s", type, unit,
                    sampler->is_shadow
                        ? "a depth texture whose TEXTURE_COMPARE_MODE is COMPARE_REF_TO_TEXTURE"
                        : "its depth texture's TEXTURE_COMPARE_MODE to be NONE");
}

// OpenGL ES leaves a mismatch undefined. The sampler's type then decides whether depth is compared, and
// anything else counts as incomplete.
static bool can_read(const GlslSampler *sampler, const GlTextureView *view) {
    return !view->format ||
           (view->texel == sampler->texel && !(sampler->is_shadow && gl_format_is_color(view->format)));
}

static bool update_textures_or_error(GlContext *gl, const GlExecutable *executable) {
    GlUnitClash clash;
    if (gl_find_unit_clash(executable, &clash))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "a %s and a %s both use texture unit %u; give each its own with uniform1i",
                        clash.types[0]->glsl_name, clash.types[1]->glsl_name, clash.unit);
    for (uint32_t i = 0; i < executable->glsl->sampler_count; i++) {
        const GlslSampler *sampler = &executable->glsl->samplers[i];
        uint32_t unit = executable->units[i];
        GlTexture *texture = gl_texture_on_unit(gl, unit, sampler->texture);
        if (!texture) {
            gl->draw.device.textures[i] = (DeviceTexture){0};
            continue;
        }
        const GlSampler *override = gl->bound.samplers[unit];
        const GlTextureView *view =
            gl_view_texture(gl, texture, override ? &override->sampling : &texture->sampling);
        if (!view)
            return gl_memory_error(gl, "a texture's levels");
        if (gl->options.webgl && !check_sampler_type(gl, sampler, unit, view))
            return false;
        gl->draw.device.textures[i] = can_read(sampler, view) ? view->device : (DeviceTexture){0};
    }
    return true;
}

// ---- Uniform blocks ----

static bool update_blocks_or_error(GlContext *gl, const GlExecutable *executable) {
    gl->draw.short_blocks = 0;
    for (uint32_t i = 0; i < executable->glsl->block_count; i++) {
        const GlslBlock *block = &executable->glsl->blocks[i];
        uint32_t binding = executable->block_bindings[i];
        const GlBufferRange *range = &gl->bound.uniform_ranges[binding];
        if (!gl->options.webgl && (!range->buffer || gl_range_size(range) < block->size)) {
            gl->draw.short_blocks |= 1U << i;
            continue;
        }
        if (!range->buffer)
            return gl_error(
                gl, GL_INVALID_OPERATION,
                "the uniform block '%s' has the binding %u, where no buffer is bound; call bindBufferBase",
                block->name, binding);
        if (gl_range_size(range) < block->size)
            return gl_error(gl, GL_INVALID_OPERATION,
                            "the uniform block '%s' takes %u bytes, but its binding, %u, has %u", block->name,
                            block->size, binding, gl_range_size(range));
        if (!gl_check_single_use(gl, range->buffer))
            return false;
        gl->draw.device.blocks[i] = (DeviceRange){range->buffer->storage, (uint32_t)range->offset};
    }
    return true;
}

// ---- Attributes ----

static uint64_t count_elements(const GlVertexAttribute *attribute) {
    uint32_t size = attribute->buffer->size;
    if (!range_fits(attribute->offset, attribute->element_size, size))
        return 0;
    return (size - (uint32_t)attribute->offset - attribute->element_size) / gl_attribute_stride(attribute) +
           1;
}

uint64_t gl_count_elements(const GlContext *gl, uint32_t location) {
    return count_elements(&gl->bound.vertex_array->attributes[location]);
}

const char *gl_attribute_name(const GlContext *gl, uint32_t location) {
    const GlslProgram *glsl = gl->bound.program->executable.glsl;
    for (uint32_t i = 0; i < glsl->attribute_count; i++)
        if (location - glsl->attributes[i].location < glsl->attributes[i].shape.columns)
            return glsl->attributes[i].name;
    return NULL;
}

static void use_array(GlDrawCache *draw, uint32_t location, const GlVertexAttribute *from) {
    draw->device.attributes[location] = (DeviceAttribute){
        .buffer = from->buffer ? from->buffer->storage : NULL,
        .offset = (uint32_t)from->offset,
        .stride = gl_attribute_stride(from),
        .divisor = from->divisor,
        .type = from->type->value,
        .size = from->size,
        .normalized = from->normalized,
        .is_integer = from->base != GLSL_FLOAT,
    };
    if (!from->buffer || from->type->value == GL_ATTRIBUTE_FIXED) {
        draw->staged_arrays |= 1U << location;
        return;
    }
    uint64_t count = count_elements(from);
    if (!count) // A device sees no offset past a buffer's end.
        draw->device.attributes[location].buffer = NULL;
    if (from->divisor)
        draw->instance_limit = MIN(draw->instance_limit, count * from->divisor);
    else
        draw->vertex_limit = MIN(draw->vertex_limit, count);
}

static void use_constant(DeviceAttribute *to, const GlAttributeConstant *from) {
    *to = (DeviceAttribute){.type = ATTRIBUTE_FLOAT, .size = 4, .is_integer = from->base != GLSL_FLOAT};
    memcpy(to->constant, from->words, sizeof to->constant);
}

// WebGL 2.0, "VertexAttrib function must match shader attribute type", and transform feedback's rule.
static bool check_attribute_sources(GlContext *gl, const GlExecutable *executable) {
    const GlVertexArray *array = gl->bound.vertex_array;
    for (uint32_t left = executable->glsl->attribute_locations; left; left &= left - 1) {
        uint32_t location = (uint32_t)__builtin_ctz(left);
        bool is_array = array->enabled >> location & 1;
        GlslBase wanted = executable->attribute_bases[location];
        GlslBase given =
            is_array ? array->attributes[location].base : gl->state.attribute_constants[location].base;
        if (given != wanted)
            return gl_error(gl, GL_INVALID_OPERATION, "the attribute '%s' takes %s, but its %s gives %s%s",
                            gl_attribute_name(gl, location), gl_base_name(wanted),
                            is_array ? "array" : "constant", gl_base_name(given),
                            is_array && given == GLSL_FLOAT ? "; use vertexAttribIPointer" : "");
        if (is_array && gl_is_feedback_buffer(gl, array->attributes[location].buffer))
            return gl_error(
                gl, GL_INVALID_OPERATION,
                "the buffer of the attribute '%s' is also bound for transform feedback; unbind it there",
                gl_attribute_name(gl, location));
    }
    return true;
}

static bool check_arrays_unmapped(GlContext *gl, uint32_t locations) {
    for (; locations; locations &= locations - 1)
        if (!gl_check_unmapped(gl, gl->bound.vertex_array->attributes[__builtin_ctz(locations)].buffer))
            return false;
    return true;
}

static bool report_unfed(GlContext *gl, uint32_t location) {
    const GlVertexArray *array = gl->bound.vertex_array;
    const char *name = gl_attribute_name(gl, location);
    gl_follows_from(gl, GL_TOPIC_BUFFER);
    gl_follows_from(gl, GL_TOPIC_ATTRIBUTE);
    gl_relate(&gl->clue, gl_setter_of(gl, GL_SET_ARRAY_ENABLED, array, location), "it was enabled here");
    gl_relate(&gl->clue, gl_setter_of(gl, GL_SET_POINTER, array, location), "its pointer was set here");
    return gl_error(gl, gl_undefined(gl),
                    "attribute %u%s%s%s is enabled as an array but has no buffer; bind one and call "
                    "vertexAttribPointer",
                    location, name ? " ('" : "", name ? name : "", name ? "')" : "");
}

static bool update_attributes_or_error(GlContext *gl, const GlExecutable *executable) {
    const GlVertexArray *array = gl->bound.vertex_array;
    uint32_t ruled = gl->options.webgl ? UINT32_MAX : executable->glsl->attribute_locations;
    uint32_t unfed = array->enabled & ruled & ~(array->buffered | array->clients);
    if (unfed)
        return report_unfed(gl, (uint32_t)__builtin_ctz(unfed));
    if (gl->options.webgl ? gl_is_es3(gl) && !check_attribute_sources(gl, executable)
                          : !check_arrays_unmapped(gl, array->enabled & ruled & array->buffered))
        return false;

    GlDrawCache *draw = &gl->draw;
    draw->vertex_limit = draw->instance_limit = UINT64_MAX;
    draw->has_vertex_attribute = false;
    draw->staged_arrays = 0;
    for (uint32_t left = executable->glsl->attribute_locations; left; left &= left - 1) {
        int location = __builtin_ctz(left);
        DeviceAttribute *attribute = &draw->device.attributes[location];
        draw->has_vertex_attribute |= !array->attributes[location].divisor;
        if (array->enabled >> location & 1)
            use_array(draw, (uint32_t)location, &array->attributes[location]);
        else
            use_constant(attribute, &gl->state.attribute_constants[location]);
    }
    return true;
}

// ---- Fixed functions ----

static uint8_t coverage_mask(const GlState *state) {
    int covered = (int)(state->coverage * DEVICE_SAMPLES + 0.5F);
    return (uint8_t)(((1 << covered) - 1) ^ (state->invert_coverage ? ALL_SAMPLES : 0));
}

static uint8_t clip_distance_mask(const GlState *state) {
    uint8_t mask = 0;
    for (int i = 0; i < GLSL_MAX_DISTANCES; i++)
        mask |= state->enabled[GL_CAN_CLIP + i] << i;
    return mask;
}

static DeviceRaster describe_raster(const GlContext *gl) {
    const GlState *state = &gl->state;
    const bool *enabled = state->enabled;
    bool is_multisampled = gl->draw.device.targets.is_multisampled;
    bool is_offset = enabled[state->polygon_mode->value ? GL_CAN_OFFSET_OUTLINES : GL_CAN_OFFSET];
    return (DeviceRaster){
        .viewport = state->viewport,
        .depth_near = state->depth_range[0],
        .depth_far = state->depth_range[1],
        .scissor = gl_scissor_area(gl),
        .culled_faces = enabled[GL_CAN_CULL] ? state->culled_faces->value : 0,
        .front_is_clockwise = state->front_face->value,
        .flips_y = state->clip_origin->value,
        .depth_from_zero = state->clip_depth->value,
        .clamps_depth = enabled[GL_CAN_DEPTH_CLAMP],
        .draws_outlines = state->polygon_mode->value,
        .clip_distances = clip_distance_mask(state),
        .offset_limit = is_offset ? state->offset_limit : 0,
        .offset_factor = is_offset ? state->offset_factor : 0,
        .offset_units = is_offset ? state->offset_units : 0,
        .discard = enabled[GL_CAN_DISCARD],
        .alpha_to_coverage = is_multisampled && enabled[GL_CAN_ALPHA_TO_COVERAGE],
        .sample_mask =
            is_multisampled && enabled[GL_CAN_SAMPLE_COVERAGE] ? coverage_mask(state) : ALL_SAMPLES,
    };
}

Rect gl_scissor_area(const GlContext *gl) {
    const DeviceTargets *targets = &gl->draw.device.targets;
    Rect whole = {0, 0, (int32_t)targets->width, (int32_t)targets->height};
    return gl->state.enabled[GL_CAN_SCISSOR] ? gl->state.scissor : whole;
}

static DeviceStencil describe_stencil(const GlStencil *stencil) {
    return (DeviceStencil){
        .compare = stencil->compare->value,
        .reference = (uint8_t)CLAMP(stencil->reference, 0, UINT8_MAX),
        .read_mask = (uint8_t)stencil->read_mask,
        .write_mask = (uint8_t)stencil->write_mask,
        .on_fail = stencil->on_fail->value,
        .on_depth_fail = stencil->on_depth_fail->value,
        .on_pass = stencil->on_pass->value,
    };
}

static DeviceTests describe_tests(const GlState *state, const GlQuery *query) {
    return (DeviceTests){
        .depth_test = state->enabled[GL_CAN_DEPTH_TEST],
        .depth_write = state->enabled[GL_CAN_DEPTH_TEST] && state->depth_write,
        .stencil_test = state->enabled[GL_CAN_STENCIL_TEST],
        .depth_compare = state->depth_compare->value,
        .stencil = {describe_stencil(&state->stencil[FACE_FRONT]),
                    describe_stencil(&state->stencil[FACE_BACK])},
        .query = query ? query->device : NULL,
    };
}

// The uniform words that GL itself sets: gl_DepthRange.
static void update_built_in_uniforms(const GlState *state, uint32_t *words) {
    words[0] = float_to_bits(state->depth_range[0]);
    words[1] = float_to_bits(state->depth_range[1]);
    words[2] = float_to_bits(state->depth_range[1] - state->depth_range[0]);
}

// ---- All of it ----

bool gl_update_draw_state_or_error(GlContext *gl) {
    GlDrawCache *draw = &gl->draw;
    DeviceState *device = &draw->device;
    const GlExecutable *executable =
        gl_update_targets_or_error(gl) ? gl_current_executable_or_error(gl) : NULL;
    if (!executable)
        return false;
    if (draw->stale & CHANGED_PROGRAM) {
        device->program = executable->device;
        device->uniforms = executable->words;
        draw->stale |= CHANGED_UNIFORMS | CHANGED_ATTRIBUTES | CHANGED_TEXTURES | CHANGED_BLOCKS;
        draw->changes = CHANGED_EVERYTHING;
    }
    // Gathering a texture's levels may move one that is a target.
    if (draw->stale & CHANGED_TEXTURES &&
        !(update_textures_or_error(gl, executable) && gl_update_targets_or_error(gl)))
        return false;
    if (draw->stale & CHANGED_ATTRIBUTES && !update_attributes_or_error(gl, executable))
        return false;
    if (draw->stale & CHANGED_BLOCKS && !update_blocks_or_error(gl, executable))
        return false;
    if (draw->stale & CHANGED_UNIFORMS)
        update_built_in_uniforms(&gl->state, executable->words);
    if (draw->stale & CHANGED_RASTER)
        device->raster = describe_raster(gl);
    if (draw->stale & CHANGED_TESTS)
        device->tests = describe_tests(&gl->state, gl->bound.queries[GL_POINT_OCCLUSION]);
    if (draw->stale & CHANGED_BLEND) {
        memcpy(device->blends, gl->state.blends, sizeof device->blends);
        memcpy(device->blend_color, gl->state.blend_constant, sizeof device->blend_color);
    }
    if (draw->stale & RULED_PARTS && !gl_check_draw_rules(gl, executable))
        return false;
    if (!executable->glsl->block_count)
        draw->stale &= ~CHANGED_BLOCKS;
    draw->is_staged = draw->staged_arrays || draw->short_blocks || draw->samples_target;
    draw->changes |= draw->stale & CHANGED_EVERYTHING;
    draw->stale = 0;
    return true;
}
