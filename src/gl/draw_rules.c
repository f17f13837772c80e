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

// OpenGL ES draws. Programs rely on that for a depth texture that is tested against and not written.
static bool check_feedback(GlContext *gl, uint32_t unit, uint32_t point) {
    gl->draw.samples_target = !gl->options.webgl;
    if (gl->draw.samples_target)
        return true;
    gl->clue.fix = "bind another framebuffer (null for the canvas), or another texture, before the draw";
    gl_relate(&gl->clue, gl_setter_of(gl, GL_SET_FRAMEBUFFER, NULL, 0), "the framebuffer was bound here");
    return gl_error(gl, GL_INVALID_OPERATION,
                    "the texture on unit %u is also the framebuffer's %s, which makes a feedback loop", unit,
                    GL_NAME_OF(gl_attachment_name(point)));
}

static bool check_no_feedback(GlContext *gl, const GlExecutable *executable,
                              const GlFramebuffer *framebuffer) {
    for (uint32_t point = 0; point < GL_ATTACHMENT_POINTS; point++) {
        const GlAttachment *attachment = &framebuffer->attachments[point];
        if (!attachment->object || attachment->object->kind != &gl_texture_kind)
            continue;
        for (uint32_t i = 0; i < executable->glsl->sampler_count; i++)
            if (samples_level(gl, i, (const GlTexture *)attachment->object, attachment->place.level))
                return check_feedback(gl, executable->units[i], point);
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

// WEBGL_draw_buffers, WEBGL_blend_func_extended, and WebGL 2.0, "Draw Buffers". Without them, a colour that
// the shader does not write is left as it is.
static bool check_outputs(GlContext *gl, const DeviceState *state, const GlslProgram *glsl) {
    bool is_ruled = gl_has(gl, GL_EXT_DRAW_BUFFERS) || gl_has(gl, GL_EXT_BLEND_FUNC_EXTENDED);
    if (!gl->options.webgl || !is_ruled || state->raster.discard)
        return true;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        const DeviceImage *image = state->targets.colors[i].image;
        if (!image || !state->blends[i].write_mask)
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

bool gl_check_views_untimed(GlContext *gl) {
    return gl->draw.view_count == 1 || !gl->bound.queries[GL_POINT_TIMER] ||
           gl_error(gl, GL_INVALID_OPERATION, "the framebuffer has %u views, and a timer query is active",
                    gl->draw.view_count);
}

static bool check_views(GlContext *gl, const GlslProgram *glsl) {
    if (MAX(glsl->view_count, 1) == gl->draw.view_count)
        return gl_check_views_untimed(gl);
    return gl_error(gl, GL_INVALID_OPERATION,
                    "the framebuffer's number of views is %u, but the vertex shader's num_views is %u",
                    gl->draw.view_count, MAX(glsl->view_count, 1));
}

bool gl_check_draw_rules(GlContext *gl, const GlExecutable *executable) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    const DeviceState *state = &gl->draw.device;
    gl->draw.samples_target = false;
    return (!framebuffer->object.name || check_no_feedback(gl, executable, framebuffer)) &&
           check_stencil_faces(gl, state) && check_outputs(gl, state, executable->glsl) &&
           gl_check_blend_rules(gl, state, executable->glsl) && check_views(gl, executable->glsl);
}
