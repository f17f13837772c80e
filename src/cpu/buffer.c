// A write to a buffer in use goes to a copy when that is cheap, and otherwise waits for the geometry.
#include "cpu/buffer.h"

#include <stdlib.h>

enum {
    MOST_BYTES_TO_COPY = 32 << 10
};

static void destroy_storage(Resource *resource) {
    free(RESOURCE_OWNER(Storage, resource));
}

static Storage *create_storage(uint32_t size) {
    Storage *storage = calloc(1, sizeof *storage + size + FETCH_OVERREAD);
    if (storage)
        storage->resource = (Resource){.size = sizeof *storage + size, .destroy = destroy_storage};
    return storage;
}

Buffer *buffer_create(uint32_t size) {
    Buffer *buffer = malloc(sizeof *buffer);
    Storage *storage = buffer ? create_storage(size) : NULL;
    if (!storage) {
        free(buffer);
        return NULL;
    }
    *buffer = (Buffer){{size}, storage};
    return buffer;
}

static void make_writable(Queue *queue, Buffer *buffer) {
    uint32_t size = buffer->base.size;
    Storage *old = buffer->storage;
    Storage *copy = size <= MOST_BYTES_TO_COPY ? create_storage(size) : NULL;
    if (!copy) {
        queue_finish_geometry(queue);
        return;
    }
    memcpy(copy->data, old->data, size);
    buffer->storage = copy;
    queue->buffers_moved = true;
    queue_retire(queue, &old->resource);
}

uint8_t *buffer_edit(Queue *queue, Buffer *buffer) {
    if (buffer->storage->resource.last_use == queue->epoch)
        make_writable(queue, buffer);
    buffer->version = ++queue->buffer_versions;
    return buffer->storage->data;
}

void buffer_release(Queue *queue, Buffer *buffer) {
    queue_retire(queue, &buffer->storage->resource);
    free(buffer);
}
