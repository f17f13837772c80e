// Turns GL's state into the device's, a part at a time.
#include "gl/draw_state.h"

#include "gl/context.h"

enum {
    ALL_SAMPLES = (1 << DEVICE_SAMPLES) - 1,
    // The parts that check_rules reads.
    RULED_PARTS = GL_STALE_RULES | CHANGED_TEXTURES | CHANGED_TESTS | CHANGED_BLEND,
};

// ---- Targets ----

static DeviceSurface add_target(DeviceTargets *targets, const GlAttachment *attachment) {
    GlPicture picture = gl_attachment_picture(attachment);
    if (picture.format) {
        targets->width = picture.width;
        targets->height = picture.height;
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
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        DeviceSurface surface = add_target(targets, &framebuffer->attachments[i]);
        targets->colors[i] = framebuffer->draw_buffers >> i & 1 ? surface : (DeviceSurface){0};
    }
    targets->depth = add_target(targets, gl_depth_attachment(framebuffer));
    targets->stencil = add_target(targets, gl_stencil_attachment(framebuffer));
    draw->stale = (draw->stale & ~CHANGED_TARGETS) | CHANGED_RASTER | GL_STALE_RULES;
    draw->changes |= CHANGED_TARGETS;
    return true;
}

// ---- Textures ----

static GlTexture *sampled_texture(const GlContext *gl, const GlExecutable *executable, uint32_t sampler) {
    return gl->bound.textures[executable->units[sampler]][executable->glsl->samplers[sampler].texture];
}

static bool update_textures_or_error(GlContext *gl, const GlExecutable *executable) {
    int32_t shared = gl_find_shared_unit(executable);
    if (shared >= 0)
        return gl_error(
            gl, GL_INVALID_OPERATION,
            "a sampler2D and a samplerCube both use texture unit %d; give each its own with uniform1i",
            shared);
    for (uint32_t i = 0; i < executable->glsl->sampler_count; i++) {
        GlTexture *texture = sampled_texture(gl, executable, i);
        if (texture && !gl_update_texture_view(gl, texture))
            return gl_memory_error(gl, "a texture's levels");
        gl->draw.device.textures[i] = texture ? texture->view : (DeviceTexture){0};
    }
    return true;
}

// ---- Attributes ----

static uint32_t stride_of(const GlVertexAttribute *attribute) {
    return attribute->stride ? attribute->stride : attribute->element_size;
}

// Offsets up to the buffer's size are all that the device will see.
static uint64_t count_elements(const GlVertexAttribute *attribute) {
    uint32_t size = attribute->buffer->size;
    if (!range_fits(attribute->offset, attribute->element_size, size))
        return 0;
    return (size - (uint32_t)attribute->offset - attribute->element_size) / stride_of(attribute) + 1;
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

static void use_array(GlDrawCache *draw, DeviceAttribute *to, const GlVertexAttribute *from) {
    *to = (DeviceAttribute){
        .buffer = from->buffer->storage,
        .offset = (uint32_t)from->offset,
        .stride = stride_of(from),
        .divisor = from->divisor,
        .type = from->type->value,
        .size = from->size,
        .normalized = from->normalized,
    };
    uint64_t count = count_elements(from);
    if (from->divisor)
        draw->instance_limit = MIN(draw->instance_limit, count * from->divisor);
    else
        draw->vertex_limit = MIN(draw->vertex_limit, count);
}

static bool update_attributes_or_error(GlContext *gl, const GlslProgram *glsl) {
    const GlVertexArray *array = gl->bound.vertex_array;
    uint32_t unfed = array->enabled & ~array->buffered;
    if (unfed)
        return gl_error(
            gl, GL_INVALID_OPERATION,
            "attribute %d is enabled as an array but has no buffer; bind one and call vertexAttribPointer",
            __builtin_ctz(unfed));

    GlDrawCache *draw = &gl->draw;
    draw->vertex_limit = draw->instance_limit = UINT64_MAX;
    draw->has_vertex_attribute = false;
    for (uint32_t left = glsl->attribute_locations; left; left &= left - 1) {
        int location = __builtin_ctz(left);
        DeviceAttribute *attribute = &draw->device.attributes[location];
        draw->has_vertex_attribute |= !array->attributes[location].divisor;
        if (array->enabled >> location & 1) {
            use_array(draw, attribute, &array->attributes[location]);
        } else {
            *attribute = (DeviceAttribute){.type = ATTRIBUTE_FLOAT, .size = 4};
            memcpy(attribute->constant, gl->state.attribute_constants[location], sizeof attribute->constant);
        }
    }
    return true;
}

// ---- Fixed functions ----

static uint8_t coverage_mask(const GlState *state) {
    int covered = (int)(state->coverage * DEVICE_SAMPLES + 0.5F);
    return (uint8_t)(((1 << covered) - 1) ^ (state->invert_coverage ? ALL_SAMPLES : 0));
}

static DeviceRaster describe_raster(const GlContext *gl) {
    const GlState *state = &gl->state;
    const bool *enabled = state->enabled;
    const DeviceImage *color =
        gl_attachment_picture(&gl->bound.framebuffers[GL_POINT_DRAW]->attachments[0]).surface.image;
    bool is_multisampled = color && color->shape.samples > 1;
    return (DeviceRaster){
        .viewport = state->viewport,
        .depth_near = state->depth_range[0],
        .depth_far = state->depth_range[1],
        .scissor = gl_scissor_area(gl),
        .culled_faces = enabled[GL_CAN_CULL] ? state->culled_faces->value : 0,
        .front_is_clockwise = state->front_face->value,
        .offset_factor = enabled[GL_CAN_OFFSET] ? state->offset_factor : 0,
        .offset_units = enabled[GL_CAN_OFFSET] ? state->offset_units : 0,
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

static DeviceTests describe_tests(const GlState *state) {
    return (DeviceTests){
        .depth_test = state->enabled[GL_CAN_DEPTH_TEST],
        .depth_write = state->enabled[GL_CAN_DEPTH_TEST] && state->depth_write,
        .stencil_test = state->enabled[GL_CAN_STENCIL_TEST],
        .depth_compare = state->depth_compare->value,
        .stencil = {describe_stencil(&state->stencil[FACE_FRONT]),
                    describe_stencil(&state->stencil[FACE_BACK])},
    };
}

static BlendFunction describe_function(const GlBlendFunction *function) {
    return (BlendFunction){function->equation->value, function->source->value, function->target->value};
}

static DeviceBlend describe_blend(const GlState *state) {
    DeviceBlend blend = {
        .enabled = state->enabled[GL_CAN_BLEND],
        .color = describe_function(&state->blend_color),
        .alpha = describe_function(&state->blend_alpha),
        .write_mask = state->color_mask,
    };
    memcpy(blend.constant, state->blend_constant, sizeof blend.constant);
    return blend;
}

// The uniform words that GL itself sets: gl_DepthRange.
static void update_built_in_uniforms(const GlState *state, uint32_t *words) {
    words[0] = float_to_bits(state->depth_range[0]);
    words[1] = float_to_bits(state->depth_range[1]);
    words[2] = float_to_bits(state->depth_range[1] - state->depth_range[0]);
}

// ---- Rules between the parts ----

static bool check_no_feedback(GlContext *gl, const GlExecutable *executable,
                              const GlFramebuffer *framebuffer) {
    for (uint32_t point = 0; point < GL_ATTACHMENT_POINTS; point++) {
        const GlObject *attached = framebuffer->attachments[point].object;
        if (!attached || attached->kind != &gl_texture_kind)
            continue;
        for (uint32_t i = 0; i < executable->glsl->sampler_count; i++)
            if (gl->draw.device.textures[i].image && &sampled_texture(gl, executable, i)->object == attached)
                return gl_error(
                    gl, GL_INVALID_OPERATION,
                    "the texture on unit %u is also the framebuffer's %s, which makes a feedback loop",
                    executable->units[i], GL_NAME_OF(gl_attachment_name(point)));
    }
    return true;
}

// WebGL 1.0, "Stencil Separate Mask and Reference Value".
static bool check_stencil_faces(GlContext *gl, const DeviceState *state) {
    const DeviceStencil *front = &state->tests.stencil[FACE_FRONT], *back = &state->tests.stencil[FACE_BACK];
    if (!gl->options.webgl || !state->tests.stencil_test || !state->targets.stencil.image)
        return true;
    if (front->reference == back->reference && front->read_mask == back->read_mask &&
        front->write_mask == back->write_mask)
        return true;
    return gl_error(gl, GL_INVALID_OPERATION,
                    "front and back faces must agree in their stencil reference (%u and %u), value mask "
                    "(0x%X and 0x%X) and write mask (0x%X and 0x%X)",
                    front->reference, back->reference, front->read_mask, back->read_mask, front->write_mask,
                    back->write_mask);
}

// WEBGL_draw_buffers. Without it, a colour that the shader does not write is left as it is.
static bool check_outputs(GlContext *gl, const DeviceState *state, const GlslProgram *glsl) {
    if (!gl->options.webgl || !gl_has(gl, GL_EXT_DRAW_BUFFERS) || !state->blend.write_mask)
        return true;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (state->targets.colors[i].image && !(glsl->color_outputs >> i & 1))
            return gl_error(gl, GL_INVALID_OPERATION,
                            "draw buffer %d is active, but the fragment shader has no output for it", i);
    return true;
}

static bool check_rules(GlContext *gl, const GlExecutable *executable) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    const DeviceState *state = &gl->draw.device;
    return (!framebuffer->object.name || check_no_feedback(gl, executable, framebuffer)) &&
           check_stencil_faces(gl, state) && check_outputs(gl, state, executable->glsl);
}

// ---- All of it ----

static const GlExecutable *executable_or_error(GlContext *gl) {
    const GlProgram *program = gl->bound.program;
    if (!program) {
        gl_error(gl, GL_INVALID_OPERATION, "no program is in use; call useProgram first");
        return NULL;
    }
    return gl_check_linked(gl, program) ? &program->executable : NULL;
}

bool gl_update_draw_state_or_error(GlContext *gl) {
    GlDrawCache *draw = &gl->draw;
    DeviceState *device = &draw->device;
    const GlExecutable *executable = gl_update_targets_or_error(gl) ? executable_or_error(gl) : NULL;
    if (!executable)
        return false;
    if (draw->stale & CHANGED_PROGRAM) {
        device->program = executable->device;
        device->uniforms = executable->words;
        draw->stale |= CHANGED_UNIFORMS | CHANGED_ATTRIBUTES | CHANGED_TEXTURES;
        draw->changes = CHANGED_EVERYTHING;
    }
    // Gathering a texture's levels may move one that is a target.
    if (draw->stale & CHANGED_TEXTURES &&
        !(update_textures_or_error(gl, executable) && gl_update_targets_or_error(gl)))
        return false;
    if (draw->stale & CHANGED_ATTRIBUTES && !update_attributes_or_error(gl, executable->glsl))
        return false;
    if (draw->stale & CHANGED_UNIFORMS)
        update_built_in_uniforms(&gl->state, executable->words);
    if (draw->stale & CHANGED_RASTER)
        device->raster = describe_raster(gl);
    if (draw->stale & CHANGED_TESTS)
        device->tests = describe_tests(&gl->state);
    if (draw->stale & CHANGED_BLEND)
        device->blend = describe_blend(&gl->state);
    if (draw->stale & RULED_PARTS && !check_rules(gl, executable))
        return false;
    draw->changes |= draw->stale & CHANGED_EVERYTHING;
    draw->stale = 0;
    return true;
}
