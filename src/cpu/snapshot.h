// Copies of a draw's state that last as long as the pass. Each marks the resources that it refers to as in
// use, and is NULL if there is no memory.
#pragma once

#include "cpu/queue.h"

const Pipeline *snapshot_pipeline(Queue *queue, const DeviceState *state);
const Streams *snapshot_streams(Queue *queue, const DeviceState *state);
const SamplerBinding *snapshot_samplers(Queue *queue, const DeviceState *state);
ShaderConstants *snapshot_constants(Queue *queue, const DeviceState *state, const SamplerBinding *samplers);
