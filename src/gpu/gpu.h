// The GPU device: it draws with the system's OpenGL ES 3.2 driver, which it finds through EGL's device
// platform, so that it needs no display. Nothing of the driver is loaded until a device is made.
//
// The driver is only ever called on a thread that the device owns. So a device may be used from any thread,
// beside any number of others, and never disturbs a context that the host program has made current.
#pragma once

#include "device/device.h"

// Takes a hardware driver if there is one. NULL, with the reason in `error`, if no driver will do.
Device *gpu_create_device(bool allows_software, char *error, size_t error_size);
