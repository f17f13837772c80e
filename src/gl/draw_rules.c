// The rules for a draw that lie between several parts of the state, each of which is up to date.
#include "gl/context.h"
#include "gl/draw_state.h"

// The levels that the device's samplers reach may be more than those that count as sampled.
static bool samples_level(const GlContext *gl, uint32_t sampler, const GlTexture *texture, uint32_t level) {
    const DeviceTexture *device = &gl->draw.device.textures[sampler];
    uint32_t base = texture->levels.chain_start + device->base_level;
    uint32_t last = device->mip_filter ? texture->levels.chain_start + device->last_level : base;
    return device->image && device->image == texture->levels.chain && level >= base && level <= last;
}

static bool check_no_feedback(GlContext *gl, const GlExecutable *executable,
                              const GlFramebuffer *framebuffer) {
    for (uint32_t point = 0; point < GL_ATTACHMENT_POINTS; point++) {
        const GlAttachment *attachment = &framebuffer->attachments[point];
        if (!attachment->object || attachment->object->kind != &gl_texture_kind)
            continue;
        for (uint32_t i = 0; i < executable->glsl->sampler_count; i++)
            if (samples_level(gl, i, (const GlTexture *)attachment->object, attachment->place.level))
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

// WEBGL_draw_buffers, and WebGL 2.0, "Draw Buffers". Without them, a colour that the shader does not write is
// left as it is.
static bool check_outputs(GlContext *gl, const DeviceState *state, const GlslProgram *glsl) {
    if (!gl->options.webgl || !gl_has(gl, GL_EXT_DRAW_BUFFERS) || !state->blend.write_mask ||
        state->raster.discard)
        return true;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        const DeviceImage *image = state->targets.colors[i].image;
        if (!image)
            continue;
        if (!(glsl->color_outputs >> i & 1))
            return gl_error(gl, GL_INVALID_OPERATION,
                            "draw buffer %d is active, but the fragment shader has no output for it", i);
        GlslBase held = gl_format_base(image->shape.format);
        if (glsl->color_bases[i] != held)
            return gl_error(gl, GL_INVALID_OPERATION,
                            "draw buffer %d holds %s, but the fragment shader writes %s to it", i,
                            gl_base_name(held), gl_base_name(glsl->color_bases[i]));
    }
    return true;
}

bool gl_check_draw_rules(GlContext *gl, const GlExecutable *executable) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    const DeviceState *state = &gl->draw.device;
    return (!framebuffer->object.name || check_no_feedback(gl, executable, framebuffer)) &&
           check_stencil_faces(gl, state) && check_outputs(gl, state, executable->glsl);
}
