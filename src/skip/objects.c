// A chained hash table from the device's objects to what is known of them.
#include "skip/objects.h"

#include <stdlib.h>

enum {
    LEAST_BUCKETS = 256,
    // Enough for every face and level of a cube. To forget a dead region only keeps a call that could have
    // gone.
    IMAGE_DEAD_REGIONS = 96,
};

static SkipObject **bucket_of(const SkipObjects *objects, const void *handle) {
    uint64_t hash = (uint64_t)(uintptr_t)handle * 0x9e3779b97f4a7c15U >> 32;
    return &objects->buckets[hash & (objects->bucket_count - 1)];
}

static void insert(SkipObjects *objects, SkipObject *object) {
    SkipObject **bucket = bucket_of(objects, object->handle);
    object->next = *bucket;
    *bucket = object;
    objects->count++;
}

static bool grow(SkipObjects *objects) {
    SkipObjects grown = {.bucket_count = MAX(2 * objects->bucket_count, LEAST_BUCKETS)};
    grown.buckets = calloc(grown.bucket_count, sizeof(SkipObject *));
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < objects->bucket_count; i++) {
        for (SkipObject *object = objects->buckets[i], *next; object; object = next) {
            next = object->next;
            insert(&grown, object);
        }
    }
    free(objects->buckets);
    *objects = grown;
    return true;
}

SkipObject *skip_find_object(const SkipObjects *objects, const void *handle) {
    SkipObject *object = objects->count ? *bucket_of(objects, handle) : NULL;
    while (object && object->handle != handle)
        object = object->next;
    return object;
}

SkipObject *skip_obtain_object(SkipObjects *objects, SkipKind kind, void *handle) {
    SkipObject *object = skip_find_object(objects, handle);
    if (object)
        return object;
    if (objects->count == objects->bucket_count && !grow(objects))
        return NULL;
    uint32_t regions = kind == SKIP_IMAGE ? IMAGE_DEAD_REGIONS : 1;
    object = malloc(sizeof *object + regions * sizeof(SkipRegion));
    if (!object)
        return NULL;
    *object = (SkipObject){.handle = handle, .kind = kind, .dead_capacity = regions};
    insert(objects, object);
    return object;
}

static void free_object(SkipObject *object) {
    free(object->contents);
    free(object);
}

void skip_remove_object(SkipObjects *objects, SkipObject *object) {
    SkipObject **link = bucket_of(objects, object->handle);
    while (*link != object)
        link = &(*link)->next;
    *link = object->next;
    objects->count--;
    free_object(object);
}

void skip_free_objects(SkipObjects *objects) {
    for (size_t i = 0; i < objects->bucket_count; i++) {
        for (SkipObject *object = objects->buckets[i], *next; object; object = next) {
            next = object->next;
            free_object(object);
        }
    }
    free(objects->buckets);
    *objects = (SkipObjects){0};
}
