// What a driver can back: the lower of its limits and Rastra's, and a feature for each of its extensions.
#include "gpu/driver.h"

// Limits that are the same on every device.
static const struct {
    const char *need;
    uint32_t parameter, least;
} requirements[] = {
    {"eight colour attachments", GL_MAX_COLOR_ATTACHMENTS, GLSL_MAX_DRAW_BUFFERS},
    {"eight draw buffers", GL_MAX_DRAW_BUFFERS, GLSL_MAX_DRAW_BUFFERS},
    // One more than programs use, on which textures are changed.
    {"enough texture units", GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, GLSL_MAX_SAMPLERS + 1},
};

static const struct {
    const char *extension;
    DeviceFeature feature;
} features[] = {
    {"GL_EXT_blend_func_extended", DEVICE_SECOND_COLOR},
    {"GL_EXT_clip_control", DEVICE_CLIP_CONTROL},
    {"GL_EXT_clip_cull_distance", DEVICE_DISTANCES},
    {"GL_EXT_depth_clamp", DEVICE_DEPTH_CLAMP},
    {"GL_EXT_float_blend", DEVICE_FLOAT_BLEND},
    {"GL_EXT_polygon_offset_clamp", DEVICE_OFFSET_LIMIT},
    {"GL_EXT_texture_filter_anisotropic", DEVICE_ANISOTROPY},
    {"GL_EXT_texture_mirror_clamp_to_edge", DEVICE_MIRROR_ONCE},
    {"GL_NV_polygon_mode", DEVICE_OUTLINES},
    {"GL_NV_shader_noperspective_interpolation", DEVICE_NOPERSPECTIVE},
    {"GL_OES_texture_float_linear", DEVICE_FLOAT_FILTER},
};

// Features that a renderer lists and gets wrong.
static const struct {
    const char *renderer;
    DeviceFeature feature;
} faults[] = {
    {"llvmpipe", DEVICE_NOPERSPECTIVE}, // In a triangle that crosses the edge of the viewport.
    {"llvmpipe", DEVICE_DISTANCES},     // While no distance is enabled, all of them clip.
};

#define LIMIT(field, parameter, divisor, feature)                                                            \
    { offsetof(DeviceAbilities, field), parameter, divisor, feature }

// Each lowers a field to the driver's parameter over `divisor`, if the driver has the feature.
static const struct {
    size_t field;
    uint32_t parameter, divisor, feature;
} limits[] = {
    LIMIT(size, GL_MAX_TEXTURE_SIZE, 1, 0),
    LIMIT(size, GL_MAX_CUBE_MAP_TEXTURE_SIZE, 1, 0),
    LIMIT(size, GL_MAX_RENDERBUFFER_SIZE, 1, 0),
    LIMIT(layers, GL_MAX_3D_TEXTURE_SIZE, 1, 0),
    LIMIT(layers, GL_MAX_ARRAY_TEXTURE_LAYERS, 1, 0),
    LIMIT(anisotropy, GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, 1, DEVICE_ANISOTROPY),
    LIMIT(subpixel_bits, GL_SUBPIXEL_BITS, 1, 0),
    LIMIT(stride, GL_MAX_VERTEX_ATTRIB_STRIDE, 1, 0),
    LIMIT(shaders.uniform_vectors, GL_MAX_VERTEX_UNIFORM_VECTORS, 1, 0),
    LIMIT(shaders.uniform_vectors, GL_MAX_FRAGMENT_UNIFORM_VECTORS, 1, 0),
    LIMIT(shaders.varying_vectors, GL_MAX_VARYING_VECTORS, 1, 0),
    LIMIT(shaders.stage_samplers, GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, 1, 0),
    LIMIT(shaders.stage_samplers, GL_MAX_TEXTURE_IMAGE_UNITS, 1, 0),
    LIMIT(shaders.stage_blocks, GL_MAX_VERTEX_UNIFORM_BLOCKS, 1, 0),
    LIMIT(shaders.stage_blocks, GL_MAX_FRAGMENT_UNIFORM_BLOCKS, 1, 0),
    LIMIT(shaders.stage_blocks, GL_MAX_COMBINED_UNIFORM_BLOCKS, GLSL_STAGE_COUNT, 0),
    LIMIT(shaders.block_size, GL_MAX_UNIFORM_BLOCK_SIZE, 1, 0),
    LIMIT(shaders.captured_words, GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, 1, 0),
};

// A parameter has two numbers at most.
static uint32_t get_number(const GpuGl *gl, uint32_t parameter, size_t index) {
    int32_t numbers[2] = {0};
    gl->GetIntegerv(parameter, numbers);
    return (uint32_t)numbers[index];
}

static uint32_t round_down_to_power_of_two(uint32_t number) {
    return 1U << (31 - __builtin_clz(number | 1));
}

const char *gpu_find_abilities(const GpuGl *gl, DeviceAbilities *abilities) {
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        if (get_number(gl, requirements[i].parameter, 0) < requirements[i].least)
            return requirements[i].need;

    *abilities = DEVICE_FULL_ABILITIES;
    abilities->features = 0;
    // The least that the extension allows, and all that GPUs have. Mesa 22 cannot be asked.
    abilities->shaders.combined_distances = GLSL_MAX_DISTANCES;
    const char *extensions = gl->GetString(GL_EXTENSIONS);
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (gpu_lists_name(extensions, features[i].extension))
            abilities->features |= features[i].feature;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (strstr(gl->GetString(GL_RENDERER), faults[i].renderer))
            abilities->features &= ~(uint32_t)faults[i].feature;

    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].feature & ~abilities->features)
            continue;
        uint32_t *field = (uint32_t *)((char *)abilities + limits[i].field);
        uint32_t limit = get_number(gl, limits[i].parameter, 0) / limits[i].divisor;
        *field = MIN(*field, limit);
    }
    abilities->size = round_down_to_power_of_two(abilities->size);
    abilities->layers = round_down_to_power_of_two(abilities->layers);
    uint32_t point_size = get_number(gl, GL_ALIASED_POINT_SIZE_RANGE, 1);
    abilities->point_size = MIN(abilities->point_size, point_size);
    uint32_t alignment = get_number(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, 0);
    abilities->block_alignment = MAX(abilities->block_alignment, alignment);
    return NULL;
}
