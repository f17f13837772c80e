// Records a clear in the queue.
#pragma once

#include "cpu/queue.h"

// False if there is no memory.
bool clear_record(Queue *queue, const DeviceTargets *targets, const DeviceClear *request);
