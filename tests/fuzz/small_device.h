// Keeps a CPU device's work small, since one large object or draw would take the time of thousands.
#pragma once

#include "device/device.h"

enum {
    MOST_TEXELS = 1 << 16
};

// Large objects then fail, as if for lack of memory, and long draws are cut short. Gives the device back.
Device *shrink_device(Device *device);
