// Buffers. Queued draws keep the contents that they were given, whatever is written later.
#pragma once

#include "cpu/queue.h"

typedef struct Buffer {
    DeviceBuffer base;
    Memory *storage;  // With FETCH_OVERREAD bytes to spare.
    uint64_t version; // No two different contents share one. 0 until it is written.
} Buffer;

// NULL if there is no memory.
Buffer *buffer_create(Queue *queue, uint32_t size);
void buffer_write(Queue *queue, Buffer *buffer, uint32_t offset, Bytes data);
// The contents, to change before the next draw is recorded.
uint8_t *buffer_edit(Queue *queue, Buffer *buffer);
void buffer_release(Queue *queue, Buffer *buffer);

// The contents, which stay as they are until the queue's epoch ends.
static inline const uint8_t *buffer_use(Queue *queue, DeviceBuffer *buffer) {
    Memory *storage = ((Buffer *)buffer)->storage;
    queue_use(queue, &storage->resource);
    return storage->data;
}
