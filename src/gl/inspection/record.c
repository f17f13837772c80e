// Writes the record of a command as JSON, whose form js/webgl/inspection.d.ts gives. Pictures and wireframes
// go beside it as blobs, and the JSON has their indices.
#include "gl/inspection/inspector.h"

#include <inttypes.h>
#include <math.h>

enum {
    MAX_VALUES = 64,        // Of a uniform.
    THUMBNAIL_SIZE = 96,    // Of a texture, in pixels a side.
    MAX_READ = 2048 * 2048, // A texture of more pixels gets no thumbnail, which would be slow to make.
};

// ---- JSON. Every item ends in a comma, which closing its list or object takes back. ----

static void close_with(Text *json, const char *bracket) {
    if (json->length && json->characters[json->length - 1] == ',')
        json->length--;
    text_print(json, "%s,", bracket);
}

static void put_string(Text *json, const char *key, const char *value) {
    text_print(json, "\"%s\":\"", key);
    for (const char *at = value; *at; at++) {
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            text_print(json, "\\u%04x", *at);
        else
            text_append(json, at, 1);
    }
    text_print(json, "\",");
}

static void put_count(Text *json, const char *key, uint64_t value) {
    text_print(json, "\"%s\":%" PRIu64 ",", key, value);
}

// Written as its bits, since printf follows the locale and JSON has no NaN.
static void put_word(Text *json, GlslBase base, uint32_t word) {
    if (base == GLSL_FLOAT)
        text_print(json, "{\"float\":%u},", word);
    else
        text_print(json, "%" PRId64 ",", base == GLSL_INT ? (int32_t)word : (int64_t)word);
}

static void put_values(Text *json, const char *key, GlslBase base, const void *values, size_t count) {
    text_print(json, "\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)values + i * sizeof word, sizeof word);
        put_word(json, base, word);
    }
    close_with(json, "]");
}

static void put_real(Text *json, const char *key, float value) {
    text_print(json, "\"%s\":", key);
    put_word(json, GLSL_FLOAT, float_to_bits(value));
}

// Gives its index. The pending draw keeps a copy.
static size_t add_blob(GlContext *gl, Bytes bytes) {
    GlPendingDraw *pending = &gl->inspector->pending;
    void *copy = gl_copy_to_heap(bytes);
    inspect_require(&gl->inspector->lab, copy || !bytes.size);
    pending->blobs[pending->blob_count] = (Bytes){copy, bytes.size};
    return pending->blob_count++;
}

static void put_picture(GlContext *gl, Text *json, DeviceSurface surface, uint32_t limit) {
    InspectPicture picture = inspect_picture(&gl->inspector->lab, surface, limit);
    if (picture.pixels)
        text_print(json, "\"picture\":{\"width\":%u,\"height\":%u,\"data\":{\"bytes\":%zu}},", picture.width,
                   picture.height,
                   add_blob(gl, (Bytes){picture.pixels, sizeof(uint32_t) * picture.width * picture.height}));
}

// ---- What clears and draws share ----

static void put_heading(const GlContext *gl, Text *json, const char *type) {
    const DeviceTargets *targets = &gl->draw.device.targets;
    text_print(json, "{\"type\":\"%s\",\"call\":\"%s\",\"frame\":%u,", type, gl->call, gl->inspector->frame);
    text_print(json, "\"target\":{\"framebuffer\":%u,\"width\":%u,\"height\":%u},",
               gl->bound.framebuffers[GL_POINT_DRAW]->object.name, targets->width, targets->height);
}

// False unless a pixel has been asked for, and lies in the target.
static bool find_pixel(const GlContext *gl, int32_t *x, int32_t *y) {
    const GlRecordOptions *options = &gl->inspector->recording;
    const DeviceTargets *targets = &gl->draw.device.targets;
    if (!options->has_pixel || gl->bound.framebuffers[GL_POINT_DRAW]->object.name ||
        !targets->colors[0].image || options->x >= targets->width || options->y >= targets->height)
        return false;
    *x = (int32_t)options->x;
    *y = (int32_t)(targets->height - 1 - options->y);
    return true;
}

static void put_pixel(GlContext *gl, Text *json) {
    int32_t x = 0, y = 0;
    float color[4];
    find_pixel(gl, &x, &y);
    inspect_read_pixel(&gl->inspector->lab, gl->draw.device.targets.colors[0], x, y, color);
    put_values(json, "after", GLSL_FLOAT, color, 4);
}

static void send(GlContext *gl, Text *json) {
    const GlPendingDraw *pending = &gl->inspector->pending;
    const GlCallbacks *callbacks = &gl->options.callbacks;
    close_with(json, "}");
    callbacks->on_command(callbacks->user, (Bytes){json->characters, json->length - 1}, pending->blobs,
                          pending->blob_count);
}

// ---- Clears ----

typedef struct ClearRecord {
    GlContext *gl;
    const DeviceClear *clear;
} ClearRecord;

static void record_clear(void *context) {
    const ClearRecord *record = context;
    GlContext *gl = record->gl;
    const DeviceClear *clear = record->clear;
    const DeviceImage *target = gl->draw.device.targets.colors[0].image;
    Text json = {.arena = &gl->inspector->lab.arena};
    put_heading(gl, &json, "clear");
    text_print(&json, "\"cleared\":{");
    if (clear->color_masks[0])
        put_values(&json, "color", gl_format_base(target->shape.format), clear->color, 4);
    if (clear->depth_mask)
        put_real(&json, "depth", clear->depth);
    if (clear->stencil_mask)
        put_count(&json, "stencil", clear->stencil);
    close_with(&json, "}");

    int32_t x, y;
    Rect area = clear->area;
    if (find_pixel(gl, &x, &y) && x >= area.x && y >= area.y && (int64_t)x - area.x < area.width &&
        (int64_t)y - area.y < area.height) {
        text_print(&json, "\"history\":{");
        put_pixel(gl, &json);
        close_with(&json, "}");
    }
    if (gl->inspector->recording.picture_size) {
        text_print(&json, "\"details\":{");
        put_picture(gl, &json, gl->draw.device.targets.colors[0], gl->inspector->recording.picture_size);
        close_with(&json, "}");
    }
    send(gl, &json);
}

void gl_record_clear(GlContext *gl, const DeviceClear *clear) {
    inspect_try(&gl->inspector->lab, record_clear, &(ClearRecord){gl, clear});
    gl_release_pending(&gl->inspector->pending);
}

// ---- A draw's details ----

static void put_uniforms(GlCase *c, Text *json) {
    const GlExecutable *executable = c->executable;
    text_print(json, "\"uniforms\":[");
    for (uint32_t i = 0; i < executable->glsl->uniform_count; i++) {
        const GlslUniform *uniform = &executable->glsl->uniforms[i];
        if (executable->first_slots[i] == GLSL_NOWHERE)
            continue;
        const uint32_t *words = uniform->shape.base == GLSL_SAMPLER ? executable->units : executable->words;
        text_print(json, "{\"isSet\":%s,", gl_uniform_setter(c, i) ? "true" : "false");
        put_string(json, "name", uniform->name);
        put_string(json, "type", gl_type_of(uniform->shape)->glsl_name);
        put_values(json, "values", uniform->shape.base, words + uniform->offset,
                   MIN(uniform->length * uniform->shape.rows * uniform->shape.columns, MAX_VALUES));
        close_with(json, "}");
    }
    close_with(json, "]");
}

static const char *describe_source(GlCase *c, uint32_t location) {
    const GlVertexArray *array = c->gl->bound.vertex_array;
    const GlVertexAttribute *from = &array->attributes[location];
    const float *constant = c->subject.state.attributes[location].constant;
    if (array->enabled >> location & 1)
        return gl_phrase(c, "%u %s%s from buffer %u (%u bytes), offset %" PRId64 ", stride %u, divisor %u",
                         from->size, GL_NAME_OF(from->type->name), from->normalized ? " normalized" : "",
                         from->buffer->object.name, from->buffer->size, from->offset, from->stride,
                         from->divisor);
    if (c->subject.state.attributes[location].is_integer)
        return "a constant";
    return gl_phrase(c, "the constant (%g, %g, %g, %g)", constant[0], constant[1], constant[2], constant[3]);
}

static void put_attributes(GlCase *c, Text *json) {
    text_print(json, "\"attributes\":[");
    for (uint32_t i = 0; i < c->executable->glsl->attribute_count; i++) {
        const GlslAttribute *attribute = &c->executable->glsl->attributes[i];
        if (attribute->location == GLSL_NOWHERE)
            continue;
        text_print(json, "{");
        put_string(json, "name", attribute->name);
        put_string(json, "type", gl_type_of(attribute->shape)->glsl_name);
        put_string(json, "source", describe_source(c, attribute->location));
        close_with(json, "}");
    }
    close_with(json, "]");
}

static void put_texture(GlCase *c, Text *json, uint32_t sampler, const char *name) {
    const GlTexture *texture = gl_sampled_texture(c, sampler);
    GlLevelRun run = texture ? gl_mipmap_levels(texture) : (GlLevelRun){0};
    GlLevelShape shape = run.count ? texture->levels.faces[0][run.base].shape : (GlLevelShape){0};
    const char *fix, *problem = gl_texture_problem(c, sampler, &fix);
    text_print(json, "{\"unit\":%u,\"width\":%u,\"height\":%u,", c->executable->units[sampler], shape.width,
               shape.height);
    put_string(json, "name", name);
    put_string(json, "format", shape.format ? GL_NAME_OF(shape.format->name) : "");
    if (problem)
        put_string(json, "problem", problem);
    if (run.count && (size_t)shape.width * shape.height <= MAX_READ)
        put_picture(c->gl, json, gl_level_surface(&texture->levels, (GlPlace){0, run.base}), THUMBNAIL_SIZE);
    close_with(json, "}");
}

static void put_textures(GlCase *c, Text *json) {
    text_print(json, "\"textures\":[");
    for (uint32_t i = 0; i < c->executable->glsl->uniform_count; i++) {
        const GlslUniform *uniform = &c->executable->glsl->uniforms[i];
        for (uint32_t element = 0; uniform->shape.base == GLSL_SAMPLER && element < uniform->length;
             element++)
            put_texture(c, json, uniform->offset + element, gl_sampler_name(c, uniform, element));
    }
    close_with(json, "]");
}

static const char *describe_rect(GlCase *c, Rect rect) {
    return gl_phrase(c, "%d by %d at (%d, %d)", rect.width, rect.height, rect.x, rect.y);
}

static void put_switched(Text *json, const char *key, bool is_on, const char *value) {
    put_string(json, key, is_on ? value : "off");
}

static void put_state(GlCase *c, Text *json) {
    const GlState *state = &c->gl->state;
    const GlStencil *stencil = &state->stencil[FACE_FRONT];
    const DeviceBlend *blend = &state->blends[0];
    text_print(json, "\"state\":{");
    put_string(json, "viewport", describe_rect(c, state->viewport));
    put_switched(json, "scissor", state->enabled[GL_CAN_SCISSOR], describe_rect(c, state->scissor));
    put_switched(json, "cull", state->enabled[GL_CAN_CULL],
                 gl_phrase(c, "%s, with %s in front", GL_NAME_OF(state->culled_faces->name),
                           GL_NAME_OF(state->front_face->name)));
    put_switched(json, "depth", state->enabled[GL_CAN_DEPTH_TEST],
                 gl_phrase(c, "%s, %s", GL_NAME_OF(state->depth_compare->name),
                           state->depth_write ? "written" : "not written"));
    put_switched(json, "stencil", state->enabled[GL_CAN_STENCIL_TEST],
                 gl_phrase(c, "%s %d, then %s", GL_NAME_OF(stencil->compare->name), stencil->reference,
                           GL_NAME_OF(stencil->on_pass->name)));
    put_switched(json, "blend", blend->enabled,
                 gl_phrase(c, "%s, %s", gl_blend_factor_name(blend->color.source).text,
                           gl_blend_factor_name(blend->color.target).text));
    char mask[] = "RGBA";
    for (int i = 0; i < 4; i++)
        if (!(blend->write_mask >> i & 1))
            mask[i] = '-';
    put_string(json, "mask", mask);
    close_with(json, "}");
}

// The sources are sent with a link's first draw alone.
static void put_details(GlCase *c, Text *json) {
    text_print(json, "\"program\":{\"id\":%u,", c->link->identity.serial);
    if (!c->link->is_recorded) {
        put_string(json, "vertex", c->link->sources[GLSL_VERTEX]);
        put_string(json, "fragment", c->link->sources[GLSL_FRAGMENT]);
    }
    close_with(json, "}");
    text_print(json, "\"wireframe\":{\"floats\":%zu},",
               add_blob(c->gl, inspect_wireframe(c->lab, gl_case_geometry(c), &c->subject.state)));
    put_uniforms(c, json);
    put_attributes(c, json);
    put_textures(c, json);
    put_state(c, json);
}

// ---- Draws ----

static void put_fragment(Text *json, const InspectGeometry *geometry, const InspectFragment *fragment) {
    const GlslProgram *glsl = geometry->capturer;
    text_print(json, "{\"primitive\":%u,\"instance\":%u,", fragment->primitive, fragment->instance);
    put_values(json, "vertices", GLSL_UINT, geometry->primitives.items[fragment->primitive].indices,
               geometry->corners);
    put_real(json, "depth", fragment->depth);
    text_print(json, "\"varyings\":[");
    const float *words = fragment->words + INSPECT_POINT_SIZE_WORD + 1;
    for (uint32_t i = INSPECT_FIRST_VARYING; i < glsl->capture_count; i++) {
        const GlslOutput *varying = &glsl->captures[i];
        uint32_t count = varying->length * varying->shape.rows * varying->shape.columns;
        text_print(json, "{");
        put_string(json, "name", varying->name);
        put_values(json, "values", varying->shape.base, words, count);
        close_with(json, "}");
        words += count;
    }
    close_with(json, "]");
    if (fragment->has_color)
        put_values(json, "color", GLSL_FLOAT, fragment->color, 4);
    if (fragment->rejected)
        put_string(json, "rejected", inspect_step_name(fragment->rejected));
    else
        put_values(json, "result", GLSL_FLOAT, fragment->result, 4);
    close_with(json, "}");
}

static void put_fragments(GlCase *c, Text *json) {
    int32_t x, y;
    if (!find_pixel(c->gl, &x, &y) || !inspect_has_color(&c->subject) || c->subject.state.raster.discard)
        return;
    InspectHistory history = inspect_pixel(c->lab, &c->subject, gl_case_geometry(c), x, y);
    if (!history.fragments.count)
        return;
    text_print(json, "\"fragments\":[");
    for (size_t i = 0; i < history.fragments.count; i++)
        put_fragment(json, &c->geometry, &history.fragments.items[i]);
    close_with(json, "]");
}

void gl_record_input(GlCase *c, const char *kind, const char *name) {
    if (!c->gl->inspector->is_recording)
        return;
    text_print(&c->inputs, "{\"kind\":\"%s\",", kind);
    put_string(&c->inputs, "name", name);
    close_with(&c->inputs, "}");
}

static void put_counts(Text *json, const DeviceDraw *draw, const InspectFunnel *funnel) {
    static const char *const fates[] = {"notFinite", "clipped", "degenerate", "culled"};
    put_count(json, "vertices", (uint64_t)draw->count * draw->instances);
    put_count(json, "instances", draw->instances);
    put_count(json, "primitives", funnel->survey.primitives);
    for (size_t fate = 0; fate < COUNT_OF(fates); fate++)
        put_count(json, fates[fate], funnel->survey.fates[fate]);
    put_count(json, "samples", funnel->rasterised);
    put_count(json, "scissored", funnel->rasterised - funnel->after_scissor);
    put_count(json, "discarded", funnel->after_scissor - funnel->after_discard);
    put_count(json, "stencil", funnel->after_discard - funnel->after_stencil);
    put_count(json, "depth", funnel->after_stencil - funnel->after_depth);
    put_count(json, "passed", funnel->after_depth);
}

static char *keep_text(GlCase *c, const Text *text) {
    char *copy = gl_copy_to_heap((Bytes){text_string(text), text->length + 1});
    inspect_require(c->lab, copy != NULL);
    return copy;
}

void gl_record_before_draw(GlCase *c) {
    GlPendingDraw *pending = &c->gl->inspector->pending;
    Text details = {.arena = &c->lab->arena}, fragments = details;
    if (c->gl->inspector->recording.picture_size)
        put_details(c, &details);
    put_fragments(c, &fragments);
    pending->funnel = *gl_case_funnel(c);
    pending->details = keep_text(c, &details);
    pending->fragments = keep_text(c, &fragments);
    pending->inputs = keep_text(c, &c->inputs);
}

void gl_record_after_draw(GlCase *c, uint64_t nanoseconds, int64_t changed) {
    static const char *const modes[] = {"POINTS",    "LINES",          "LINE_LOOP",   "LINE_STRIP",
                                        "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN"};
    const GlInspector *inspector = c->gl->inspector;
    const GlPendingDraw *pending = &inspector->pending;
    Text json = {.arena = &c->lab->arena};
    put_heading(c->gl, &json, "draw");
    put_string(&json, "mode", modes[c->subject.draw.mode]);
    if (pending->funnel.vanished || !changed)
        put_string(
            &json, "vanished",
            inspect_step_name(pending->funnel.vanished ? pending->funnel.vanished : INSPECT_STEP_UNCHANGED));
    text_print(&json, "\"inputs\":[%s", pending->inputs);
    close_with(&json, "]");
    text_print(&json, "\"counts\":{");
    put_counts(&json, &c->subject.draw, &pending->funnel);
    if (*pending->details)
        put_count(&json, "changed", (uint64_t)MAX(changed, 0));
    close_with(&json, "}");
    if (*pending->fragments) {
        text_print(&json, "\"history\":{%s", pending->fragments);
        put_pixel(c->gl, &json);
        close_with(&json, "}");
    }
    if (*pending->details) {
        text_print(&json, "\"details\":{%s", pending->details);
        put_real(&json, "milliseconds", (float)nanoseconds / 1e6F);
        put_picture(c->gl, &json, c->subject.state.targets.colors[0], inspector->recording.picture_size);
        close_with(&json, "}");
        c->link->is_recorded = true;
    }
    send(c->gl, &json);
}
