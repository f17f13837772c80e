// Texture units. Each has a sampler object of its own, which follows the texture that is read there.
#include "gpu/device.h"

// By Filter: within a level, and then between levels.
static const int32_t min_filters[3][3] = {
    [FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
    [FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR},
};

static const int32_t wraps[] = {
    [WRAP_REPEAT] = GL_REPEAT,
    [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
    [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    [WRAP_MIRROR_ONCE] = GL_MIRROR_CLAMP_TO_EDGE_EXT,
};

void gpu_select_unit(GpuDevice *gpu, uint32_t unit) {
    const GpuGl *gl = &gpu->driver.gl;
    if (GPU_UPDATE(gpu->bound.active_unit, &unit))
        gl->ActiveTexture(GL_TEXTURE0 + unit);
}

// What a new sampler object has (OpenGL ES 3.2, table 21.12).
static const GpuSampling DEFAULT_SAMPLING = {
    .mag_filter = GL_LINEAR,
    .min_filter = GL_NEAREST_MIPMAP_LINEAR,
    .wraps = {GL_REPEAT, GL_REPEAT, GL_REPEAT},
    .compare_mode = GL_NONE,
    .compare = GL_LEQUAL,
    .min_lod = -1000,
    .max_lod = 1000,
    .anisotropy = 1,
};

static GpuSampling describe_sampling(const GpuDevice *gpu, const DeviceTexture *texture, bool is_shadow) {
    // WebGL 1 filters depth, but to OpenGL ES 3 that makes a texture incomplete.
    bool is_depth = format_info(texture->image->shape.format)->depth_bits;
    Filter finest = is_depth && !is_shadow ? FILTER_NEAREST : FILTER_LINEAR;
    const DeviceAbilities *abilities = &gpu->base.abilities;
    float most = abilities->features & DEVICE_ANISOTROPY ? (float)abilities->anisotropy : 1;
    // llvmpipe chooses among the levels of integers even without a filter for that.
    bool is_pinned = texture->mip_filter == FILTER_NONE && format_is_integer(texture->image->shape.format);
    return (GpuSampling){
        .mag_filter = MIN(texture->mag_filter, finest) == FILTER_LINEAR ? GL_LINEAR : GL_NEAREST,
        .min_filter =
            min_filters[CLAMP(texture->min_filter, FILTER_NEAREST, finest)][MIN(texture->mip_filter, finest)],
        .wraps = {wraps[texture->wrap[0]], wraps[texture->wrap[1]], wraps[texture->wrap[2]]},
        .compare_mode = is_shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE,
        .compare = is_shadow ? GL_NEVER + texture->compare : GL_LEQUAL,
        .min_lod = is_pinned ? 0 : texture->min_lod,
        .max_lod = is_pinned ? 0 : texture->max_lod,
        .anisotropy = CLAMP(texture->anisotropy, 1, most),
    };
}

static void send_sampling(GpuDevice *gpu, uint32_t index, const GpuSampling *wanted) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuUnit *unit = &gpu->bound.units[index];
    if (!unit->sampler) {
        gl->GenSamplers(1, &unit->sampler);
        gl->BindSampler(index, unit->sampler);
        unit->sampling = DEFAULT_SAMPLING;
    }
#define SEND(field, function, parameter)                                                                     \
    if (GPU_UPDATE(unit->sampling.field, &wanted->field))                                                    \
    function(unit->sampler, parameter, wanted->field)
    SEND(mag_filter, gl->SamplerParameteri, GL_TEXTURE_MAG_FILTER);
    SEND(min_filter, gl->SamplerParameteri, GL_TEXTURE_MIN_FILTER);
    SEND(wraps[0], gl->SamplerParameteri, GL_TEXTURE_WRAP_S);
    SEND(wraps[1], gl->SamplerParameteri, GL_TEXTURE_WRAP_T);
    SEND(wraps[2], gl->SamplerParameteri, GL_TEXTURE_WRAP_R);
    SEND(compare_mode, gl->SamplerParameteri, GL_TEXTURE_COMPARE_MODE);
    SEND(compare, gl->SamplerParameteri, GL_TEXTURE_COMPARE_FUNC);
    SEND(min_lod, gl->SamplerParameterf, GL_TEXTURE_MIN_LOD);
    SEND(max_lod, gl->SamplerParameterf, GL_TEXTURE_MAX_LOD);
    SEND(anisotropy, gl->SamplerParameterf, GL_TEXTURE_MAX_ANISOTROPY_EXT);
#undef SEND
}

// One blank texel that reads as (0, 0, 0, 1), or fails every comparison. Its image is NULL without memory.
static DeviceTexture incomplete_texture(GpuDevice *gpu, const GlslSampler *sampler) {
    static const Format formats[GPU_TEXEL_KINDS] = {FORMAT_RGB8I, FORMAT_RGB8UI, FORMAT_RGB8, FORMAT_DEPTH16};
    size_t texel = sampler->is_shadow ? GPU_TEXEL_KINDS - 1 : (size_t)sampler->texel - GLSL_INT;
    GpuImage **image = &gpu->incomplete[sampler->texture][texel];
    uint32_t layers = sampler->texture == GLSL_TEXTURE_CUBE ? 6 : 1;
    if (!*image)
        *image = gpu_new_image(gpu, &(ImageShape){formats[texel], 1, 1, layers, .levels = 1, .samples = 1,
                                                  .is_texture = true, .kind = sampler->texture});
    return (DeviceTexture){.image = (DeviceImage *)*image, .compare = COMPARE_NEVER};
}

// Depth as luminance is red in green and blue.
static GpuView describe_view(const DeviceTexture *texture) {
    GpuView view = {texture->base_level, texture->last_level, texture->reads_stencil};
    bool is_luminance = texture->depth_is_luminance && format_info(texture->image->shape.format)->depth_bits;
    for (int i = 0; i < 4; i++) {
        int source = texture->swizzles[i] ? texture->swizzles[i] : SWIZZLE_RED + i;
        bool is_red = is_luminance && (source == SWIZZLE_GREEN || source == SWIZZLE_BLUE);
        view.swizzles[i] = is_red ? SWIZZLE_RED : texture->swizzles[i];
    }
    return view;
}

void gpu_send_textures(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuProgram *program = gpu->bound.program;
    for (uint32_t i = 0; i < program->sampler_count; i++) {
        const GlslSampler *sampler = &program->samplers[i];
        DeviceTexture texture = gpu->state.textures[i];
        if (!texture.image)
            texture = incomplete_texture(gpu, sampler);
        GpuImage *image = (GpuImage *)texture.image;
        if (!image) {
            gpu->base.loss = DEVICE_LOST_TO_MEMORY;
            return;
        }
        gpu_prepare_levels(gpu, image, texture.base_level, texture.last_level);
        gpu_set_view(gpu, image, describe_view(&texture));
        if (gpu->bound.units[i].image != image) {
            gpu->bound.units[i].image = image;
            gpu_select_unit(gpu, i);
            gl->BindTexture(image->target, image->name);
        }
        GpuSampling sampling = describe_sampling(gpu, &texture, sampler->is_shadow);
        send_sampling(gpu, i, &sampling);
    }
}
