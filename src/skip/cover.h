// Proves that a draw covers its target. Post-processing never clears most of its targets, so without this
// each frame's passes would seem to show through the next.
#pragma once

#include "skip/log.h"

// Zeroed, it is ready for use.
typedef struct SkipProver {
    DeviceImage *stencils[2]; // By whether they are multisampled.
    uint32_t trials;          // In this frame.
    // Sprites look like passes, and come by the thousand. Only compared, as it may have been released.
    const DeviceProgram *last_to_fail;
} SkipProver;

// True only if the draw, coming after all that is in the log, would write every sample that its viewport and
// scissor allow.
bool skip_prove_cover(SkipProver *prover, SkipLog *log, const DeviceState *state, const DeviceDraw *draw);
void skip_prover_end_frame(SkipProver *prover);
void skip_release_prover(SkipProver *prover, const SkipDevice *inner);
