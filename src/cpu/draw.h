// Records draws in the queue. Neighbouring draws share the snapshots of whatever state they share.
#pragma once

#include "cpu/snapshot.h"

// A zeroed Recorder is ready for use.
typedef struct Recorder {
    uint64_t epoch;   // When the snapshots were made; they are useless in any other.
    uint32_t changes; // DeviceChanges that the snapshots do not have yet.
    const Pipeline *pipeline;
    const Streams *streams;
    const SamplerBinding *samplers;
    BlockCopies blocks;
    ShaderConstants *constants; // NULL when the next batch needs its own.
} Recorder;

// False if there is no memory.
bool draw_record(Queue *queue, Recorder *recorder, const DeviceState *state, uint32_t changes,
                 const DeviceDraw *draw);
