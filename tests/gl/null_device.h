// A device that draws nothing and records what it is asked. It asserts what device.h promises of its
// arguments, and keeps buffers and colour, so that tests can follow pixels through the state tracker.
#pragma once

#include "device/device.h"

// It outlives its device, so that a test can look at it after a loss.
typedef struct Recording {
    Device *device;                         // NULL once it is destroyed.
    int buffers, images, programs, queries; // Alive now.
    int images_made, copies, blits, clears, draws, finishes, buffer_reads;

    // Of the last draw, clear and blit.
    DeviceState state;
    uint32_t changes;
    DeviceDraw draw;
    DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS];
    DeviceBlit blit;
    DeviceTargets cleared_targets;
    DeviceClear clear;

    uint64_t passing_samples; // What every query finds.

    // What is to go wrong.
    int failing_allocation; // Counts down at each allocation, draw and clear; the one that takes it to 0
                            // fails.
    size_t pixel_limit;     // Larger images fail; 0 for a few million.
} Recording;

Device *null_device_create(Recording *recording);
// As RGBA8, with red in the lowest byte.
uint32_t null_device_pixel(DeviceSurface surface, int32_t x, int32_t y);
