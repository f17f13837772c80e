// blitFramebuffer, for one aspect of one pair of surfaces.
#pragma once

#include "cpu/queue.h"

// False if there is no memory.
bool blit_run(Queue *queue, const DeviceBlit *blit);
