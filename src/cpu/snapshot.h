// Copies of a draw's state that last as long as the pass. Each marks the resources that it refers to as in
// use, and is NULL if there is no memory.
#pragma once

#include "cpu/queue.h"

const Pipeline *snapshot_pipeline(Queue *queue, const DeviceState *state);
const Streams *snapshot_streams(Queue *queue, const DeviceState *state);
const SamplerBinding *snapshot_samplers(Queue *queue, const DeviceState *state);

// Uniform blocks are copied too, so that their buffers can be rewritten between draws at no cost. A zeroed
// BlockCopies has none.
typedef struct BlockCopies {
    const void *const *table; // For ShaderConstants.
    const void *copies[GLSL_MAX_BLOCKS];
    struct {
        uint64_t version;
        uint32_t offset, size;
    } sources[GLSL_MAX_BLOCKS];
} BlockCopies;

// Copies the blocks that have changed, and then gives `table` a new address. False if there is no memory.
bool snapshot_blocks(Queue *queue, const DeviceState *state, BlockCopies *blocks);

ShaderConstants *snapshot_constants(Queue *queue, const DeviceState *state, const SamplerBinding *samplers,
                                    const BlockCopies *blocks);
