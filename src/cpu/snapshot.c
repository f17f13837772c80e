// Finds the routines for a draw's attributes and textures, and fills in their constants.
#include "cpu/snapshot.h"

#include "cpu/border.h"
#include "cpu/buffer.h"

const Pipeline *snapshot_pipeline(Queue *queue, const DeviceState *state) {
    Program *program = (Program *)state->program;
    queue_use(queue, &program->resource);
    if (state->tests.query)
        queue_use(queue, &((Query *)state->tests.query)->resource);
    Pipeline *pipeline = ARENA_NEW(&queue->arena, Pipeline);
    return pipeline && pipeline_init(pipeline, &queue->routines, state) ? pipeline : NULL;
}

static bool init_stream(Queue *queue, Stream *stream, const DeviceAttribute *attribute) {
    FetchKey key = {.type = ATTRIBUTE_FLOAT, .size = 4};
    stream->source.data = (const uint8_t *)stream->constant;
    stream->source.divisor = 1;
    if (attribute->buffer) {
        key = (FetchKey){attribute->type, attribute->size, attribute->normalized, attribute->divisor != 0,
                         attribute->is_integer};
        uint64_t end = (uint64_t)attribute->offset + fetch_element_size(key);
        if (end <= attribute->buffer->size) // Otherwise it reads zeros.
            stream->source = (FetchSource){
                .data = buffer_use(queue, attribute->buffer) + attribute->offset,
                .stride = attribute->stride,
                .last = (uint32_t)(attribute->buffer->size - end) / MAX(attribute->stride, 1),
                .divisor = MIN(attribute->divisor, INT32_MAX),
            };
    } else {
        memcpy(stream->constant, attribute->constant, sizeof attribute->constant);
    }
    stream->fetch = routine_cache_get(&queue->routines, &FETCH_ROUTINE, &key);
    return stream->fetch != NULL;
}

const Streams *snapshot_streams(Queue *queue, const DeviceState *state) {
    uint32_t locations = state->program->source->attribute_locations;
    size_t count = (size_t)__builtin_popcount(locations);
    Streams *streams = arena_allocate(&queue->arena, sizeof *streams + count * sizeof(Stream));
    for (; streams && locations; locations &= locations - 1) {
        Stream *stream = &streams->streams[streams->count++];
        stream->location = (uint32_t)__builtin_ctz(locations);
        if (!init_stream(queue, stream, &state->attributes[stream->location]))
            return NULL;
    }
    return streams;
}

// Whatever does not matter is left 0, so that fewer routines are compiled.
static SamplerKey sampler_key(const DeviceTexture *texture, SamplerUse use, Rect viewport) {
    const Image *image = (const Image *)texture->image;
    if (!image)
        return (SamplerKey){.storage = use.is_integer ? FORMAT_RGBA32I : FORMAT_RGBA32F, .channels = 0xf};
    SamplerKey key = {
        .is_complete = true,
        .storage = (uint8_t)image->storage,
        .kind = (uint8_t)image->base.shape.kind,
        .channels = use.channels,
        .method = use.method,
        .has_lod = use.has_lod,
        .has_offset = use.has_offset,
        .is_luminance = image->storage == FORMAT_DEPTH32F && texture->depth_is_luminance,
    };
    for (int i = 0; i < 4; i++) {
        key.swizzles[i] = use.channels >> i & 1 ? texture->swizzles[i] : SWIZZLE_NONE;
        if (key.swizzles[i] >= SWIZZLE_RED && key.swizzles[i] <= SWIZZLE_ALPHA)
            key.channels |= 1U << (key.swizzles[i] - SWIZZLE_RED);
    }
    bool has_levels = texture->last_level > texture->base_level;
    if (use.method == SAMPLE_FETCH) {
        key.mip_filter = has_levels && use.has_lod ? FILTER_NEAREST : FILTER_NONE;
        return key;
    }

    key.is_shadow = use.is_shadow;
    key.clamps_reference = use.is_shadow && format_info(image->base.shape.format)->kind == FORMAT_UNORM;
    key.compare = use.is_shadow ? texture->compare : 0;
    key.mag_filter = texture->mag_filter;
    bool may_minify = use.method != SAMPLE_LOD || use.has_lod || texture->min_lod > 0;
    key.min_filter = may_minify ? texture->min_filter : texture->mag_filter;
    key.mip_filter = may_minify && has_levels ? texture->mip_filter : FILTER_NONE;
    for (int axis = 0; axis < (key.kind == GLSL_TEXTURE_3D ? 3 : 2); axis++)
        key.wrap[axis] = key.kind == GLSL_TEXTURE_CUBE ? WRAP_CLAMP : texture->wrap[axis];
    if (key.mip_filter == FILTER_NONE && key.min_filter == key.mag_filter) { // All methods give the same.
        key.method = SAMPLE_LOD;
        key.has_lod = false;
        key.may_be_centered =
            key.kind == GLSL_TEXTURE_2D && key.mag_filter == FILTER_LINEAR && !key.is_shadow &&
            (int32_t)level_extent(image->base.shape.height, texture->base_level) == viewport.height;
    }
    key.is_anisotropic = texture->anisotropy >= 2 && key.method != SAMPLE_LOD &&
                         key.min_filter == FILTER_LINEAR && key.kind != GLSL_TEXTURE_3D;
    return key;
}

static float limit_lod(float lod, uint32_t last) {
    return lod > 0 ? MIN(lod, (float)last) : 0;
}

static SamplerSource sampler_source(const DeviceTexture *texture, bool has_mip_filter) {
    const Image *image = (const Image *)texture->image;
    const ImageShape *shape = &image->base.shape;
    DeviceSurface base = {texture->image, texture->base_level, 0};
    const uint8_t *corner = has_mip_filter ? image->texels : surface_texels(base, -1, -1).data;
    uint32_t texel_shift = (uint32_t)__builtin_ctz(4 * image->words);
    uint32_t pitch = (uint32_t)(image->pitch >> texel_shift);
    uint32_t further_levels = (uint32_t)(texture->last_level - texture->base_level);
    SamplerSource source = {
        .rows = {corner, corner + image->pitch},
        .pitch = pitch,
        .layer_size = (uint32_t)(image->layer_size >> texel_shift),
        .size = {shape->width, shape->height, shape->layers},
        .mip_origin = (shape->height + 2) * pitch + shape->width - LEVEL_GAP,
        .twice_width = 2 * shape->width,
        .base_level = base.level,
        .further_levels = further_levels,
        .fixed_base_level = SAMPLER_FIXED_POINT + (float)base.level,
        .last_layer = (float)(shape->layers - 1),
        .min_lod = limit_lod(texture->min_lod, DEVICE_MAX_LEVELS),
        .max_lod = limit_lod(texture->max_lod, has_mip_filter ? further_levels : DEVICE_MAX_LEVELS),
        .anisotropy =
            texture->anisotropy >= 2 ? (float)(int)MIN(texture->anisotropy, DEVICE_MAX_ANISOTROPY) : 1,
    };
    const uint32_t sizes[] = {level_extent(shape->width, base.level), level_extent(shape->height, base.level),
                              level_layers(shape, base.level)};
    for (int axis = 0; axis < 3; axis++) {
        source.base_last[axis] = sizes[axis] - 1;
        source.base_size[axis] = (float)sizes[axis];
        source.base_inverse_size[axis] = 1 / source.base_size[axis];
        source.fixed_base_size[axis] = SAMPLER_FIXED_POINT + source.base_size[axis];
    }
    return source;
}

const SamplerBinding *snapshot_samplers(Queue *queue, const DeviceState *state) {
    const Program *program = (const Program *)state->program;
    SamplerBinding *bindings = ARENA_ARRAY(&queue->arena, SamplerBinding, program->use_count);
    for (uint32_t i = 0; bindings && i < program->use_count; i++) {
        DeviceTexture texture = state->textures[program->uses[i].sampler];
        Image *image = (Image *)texture.image;
        if (image) {
            queue_use(queue, &image->resource);
            image = texture.reads_stencil ? image_stencil_texels(image) : image;
            if (!image)
                return NULL;
            border_refresh(image);
            texture.image = &image->base;
        }
        SamplerKey key = sampler_key(&texture, program->uses[i], state->raster.viewport);
        if (image)
            bindings[i].source = sampler_source(&texture, key.mip_filter != FILTER_NONE);
        if (program->uses[i].method == SAMPLE_SIZE) // The shader reads `source` itself.
            continue;
        bindings[i].constants = &bindings[i].source;
        bindings[i].routine = routine_cache_get(&queue->routines, &SAMPLER_ROUTINE, &key);
        if (!bindings[i].routine)
            return NULL;
    }
    return bindings;
}

bool snapshot_blocks(Queue *queue, const DeviceState *state, BlockCopies *blocks) {
    const GlslProgram *program = state->program->source;
    for (uint32_t i = 0; i < program->block_count; i++) {
        const Buffer *buffer = (const Buffer *)state->blocks[i].buffer;
        uint32_t offset = state->blocks[i].offset;
        uint32_t size = program->blocks[i].size;
        if (blocks->copies[i] && blocks->sources[i].version == buffer->version &&
            blocks->sources[i].offset == offset && blocks->sources[i].size == size)
            continue;
        blocks->table = NULL;
        blocks->copies[i] = arena_copy(&queue->arena, buffer->storage->data + offset, size);
        if (!blocks->copies[i])
            return false;
        blocks->sources[i].version = buffer->version;
        blocks->sources[i].offset = offset;
        blocks->sources[i].size = size;
    }
    if (!blocks->table)
        blocks->table = arena_copy(&queue->arena, blocks->copies, program->block_count * sizeof(void *));
    return blocks->table != NULL;
}

ShaderConstants *snapshot_constants(Queue *queue, const DeviceState *state, const SamplerBinding *samplers,
                                    const BlockCopies *blocks) {
    const Program *program = (const Program *)state->program;
    ShaderConstants *constants = arena_allocate_raw(&queue->arena, program->constants_size);
    if (constants) {
        constants->samplers = samplers;
        constants->blocks = blocks->table;
        constants->tables = program->tables.items;
        memcpy(constants->uniforms, state->uniforms, 4 * (size_t)program->base.source->uniform_words);
    }
    return constants;
}
