// Texture objects: binding, the shapes of levels, and mipmaps.
#include "gl/context.h"

#include <stdlib.h>

enum {
    DEFAULT_MAX_LEVEL = 1000
};

// By GlslTextureKind.
static const GlChoice target_rows[] = {
    {GL_TEXTURE_2D, GLSL_TEXTURE_2D, GL_CORE},
    {GL_TEXTURE_CUBE_MAP, GLSL_TEXTURE_CUBE, GL_CORE},
    {GL_TEXTURE_3D, GLSL_TEXTURE_3D, GL_ES3},
    {GL_TEXTURE_2D_ARRAY, GLSL_TEXTURE_2D_ARRAY, GL_ES3},
};
static const GlChoices targets = GL_CHOICES("a texture target", target_rows);

GLenum gl_texture_target(GlslTextureKind kind) {
    return target_rows[kind].name;
}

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
    GlslTextureKind kind = ((GlTexture *)object)->levels.kind;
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

static bool init(GlContext *gl, GlTexture *texture, GlslTextureKind kind) {
    if (!gl_init_levels(&texture->levels, kind))
        return false;
    texture->object.was_bound = true;
    texture->max_level = DEFAULT_MAX_LEVEL;
    gl_init_sampling(gl, &texture->sampling);
    return true;
}

bool gl_create_default_textures(GlContext *gl) {
    for (GlslTextureKind kind = 0; kind <= GLSL_TEXTURE_2D_ARRAY; kind++) {
        gl->default_textures[kind] = calloc(1, sizeof(GlTexture));
        if (!gl->default_textures[kind] || !init(gl, gl->default_textures[kind], kind))
            return false;
    }
    return true;
}

void gl_release_default_textures(GlContext *gl) {
    for (int point = 0; point < GL_TEXTURE_POINTS; point++) {
        if (gl->default_textures[point])
            release(gl, gl->default_textures[point]);
        free(gl->default_textures[point]);
    }
}

// The first binding fixes a texture's kind.
static bool check_kind(GlContext *gl, GlTexture *texture, const GlChoice *target) {
    if (texture->object.was_bound)
        return texture->levels.kind == target->value ||
               gl_error(gl, GL_INVALID_OPERATION, "a texture that was once bound to %s cannot be bound to %s",
                        GL_NAME_OF(gl_texture_target(texture->levels.kind)), GL_NAME_OF(target->name));
    return init(gl, texture, target->value) || gl_memory_error(gl, "a texture");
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
    GlTexture *texture = gl_texture_on_unit(gl, gl->state.active_unit, kind);
    if (texture)
        return texture;
    gl->clue.fix = "call bindTexture first, and after any activeTexture";
    gl_follows_from(gl, GL_TOPIC_TEXTURE);
    gl_error(gl, GL_INVALID_OPERATION, "no texture is bound to %s on unit %u",
             GL_NAME_OF(gl_texture_target(kind)), gl->state.active_unit);
    return NULL;
}

GlTexture *gl_bound_texture_or_error(GlContext *gl, GLenum target) {
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    return choice ? texture_of_kind_or_error(gl, choice->value) : NULL;
}

void gl_forget_view(GlContext *gl, GlTexture *texture) {
    texture->view_stamp = 0;
    gl_touch(gl, CHANGED_TEXTURES);
}

// ---- Levels ----

bool gl_check_image_target(GlContext *gl, GLenum target, bool is_3d, GlslTextureKind *kind, uint32_t *face) {
    *face = 0;
    if (is_3d) {
        *kind = target == GL_TEXTURE_3D ? GLSL_TEXTURE_3D : GLSL_TEXTURE_2D_ARRAY;
        return target == gl_texture_target(*kind) ||
               gl_enum_error(gl, target, "TEXTURE_3D or TEXTURE_2D_ARRAY");
    }
    bool is_face = target - GL_TEXTURE_CUBE_MAP_POSITIVE_X < GL_CUBE_FACES;
    *kind = is_face ? GLSL_TEXTURE_CUBE : GLSL_TEXTURE_2D;
    if (is_face)
        *face = target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    return is_face || target == GL_TEXTURE_2D ||
           gl_enum_error(gl, target, "TEXTURE_2D or a face of a cube map");
}

static int32_t size_limit(const GlContext *gl, GlslTextureKind kind) {
    return (int32_t)(kind == GLSL_TEXTURE_3D ? gl_abilities(gl)->layers : gl_abilities(gl)->size);
}

bool gl_check_level(GlContext *gl, GlslTextureKind kind, int32_t level) {
    int32_t last = __builtin_ctz((uint32_t)size_limit(gl, kind));
    return (level >= 0 && level <= last) ||
           gl_error(gl, GL_INVALID_VALUE, "the level %d is not between 0 and %d", level, last);
}

bool gl_check_bound_image(GlContext *gl, GLenum target, bool is_3d, int32_t level, GlTextureImage *image) {
    GlslTextureKind kind;
    if (!gl_check_image_target(gl, target, is_3d, &kind, &image->place.layer))
        return false;
    image->place.level = (uint32_t)level;
    image->texture = texture_of_kind_or_error(gl, kind);
    return image->texture && gl_check_level(gl, kind, level);
}

static bool check_box_size(GlContext *gl, GlBox box) {
    return gl_check_size(gl, box.width, box.height) &&
           (box.depth >= 0 || gl_error(gl, GL_INVALID_VALUE, "the depth %d is negative", box.depth));
}

static bool check_level_size(GlContext *gl, GlslTextureKind kind, uint32_t level, GlBox box) {
    int32_t limit = size_limit(gl, kind) >> level;
    int32_t depth_limit = kind == GLSL_TEXTURE_3D ? limit : (int32_t)gl_abilities(gl)->layers;
    if (!check_box_size(gl, box))
        return false;
    if (box.width > limit || box.height > limit)
        return gl_error(gl, GL_INVALID_VALUE, "the size %d by %d is more than level %u's limit of %d",
                        box.width, box.height, level, limit);
    if (box.depth > depth_limit)
        return gl_error(gl, GL_INVALID_VALUE, "the depth %d is more than level %u's limit of %d", box.depth,
                        level, depth_limit);
    if (kind == GLSL_TEXTURE_CUBE && box.width != box.height)
        return gl_error(gl, GL_INVALID_VALUE, "a cube map's face must be square, not %d by %d", box.width,
                        box.height);
    if (!gl_is_es3(gl) && level && !gl_is_power_of_two((uint32_t)box.width, (uint32_t)box.height))
        return gl_error(gl, GL_INVALID_VALUE,
                        "level %u is %d by %d, and WebGL 1 has mipmaps only for sizes that are powers of two",
                        level, box.width, box.height);
    return true;
}

static bool check_depth_format(GlContext *gl, GlTextureImage image, const GlFormat *format) {
    GlslTextureKind kind = image.texture->levels.kind;
    if (!gl_is_es3(gl) && (image.place.level || kind != GLSL_TEXTURE_2D))
        return gl_error(gl, GL_INVALID_OPERATION, "only level 0 of TEXTURE_2D can have the format %s",
                        GL_NAME_OF(format->name));
    return kind != GLSL_TEXTURE_3D ||
           gl_error(gl, GL_INVALID_OPERATION, "TEXTURE_3D cannot have the format %s",
                    GL_NAME_OF(format->name));
}

bool gl_check_definition(GlContext *gl, GlTextureImage image, const GlFormat *format, GlBox box,
                         int32_t border) {
    if ((!gl_format_is_color(format) && !check_depth_format(gl, image, format)) ||
        !check_level_size(gl, image.texture->levels.kind, image.place.level, box))
        return false;
    if (format->compression && !gl_check_compressed_shape(gl, image, format, box))
        return false;
    if (border)
        return gl_error(gl, GL_INVALID_VALUE, "the border is %d, and must be 0", border);
    return !image.texture->immutable_levels ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "texStorage has fixed the texture's format and size; texSubImage can change its pixels");
}

static GlLevelShape shape_of(const GlFormat *format, GlBox box) {
    return (GlLevelShape){format, (uint16_t)box.width, (uint16_t)box.height, (uint16_t)box.depth};
}

bool gl_define_image_or_error(GlContext *gl, GlTextureImage image, const GlFormat *format, GlBox box,
                              bool will_fill) {
    gl_forget_view(gl, image.texture);
    gl_note(gl, GL_SET_IMAGE, image.texture, 0);
    return gl_define_level(gl, &image.texture->levels, image.place, shape_of(format, box), will_fill) ||
           gl_image_memory_error(gl, (uint32_t)box.width, (uint32_t)(box.height * box.depth));
}

const GlFormat *gl_format_around_or_error(GlContext *gl, GlTextureImage image, GlBox box) {
    const GlLevelShape *shape = &gl_level(&image.texture->levels, image.place)->shape;
    if (!check_box_size(gl, box))
        return NULL;
    if (box.x < 0 || box.y < 0)
        gl_error(gl, GL_INVALID_VALUE, "the offset (%d, %d) is negative", box.x, box.y);
    else if (!shape->format)
        gl_error(gl, GL_INVALID_OPERATION, "level %u of the texture has not been defined by texImage%dD",
                 image.place.level, gl_kind_is_3d(image.texture->levels.kind) ? 3 : 2);
    else if (!range_fits(box.x, (uint32_t)box.width, shape->width) ||
             !range_fits(box.y, (uint32_t)box.height, shape->height))
        gl_error(gl, GL_INVALID_VALUE, "%d by %d pixels at (%d, %d) do not fit a level of %u by %u",
                 box.width, box.height, box.x, box.y, shape->width, shape->height);
    else if (!range_fits(box.z, (uint32_t)box.depth, shape->depth))
        gl_error(gl, GL_INVALID_VALUE, "%d layers from layer %d do not fit a level that has %u", box.depth,
                 box.z, shape->depth);
    else
        return shape->format;
    return NULL;
}

// ---- Immutable storage ----

static bool check_storage(GlContext *gl, GlTexture *texture, int32_t count, const GlFormat *format,
                          GlBox box) {
    if (!texture->object.name)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "a default texture cannot have immutable storage; bind another");
    if (count < 1)
        return gl_error(gl, GL_INVALID_VALUE, "the number of levels, %d, is not positive", count);
    if (gl_box_is_empty(box))
        return gl_error(gl, GL_INVALID_VALUE, "a size is 0");
    if (!gl_check_definition(gl, (GlTextureImage){texture, {0, 0}}, format, box, 0))
        return false;
    GlLevelShape base = shape_of(format, box);
    uint32_t most = gl_full_level_count(texture->levels.kind, &base);
    return (uint32_t)count <= most ||
           gl_error(gl, GL_INVALID_OPERATION, "a texture of this size has %u levels, not %d", most, count);
}

static const GlFormat *storage_format_or_error(GlContext *gl, GLenum name) {
    const GlFormat *format = gl_find_texture_format(gl, name);
    if (format && gl_format_is_sized(format))
        return format;
    if (format_compression(name))
        return gl_compressed_format_or_error(gl, name);
    gl_enum_error(gl, name, "a sized internal format, such as RGBA8");
    return NULL;
}

static void define_storage(GlContext *gl, GLenum target, bool is_3d, int32_t count, GLenum name, GlBox box) {
    const GlChoice *kind = gl_find_choice(&targets, target);
    if (!kind || gl_kind_is_3d(kind->value) != is_3d) {
        gl_enum_error(gl, target,
                      is_3d ? "TEXTURE_3D or TEXTURE_2D_ARRAY" : "TEXTURE_2D or TEXTURE_CUBE_MAP");
        return;
    }
    const GlFormat *format = storage_format_or_error(gl, name);
    GlTexture *texture = format ? texture_of_kind_or_error(gl, kind->value) : NULL;
    if (!texture || !check_storage(gl, texture, count, format, box))
        return;
    gl_forget_view(gl, texture);
    gl_note(gl, GL_SET_IMAGE, texture, 0);
    if (!gl_define_all_levels(gl, &texture->levels, shape_of(format, box), (uint32_t)count)) {
        gl_image_memory_error(gl, (uint32_t)box.width, (uint32_t)(box.height * box.depth));
        return;
    }
    texture->immutable_levels = (uint32_t)count;
    if (format->compression)
        gl_blank_compressed_storage(gl, texture, format);
}

void gl_tex_storage_2d(GlContext *gl, GLenum target, int32_t levels, GLenum internal_format, int32_t width,
                       int32_t height) {
    if (gl_enter_es3(gl, "texStorage2D"))
        define_storage(gl, target, false, levels, internal_format, (GlBox){0, 0, 0, width, height, 1});
}

void gl_tex_storage_3d(GlContext *gl, GLenum target, int32_t levels, GLenum internal_format, int32_t width,
                       int32_t height, int32_t depth) {
    if (gl_enter_es3(gl, "texStorage3D"))
        define_storage(gl, target, true, levels, internal_format, (GlBox){0, 0, 0, width, height, depth});
}

// ---- Mipmaps ----

// OpenGL ES 3.0, 3.8.10.5: a sized format must be one that can be both drawn to and filtered.
static bool check_mipmap_format(GlContext *gl, const GlFormat *format) {
    GlExtension drawing = gl_format_is_sized(format) ? format->drawing : GL_CORE;
    if (!gl_format_is_color(format) || format->filtering == GL_UNAVAILABLE || drawing == GL_UNAVAILABLE ||
        format->texture == GL_EXT_SRGB)
        return gl_error(gl, GL_INVALID_OPERATION, "a %s texture cannot have mipmaps generated",
                        GL_NAME_OF(format->name));
    GlExtension missing = gl_has(gl, drawing) ? format->filtering : drawing;
    return gl_has(gl, missing) ||
           gl_error(gl, GL_INVALID_OPERATION, "filtering a %s texture needs getExtension('%s') first",
                    GL_NAME_OF(gl_format_is_sized(format) ? format->name : format->types[0]),
                    gl_extension_name(missing));
}

static bool check_can_generate(GlContext *gl, const GlTexture *texture, GlLevelRun run) {
    const GlLevelShape *base = &texture->levels.faces[0][run.base].shape;
    if (!run.count)
        return gl_error(gl, gl_undefined(gl), "level %u of the texture has no pixels", texture->base_level);
    if (!gl_levels_agree(&texture->levels, (GlLevelRun){run.base, 1}))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the six faces of the cube map do not all have one size and format");
    if (!gl_is_es3(gl) && !gl_is_power_of_two(base->width, base->height))
        return gl_error(
            gl, GL_INVALID_OPERATION,
            "the texture is %u by %u, and WebGL 1 has mipmaps only for sizes that are powers of two",
            base->width, base->height);
    return check_mipmap_format(gl, base->format);
}

void gl_generate_mipmap(GlContext *gl, GLenum target) {
    GlTexture *texture = gl_enter(gl, "generateMipmap") ? gl_bound_texture_or_error(gl, target) : NULL;
    if (!texture)
        return;
    GlLevelRun run = gl_mipmap_levels(texture);
    if (!check_can_generate(gl, texture, run))
        return;
    gl_forget_view(gl, texture);
    if (gl_generate_levels(gl, &texture->levels, run))
        gl_leave(gl);
    else
        gl_memory_error(gl, "the mipmaps");
}
