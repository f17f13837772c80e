// Finds the routines for a draw's attributes and textures, and fills in their constants.
#include "cpu/snapshot.h"

#include "cpu/buffer.h"

const Pipeline *snapshot_pipeline(Queue *queue, const DeviceState *state) {
    Program *program = (Program *)state->program;
    queue_use(queue, &program->resource);
    queue->pass.scratch_size = MAX(queue->pass.scratch_size, program->scratch_size);
    Pipeline *pipeline = ARENA_NEW(&queue->arena, Pipeline);
    return pipeline && pipeline_init(pipeline, &queue->routines, state) ? pipeline : NULL;
}

static bool init_stream(Queue *queue, Stream *stream, const DeviceAttribute *attribute) {
    FetchKey key = {.type = ATTRIBUTE_FLOAT, .size = 4};
    stream->source.data = (const uint8_t *)stream->constant;
    stream->source.divisor = 1;
    if (attribute->buffer) {
        key = (FetchKey){attribute->type, attribute->size, attribute->normalized, attribute->divisor != 0};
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

static SamplerKey sampler_key(const DeviceTexture *texture, SamplerUse use) {
    SamplerKey key = {
        .storage = (uint8_t)((const Image *)texture->image)->storage,
        .is_cube = use.is_cube,
        .method = use.method,
        .mag_filter = texture->mag_filter,
        .min_filter = texture->min_filter,
        .mip_filter = texture->last_level > texture->base_level ? texture->mip_filter : FILTER_NONE,
        .wrap = {texture->wrap[0], texture->wrap[1]},
    };
    if (key.is_cube) // A face's edge never meets its own opposite edge.
        key.wrap[0] = key.wrap[1] = WRAP_CLAMP;
    if (key.mip_filter == FILTER_NONE && key.min_filter == key.mag_filter)
        key.method = SAMPLE_LOD; // All methods give the same.
    return key;
}

static SamplerSource sampler_source(const DeviceTexture *texture) {
    const Image *image = (const Image *)texture->image;
    const ImageShape *shape = &image->base.shape;
    DeviceSurface base = {texture->image, texture->base_level, 0};
    Box box = surface_box(base);
    return (SamplerSource){
        .texels = image->texels,
        .pitch = image->pitch,
        .layer_size = image->layer_size,
        .size = {shape->width, shape->height},
        .second_row = (shape->height + 2) * image->pitch,
        .base_level = texture->base_level,
        .base_offset = (uint32_t)((const uint8_t *)surface_texels(base, -1, -1).data - image->texels),
        .base_size = {(float)box.x1, (float)box.y1},
        .last_lod = (float)(256 * (texture->last_level - texture->base_level)),
    };
}

const SamplerBinding *snapshot_samplers(Queue *queue, const DeviceState *state) {
    const Program *program = (const Program *)state->program;
    SamplerBinding *bindings = ARENA_ARRAY(&queue->arena, SamplerBinding, program->use_count);
    for (uint32_t i = 0; bindings && i < program->use_count; i++) {
        const DeviceTexture *texture = &state->textures[program->uses[i].sampler];
        Image *image = (Image *)texture->image;
        SamplerKey key = {.storage = FORMAT_NONE};
        if (image) {
            image_refresh_borders(image);
            queue_use(queue, &image->resource);
            key = sampler_key(texture, program->uses[i]);
            bindings[i].source = sampler_source(texture);
        }
        bindings[i].constants = &bindings[i].source;
        bindings[i].routine = routine_cache_get(&queue->routines, &SAMPLER_ROUTINE, &key);
        if (!bindings[i].routine)
            return NULL;
    }
    return bindings;
}

ShaderConstants *snapshot_constants(Queue *queue, const DeviceState *state, const SamplerBinding *samplers) {
    const Program *program = (const Program *)state->program;
    ShaderConstants *constants = arena_allocate(&queue->arena, program->constants_size);
    if (constants) {
        constants->samplers = samplers;
        memcpy(constants->uniforms, state->uniforms, 4 * (size_t)program->base.source->uniform_words);
    }
    return constants;
}
