// A short way to test a fragment shader. It reads the varying `x`, which is the lane's number.
#pragma once

#include "cpu/shader/rig.h"

typedef struct Fragment {
    Rig rig;
    RigWave *wave;
} Fragment;

// `format` makes the source that follows the extensions, the precision and x; in version 300, also the output
// `color`. Fails the test on an error.
void fragment_open_as(Fragment *fragment, int version, const char *format, ...) PRINTF_LIKE(3, 4);
#define fragment_open(fragment, ...) fragment_open_as(fragment, 100, __VA_ARGS__)
#define fragment_open_300(fragment, ...) fragment_open_as(fragment, 300, __VA_ARGS__)
// On the best instruction set. Fails the test if a loop does not end.
void fragment_run(Fragment *fragment);
void fragment_close(Fragment *fragment);

static inline float fragment_color(const Fragment *fragment, int lane, int channel) {
    return fragment->wave->out.colors[0][channel].floats[lane];
}

void assert_lanes_hold(const IrLanes vector[4], int lane, float x, float y, float z, float w);
#define assert_color(fragment, lane, ...)                                                                    \
    assert_lanes_hold((fragment)->wave->out.colors[0], lane, __VA_ARGS__)
