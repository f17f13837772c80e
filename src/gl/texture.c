// Texture objects: binding, parameters, mipmaps, and whether a texture is complete.
#include "gl/context.h"

// A minifying filter's value has the Filter within a level in its low bits, and the one between levels above.
enum {
    MIP_SHIFT = 2
};
#define MIPMAPPED(within, between) ((within) | (between) << MIP_SHIFT)

static const GlChoice target_rows[] = {
    {GL_TEXTURE_2D, GLSL_TEXTURE_2D, GL_CORE},
    {GL_TEXTURE_CUBE_MAP, GLSL_TEXTURE_CUBE, GL_CORE},
};
static const GlChoices targets = GL_CHOICES("TEXTURE_2D or TEXTURE_CUBE_MAP", target_rows);

static const GlChoice parameter_name_rows[] = {
    {GL_TEXTURE_MAG_FILTER, GL_SAMPLER_MAG_FILTER, GL_CORE},
    {GL_TEXTURE_MIN_FILTER, GL_SAMPLER_MIN_FILTER, GL_CORE},
    {GL_TEXTURE_WRAP_S, GL_SAMPLER_WRAP_S, GL_CORE},
    {GL_TEXTURE_WRAP_T, GL_SAMPLER_WRAP_T, GL_CORE},
};
static const GlChoices parameter_names = GL_CHOICES("a texture parameter", parameter_name_rows);

// Each of these starts with its default.
static const GlChoice mag_filter_rows[] = {
    {GL_LINEAR, FILTER_LINEAR, GL_CORE},
    {GL_NEAREST, FILTER_NEAREST, GL_CORE},
};
static const GlChoices mag_filters =
    GL_CHOICES("NEAREST or LINEAR, the filters for TEXTURE_MAG_FILTER", mag_filter_rows);

static const GlChoice min_filter_rows[] = {
    {GL_NEAREST_MIPMAP_LINEAR, MIPMAPPED(FILTER_NEAREST, FILTER_LINEAR), GL_CORE},
    {GL_NEAREST, FILTER_NEAREST, GL_CORE},
    {GL_LINEAR, FILTER_LINEAR, GL_CORE},
    {GL_NEAREST_MIPMAP_NEAREST, MIPMAPPED(FILTER_NEAREST, FILTER_NEAREST), GL_CORE},
    {GL_LINEAR_MIPMAP_NEAREST, MIPMAPPED(FILTER_LINEAR, FILTER_NEAREST), GL_CORE},
    {GL_LINEAR_MIPMAP_LINEAR, MIPMAPPED(FILTER_LINEAR, FILTER_LINEAR), GL_CORE},
};
static const GlChoices min_filters = GL_CHOICES("a filter for TEXTURE_MIN_FILTER", min_filter_rows);

static const GlChoice wrap_rows[] = {
    {GL_REPEAT, WRAP_REPEAT, GL_CORE},
    {GL_CLAMP_TO_EDGE, WRAP_CLAMP, GL_CORE},
    {GL_MIRRORED_REPEAT, WRAP_MIRROR, GL_CORE},
};
static const GlChoices wraps = GL_CHOICES("REPEAT, CLAMP_TO_EDGE or MIRRORED_REPEAT", wrap_rows);

static const GlChoices *const parameter_values[GL_SAMPLER_PARAMETERS] = {
    [GL_SAMPLER_MAG_FILTER] = &mag_filters,
    [GL_SAMPLER_MIN_FILTER] = &min_filters,
    [GL_SAMPLER_WRAP_S] = &wraps,
    [GL_SAMPLER_WRAP_T] = &wraps,
};

// ---- The objects ----

static void release(GlContext *gl, void *object) {
    gl_release_levels(gl, &((GlTexture *)object)->levels);
}

static void bind(GlContext *gl, GlTexture **point, GlTexture *texture) {
    if (*point == texture)
        return;
    GL_REBIND(gl, *point, texture);
    gl_touch(gl, CHANGED_TEXTURES);
}

static void unbind(GlContext *gl, void *object) {
    GlslTextureKind kind = ((GlTexture *)object)->kind;
    for (int unit = 0; unit < GL_TEXTURE_UNITS; unit++)
        if (gl->bound.textures[unit][kind] == object)
            bind(gl, &gl->bound.textures[unit][kind], NULL);
    gl_detach_from_framebuffers(gl, object);
}

const GlKind gl_texture_kind = {"texture", sizeof(GlTexture), release, unbind};

GlName gl_create_texture(GlContext *gl) {
    return gl_create_object(gl, "createTexture", &gl_texture_kind);
}

void gl_delete_texture(GlContext *gl, GlName texture) {
    gl_delete_object(gl, "deleteTexture", &gl_texture_kind, texture);
}

bool gl_is_texture(GlContext *gl, GlName texture) {
    return gl_is_object(gl, &gl_texture_kind, texture);
}

void gl_active_texture(GlContext *gl, GLenum texture) {
    if (!gl_enter(gl, "activeTexture"))
        return;
    if (texture - GL_TEXTURE0 < GL_TEXTURE_UNITS)
        gl->state.active_unit = texture - GL_TEXTURE0;
    else
        gl_error(gl, GL_INVALID_ENUM, "%s is not TEXTURE0 plus a unit below %d", GL_NAME_OF(texture),
                 GL_TEXTURE_UNITS);
}

// The first binding fixes a texture's kind.
static bool check_kind(GlContext *gl, GlTexture *texture, const GlChoice *target) {
    if (texture->object.was_bound)
        return texture->kind == target->value ||
               gl_error(gl, GL_INVALID_OPERATION, "a texture that was once bound to %s cannot be bound to %s",
                        GL_NAME_OF(targets.rows[texture->kind].name), GL_NAME_OF(target->name));
    if (!gl_init_levels(&texture->levels, target->value == GLSL_TEXTURE_CUBE ? GL_CUBE_FACES : 1))
        return gl_memory_error(gl, "a texture");
    texture->object.was_bound = true;
    texture->kind = target->value;
    for (int i = 0; i < GL_SAMPLER_PARAMETERS; i++)
        texture->sampler.parameters[i] = &parameter_values[i]->rows[0];
    return true;
}

void gl_bind_texture(GlContext *gl, GLenum target, GlName texture) {
    GlObject *object;
    if (!gl_enter(gl, "bindTexture") || !gl_check_bindable(gl, &gl_texture_kind, texture, &object))
        return;
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    if (choice && (!object || check_kind(gl, (GlTexture *)object, choice)))
        bind(gl, &gl->bound.textures[gl->state.active_unit][choice->value], (GlTexture *)object);
}

static GlTexture *texture_of_kind_or_error(GlContext *gl, GlslTextureKind kind) {
    GlTexture *texture = gl->bound.textures[gl->state.active_unit][kind];
    if (!texture)
        gl_error(gl, GL_INVALID_OPERATION, "no texture is bound to %s on unit %u",
                 GL_NAME_OF(targets.rows[kind].name), gl->state.active_unit);
    return texture;
}

static GlTexture *bound_texture_or_error(GlContext *gl, GLenum target) {
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    return choice ? texture_of_kind_or_error(gl, choice->value) : NULL;
}

static void forget_view(GlContext *gl, GlTexture *texture) {
    texture->view_extensions = 0;
    gl_touch(gl, CHANGED_TEXTURES);
}

// ---- Parameters ----

static void set_parameter(GlContext *gl, const char *call, GLenum target, GLenum pname, GLenum param) {
    GlTexture *texture = gl_enter(gl, call) ? bound_texture_or_error(gl, target) : NULL;
    const GlChoice *parameter = texture ? gl_choice_or_error(gl, &parameter_names, pname) : NULL;
    const GlChoice *value =
        parameter ? gl_choice_or_error(gl, parameter_values[parameter->value], param) : NULL;
    if (!value || texture->sampler.parameters[parameter->value] == value)
        return;
    texture->sampler.parameters[parameter->value] = value;
    forget_view(gl, texture);
}

void gl_tex_parameteri(GlContext *gl, GLenum target, GLenum pname, int32_t param) {
    set_parameter(gl, "texParameteri", target, pname, (GLenum)param);
}

void gl_tex_parameterf(GlContext *gl, GLenum target, GLenum pname, float param) {
    set_parameter(gl, "texParameterf", target, pname,
                  param >= 0 && param < 0x1p31F ? (GLenum)(param + 0.5F) : 0);
}

GlValue gl_get_tex_parameter(GlContext *gl, GLenum target, GLenum pname) {
    const GlTexture *texture = gl_enter(gl, "getTexParameter") ? bound_texture_or_error(gl, target) : NULL;
    const GlChoice *parameter = texture ? gl_choice_or_error(gl, &parameter_names, pname) : NULL;
    return parameter ? gl_int_value(texture->sampler.parameters[parameter->value]->name) : GL_NULL_VALUE;
}

// ---- Levels ----

bool gl_check_image_target(GlContext *gl, GLenum target, GlslTextureKind *kind, uint32_t *face) {
    bool is_face = target - GL_TEXTURE_CUBE_MAP_POSITIVE_X < GL_CUBE_FACES;
    *kind = is_face ? GLSL_TEXTURE_CUBE : GLSL_TEXTURE_2D;
    *face = is_face ? target - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0;
    return is_face || target == GL_TEXTURE_2D ||
           gl_enum_error(gl, target, "TEXTURE_2D or a face of a cube map");
}

bool gl_check_bound_image(GlContext *gl, GLenum target, int32_t level, GlTextureImage *image) {
    GlslTextureKind kind;
    if (!gl_check_image_target(gl, target, &kind, &image->place.face))
        return false;
    image->place.level = (uint32_t)level;
    image->texture = texture_of_kind_or_error(gl, kind);
    if (!image->texture)
        return false;
    return image->place.level < DEVICE_MAX_LEVELS ||
           gl_error(gl, GL_INVALID_VALUE, "the level %d is not between 0 and %d", level,
                    DEVICE_MAX_LEVELS - 1);
}

bool gl_define_image_or_error(GlContext *gl, GlTextureImage image, const GlFormat *format, Rect area,
                              bool will_fill) {
    uint32_t width = (uint32_t)area.width, height = (uint32_t)area.height;
    forget_view(gl, image.texture);
    return gl_define_level(gl, &image.texture->levels, image.place, format, width, height, will_fill) ||
           gl_image_memory_error(gl, width, height);
}

static bool check_can_generate(GlContext *gl, const GlLevels *levels) {
    const GlLevel *base = &levels->faces[0][0];
    if (!base->width || !base->height)
        return gl_error(gl, GL_INVALID_OPERATION, "level 0 of the texture has no pixels");
    if (!gl_levels_agree(levels, 1))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the six faces of the cube map do not all have one size and format");
    if (!gl_is_power_of_two(base->width, base->height))
        return gl_error(
            gl, GL_INVALID_OPERATION,
            "the texture is %u by %u, and WebGL 1 has mipmaps only for sizes that are powers of two",
            base->width, base->height);
    if (!gl_format_is_color(base->format))
        return gl_error(gl, GL_INVALID_OPERATION, "a %s texture cannot have mipmaps",
                        GL_NAME_OF(base->format->name));
    if (!gl_has(gl, base->format->filtering))
        return gl_error(gl, GL_INVALID_OPERATION, "filtering a %s texture needs getExtension('%s') first",
                        GL_NAME_OF(base->format->type), gl_extension_name(base->format->filtering));
    return true;
}

void gl_generate_mipmap(GlContext *gl, GLenum target) {
    GlTexture *texture = gl_enter(gl, "generateMipmap") ? bound_texture_or_error(gl, target) : NULL;
    if (!texture || !check_can_generate(gl, &texture->levels))
        return;
    forget_view(gl, texture);
    if (gl_generate_levels(gl, &texture->levels))
        gl_leave(gl);
    else
        gl_memory_error(gl, "the mipmaps");
}

// ---- Sampling ----

static DeviceTexture describe_sampler(const GlSampler *sampler) {
    const GlChoice *const *parameters = sampler->parameters;
    uint8_t minifying = parameters[GL_SAMPLER_MIN_FILTER]->value;
    return (DeviceTexture){
        .mag_filter = parameters[GL_SAMPLER_MAG_FILTER]->value,
        .min_filter = minifying & ((1 << MIP_SHIFT) - 1),
        .mip_filter = minifying >> MIP_SHIFT,
        .wrap = {parameters[GL_SAMPLER_WRAP_S]->value, parameters[GL_SAMPLER_WRAP_T]->value},
        .depth_is_luminance = true,
        .max_lod = DEVICE_MAX_LEVELS,
    };
}

// How many levels are sampled, or 0 if the texture reads as black (OpenGL ES 2.0, 3.7.10 and 3.8.2).
static uint32_t count_sampled_levels(const GlContext *gl, const GlLevels *levels, const DeviceTexture *view) {
    const GlLevel *base = &levels->faces[0][0];
    if (!base->width || !base->height)
        return 0;
    bool is_clamped = view->wrap[0] == WRAP_CLAMP && view->wrap[1] == WRAP_CLAMP;
    if (!gl_is_power_of_two(base->width, base->height) && (view->mip_filter || !is_clamped))
        return 0;
    bool is_filtered = view->mag_filter == FILTER_LINEAR || view->min_filter == FILTER_LINEAR ||
                       view->mip_filter == FILTER_LINEAR;
    if (is_filtered && !gl_has(gl, base->format->filtering))
        return 0;
    uint32_t count = view->mip_filter ? gl_full_level_count(base->width, base->height) : 1;
    return gl_levels_agree(levels, count) ? count : 0;
}

bool gl_update_texture_view(GlContext *gl, GlTexture *texture) {
    if (texture->view_extensions == gl->extensions)
        return true;
    DeviceTexture view = describe_sampler(&texture->sampler);
    uint32_t count = count_sampled_levels(gl, &texture->levels, &view);
    if (count) {
        if (!gl_gather_levels(gl, &texture->levels, count))
            return false;
        view.image = texture->levels.chain;
        view.last_level = (uint8_t)(count - 1);
    }
    texture->view = view;
    texture->view_extensions = gl->extensions;
    return true;
}
