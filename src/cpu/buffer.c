// A write to a buffer in use goes to a copy when that is cheap, and otherwise waits for the geometry.
#include "cpu/buffer.h"

#include <stdlib.h>

static Memory *create_storage(Queue *queue, uint32_t size) {
    return memory_create(&queue->heap, (size_t)size + FETCH_OVERREAD, false);
}

Buffer *buffer_create(Queue *queue, uint32_t size) {
    Buffer *buffer = malloc(sizeof *buffer);
    Memory *storage = buffer ? create_storage(queue, size) : NULL;
    if (!storage) {
        free(buffer);
        return NULL;
    }
    memory_fill(storage, (size_t)size + FETCH_OVERREAD, 0);
    *buffer = (Buffer){{size}, storage};
    return buffer;
}

// The caller is about to replace `count` bytes from `offset`, so those are not kept.
static void make_writable(Queue *queue, Buffer *buffer, uint32_t offset, size_t count) {
    size_t size = buffer->base.size, end = offset + count;
    Memory *old = buffer->storage;
    Memory *copy = queue_prefers_copy(queue, size, count) ? create_storage(queue, buffer->base.size) : NULL;
    if (!copy) {
        queue_finish_geometry(queue);
        return;
    }
    memcpy(copy->data, old->data, offset);
    memcpy(copy->data + end, old->data + end, size + FETCH_OVERREAD - end);
    buffer->storage = copy;
    queue->buffers_moved = true;
    queue_retire(queue, &old->resource);
}

void buffer_write(Queue *queue, Buffer *buffer, uint32_t offset, Bytes data) {
    if (buffer->storage->resource.last_use == queue->epoch)
        make_writable(queue, buffer, offset, data.size);
    buffer->version = ++queue->buffer_versions;
    heap_copy(&queue->heap, buffer->storage->data + offset, data.data, data.size);
}

uint8_t *buffer_edit(Queue *queue, Buffer *buffer) {
    buffer_write(queue, buffer, 0, (Bytes){0});
    return buffer->storage->data;
}

void buffer_release(Queue *queue, Buffer *buffer) {
    queue_retire(queue, &buffer->storage->resource);
    free(buffer);
}
