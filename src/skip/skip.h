// Lets a device skip the frames that nobody looks at. While it skips, calls are put off in a log, and are
// made only when a result is asked for or they are a few frames old. A call is dropped once all that it
// writes has been overwritten unread. Every read gives what it would have given without skipping.
//
// What differs is time. `finish` waits for nothing, a loss may come SKIP_FRAMES frames late, and a draw that
// is dropped cannot lose the device.
//
// Skipping gives the device another table of functions, and puts the device's own in that afterwards. So it
// may begin at any moment, and costs nothing before or after. The table lasts as long as the device, since a
// caller may hold it across a draw.
#pragma once

#include "device/device.h"

enum {
    // How many later frames may show a call to be needless. Two targets that take turns need two.
    SKIP_FRAMES = 3,
    // The most that the log holds, with the released objects that it keeps alive.
    SKIP_LOG_BYTES = 128 << 20,
};

// Says that a frame has ended and that the next is unlikely to be seen. The first time, this begins skipping,
// if there is memory for it. The device must have DEVICE_SAMPLE_COUNTS, and give a buffer's own bytes to
// edit.
// False if the frame had thousands of calls and few were dropped: it would have been faster not to skip.
bool skip_frame(Device *device);

// Makes the calls that still matter, and ends skipping, if it has begun. What read_buffer gave is then gone.
void skip_stop(Device *device);
