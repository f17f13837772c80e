// What is known of each of the device's objects while logged calls use it. The device's own pointer is its
// key.
#pragma once

#include "skip/region.h"

typedef enum SkipKind {
    SKIP_BUFFER,
    SKIP_IMAGE,
    SKIP_PROGRAM,
    SKIP_QUERY,
} SkipKind;

typedef struct SkipObject {
    struct SkipObject *next; // In its bucket.
    void *handle;
    SkipKind kind;
    uint32_t uses, writes; // By logged calls.
    bool is_released;      // By its owner. The device is told when the last use has gone.
    uint64_t covered_in;   // The last frame that is known to have overwritten all of one of its pictures.
    uint8_t *contents;     // NULL, or a buffer's bytes as they will be after the whole log.

    // The rest belongs to one walk back through the log, and tells of the calls after the current one.
    uint64_t walk;
    bool is_used_by_due, is_written_by_due;
    uint32_t dead_count, dead_capacity;
    SkipRegion dead[]; // Nothing will read these before they are overwritten.
} SkipObject;

// A hash table. Zeroed, it is empty.
typedef struct SkipObjects {
    SkipObject **buckets;
    size_t count, bucket_count;
} SkipObjects;

// NULL if there is none.
SkipObject *skip_find_object(const SkipObjects *objects, const void *handle);
// Finds it, or adds it. NULL if there is no memory.
SkipObject *skip_obtain_object(SkipObjects *objects, SkipKind kind, void *handle);
void skip_remove_object(SkipObjects *objects, SkipObject *object);
void skip_free_objects(SkipObjects *objects);
